//! What is kept of one entry's search of one puzzle.

/// A puzzle's position in the input, and which of its isomorphs it is.
pub(crate) type Place = (u64, u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RunEnd {
    /// Solved with no guess.
    SearchFree,
    Solved,
    Unsolvable,
    /// It was not to guess, and logic ran out.
    Stuck,
    TimedOut,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub place: Place,
    /// The puzzle's shown variables, and how many of them are given.
    pub cells: u32,
    pub clues: u32,
    pub end: RunEnd,
    /// The values of the variables that are open at the root, if the run got that far.
    pub candidates: Option<u64>,
    pub nodes: u64,
    pub failures: u64,
    pub propagations: u64,
    pub seconds: f64,
}

impl Run {
    /// Whether it answered the question. Only then is its cost the cost of an answer.
    pub fn is_finished(&self) -> bool {
        !matches!(self.end, RunEnd::Stuck | RunEnd::TimedOut)
    }
}

/// By nearest rank. `None` if there are no costs, or if that rank is an infinite one, which stands
/// for a run that did not end: leaving those out would flatter whatever ends least often.
pub(super) fn percentile(costs: impl Iterator<Item = f64>, percent: usize) -> Option<f64> {
    let mut costs: Vec<f64> = costs.collect();
    let rank = (costs.len() * percent).div_ceil(100).checked_sub(1)?;
    Some(*costs.select_nth_unstable_by(rank, f64::total_cmp).1).filter(|cost| cost.is_finite())
}
