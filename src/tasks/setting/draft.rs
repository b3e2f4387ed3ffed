//! A puzzle that a tool has made.

use std::sync::Arc;

use super::editing;
use crate::engine::Var;
use crate::explain::Rating;
use crate::network::Network;
use crate::puzzle::Puzzle;

/// A puzzle from [`Solver::minimize`](crate::Solver::minimize) or
/// [`Solver::generate`](crate::Solver::generate).
#[derive(Clone, Debug)]
pub struct Draft {
    /// For a generated puzzle, it has every constraint but the givens.
    pub(crate) network: Arc<Network>,
    /// The model file before the givens, if it is not that of `network`.
    pub(super) statements: Option<String>,
    pub(super) givens: Vec<(Var, i64)>,
    /// How many clues it has, without any that a generator was told to keep.
    pub(crate) clues: usize,
    pub(super) is_minimal: bool,
    /// False if the work on it was stopped.
    pub(crate) is_finished: bool,
    pub(super) rating: Option<Rating>,
    pub(super) grid: Option<Puzzle>,
}

impl Draft {
    /// A minimal puzzle that adds nothing else to its network.
    pub(super) fn of_givens(network: &Arc<Network>, givens: Vec<(Var, i64)>) -> Self {
        let (network, clues) = (Arc::clone(network), givens.len());
        let (statements, rating, grid) = (None, None, None);
        Self {
            network,
            statements,
            givens,
            clues,
            is_minimal: true,
            is_finished: true,
            rating,
            grid,
        }
    }

    /// For one whose givens were dropped until none could go, unless that was stopped.
    pub(super) fn with_minimality(self, is_minimal: bool) -> Self {
        Self { is_minimal, is_finished: is_minimal, ..self }
    }

    /// The values that are given, other than those that the model file already had.
    pub fn givens(&self) -> &[(Var, i64)] {
        &self.givens
    }

    /// The whole puzzle as a model file, if a model file can say all of it. It cannot say what was
    /// added in Rust, nor what [`Model::set`](crate::Model::set) gave to a file's parameters.
    pub fn text(&self) -> Option<String> {
        editing::check_whole(&self.network).ok()?;
        let statements = self.statements.as_deref().or_else(|| self.network.source())?;
        Some(editing::extended(statements, &editing::givens(&self.network, &self.givens)))
    }

    /// The whole puzzle as a bare grid, if it was made from one and has only givens.
    pub fn grid(&self) -> Option<&Puzzle> {
        self.grid.as_ref()
    }

    /// Its rating, if it was minimized within a difficulty.
    pub fn rating(&self) -> Option<Rating> {
        self.rating
    }

    /// Whether it was shown that no clue can go: under a symmetry, none with its images.
    pub fn is_minimal(&self) -> bool {
        self.is_minimal
    }
}
