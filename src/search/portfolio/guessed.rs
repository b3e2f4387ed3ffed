//! Keeps a search from calling itself complete when a guessed bound may be what ended it.

use std::ops::ControlFlow;

use crate::network::Guess;
use crate::search::{End, SolutionSink, Stats};

pub(super) struct Guessed<'a> {
    pub guess: &'a Guess,
    pub sink: &'a mut dyn SolutionSink,
    /// By a solution of this puzzle, or under an objective by the best.
    pub is_strained: bool,
}

impl SolutionSink for Guessed<'_> {
    fn solution(&mut self, assignment: &[i64]) -> ControlFlow<()> {
        self.is_strained |= self.guess.is_strained_by(assignment);
        self.sink.solution(assignment)
    }

    fn improvement(&mut self, assignment: &[i64]) {
        self.is_strained = self.guess.is_strained_by(assignment);
        self.sink.improvement(assignment);
    }

    fn finish(&mut self, stats: &Stats) {
        let mut stats = *stats;
        let is_in_doubt = std::mem::take(&mut self.is_strained) || self.guess.may_bind;
        if is_in_doubt && (stats.end == End::Exhausted || stats.best.is_some()) {
            stats.end = End::Stopped;
            stats.best.iter_mut().for_each(|best| best.is_optimal = false);
        }
        self.sink.finish(&stats);
    }
}
