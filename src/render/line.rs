//! One solution on one line.

use crate::engine::Var;
use crate::network::Network;
use crate::puzzle::Spelling;
use crate::search::Offsets;

pub(super) struct Line {
    cells: Vec<Var>,
    others: Vec<Var>,
    spelling: Spelling,
}

impl Line {
    pub fn new(network: &Network, spelling: Spelling) -> Self {
        let (cells, others) =
            network.variables().split_at(network.grid().map_or(0, |grid| grid.vars().count()));
        Self { cells: cells.to_vec(), others: others.to_vec(), spelling }
    }

    #[inline]
    pub fn solution(&self, out: &mut Vec<u8>, assignment: &[i64]) {
        match self.spelling.bytes().filter(|_| self.others.is_empty()) {
            Some(byte) => {
                out.extend(self.cells.iter().map(|var| byte(assignment[var.index()])));
                out.push(b'\n');
            }
            None => self.partial(out, |var| Some(assignment[var.index()])),
        }
    }

    /// `None` if that takes more than a byte for each variable.
    #[inline]
    pub fn write_offsets(&self, out: &mut Vec<u8>, solution: Offsets) -> Option<()> {
        let byte = self.spelling.bytes_from(solution.lowest).filter(|_| self.others.is_empty())?;
        out.extend(solution.offsets.iter().map(|&offset| byte(offset)));
        out.push(b'\n');
        Some(())
    }

    /// The grid, and then any other variables as numbers.
    pub fn partial(&self, out: &mut Vec<u8>, value: impl Fn(Var) -> Option<i64>) {
        if let Some(byte) = self.spelling.bytes().filter(|_| self.others.is_empty()) {
            out.extend(self.cells.iter().map(|&var| value(var).map_or(b'.', &byte)));
            return out.push(b'\n');
        }
        let gap = if self.spelling.is_characters() { "" } else { " " };
        let grid = self
            .cells
            .iter()
            .map(|&var| self.spelling.word(value(var)))
            .collect::<Vec<_>>()
            .join(gap);
        let others = self.others.iter().map(|&var| Spelling::numbers().word(value(var)));
        write_words(out, Some(grid).filter(|grid| !grid.is_empty()).into_iter().chain(others));
    }

    pub fn words(&self, out: &mut Vec<u8>, word: impl Fn(&Spelling, Var) -> String) {
        let cells = self.cells.iter().map(|&var| word(&self.spelling, var));
        let others = self.others.iter().map(|&var| word(&Spelling::numbers(), var));
        write_words(out, cells.chain(others));
    }
}

/// Several values as one word.
pub(super) fn marks(spelling: &Spelling, values: &[i64]) -> String {
    let words: Vec<String> = values.iter().map(|&value| spelling.word(Some(value))).collect();
    words.join(if spelling.is_characters() { "" } else { "/" })
}

fn write_words(out: &mut Vec<u8>, words: impl Iterator<Item = String>) {
    out.extend_from_slice(words.collect::<Vec<_>>().join(" ").as_bytes());
    out.push(b'\n');
}
