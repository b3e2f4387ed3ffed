//! The `clue` statement: it reads one word or item of a parameter, and states what that clue means.

use std::sync::Arc;

use super::Evaluator;
use crate::language::diagnostic::{Diagnostic, Result, Span, fail};
use crate::language::syntax::{ClueDeclaration, Expr, ExprKind};
use crate::language::term::Term;
use crate::language::value::Value;
use crate::network::{Clue, Erasure, Opening, Origin, Passage, Place};

const MAX_CHOICES_SHOWN: usize = 8;
/// A survey has so many of the choices of a clue, and the last.
const MAX_WORDS: usize = 32;

/// What a `clue` statement has read.
struct Reading {
    value: Value,
    /// There are none unless it is written in the file that is being solved.
    spans: Vec<Span>,
    /// Its index in the grid, if it is a word of the board.
    cell: Option<usize>,
    /// Where it is, in words that follow it.
    place: String,
}

fn as_text(value: &Value) -> Result<String> {
    let mut text = String::new();
    let written = Value::write_all(std::slice::from_ref(value), "", &mut text);
    written.map(|()| text).ok_or_else(|| value.expected("a clue that is known before solving"))
}

impl Evaluator<'_> {
    /// Evaluates what may hold clues, and records where it is if it is written out.
    pub(super) fn evaluate_written(&mut self, expression: &Expr) -> Result<Value> {
        let (value, span) = (self.evaluate(expression)?, expression.span);
        let written = &self.sources[span.source as usize].text[span.range()];
        let quotes = if written.starts_with(r#"""""#) { 3 } else { 1 };
        let spans = match &expression.kind {
            _ if self.modules.puzzle != Some(span.source) => return Ok(value),
            ExprKind::Text(_) if written.starts_with('"') => {
                vec![Span { start: span.start + quotes, end: span.end - quotes, ..span }]
            }
            ExprKind::List(items) if written.starts_with('[') => {
                items.iter().map(|it| it.span).collect()
            }
            _ => return Ok(value),
        };
        self.context.written.record(&value, spans);
        Ok(value)
    }

    pub(super) fn declare_clue(&mut self, clue: &ClueDeclaration) -> Result<()> {
        if !self.calls.is_empty() || self.is_conditional || self.frame.states.is_some() {
            fail!(
                "a `clue` cannot stand in a rule, a scan or another clue, or under a test on variables"
            );
        }
        self.declares_clues();
        let reading = self.read_clue(&clue.source)?;
        let is_word = |word| reading.value.text().is_ok_and(|own| own == word);
        if is_word(".") && self.openings.is_none() {
            return Ok(());
        }
        let blank = clue.blank.as_ref().map(|it| self.evaluate_as(it, as_text)).transpose()?;
        let (blank, text) = (blank.unwrap_or_else(|| ".".to_owned()), as_text(&reading.value));
        if self.openings.is_some() && reading.cell.is_some() && self.board_words.is_none() {
            self.board_words = Some(self.words_of(clue, &blank));
        }
        let is_blank = text.as_ref().is_ok_and(|text| *text == blank);
        if is_blank || is_word(".") {
            return self.note_opening(clue, &reading, blank, is_blank);
        } else if is_word("?") {
            return if self.solution.is_some() {
                self.note_opening(clue, &reading, blank, true)
            } else {
                Ok(())
            };
        }

        let value = match &clue.choices {
            Some(choices) => self.choice(&reading, choices)?,
            None => reading.value.clone(),
        };
        let word = match (&reading.value, reading.spans.first()) {
            (Value::Text(_), _) | (_, None) => text.unwrap_or_default(),
            (_, Some(span)) => self.sources[span.source as usize].text[span.range()].to_owned(),
        };
        let title = match &clue.title {
            Some(title) => {
                self.with_clue(clue, value.clone(), |this| this.evaluate_as(title, as_text))?
            }
            None => format!("the {word}{}", reading.place),
        };
        let (first, drawn) = (self.context.network.constraints().len(), self.shapes_drawn());
        self.context.notes.recent.clear();
        let conditions = self.conditions_of(clue, value)?;
        self.note_board_drawn(self.shapes_drawn() > drawn);
        let line = reading.spans.first().map(|&span| self.line_of(span));
        let written = line.map(|line| Arc::new(Clue { text: title.clone(), line }));
        self.post(&conditions, &Origin { clue: written.clone(), ..Origin::named(title) })?;
        if let Some(clue) = written {
            let spans = reading.spans.iter().map(|span| span.range()).collect();
            let constraints = first..self.context.network.constraints().len();
            let erasure = Erasure::Declared { blank, cell: reading.cell };
            let is_linked = reading.cell.is_none();
            let passage =
                Passage { clue, spans, constraints, erasure, is_linked, reads_notes: false };
            self.passages.push((passage, std::mem::take(&mut self.context.notes.recent)));
        }
        Ok(())
    }

    fn words_of(&mut self, clue: &ClueDeclaration, blank: &str) -> Vec<String> {
        let choices = clue.choices.as_ref().and_then(|choices| self.evaluate(choices).ok());
        let words = choices.iter().flat_map(|all| {
            let len = all.len().unwrap_or(0);
            (0..len).take(MAX_WORDS).chain(len.checked_sub(1)).map(|at| all.item(at))
        });
        words.filter_map(|word| as_text(&word).ok()).chain([blank.to_owned()]).collect()
    }

    fn read_clue(&mut self, source: &Expr) -> Result<Reading> {
        if let ExprKind::Call(name, arguments) = &source.kind
            && let ("mark", [argument], None) =
                (&*name.text, &arguments[..], self.defined(&name.text))
        {
            let cell = self.evaluate(&argument.value)?;
            let cell = self.context.geometry()?.index(&cell).map_err(|it| it.at(source.span))?;
            let (word, span) = self.context.board()?.words[cell].clone();
            let place = match &*word {
                "." => String::new(),
                _ => {
                    format!(" at {}", Place::of_cell(self.context.geometry()?.grid.position(cell)))
                }
            };
            let spans = span.into_iter().collect();
            return Ok(Reading { value: Value::Text(word), spans, cell: Some(cell), place });
        }
        let value = self.evaluate(source)?;
        let (mut spans, mut place) = (self.context.written.spans(&value).to_vec(), String::new());
        if let ExprKind::Index(list, indexes) = &source.kind
            && let ([index], true) = (&indexes[..], spans.is_empty())
            && let (items @ Value::List(_), Ok(at)) =
                (self.evaluate(list)?, self.evaluate(index)?.known())
        {
            spans.extend(self.context.written.spans(&items).get(at as usize - 1));
            place = format!(
                " in {}[{at}]",
                &self.sources[list.span.source as usize].text[list.span.range()]
            );
        }
        Ok(Reading { value, spans, cell: None, place })
    }

    /// What a word stands for. Where one choice is a number, any number will do.
    fn choice(&mut self, Reading { value, spans, .. }: &Reading, choices: &Expr) -> Result<Value> {
        let choices = self.evaluate_as(choices, |list| list.len().map(|_| list.clone()))?;
        let listed = choices.stored().map_or(&[][..], |list| &list.items);
        self.pay(listed.len())?;
        let number = value.text().map_or_else(|_| value.known().ok(), |word| word.parse().ok());
        let has_numbers = choices.stored().is_none() || listed.iter().any(|it| it.known().is_ok());
        match number.filter(|_| has_numbers) {
            Some(number) => Ok(Value::number(number)),
            None if listed.iter().any(|choice| choice.is(value)) => Ok(value.clone()),
            None => {
                let error = Diagnostic::new(format!("`{}` is no clue here", as_text(value)?));
                let words = listed.iter().filter_map(|it| Some(format!("`{}`", it.text().ok()?)));
                let mut known = Vec::from_iter(
                    has_numbers.then(|| "a number".to_owned()).into_iter().chain(words),
                );
                if known.len() > MAX_CHOICES_SHOWN + 1 {
                    known.splice(MAX_CHOICES_SHOWN..known.len() - 1, ["...".to_owned()]);
                }
                let error = error.help(format!("a clue is {}", known.join(", ")));
                Err(spans.first().copied().into_iter().fold(error, Diagnostic::at))
            }
        }
    }

    fn with_clue<T>(
        &mut self,
        clue: &ClueDeclaration,
        value: Value,
        inner: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.is_conditional = true;
        let outcome =
            self.scoped(|this| this.bind_local(&clue.name, value).and_then(|()| inner(this)));
        self.is_conditional = false;
        outcome
    }

    fn conditions_of(&mut self, clue: &ClueDeclaration, value: Value) -> Result<Vec<Term>> {
        let mut conditions = Vec::new();
        self.with_clue(clue, value, |this| this.run_block(&clue.block, &mut conditions))?;
        Ok(conditions)
    }

    /// Clues mostly come in the order of the text, so lines are counted from the last one.
    fn line_of(&mut self, span: Span) -> usize {
        let (text, (counted, line)) = (&self.sources[span.source as usize].text, self.last_clue);
        let ends = |from: u32, to: u32| {
            crate::language::file::line_ends(&text[from as usize..to as usize])
        };
        let line = line + ends(counted.min(span.start), span.start)
            - ends(span.start, counted.max(span.start));
        self.last_clue = (span.start, line);
        line + 1
    }

    /// Only in a survey. With a solution, it looks for a choice that is true of it.
    fn note_opening(
        &mut self,
        clue: &ClueDeclaration,
        reading: &Reading,
        blank: String,
        is_blank: bool,
    ) -> Result<()> {
        let (Some(_), Some(choices), [span]) = (&self.openings, &clue.choices, &reading.spans[..])
        else {
            return Ok(());
        };
        let mut word = None;
        if let Some((solution, turn)) = self.solution.filter(|_| is_blank) {
            let choices = self.evaluate(choices)?;
            // Of several that hold, a list gives each its turn. A range is for a count, which has one.
            let (len, variables) = (choices.len()?, self.context.network.len());
            let first = if choices.stored().is_some() { turn + span.start as usize } else { 0 };
            for choice in (0..len).map(|at| choices.item((first + at) % len)) {
                let conditions = self.conditions_of(clue, choice.clone())?;
                if self.context.network.len() > variables {
                    fail!(
                        "a clue that declares helpers cannot be generated; declare them outside it"
                    );
                } else if conditions.iter().all(|it| it.evaluate(&|var| solution[var.index()]) != 0)
                {
                    word = Some(as_text(&choice)?);
                    break;
                }
            }
        }
        let opening = Opening { span: span.range(), blank, is_blank, cell: reading.cell, word };
        self.openings.iter_mut().for_each(|all| all.push(opening.clone()));
        Ok(())
    }
}
