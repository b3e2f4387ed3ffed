//! Functions that read text laid out like the grid.

use std::sync::Arc;

use super::lists::runs_without;
use super::{Builtin, Call, builtin};
use crate::constraints::Comparison;
use crate::formats::map::{letters, lines, on_grid, words};
use crate::language::context::Context;
use crate::language::diagnostic::{Diagnostic, Result, Span};
use crate::language::file::line_ends;
use crate::language::term::{Label, Term};
use crate::language::value::Value;
use crate::network::{Clue, Grid};

pub(super) const ALL: &[Builtin] = &[
    builtin("givens", "map", 1..=1, givens),
    builtin("regions", "map", 1..=1, regions),
    builtin("words", "text", 1..=1, |call| rows_of_text(call, words)),
    builtin("letters", "text", 1..=1, |call| rows_of_text(call, letters)),
    builtin("split", "text, separator", 2..=2, split),
    builtin("number", "text", 1..=1, |call| {
        Ok(call.args[0].text()?.parse().map_or(Value::None, Value::number))
    }),
];

fn split(call: Call) -> Result<Value> {
    if call.args[0].is_list() {
        return Value::try_list(
            runs_without(&call.args[0], &call.args[1])?.into_iter().map(Value::list),
        );
    }
    let parts = call.args[0].text()?.split(call.args[1].text()?);
    Value::list(parts.map(part_of(&call.args[0], call.puzzle, call.context)))
}

fn rows_of_text(call: Call, split: fn(&str) -> Vec<&str>) -> Result<Value> {
    let mut part = part_of(&call.args[0], call.puzzle, call.context);
    let row = |line| Value::list(split(line).into_iter().map(&mut part));
    Value::try_list(lines(call.args[0].text()?).map(row))
}

/// Makes values of the slices of a text. They remember where they are written, as it does.
fn part_of(text: &Value, puzzle: &str, context: &mut Context) -> impl FnMut(&str) -> Value {
    let locate = context.written.slices(text, puzzle);
    move |part| {
        let value = Value::Text(part.into());
        locate(part).inspect(|&span| context.written.record(&value, vec![span]));
        value
    }
}

/// A map's text, and where it starts in the source if it is written out in the call.
struct MapText<'a> {
    text: &'a str,
    source: usize,
    start: Option<usize>,
}

impl<'a> MapText<'a> {
    fn new(&Call { args, source, span, .. }: &Call<'a, '_>) -> Result<Self> {
        let text = args[0].text()?;
        let found = memchr::memmem::find(source[span.range()].as_bytes(), text.as_bytes());
        let start = found.map(|at| span.start as usize + at);
        Ok(Self { text, source: span.source as usize, start })
    }

    /// Where a slice of the text is in the source.
    fn locate(&self, part: &str) -> Option<Span> {
        let start = self.start? + (part.as_ptr().addr() - self.text.as_ptr().addr());
        Some(Span::new(self.source, start..start + part.len()))
    }

    fn error(&self, part: &str, message: String) -> Diagnostic {
        self.locate(part).into_iter().fold(Diagnostic::new(message), Diagnostic::at)
    }

    fn read(&self, grid: &Grid) -> Result<Vec<(usize, &'a str)>> {
        on_grid(self.text, grid).map_err(|(part, cause)| match part {
            Some(part) => self.error(part, cause),
            None => Diagnostic::new(cause),
        })
    }
}

/// Each given is a clue of its own.
fn givens(call: Call) -> Result<Value> {
    call.context.pay_for_grid(1)?;
    let (map, geometry) = (MapText::new(&call)?, call.context.geometry()?);
    let values = &geometry.grid.values;
    let (mut line, mut counted) = (1, 0);
    let (mut conditions, mut written) = (Vec::new(), Vec::new());
    for (cell, word) in map.read(&geometry.grid)? {
        if matches!(word, "." | "_" | "*") || (word == "0" && !values.contains(0)) {
            continue;
        }
        let as_letter = || word.parse::<char>().ok()?.to_digit(36).map(i64::from);
        let Some(value) =
            word.parse().ok().or_else(as_letter).filter(|&value| values.contains(value))
        else {
            return Err(map.error(word, format!("`{word}` is not a value of the grid")));
        };
        let at = map.locate(word).unwrap_or(call.span).start as usize;
        line += line_ends(&call.source[counted..at]);
        counted = at;
        let cell = geometry.value(cell).term()?;
        let name = &call.context.network.declared(cell.var().expect("a cell with values")).name;
        let text = [name, " == ", itoa::Buffer::new().format(value)].concat();
        let clue = Arc::new(Clue { text, line });
        written.extend(map.locate(word).map(|symbol| (Arc::clone(&clue), symbol)));
        let given = cell.compare(Comparison::Equal, Term::Const(value))?;
        conditions.push(given.labelled(Label::Clue(clue))?);
    }
    call.context.givens.append(&mut written);
    Term::all(conditions).map(Value::of_condition)
}

/// The cells that share a word, in order of first appearance. A dot is in no region.
fn regions(call: Call) -> Result<Value> {
    call.context.pay_for_grid(1)?;
    call.context.region_maps.push(call.args[0].clone());
    let (map, geometry) = (MapText::new(&call)?, call.context.geometry()?);
    let mut numbers = hashbrown::HashMap::new();
    let mut regions: Vec<Vec<(usize, &str)>> = Vec::new();
    for (cell, word) in map.read(&geometry.grid)?.into_iter().filter(|(_, word)| *word != ".") {
        let number = *numbers.entry(word).or_insert(regions.len());
        regions.resize_with(regions.len().max(number + 1), Vec::new);
        regions[number].push((cell, word));
    }
    let locate = call.context.written.slices(&call.args[0], call.puzzle);
    Value::try_list(regions.into_iter().map(|region| {
        let cells = call.context.geometry()?.list(region.iter().map(|it| it.0))?;
        let spans: Option<_> = region.iter().map(|it| locate(it.1)).collect();
        spans.into_iter().for_each(|spans| call.context.written.record(&cells, spans));
        Ok(cells)
    }))
}
