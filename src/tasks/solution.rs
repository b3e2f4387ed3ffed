//! What a search gives back.

use std::ops::Index;
use std::sync::Arc;

use crate::engine::Var;
use crate::network::Network;
use crate::search::{End, Stats};

/// A value for every variable. Index it by a [`Var`] of its own puzzle; one past its last panics.
#[derive(Clone)]
pub struct Solution {
    pub(crate) network: Arc<Network>,
    pub(crate) assignment: Vec<i64>,
}

impl Solution {
    /// The values of the grid, row by row, and then of the other variables as they were declared.
    /// Helpers are left out.
    pub fn values(&self) -> impl Iterator<Item = i64> + '_ {
        self.network.variables().iter().map(|&var| self[var])
    }

    /// The value of the objective, if its puzzle has one.
    pub fn objective(&self) -> Option<i64> {
        self.network.objective().map(|objective| objective.value(&self.assignment))
    }
}

impl Index<Var> for Solution {
    type Output = i64;

    fn index(&self, var: Var) -> &i64 {
        &self.assignment[var.index()]
    }
}

impl std::fmt::Debug for Solution {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.values()).finish()
    }
}

/// How a search went.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub(crate) stats: Stats,
}

impl Outcome {
    /// The number of solutions found. With an objective, only optimal ones are counted; but if
    /// [`for_each`](crate::Solver::for_each) is stopped before any is proven so, it hands over the
    /// best so far, and that is 1.
    pub fn count(&self) -> u64 {
        self.stats.solutions
    }

    /// Whether those are all the solutions. It is false on reaching the limit.
    pub fn is_exact(&self) -> bool {
        self.stats.end == End::Exhausted
    }

    /// Whether a timeout, a cancellation or a break from `visit` ended it.
    pub fn is_stopped(&self) -> bool {
        self.stats.end == End::Stopped
    }

    /// The objective of the best solution found, if the puzzle has one and a solution was found.
    pub fn objective(&self) -> Option<i64> {
        self.stats.best.map(|best| best.value)
    }

    /// Whether there is such an [`objective`](Self::objective), and a better one was ruled out.
    pub fn is_optimal(&self) -> bool {
        self.stats.best.is_some_and(|best| best.is_optimal)
    }

    /// The root, and each side of a guess that was entered.
    pub fn nodes(&self) -> u64 {
        self.stats.nodes
    }

    /// The nodes that ended in a conflict.
    pub fn failures(&self) -> u64 {
        self.stats.failures
    }

    /// The calls of propagators.
    pub fn propagations(&self) -> u64 {
        self.stats.propagations
    }

    /// The time spent searching.
    pub fn seconds(&self) -> f64 {
        self.stats.seconds
    }

    /// The search that settled it: `dfs`, `lanes`, `learn` or `local`.
    pub fn engine(&self) -> &'static str {
        self.stats.method.name()
    }

    /// For a graph that was given no number of colours: how many its solutions use, and whether
    /// fewer were ruled out.
    pub fn colors(&self) -> Option<(usize, bool)> {
        self.stats.best.filter(|best| best.is_implied).map(|it| (it.value as usize, it.is_optimal))
    }
}
