//! One entry's counters over all puzzles.

use super::run::{Run, RunEnd, percentile};
use crate::search::propagation::Usages;

/// The counters of one solver in a [`Comparison`](super::Comparison).
///
/// They are those of `pencilmark compare`. The totals of cost leave out the runs that timed out,
/// so to set two solvers against each other use [`ratios`](super::Comparison::ratios).
#[derive(Clone, Debug)]
pub struct Score {
    runs: Vec<Run>,
    rules: Vec<(String, u64, u64)>,
}

impl Score {
    pub(super) fn new(runs: &[Run], usages: &Usages) -> Self {
        let rules = usages.iter().map(|it| (it.source.to_string(), it.calls, it.removals));
        Self { runs: runs.to_vec(), rules: rules.collect() }
    }

    pub(crate) fn count(&self, end: RunEnd) -> u64 {
        self.runs.iter().filter(|run| run.end == end).count() as u64
    }

    /// The puzzles on which it got as far as the root's fixpoint.
    pub(crate) fn roots(&self) -> u64 {
        self.runs.iter().filter_map(|run| run.candidates).count() as u64
    }

    fn in_time(&self) -> impl Iterator<Item = &Run> {
        self.runs.iter().filter(|run| run.end != RunEnd::TimedOut)
    }

    /// The puzzles that it was given.
    pub fn puzzles(&self) -> u64 {
        self.runs.len() as u64
    }

    /// The puzzles that it solved with no guess.
    pub fn search_free(&self) -> u64 {
        self.count(RunEnd::SearchFree)
    }

    /// The puzzles on which it ran out of time.
    pub fn timeouts(&self) -> u64 {
        self.count(RunEnd::TimedOut)
    }

    /// The values of the variables that were still open at the first guess.
    pub fn candidates(&self) -> u64 {
        self.runs.iter().filter_map(|run| run.candidates).sum()
    }

    /// The roots, and each side of a guess that was entered.
    pub fn nodes(&self) -> u64 {
        self.in_time().map(|run| run.nodes).sum()
    }

    /// The nodes that ended in a conflict.
    pub fn failures(&self) -> u64 {
        self.in_time().map(|run| run.failures).sum()
    }

    /// The calls of all rules.
    pub fn propagations(&self) -> u64 {
        self.in_time().map(|run| run.propagations).sum()
    }

    /// The time spent propagating and searching.
    pub fn seconds(&self) -> f64 {
        self.in_time().fold(0.0, |total, run| total + run.seconds)
    }

    /// The time within which `percent` of the runs ended, from 1 to 100. `None` if so many timed
    /// out that it is not known.
    pub(crate) fn percentile_seconds(&self, percent: u8) -> Option<f64> {
        let time =
            |run: &Run| if run.end == RunEnd::TimedOut { f64::INFINITY } else { run.seconds };
        percentile(self.runs.iter().map(time), percent.clamp(1, 100).into())
    }

    /// Each rule's name, its calls, and the values that it removed. Your own propagators are
    /// `custom`.
    pub fn rules(&self) -> impl Iterator<Item = (&str, u64, u64)> {
        self.rules.iter().map(|(name, calls, removals)| (&**name, *calls, *removals))
    }
}
