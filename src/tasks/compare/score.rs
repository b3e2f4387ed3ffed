//! One entry's counters over all puzzles.

use super::run::{Axis, Run, RunEnd};
use crate::search::propagation::Usages;

/// The counters of one solver in a [`Comparison`](super::Comparison).
///
/// They are those of `pencilmark compare`. The totals of cost leave out the runs that timed out,
/// so to set two solvers against each other use [`ratios`](super::Comparison::ratios).
#[derive(Clone, Debug)]
pub struct Score {
    pub(crate) runs: Vec<Run>,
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
        self.runs.iter().filter_map(|run| run.candidates).fold(0, u64::saturating_add)
    }

    /// The roots, and each side of a guess that was entered.
    pub fn nodes(&self) -> u64 {
        self.in_time().map(|run| run.nodes).sum()
    }

    /// The nodes that ended in a conflict.
    pub fn failures(&self) -> u64 {
        self.in_time().map(|run| run.failures).sum()
    }

    pub(crate) fn learns(&self) -> bool {
        self.runs.iter().any(|run| run.learnt_literals.is_some())
    }

    /// The mean number of literals in the clause that a failure left. `None` unless the solver
    /// learns, and has failed.
    pub fn clause_length(&self) -> Option<f64> {
        let literals: u64 = self.in_time().map(|run| run.learnt_literals).sum::<Option<_>>()?;
        (self.failures() > 0).then(|| literals as f64 / self.failures() as f64)
    }

    /// The calls of all rules, or the literals that a learner propagated.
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

    /// `None` unless half of the runs finished.
    pub(crate) fn median(&self, cost: fn(&Run) -> f64) -> Option<f64> {
        let cost = |run: &Run| if run.is_finished() { cost(run) } else { f64::INFINITY };
        percentile(self.runs.iter().map(cost), 50)
    }

    /// A percentile of the most propagations that a puzzle's isomorphs took, divided by the fewest.
    /// A puzzle counts only if it has several, and all were finished.
    pub(crate) fn spread(&self, percent: usize) -> Option<f64> {
        let mut runs = self.runs.clone();
        runs.sort_by_key(|run| (run.place.0, run.propagations));
        let puzzles = runs.chunk_by(|a, b| a.place.0 == b.place.0);
        let whole = puzzles.filter(|forms| forms.len() > 1 && forms.iter().all(Run::is_finished));
        let cost = |run: &Run| run.propagations.max(1) as f64;
        percentile(whole.map(|forms| cost(&forms[forms.len() - 1]) / cost(&forms[0])), percent)
    }

    /// The score at each point of an axis, with no work by rule.
    pub(crate) fn levels(&self, axis: Axis) -> Vec<(u32, Self)> {
        let mut runs = self.runs.clone();
        runs.sort_by_key(|run| axis.of(run));
        let levels = runs.chunk_by(|a, b| axis.of(a) == axis.of(b));
        levels.map(|runs| (axis.of(&runs[0]), Self::new(runs, &Usages::default()))).collect()
    }

    /// Each rule's name, its calls, and the values that it removed. Your own propagators are
    /// `custom`. A solver that learns has none.
    pub fn rules(&self) -> impl Iterator<Item = (&str, u64, u64)> {
        self.rules.iter().map(|(name, calls, removals)| (&**name, *calls, *removals))
    }
}

/// By nearest rank. `None` if there are no costs, or if that rank is an infinite one, which stands
/// for a run that did not end: leaving those out would flatter whatever ends least often.
fn percentile(costs: impl Iterator<Item = f64>, percent: usize) -> Option<f64> {
    let mut costs: Vec<f64> = costs.collect();
    let rank = (costs.len() * percent).div_ceil(100).checked_sub(1)?;
    Some(*costs.select_nth_unstable_by(rank, f64::total_cmp).1).filter(|cost| cost.is_finite())
}
