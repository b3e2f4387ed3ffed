//! What is kept of one entry's search of one puzzle.

use crate::named::Named;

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
    /// Those of all its clauses, if the entry learns.
    pub learnt_literals: Option<u64>,
    pub seconds: f64,
}

impl Run {
    /// Whether it answered the question. Only then is its cost the cost of an answer.
    pub fn is_finished(&self) -> bool {
        !matches!(self.end, RunEnd::Stuck | RunEnd::TimedOut)
    }
}

/// What puzzles are grouped by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    Clues,
    Holes,
}

impl Named for Axis {
    const KIND: &str = "measure";
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Clues, "clues", "The number of givens"),
        (Self::Holes, "holes", "The share of cells that are open, in percent"),
    ];
}

impl Axis {
    pub(super) fn of(self, run: &Run) -> u32 {
        let holes = f64::from(run.cells - run.clues);
        match self {
            Self::Clues => run.clues,
            Self::Holes => (100.0 * holes / f64::from(run.cells.max(1))).round() as u32,
        }
    }
}
