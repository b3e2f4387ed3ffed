//! Parses a machine that is listed state by state.

use std::ops::RangeInclusive;

use hashbrown::HashMap;

use super::{BREAK, Machine};
use crate::language::diagnostic::{Diagnostic, Result};

/// Each line is `start: states`, `accept: states`, or `state: values -> state, ...`.
pub(super) fn parse(text: &str) -> Result<Machine> {
    let (mut machine, mut numbers) = (Machine::default(), HashMap::new());
    let mut has_start = false;
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let mut number = |machine: &mut Machine, name| {
            *numbers.entry(name).or_insert_with(|| machine.add_state())
        };
        let malformed = || {
            Diagnostic::new(format!("`{line}` is not a line of a machine"))
                .help("write `start: a`, `accept: b c`, or moves such as `a: 1 3..5 -> b, 2 -> c`")
        };
        let (heading, rest) = line.split_once(':').ok_or_else(malformed)?;
        match word(heading).ok_or_else(malformed)? {
            "start" => {
                has_start = true;
                for name in rest.split_whitespace() {
                    let state = number(&mut machine, name);
                    machine.starts.push(state);
                }
            }
            "accept" => {
                for name in rest.split_whitespace() {
                    let state = number(&mut machine, name);
                    machine.states[state as usize].accepts = true;
                }
            }
            name => {
                let from = number(&mut machine, name) as usize;
                for step in rest.split(',') {
                    let (values, target) = step.split_once('>').ok_or_else(malformed)?;
                    let values = values.strip_suffix('-').ok_or_else(malformed)?;
                    let to = number(&mut machine, word(target).ok_or_else(malformed)?);
                    for run in values.split_ascii_whitespace() {
                        machine.states[from].moves.push((symbols(run).ok_or_else(malformed)?, to));
                    }
                }
            }
        }
    }
    has_start.then_some(machine).ok_or_else(|| Diagnostic::new("this machine has no `start:` line"))
}

fn word(text: &str) -> Option<&str> {
    let mut words = text.split_ascii_whitespace();
    words.next().filter(|_| words.next().is_none())
}

fn symbols(run: &str) -> Option<RangeInclusive<i64>> {
    let (low, high) = match run.split_once('.') {
        _ if run == "none" => return Some(BREAK..=BREAK),
        Some((low, high)) => (low, high.strip_prefix('.')?),
        None => (run, run),
    };
    Some(low.parse().ok()?..=high.parse().ok()?)
}
