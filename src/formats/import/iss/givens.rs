//! Gathers the values that cells are allowed, and writes the single ones as a board.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::Result;
use super::arguments::Arguments;
use super::board::{CellId, IssBoard};
use crate::formats::model_text::{self, listed};

/// A bit for each value.
type Allowed = u32;

#[derive(Default)]
pub(super) struct Givens {
    cells: BTreeMap<CellId, Allowed>,
}

impl Givens {
    pub fn add(&mut self, arguments: Arguments) -> Result<()> {
        for given in arguments.item.args.iter().filter(|given| !given.is_empty()) {
            let mut parts = given.split('_');
            let cell = arguments.cell(parts.next().unwrap_or(""))?;
            let allowed = arguments.values(parts)?.iter().fold(0, |all, value| all | 1 << value);
            *self.cells.entry(cell).or_insert(Allowed::MAX) &= allowed;
        }
        Ok(())
    }

    /// One for each cell.
    pub fn conditions(&self, board: &IssBoard) -> impl Iterator<Item = String> {
        self.cells.iter().map(|(&cell, &allowed)| condition(&board.name(cell), allowed))
    }

    /// As statements of a file.
    pub fn write(mut self, board: &IssBoard, text: &mut String) {
        let mut digits = vec![None; board.height * board.width];
        self.cells.retain(|cell, allowed| {
            let is_digit = cell.group == 0 && allowed.is_power_of_two();
            if is_digit {
                digits[cell.index] = Some(i64::from(allowed.ilog2()));
            }
            let mut values = board.groups[cell.group].values.clone();
            let is_open = values.all(|value| value < 32 && *allowed >> value & 1 == 1);
            !is_digit && !is_open
        });
        *text += &model_text::givens(&digits, board.width);
        // Where all the other cells of a group are alike, one loop says so.
        for (index, group) in board.groups.iter().enumerate().filter(|(_, group)| group.len > 1) {
            let is_given = |at: usize| index == 0 && digits[at].is_some();
            let allowed = |at| self.cells.get(&CellId { group: index, index: at }).copied();
            let mut open = (0..group.len).filter(|&at| !is_given(at)).map(allowed);
            let Some(Some(common)) = open.next() else { continue };
            let fits = |digit: &i64| index > 0 || common >> digit & 1 == 1;
            if open.all(|other| other == Some(common)) && digits.iter().flatten().all(fits) {
                self.cells.retain(|cell, _| cell.group != index);
                let (name, test) = (&group.name, condition("c", common));
                let _ = match index > 0 && group.has_rows {
                    true => writeln!(text, "for c in flatten({name}) {{ {test} }}"),
                    false => writeln!(text, "for c in {name} {{ {test} }}"),
                };
            }
        }
        text.extend(self.conditions(board).map(|line| line + "\n"));
    }
}

fn condition(cell: &str, allowed: Allowed) -> String {
    let values: Vec<u32> = (0..Allowed::BITS).filter(|value| allowed >> value & 1 == 1).collect();
    match values[..] {
        [only] => format!("{cell} == {only}"),
        [low, _, .., high] if (high - low) as usize + 1 == values.len() => {
            format!("{cell} in {low}..{high}")
        }
        _ => format!("{cell} in [{}]", listed(values)),
    }
}
