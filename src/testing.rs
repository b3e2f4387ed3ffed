//! What the unit tests of several folders share.

use std::ops::ControlFlow;

use crate::network::{Network, Var};
use crate::search::{Report, Tally};

pub fn latin_square(order: usize) -> Network {
    let mut network = Network::new();
    let cell = |index| network.variable(&format!("cell {index}"), 1..=order as i64).unwrap();
    let cells: Vec<Var> = (0..order * order).map(cell).collect();
    for (line, row) in cells.chunks(order).enumerate() {
        network.distinct(row).unwrap();
        network
            .distinct(&cells[line..].iter().copied().step_by(order).collect::<Vec<_>>())
            .unwrap();
    }
    network
}

/// Everything that a search reported.
#[derive(Default)]
pub struct Collected {
    /// The solutions of the puzzle that has not finished yet.
    pub pending: Vec<Vec<i64>>,
    pub puzzles: Vec<(Vec<Vec<i64>>, Tally)>,
}

impl Report for Collected {
    fn solution(&mut self, assignment: &[i64]) -> ControlFlow<()> {
        self.pending.push(assignment.to_vec());
        ControlFlow::Continue(())
    }

    fn finish(&mut self, tally: &Tally) {
        self.puzzles.push((std::mem::take(&mut self.pending), *tally));
    }
}
