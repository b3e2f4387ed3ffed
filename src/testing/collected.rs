//! Keeps what a search reports, so that it can be compared.

use std::ops::ControlFlow;

use super::brute_force::shown;
use crate::search::{End, Givens, Goal, Report, Strategy, Tally};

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

/// The shown values of every solution that a strategy lists, sorted. It must count as many.
pub fn listed(strategy: &Strategy) -> Vec<Vec<i64>> {
    let (mut runner, mut collected) = (strategy.runner(), Collected::default());
    for shows_solutions in [true, false] {
        runner.run(Givens::BARE, Goal { shows_solutions, ..Goal::ALL }, &mut collected).unwrap();
    }
    let found = &collected.puzzles[0].0;
    for (_, tally) in &collected.puzzles {
        assert_eq!((tally.solutions, tally.end), (found.len() as u64, End::Exhausted));
    }
    let network = &strategy.compiled.network;
    let mut solutions: Vec<_> = found.iter().map(|values| shown(network, values)).collect();
    solutions.sort_unstable();
    solutions
}
