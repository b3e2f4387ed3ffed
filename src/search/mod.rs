//! The searches, and the terms that they share: what to search, how far, and where results go.

mod belief;
mod candidates;
mod checked;
mod dfs;
mod lanes;
mod learn;
mod listener;
mod local;
mod logic;
mod measure;
mod policy;
mod portfolio;
mod probe;
pub(crate) mod propagation;
mod recipe;
mod relay;
mod split;
mod strategy;
mod swarm;
mod symmetry;
#[cfg(test)]
mod tests;
mod vetting;
mod walk;

use std::ops::ControlFlow;

use crate::error::Result;
use crate::stop::Stop;
pub(crate) use checked::Checked;
pub(crate) use dfs::{Dfs, Follower, Move};
pub(crate) use lanes::Lanes;
pub(crate) use listener::Listener;
pub(crate) use logic::{Deduction, Logician};
pub(crate) use measure::{Measurement, Root};
pub(crate) use policy::{Choice, Order, PolicyMaker};
pub use policy::{Decision, Policy};
pub(crate) use portfolio::{Mix, Portfolio};
pub(crate) use probe::{Abort, Fact, Ledger, Limit, Prober, Sampler, Survey};
pub(crate) use recipe::{PropagatorMaker, Recipe};
pub(crate) use relay::Relay;
pub(crate) use split::Split;
pub(crate) use strategy::{Engine, Runner, Settings, Strategy};

/// Puzzles that share a network and differ in their givens.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Givens<'a> {
    /// For each puzzle, a code for each of the first `cells` shown variables: 0 if it is open, or
    /// else which value it is given, counting `lowest` as 1.
    codes: &'a [u8],
    cells: usize,
    len: usize,
    lowest: i64,
}

impl<'a> Givens<'a> {
    /// The network as it stands.
    pub const BARE: Self = Self { codes: &[], cells: 0, len: 1, lowest: 1 };

    pub fn new(codes: &'a [u8], cells: usize, lowest: i64) -> Self {
        Self { codes, cells, len: codes.len() / cells, lowest }
    }

    pub fn only(self, puzzle: usize) -> Self {
        Self { codes: self.codes(puzzle), len: 1, ..self }
    }

    pub fn len(self) -> usize {
        self.len
    }

    #[inline]
    pub fn codes(self, puzzle: usize) -> &'a [u8] {
        &self.codes[puzzle * self.cells..][..self.cells]
    }

    /// The value that a code other than 0 stands for.
    #[inline]
    pub fn value(self, code: u8) -> i64 {
        self.lowest + i64::from(code) - 1
    }
}

/// What is wanted from each puzzle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    /// Stop at this many solutions.
    pub limit: u64,
    /// False if only their number matters.
    pub shows_solutions: bool,
}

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
    /// It would have had to guess and was asked not to, or it ran out of patience.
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
    #[inline(always)]
    fn count_solution(&mut self, goal: Goal) -> ControlFlow<End> {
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

/// One way to search a compiled network.
pub(crate) trait Search: Send {
    /// After an interrupt, puzzles that were not begun are not reported.
    fn run(
        &mut self,
        puzzles: Givens,
        goal: Goal,
        stop: &Stop,
        report: &mut dyn Report,
    ) -> Result<()>;
}
