//! Fog, as SudokuPad has it, and the calls that it becomes.

use std::collections::BTreeSet;
use std::fmt;

use fixedbitset::FixedBitSet;
use serde_json::Value;

use super::Omissions;
use super::board::Board;
use super::statements::{Statements, Written};
use crate::formats::model_text::{CellName, listed};

/// The grid is under fog once anything has been added, even no cells.
pub(super) struct FogCalls<'a> {
    board: &'a Board,
    /// The rows and columns that the source has before those of the board.
    pub margin: (i32, i32),
    lit: Option<BTreeSet<CellName>>,
    pub triggers: Statements,
    pub clears_around: bool,
}

impl<'a> FogCalls<'a> {
    pub fn new(board: &'a Board) -> Self {
        let triggers = Statements::default();
        Self { board, margin: (0, 0), lit: None, triggers, clears_around: true }
    }

    /// Cells off the grid light nothing.
    pub fn light(&mut self, cells: impl IntoIterator<Item = CellName>) {
        let on_grid = cells.into_iter().filter(|&cell| self.board.has(cell));
        self.lit.get_or_insert_default().extend(on_grid);
    }

    /// Lights a cell and the eight around it.
    pub fn lamp(&mut self, CellName(row, column): CellName) {
        self.light((0..9).map(|at| CellName(row + at / 3 - 1, column + at % 3 - 1)));
    }

    /// Takes a cage whose label says that it is a light, and tells whether it was one.
    pub fn read_cage(&mut self, label: &str, cells: &[CellName]) -> bool {
        if is_light(label) {
            self.light(self.named(label).into_iter().chain(cells.iter().copied()));
        }
        is_light(label)
    }

    pub fn trigger(&mut self, solved: &[CellName], cleared: &[CellName]) -> Written {
        self.triggers.call("fog_trigger", format!("[{}], [{}]", listed(solved), listed(cleared)))
    }

    /// Reads the list under the key `triggereffect`. With one, a digit clears nothing else.
    pub fn read_triggers(&mut self, triggers: &[Value], omissions: &mut Omissions) -> Written {
        for (number, json) in (1..).zip(triggers) {
            let (trigger, effect) = (&json["trigger"], &json["effect"]);
            let named = |cells: &Value| cells.as_str().map(|text| self.named(text));
            match named(&trigger["cell"]).zip(named(&effect["cells"])) {
                Some((solved, cleared)) if effect["type"] == "foglight" => {
                    self.clears_around = false;
                    if solved.is_empty() {
                        self.light(cleared);
                    } else {
                        self.light([]);
                        self.trigger(&solved, &cleared)?;
                    }
                }
                _ => omissions.refuse(format!("`triggereffect` {number} is no fog trigger"))?,
            }
        }
        Ok(())
    }

    /// The cells of the grid in text such as `r1c1r1c2, r3c1-r4c2`, where a dash spans a rectangle.
    fn named(&self, text: &str) -> Vec<CellName> {
        let Board { height, width, .. } = *self.board;
        let (mut cells, mut corner) = (FixedBitSet::with_capacity(height * width), None);
        for word in text.replace([',', ' '], "").split(['r', 'R']) {
            let Some((row, column)) = CellName::numbers::<u8>(word.trim_end_matches('-')) else {
                continue;
            };
            let (row, column) = (i32::from(row) - self.margin.0, i32::from(column) - self.margin.1);
            let (top, left): (i32, i32) = corner.take().unwrap_or((row, column));
            let (left, right) = (left.max(1), column.min(width as i32));
            for row in (top.max(1)..=row.min(height as i32)).filter(|_| left <= right) {
                let [first, last] = [left, right].map(|at| self.board.index(CellName(row, at)));
                cells.insert_range(first..last + 1);
            }
            corner = word.ends_with('-').then_some((row, column));
        }
        cells.ones().map(|at| CellName::at(at, width)).collect()
    }
}

/// Whether the label of a cage makes its cells lit, and any that it names.
pub(super) fn is_light(label: &str) -> bool {
    label.split(':').next().is_some_and(|word| word.eq_ignore_ascii_case("foglight"))
}

impl fmt::Display for FogCalls<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(lit) = &self.lit else { return Ok(()) };
        let lit = if lit.is_empty() { "[]".to_owned() } else { listed(lit) };
        let around = if self.clears_around { "" } else { ", around = false" };
        write!(f, "fog({lit}{around})\n{}", self.triggers)
    }
}
