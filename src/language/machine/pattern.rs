//! Parses a regular expression, and builds its machine by Thompson's construction.

use std::iter::Peekable;
use std::str::Chars;

use super::{BREAK, Machine, State};
use crate::engine::Values;
use crate::language::diagnostic::{Diagnostic, Result, fail};

const MAX_NESTING: usize = 64;
/// A counted repeat makes a copy of its part for each time.
const MAX_STATES: usize = 1 << 16;
const ANY: (i64, i64) = (BREAK + 1, i64::MAX - 1);

enum Pattern {
    OneOf(Values),
    Sequence(Vec<Pattern>),
    Either(Vec<Pattern>),
    /// At least so many times, and perhaps at most.
    Repeat(Box<Pattern>, usize, Option<usize>),
}

pub(super) fn parse(text: &str) -> Result<Machine> {
    let compact: String = text.split_whitespace().collect();
    let mut parser = PatternParser { symbols: compact.chars().peekable() };
    let pattern = parser.either(0)?;
    if parser.symbols.next().is_some() {
        fail!("this pattern has a `)` with no `(`");
    }
    let mut machine = Machine { states: vec![State::default()], starts: vec![0] };
    let end = machine.append(&pattern, 0)?;
    machine.states[end as usize].accepts = true;
    Ok(machine)
}

struct PatternParser<'a> {
    symbols: Peekable<Chars<'a>>,
}

impl PatternParser<'_> {
    fn eat(&mut self, symbol: char) -> bool {
        self.symbols.next_if_eq(&symbol).is_some()
    }

    fn expect(&mut self, symbol: char) -> Result<()> {
        if self.eat(symbol) { Ok(()) } else { fail!("this pattern lacks a `{symbol}`") }
    }

    fn either(&mut self, depth: usize) -> Result<Pattern> {
        let mut choices = Vec::new();
        while choices.is_empty() || self.eat('|') {
            let mut parts = Vec::new();
            while self.symbols.peek().is_some_and(|next| !"|)".contains(*next)) {
                parts.push(self.repeated(depth)?);
            }
            choices.push(Pattern::Sequence(parts));
        }
        Ok(Pattern::Either(choices))
    }

    fn repeated(&mut self, depth: usize) -> Result<Pattern> {
        let part = self.single(depth)?;
        let (least, most) = match self.symbols.next_if(|next| "*+?{".contains(*next)) {
            None => return Ok(part),
            Some('*') => (0, None),
            Some('+') => (1, None),
            Some('?') => (0, Some(1)),
            Some(_) => self.counts()?,
        };
        Ok(Pattern::Repeat(Box::new(part), least, most))
    }

    fn counts(&mut self) -> Result<(usize, Option<usize>)> {
        let inside: String =
            std::iter::from_fn(|| self.symbols.next_if(|&next| next != '}')).collect();
        self.expect('}')?;
        let (least, most) = inside.split_once(',').unwrap_or((&inside, &inside));
        match (least.parse(), most.parse()) {
            (Ok(least), _) if most.is_empty() => Ok((least, None)),
            (Ok(least), Ok(most)) if least <= most => Ok((least, Some(most))),
            _ => fail!("`{{{inside}}}` is not a number of times"),
        }
    }

    fn single(&mut self, depth: usize) -> Result<Pattern> {
        if self.eat('.') {
            Ok(Pattern::OneOf(Values::between(ANY.0, ANY.1)))
        } else if self.eat('(') {
            if depth == MAX_NESTING {
                fail!(limit: "this pattern is past the nesting limit of {MAX_NESTING}");
            }
            let inner = self.either(depth + 1)?;
            self.expect(')').map(|()| inner)
        } else if self.eat('[') {
            let (is_negated, mut runs) = (self.eat('^'), Vec::new());
            while !self.eat(']') {
                let low = self.value()?;
                let high = if self.eat('-') { self.value()? } else { low };
                if high < low {
                    fail!("a range in this pattern runs backwards");
                }
                runs.push((low, high));
            }
            let values = Values::from_runs(runs);
            Ok(Pattern::OneOf(if is_negated { values.complement(ANY.0, ANY.1) } else { values }))
        } else {
            Ok(Pattern::OneOf(Values::single(self.value()?)))
        }
    }

    fn value(&mut self) -> Result<i64> {
        let Some(symbol) = self.symbols.next() else { fail!("this pattern lacks a `]`") };
        let misplaced =
            || Diagnostic::new(format!("this pattern has `{symbol}` in place of a value"));
        symbol.to_digit(36).map(i64::from).ok_or_else(misplaced)
    }
}

impl Machine {
    fn add_part_state(&mut self) -> Result<u32> {
        if self.states.len() == MAX_STATES {
            fail!(limit: "this pattern is past the limit of {MAX_STATES} states");
        }
        Ok(self.add_state())
    }

    fn add_epsilon(&mut self, from: u32, to: u32) {
        self.states[from as usize].epsilons.push(to);
    }

    /// Adds the states that read `pattern` from `start`, and returns the one where they end.
    /// Nothing leads back to `start` or on from the end, so both can be shared.
    fn append(&mut self, pattern: &Pattern, start: u32) -> Result<u32> {
        let end = self.add_part_state()?;
        match pattern {
            Pattern::OneOf(values) => {
                let moves = values.runs().iter().map(|&(low, high)| (low..=high, end));
                self.states[start as usize].moves.extend(moves);
            }
            Pattern::Sequence(parts) => {
                let last = parts.iter().try_fold(start, |at, part| self.append(part, at))?;
                self.add_epsilon(last, end);
            }
            Pattern::Either(choices) => {
                for choice in choices {
                    let last = self.append(choice, start)?;
                    self.add_epsilon(last, end);
                }
            }
            Pattern::Repeat(part, least, most) => {
                let mut at = (0..*least).try_fold(start, |at, _| self.append(part, at))?;
                for _ in *least..most.unwrap_or(*least) {
                    self.add_epsilon(at, end);
                    at = self.append(part, at)?;
                }
                if most.is_none() {
                    let again = self.add_part_state()?;
                    let last = self.append(part, again)?;
                    self.add_epsilon(at, again);
                    self.add_epsilon(last, again);
                    at = again;
                }
                self.add_epsilon(at, end);
            }
        }
        Ok(end)
    }
}
