//! Fog, as SudokuPad has it, and the calls that it becomes.

use std::collections::BTreeSet;
use std::fmt;

use serde_json::Value;

use super::Omissions;
use crate::formats::model_text::{CellName, listed};

/// The grid is under fog once anything has been added, even no cells.
pub(super) struct FogCalls {
    height: usize,
    width: usize,
    lit: Option<BTreeSet<CellName>>,
    /// SudokuPad clears nothing around a digit in a puzzle that has triggers.
    triggers: Option<String>,
}

impl FogCalls {
    pub fn new(height: usize, width: usize) -> Self {
        Self { height, width, lit: None, triggers: None }
    }

    /// Cells off the grid light nothing.
    pub fn light(&mut self, cells: impl IntoIterator<Item = CellName>) {
        let (height, width) = (self.height, self.width);
        let on_grid = cells.into_iter().filter(|cell| cell.is_on(height, width));
        self.lit.get_or_insert_default().extend(on_grid);
    }

    /// Lights a cell and the eight around it.
    pub fn lamp(&mut self, CellName(row, column): CellName) {
        self.light((0..9).map(|at| CellName(row + at / 3 - 1, column + at % 3 - 1)));
    }

    /// Takes a cage whose label says that it is a light, and tells whether it was one.
    pub fn read_cage(&mut self, label: &str, cells: &[CellName]) -> bool {
        if let ("FOW", &[cell]) = (label, cells) {
            self.lamp(cell);
        } else if is_light(label) {
            self.light(self.named(label).into_iter().chain(cells.iter().copied()));
        } else {
            return false;
        }
        true
    }

    /// Adds statements that call `fog_trigger`, which then are all that clears fog.
    pub fn trigger_by(&mut self, statements: &str) {
        self.light([]);
        self.triggers.get_or_insert_default().push_str(statements);
    }

    pub fn trigger(&mut self, solved: &[CellName], cleared: &[CellName]) {
        if solved.is_empty() {
            self.light(cleared.iter().copied());
            self.trigger_by("");
        } else {
            self.trigger_by(&format!("fog_trigger([{}], [{}])\n", listed(solved), listed(cleared)));
        }
    }

    /// Reads the list under the key `triggereffect`.
    pub fn read_triggers(
        &mut self,
        triggers: &[Value],
        omissions: &mut Omissions,
    ) -> Result<(), String> {
        for (number, json) in (1..).zip(triggers) {
            let (trigger, effect) = (&json["trigger"], &json["effect"]);
            match (trigger["cell"].as_str(), effect["cells"].as_str()) {
                (Some(solved), Some(cleared)) if effect["type"] == "foglight" => {
                    self.trigger(&self.named(solved), &self.named(cleared));
                }
                _ => omissions.refuse(format!("`triggereffect` {number} is no fog trigger"))?,
            }
        }
        Ok(())
    }

    /// The cells of the grid in text such as `r1c1r1c2, r3c1-r4c2`, where a dash spans a rectangle.
    fn named(&self, text: &str) -> Vec<CellName> {
        let (mut cells, mut corner) = (BTreeSet::new(), None);
        for word in text.replace([',', ' '], "").split(['r', 'R']) {
            let name = CellName::numbers::<u8>(word.trim_end_matches('-'));
            let Some((row, column)) = name.map(|it| (it.0.into(), it.1.into())) else { continue };
            let (top, left): (i32, i32) = corner.take().unwrap_or((row, column));
            let columns = left.max(1)..=column.min(self.width as i32);
            for row in top.max(1)..=row.min(self.height as i32) {
                cells.extend(columns.clone().map(|column| CellName(row, column)));
            }
            corner = word.ends_with('-').then_some((row, column));
        }
        cells.into_iter().collect()
    }
}

/// Whether the label of a cage makes its cells lit, and any that it names.
pub(super) fn is_light(label: &str) -> bool {
    label.split(':').next().is_some_and(|word| word.eq_ignore_ascii_case("foglight"))
}

impl fmt::Display for FogCalls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(lit) = &self.lit else { return Ok(()) };
        let lit = if lit.is_empty() { "[]".to_owned() } else { listed(lit) };
        let around = if self.triggers.is_some() { ", around = false" } else { "" };
        writeln!(f, "fog({lit}{around})")?;
        f.write_str(self.triggers.as_deref().unwrap_or_default())
    }
}
