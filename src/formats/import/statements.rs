//! Writes the clues of an import as calls of the shipped rules.

use std::fmt::{self, Display, Write};

use super::MAX_BYTES;
use crate::formats::model_text::{CellName, listed, unique};

/// A source can name one long list many times, so what it comes to has a limit of its own.
pub(super) type Written = Result<(), String>;

#[derive(Default)]
pub(super) struct Statements(String);

impl Statements {
    pub fn push(&mut self, statement: impl Display) -> Written {
        let _ = writeln!(self.0, "{statement}");
        match self.0.len() {
            ..=MAX_BYTES => Ok(()),
            _ => Err(format!("its clues are past the size limit of {MAX_BYTES} bytes")),
        }
    }

    pub fn end_paragraph(&mut self) {
        if !self.0.is_empty() && !self.0.ends_with("\n\n") {
            self.0.push('\n');
        }
    }

    pub fn call(&mut self, rule: &str, arguments: impl Display) -> Written {
        self.push(format_args!("{rule}({arguments})"))
    }

    /// Fewer cells than `least` say nothing.
    pub fn call_on(&mut self, rule: &str, cells: &[CellName], least: usize) -> Written {
        if cells.len() < least { Ok(()) } else { self.call(rule, listed(cells)) }
    }

    pub fn cage(&mut self, total: Option<impl Display>, cells: &[CellName]) -> Written {
        let total = total.map_or("none".to_owned(), |total| total.to_string());
        self.call("cage", format_args!("{total}, {}", listed(unique(cells))))
    }

    pub fn clone_of(&mut self, cells: &[CellName], copy: &[CellName]) -> Written {
        self.call("clone", format_args!("[{}], [{}]", listed(cells), listed(copy)))
    }

    /// The gap is left out if it is the usual one for so many `digits`.
    pub fn whisper(&mut self, line: &[CellName], gap: Option<i64>, digits: usize) -> Written {
        let gap = named("gap", gap.filter(|&gap| gap != digits.div_ceil(2) as i64));
        if line.len() < 2 { Ok(()) } else { self.call("whisper", listed(line) + &gap) }
    }

    /// The line begins in the bulb.
    pub fn arrow(&mut self, bulb: &[CellName], line: &[CellName]) -> Written {
        match (bulb, line) {
            (_, [] | [_]) => Ok(()),
            ([circle], [_, shaft @ ..]) => {
                self.call("arrow", format!("{circle}, {}", listed(shaft)))
            }
            (pill, [_, shaft @ ..]) => {
                self.call("pill_arrow", format!("[{}], {}", listed(pill), listed(shaft)))
            }
        }
    }
}

impl Display for Statements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.strip_suffix('\n').filter(|it| it.ends_with('\n')).unwrap_or(&self.0))
    }
}

/// A last argument, unless it has no value.
pub(super) fn named(parameter: &str, value: Option<impl Display>) -> String {
    value.map(|value| format!(", {parameter} = {value}")).unwrap_or_default()
}

/// The row or column that a clue reads, from its place in the ring around the grid.
pub(super) fn line_beside(clue: CellName, height: usize, width: usize) -> Result<String, String> {
    let is_inner = |place, len| (1..=len as i32).contains(&place);
    Ok(match clue {
        CellName(row, 0) if is_inner(row, height) => format!("rows[{row}]"),
        CellName(row, _) if is_inner(row, height) => format!("reverse(rows[{row}])"),
        CellName(0, column) if is_inner(column, width) => format!("columns[{column}]"),
        CellName(_, column) if is_inner(column, width) => format!("reverse(columns[{column}])"),
        corner => return Err(format!("{corner} is beside no row or column")),
    })
}

/// The first cell and the step of the diagonal that a clue points along, as two arguments.
pub(super) fn diagonal_from(
    CellName(row, column): CellName,
    (down, right): (i32, i32),
    height: usize,
    width: usize,
) -> Result<String, String> {
    match CellName(row + down, column + right) {
        first if first.is_on(height, width) => Ok(format!("{first}, [{down}, {right}]")),
        _ => Err("it points away from the grid".to_owned()),
    }
}
