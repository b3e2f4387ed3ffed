//! The fields of one drawn clue.

use serde_json::Value;

use crate::formats::import::json::label;
use crate::formats::import::statements::Written;
use crate::formats::model_text::CellName;

#[derive(Clone, Copy)]
pub(super) struct DrawnClue<'a> {
    pub json: &'a Value,
    pub side: usize,
}

impl DrawnClue<'_> {
    pub fn cell(self) -> Result<CellName, String> {
        self.on_grid(&self.json["cell"])
    }

    /// A cell in the ring around the grid: at 0, or one past its side.
    pub fn outside_cell(self) -> Result<CellName, String> {
        let cell = named(&self.json["cell"])?;
        let is_in_ring = CellName(cell.0 + 1, cell.1 + 1).is_within(self.side + 2);
        if is_in_ring && !cell.is_within(self.side) {
            Ok(cell)
        } else {
            Err(format!("{cell} is not just outside the grid"))
        }
    }

    pub fn cells(self, field: &str) -> Result<Vec<CellName>, String> {
        self.list(&self.json[field], field)
    }

    /// Passes over those of one cell, which say nothing.
    pub fn each_line(self, mut write: impl FnMut(&[CellName]) -> Written) -> Written {
        let lines = self.json["lines"].as_array().ok_or("it has no list `lines`")?;
        lines.iter().try_for_each(|line| match self.list(line, "lines")?[..] {
            [] | [_] => Ok(()),
            ref line => write(line),
        })
    }

    /// What is written on the clue, which may be nothing.
    pub fn label(self) -> String {
        label(&self.json["value"])
    }

    /// The number that is written on the clue, if anything is.
    pub fn number(self) -> Result<Option<u32>, String> {
        match self.label().as_str() {
            "" => Ok(None),
            label => label.parse().map(Some).map_err(|_| format!("{label:?} is not a number")),
        }
    }

    pub fn list(self, json: &Value, field: &str) -> Result<Vec<CellName>, String> {
        let names = json.as_array().ok_or_else(|| format!("`{field}` is not a list of cells"))?;
        names.iter().map(|name| self.on_grid(name)).collect()
    }

    fn on_grid(self, name: &Value) -> Result<CellName, String> {
        let (cell, side) = (named(name)?, self.side);
        cell.is_within(side).then_some(cell).ok_or_else(|| format!("{cell} is not on the grid"))
    }
}

fn named(name: &Value) -> Result<CellName, String> {
    let numbers = || CellName::numbers::<u8>(name.as_str()?.strip_prefix(['R', 'r'])?);
    let (row, column) = numbers().ok_or_else(|| format!("{name} is not the name of a cell"))?;
    Ok(CellName(row.into(), column.into()))
}

/// A value of a grid of that side, written as a number or as text.
pub(super) fn digit(json: &Value, side: usize) -> Result<usize, String> {
    let number = json.as_u64().or_else(|| json.as_str()?.parse().ok());
    let digit = number.filter(|number| (1..=side as u64).contains(number));
    digit.map(|digit| digit as usize).ok_or_else(|| format!("{json} is not among 1 to {side}"))
}
