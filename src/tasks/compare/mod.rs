//! Rule sets, policies and reasons side by side: what each prunes, and what it costs.

mod contenders;
mod isomorphs;
mod results;
mod run;
mod samples;
mod score;
mod study;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::Solver;
use crate::engine::Var;
use crate::error::{Error, Result};
use crate::named::Named;
use crate::search::Engine;
use crate::search::propagation::Reasons;
pub(crate) use contenders::{Contenders, Entry, Witness};
pub(crate) use isomorphs::Isomorphs;
pub(crate) use results::{Results, Standing};
pub(crate) use run::{Axis, Run, RunEnd};
pub(crate) use samples::Samples;
pub use score::Score;
pub(crate) use study::Label;
pub use study::Study;

impl Solver {
    /// Chooses the `learn` engine, and the reasons that it learns from: each propagator's `own`,
    /// the `default` of its whole scope, or that for one kind alone, such as `default:sum`.
    pub fn reasons(mut self, name: &str) -> Result<Self> {
        self.settings.reasons = Some(Reasons::named(name)?);
        Ok(self)
    }
}

/// Solvers side by side over any number of puzzles. They are known by their place in the list.
///
/// Each runs on one thread, to its own [limit](Solver::limit) and [timeout](Solver::timeout). It
/// searches depth-first, unless it has the `learn` [engine](Solver::engine) or
/// [reasons](Solver::reasons).
///
/// ```
/// use pencilmark::compare::Comparison;
/// use pencilmark::{Network, Solver};
///
/// let mut network = Network::new();
/// let vars = [("a", 2), ("b", 2), ("c", 3)].map(|(name, top)| network.variable(name, 1..=top));
/// network.distinct(&vars.into_iter().collect::<Result<Vec<_>, _>>()?)?;
///
/// let solver = Solver::new(network);
/// let mut comparison = Comparison::new(2);
/// comparison.add(&[solver.clone().rules(&["naked-singles"])?, solver.rules(&["domain"])?])?;
/// assert!(comparison.dominates(1, 0));
/// assert_eq!([0, 1].map(|solver| comparison.score(solver).candidates()), [7, 4]);
/// # Ok::<(), pencilmark::Error>(())
/// ```
///
/// The methods that take a solver's place panic if there is no such place.
#[derive(Clone, Debug)]
pub struct Comparison {
    pub(crate) results: Results,
}

impl Comparison {
    /// A comparison of so many solvers, with no puzzles yet.
    pub fn new(solvers: usize) -> Self {
        Self { results: Results::new(solvers) }
    }

    /// Runs one more puzzle. The solvers must all be of that puzzle, and have one limit.
    ///
    /// It is an error if they disagree on the number of solutions.
    pub fn add(&mut self, solvers: &[Solver]) -> Result<()> {
        let expected = self.results.entries();
        let Some(first) = solvers.first().filter(|_| solvers.len() == expected) else {
            let given = solvers.len();
            return Err(Error::usage(format!("expected {} solvers, not {given}", expected.max(1))));
        };
        let entry = |solver: &Solver| {
            let is_alike = Arc::ptr_eq(solver.network(), first.network())
                && solver.puzzle.given_values() == first.puzzle.given_values();
            if !is_alike || solver.limit != first.limit {
                return Err(Error::usage("solvers that are compared share a network and a limit"));
            }
            if !matches!(solver.settings.engine, Engine::Auto | Engine::Dfs | Engine::Learn) {
                return Err(Error::usage("a comparison runs only the `dfs` and `learn` engines"));
            }
            Ok(Entry { settings: solver.settings.clone(), limit: Some(solver.goal(false)?.limit) })
        };
        let entries = solvers.iter().map(entry).collect::<Result<Vec<_>>>()?;
        let place = (self.results.puzzles() as u64, 0);
        let puzzle_runs =
            Contenders::new(&first.puzzle.base, &entries)?.run(first.puzzle.givens(), "", place)?;
        puzzle_runs.into_iter().for_each(|puzzle_runs| self.results.add(puzzle_runs));
        Ok(())
    }

    /// The counters of one solver.
    pub fn score(&self, solver: usize) -> Score {
        self.results.score(solver)
    }

    /// The first solver's nodes and time, each divided by the second's, over the puzzles that both
    /// finished. `None` if there are no such puzzles.
    pub fn ratios(&self, solver: usize, baseline: usize) -> Option<(f64, f64)> {
        self.results.ratios(solver, baseline).map(|ratios| (ratios.nodes, ratios.seconds))
    }

    /// Whether, before any guess, `stronger` removes all that `weaker` does, and at times more.
    pub fn dominates(&self, stronger: usize, weaker: usize) -> bool {
        matches!(self.results.standing(stronger, weaker), Standing::Dominates(_))
    }

    /// A value that, before any guess, one solver removes and the other keeps. It comes with its
    /// puzzle, counted from 0, and its variable.
    pub fn witness(&self, remover: usize, keeper: usize) -> Option<(usize, Var, i64)> {
        let witness = self.results.witness(remover, keeper)?;
        Some((witness.place.0 as usize, witness.var, witness.value))
    }
}
