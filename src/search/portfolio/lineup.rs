//! Which searches race on a puzzle, and for what share of the work.

use std::sync::Arc;

use super::Mix;
use super::race::{Part, Runner};
use crate::search::candidates::Candidates;
use crate::search::learn::{Faith, Learner, Pace, Temper};
use crate::search::local::LocalSearch;
use crate::search::symmetry::{self, Precedence};
use crate::search::walk::Walk;
use crate::search::{Dfs, Goal, Recipe};

/// After about half a second, a local search that has not succeeded seldom does.
const LOCAL_SEARCH_PRIME: u64 = 100_000_000;
/// With this many candidates for each open variable, a square is loosely filled.
const LOOSE: usize = 12;
/// The share of a search that is kept going only in case the others are wrong for the puzzle.
const TOKEN_SHARE: f64 = 0.02;
/// A learner waits for this much work for each candidate, which is about what setting it up takes.
const SETUP_PER_CANDIDATE: u64 = 40;

pub(super) struct Lineup<'a> {
    recipe: &'a Recipe,
    mix: Mix,
    candidates: Arc<Candidates>,
    /// `None` unless the values are interchangeable.
    precedences: Option<Vec<Precedence>>,
}

impl<'a> Lineup<'a> {
    pub fn new(recipe: &'a Recipe, mix: Mix, candidates: Candidates) -> Self {
        let precedences = symmetry::precedences(&recipe.compiled, &candidates)
            .filter(|_| recipe.propagators.is_empty());
        Self { recipe, mix, candidates: Arc::new(candidates), precedences }
    }

    pub fn candidates(&self) -> usize {
        self.candidates.len()
    }

    /// `dfs` is paused, having found so many solutions.
    pub fn runners(&'a self, dfs: &'a mut Dfs, found: u64, goal: Goal) -> Vec<Runner<'a>> {
        let has_only_groups = self.recipe.compiled.has_only_groups;
        let has_local_search = self.mix == Mix::All && has_only_groups && goal.limit == 1;
        let is_loose =
            self.candidates.len() >= LOOSE * self.candidates.open || !self.candidates.has_houses();
        let wait = if has_local_search && is_loose {
            SETUP_PER_CANDIDATE * self.candidates.len() as u64
        } else {
            0
        };
        let after_waiting = move |elapsed: u64| f64::from(u8::from(elapsed >= wait));

        let mut runners = Vec::new();
        if let Some(precedences) = &self.precedences {
            runners.push(Runner::new(Part::Scout, after_waiting, || self.learner(0, precedences)));
        }
        if self.precedences.is_none() || goal.limit > 1 {
            runners.push(Runner::new(Part::Complete, after_waiting, || self.learner(0, &[])));
        }
        if has_local_search {
            let share = move |elapsed: u64| match (is_loose, elapsed < LOCAL_SEARCH_PRIME) {
                (true, true) => 1.0,
                (true, false) => 0.25,
                (false, _) => TOKEN_SHARE,
            };
            runners.push(Runner::new(Part::Scout, share, || {
                LocalSearch::new(Arc::clone(&self.candidates), self.recipe.seed)
            }));
        }
        if self.mix == Mix::All {
            let share = if has_only_groups && found == 0 { TOKEN_SHARE } else { 1.0 };
            let work = dfs.effort().work;
            runners.push(Runner::new(Part::Complete, move |_| share, || dfs).resumed(found, work));
        }
        runners
    }

    /// A learner that differs from the others by its seed.
    pub fn adviser(&'a self, number: usize) -> Runner<'a> {
        // With symmetry broken, one solution stands for many, so that one may only refute.
        match &self.precedences {
            Some(precedences) => {
                Runner::new(Part::Refuter, |_| 1.0, move || self.learner(number + 1, precedences))
            }
            None => Runner::new(Part::Adviser, |_| 1.0, move || self.learner(number + 1, &[])),
        }
    }

    fn learner(&self, number: usize, precedences: &[Precedence]) -> Learner {
        let compiled = &self.recipe.compiled;
        // Belief sees only groups, and counts twice what two houses that overlap both tell it.
        let faith = match self.mix {
            Mix::Believe => Faith::Chosen,
            _ if !compiled.has_only_groups || !self.candidates.has_houses() => Faith::Doubted,
            _ if compiled.intersections.is_empty() => Faith::Trusted,
            _ => Faith::OnTrial,
        };
        let seed = self.recipe.seed.wrapping_add((number as u64) << 32);
        Learner::new(
            self.recipe,
            Arc::clone(&self.candidates),
            Temper { faith, pace: Pace::USUAL, seed, precedences },
        )
    }
}
