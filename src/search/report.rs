//! What is asked of a search, and how its results come back.

use std::ops::ControlFlow;

/// What is wanted from each puzzle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    /// Stop at this many solutions.
    pub limit: u64,
    /// False if only their number matters.
    pub shows_solutions: bool,
}

#[cfg(test)]
impl Goal {
    pub const ALL: Self = Self { limit: u64::MAX, shows_solutions: true };
}

/// Why the search of a puzzle ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum End {
    /// Every solution was found.
    #[default]
    Exhausted,
    Limit,
    /// By a timeout, an interrupt, or whoever received the solutions.
    Stopped,
    /// It has used the work that it was given, which is none if it was asked not to guess.
    Stuck,
}

/// The search that settled a puzzle, or the main one if none did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Method {
    #[default]
    Dfs,
    Lanes,
    Learn,
    Local,
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dfs => "dfs",
            Self::Lanes => "lanes",
            Self::Learn => "learn",
            Self::Local => "local",
        }
    }
}

/// How the search of one puzzle went.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub solutions: u64,
    pub end: End,
    /// The root and each side of a guess that was entered.
    pub nodes: u64,
    /// The nodes that ended in a conflict.
    pub failures: u64,
    pub propagations: u64,
    pub seconds: f64,
    pub method: Method,
}

impl Tally {
    /// Adds another search's nodes, failures and propagations.
    pub fn add_counters(&mut self, other: &Self) {
        self.nodes += other.nodes;
        self.failures += other.failures;
        self.propagations += other.propagations;
    }

    #[inline(always)]
    pub(super) fn count_solution(&mut self, goal: Goal) -> ControlFlow<End> {
        self.solutions += 1;
        if self.solutions >= goal.limit {
            ControlFlow::Break(End::Limit)
        } else {
            ControlFlow::Continue(())
        }
    }
}

/// Receives results in order: a puzzle's solutions, then its tally, then the next puzzle's.
pub(crate) trait Report {
    /// A value for each variable. A break gives up on the puzzle.
    fn solution(&mut self, assignment: &[i64]) -> ControlFlow<()>;

    fn finish(&mut self, tally: &Tally);
}

/// Hears the search of one puzzle through a closure.
pub(crate) struct Listener<F> {
    visit: F,
    pub tally: Tally,
}

impl<F: FnMut(&[i64]) -> ControlFlow<()>> Listener<F> {
    pub fn new(visit: F) -> Self {
        // After an interrupt nothing may be reported, which must not pass for a refutation.
        Self { visit, tally: Tally { end: End::Stopped, ..Tally::default() } }
    }
}

impl<F: FnMut(&[i64]) -> ControlFlow<()>> Report for Listener<F> {
    fn solution(&mut self, assignment: &[i64]) -> ControlFlow<()> {
        (self.visit)(assignment)
    }

    fn finish(&mut self, tally: &Tally) {
        self.tally = *tally;
    }
}
