//! The searches, and the portfolio that shares a puzzle between them.
//!
//! - [`interface`] has the trait that every search implements.
//! - [`dfs`], [`learn`], [`lanes`] and [`local`] are the searches, and [`policy`] orders the first.
//! - [`portfolio`] runs them, for solving and for a setter's questions. What the `auto` engine
//!   decides is in `portfolio/auto.rs`.
//! - [`cube`] splits a puzzle, for threads or for other machines.
//! - [`strategy`] holds the user's choices, and [`tuning`] the numbers that were found by measuring.

mod belief;
mod checked;
mod cube;
mod dfs;
mod interface;
mod lanes;
mod learn;
mod local;
mod policy;
mod portfolio;
pub(crate) mod propagation;
mod report;
mod residual;
mod strategy;
#[cfg(test)]
mod tests;
pub(crate) mod tuning;
mod vetting;

pub(crate) use checked::Checked;
pub use cube::Cube;
pub(crate) use cube::Narrowed;
pub(crate) use dfs::{Deducer, Deduction, Dfs, Measurement, Move, Observer, Root};
pub(crate) use lanes::BatchLanes;
pub(crate) use policy::Order;
pub use policy::{Decision, Policy};
pub(crate) use portfolio::{Prober, Runner};
pub(crate) use report::{
    Best, Collected, End, Goal, Listener, Method, Monitor, Offsets, SolutionSink, Stats,
};
pub(crate) use strategy::{Engine, Settings, Strategy};

use crate::engine::Values;
use crate::stop::Stop;

/// Some puzzles, what is wanted from each, and when to give up on it.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub givens: Givens<'a>,
    pub goal: Goal,
    pub stop: &'a Stop,
}

/// Confines a shown variable, which is named by its position in a solution.
pub(crate) type Restriction = (usize, Values);

/// Puzzles that share a network and differ in their givens.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Givens<'a> {
    /// For each puzzle, a code for each of the first `cells` shown variables: 0 if it is open, or
    /// else which value it is given, counting `lowest` as 1.
    codes: &'a [u8],
    cells: usize,
    puzzles: usize,
    lowest: i64,
}

impl<'a> Givens<'a> {
    /// The network as it stands.
    pub const BARE: Self = Self { codes: &[], cells: 0, puzzles: 1, lowest: 1 };

    pub fn new(codes: &'a [u8], cells: usize, lowest: i64) -> Self {
        Self { codes, cells, puzzles: codes.len().checked_div(cells).unwrap_or(1), lowest }
    }

    pub fn only(self, puzzle: usize) -> Self {
        Self { codes: self.codes(puzzle), puzzles: 1, ..self }
    }

    pub fn puzzles(self) -> usize {
        self.puzzles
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

    /// Whether a solution has each of the first puzzle's givens.
    #[inline]
    pub fn are_kept_by(self, solution: Offsets) -> bool {
        let Ok(shift) = u8::try_from(solution.lowest - self.lowest + 1) else { return false };
        // No early exit, so that it runs in vectors.
        self.codes(0).iter().zip(solution.offsets).fold(true, |are_kept, (&code, &offset)| {
            are_kept & ((code == 0) | (u16::from(code) == u16::from(offset) + u16::from(shift)))
        })
    }

    /// The first puzzle's givens, each with the position of its variable in a solution.
    pub fn values(self) -> impl Iterator<Item = (usize, i64)> {
        let given = self.codes(0).iter().enumerate().filter(|(_, code)| **code != 0);
        given.map(move |(position, &code)| (position, self.value(code)))
    }

    /// The same, as restrictions.
    pub fn restrictions(self) -> Vec<Restriction> {
        self.values().map(|(position, value)| (position, Values::single(value))).collect()
    }
}
