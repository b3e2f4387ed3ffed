//! What is asked of a search, and how its results come back.

use std::ops::ControlFlow;

use crate::network::{Objective, Sense};
use crate::stop::{Stop, Timer};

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
    /// By a timeout, a cancellation, or whoever received the solutions.
    Stopped,
    /// It has used the work that it was given, which is none if it was asked not to guess.
    Paused,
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

/// The objective of the best solution that was found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Best {
    pub value: i64,
    pub sense: Sense,
    /// As in the objective.
    pub is_implied: bool,
    /// False if the search was stopped before it had ruled out a better one.
    pub is_optimal: bool,
}

impl Best {
    pub fn of(objective: &Objective, value: i64, is_optimal: bool) -> Self {
        Self { value, sense: objective.sense, is_implied: objective.implied.is_some(), is_optimal }
    }
}

/// How the search of one puzzle went.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stats {
    pub solutions: u64,
    pub end: End,
    /// The root and each side of a guess that was entered.
    pub nodes: u64,
    /// The nodes that ended in a conflict.
    pub failures: u64,
    pub propagations: u64,
    /// The literals of all the clauses that were learnt.
    pub learnt_literals: u64,
    pub seconds: f64,
    pub method: Method,
    /// `None` unless there is an objective and a solution.
    pub best: Option<Best>,
}

impl Stats {
    /// Adds another search's counters.
    pub fn add_counters(&mut self, other: &Self) {
        self.nodes += other.nodes;
        self.failures += other.failures;
        self.propagations += other.propagations;
        self.learnt_literals += other.learnt_literals;
    }

    /// Adds what one search has done between two of its stats.
    pub(super) fn add_between(&mut self, before: Self, after: Self) {
        self.nodes += after.nodes - before.nodes;
        self.failures += after.failures - before.failures;
        self.propagations += after.propagations - before.propagations;
        self.learnt_literals += after.learnt_literals - before.learnt_literals;
        if after.method == Method::Learn {
            self.method = Method::Learn;
        }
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

/// The clock and the counters of a task that runs many searches.
#[derive(Clone)]
pub(crate) struct Monitor<'a> {
    pub timer: Timer<'a>,
    /// Only its counters and its method are kept up.
    pub stats: Stats,
}

impl<'a> Monitor<'a> {
    pub fn start(stop: &'a Stop) -> Self {
        Self { timer: stop.start(), stats: Stats::default() }
    }
}

/// A solution of a network with no helpers and few values, in a byte for each variable.
#[derive(Clone, Copy)]
pub(crate) struct Offsets<'a> {
    pub lowest: i64,
    /// By variable: how far its value is above `lowest`.
    pub offsets: &'a [u8],
}

impl Offsets<'_> {
    #[inline]
    pub fn value(self, at: usize) -> i64 {
        self.lowest + i64::from(self.offsets[at])
    }

    pub fn assignment(self) -> Vec<i64> {
        (0..self.offsets.len()).map(|at| self.value(at)).collect()
    }
}

/// Receives results in order: a puzzle's solutions, then its stats, then the next puzzle's.
pub(crate) trait SolutionSink {
    /// A value for each variable. A break gives up on the puzzle.
    fn solution(&mut self, assignment: &[i64]) -> ControlFlow<()>;

    /// The same, for one that its search has tested against the network and the givens.
    fn checked_solution(&mut self, solution: Offsets) -> ControlFlow<()> {
        self.solution(&solution.assignment())
    }

    /// Under an objective: a solution that is better than any before it, and may not be the best.
    fn improvement(&mut self, _assignment: &[i64]) {}

    fn finish(&mut self, stats: &Stats);
}

/// Everything that a search reported.
#[derive(Default)]
pub(crate) struct Collected {
    /// The solutions of the puzzle that has not finished yet.
    pub pending: Vec<Vec<i64>>,
    pub puzzles: Vec<(Vec<Vec<i64>>, Stats)>,
}

impl SolutionSink for Collected {
    fn solution(&mut self, assignment: &[i64]) -> ControlFlow<()> {
        self.pending.push(assignment.to_vec());
        ControlFlow::Continue(())
    }

    fn finish(&mut self, stats: &Stats) {
        self.puzzles.push((std::mem::take(&mut self.pending), *stats));
    }
}

/// Hears the search of one puzzle through a closure.
pub(crate) struct Listener<F> {
    visit: F,
    pub stats: Stats,
}

impl<F: FnMut(&[i64]) -> ControlFlow<()>> Listener<F> {
    pub fn new(visit: F) -> Self {
        // After a cancellation nothing may be reported, which must not pass for a refutation.
        Self { visit, stats: Stats { end: End::Stopped, ..Stats::default() } }
    }
}

impl<F: FnMut(&[i64]) -> ControlFlow<()>> SolutionSink for Listener<F> {
    fn solution(&mut self, assignment: &[i64]) -> ControlFlow<()> {
        (self.visit)(assignment)
    }

    fn finish(&mut self, stats: &Stats) {
        self.stats = *stats;
    }
}
