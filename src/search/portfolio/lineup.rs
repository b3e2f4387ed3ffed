//! Which searches race on a puzzle, and for what share of the work.

use std::sync::Arc;

use super::Mix;
use super::race::{Part, Runner};
use crate::engine::{Domains, Simd};
use crate::error::Result;
use crate::search::candidates::Candidates;
use crate::search::learn::{Faith, Learner, Pace, Temper};
use crate::search::local::LocalSearch;
use crate::search::swarm::Swarm;
use crate::search::symmetry::{self, Precedence};
use crate::search::walk::Walk;
use crate::search::{Dfs, Goal, Recipe};

/// After about half a second, a local search that has not succeeded seldom does.
const LOCAL_SEARCH_PRIME: u64 = 100_000_000;
/// With this many candidates for each open variable, a square is loosely filled.
const LOOSE: usize = 12;
/// The share of a search that is kept going only in case the others are wrong for the puzzle.
const TOKEN_SHARE: f64 = 0.02;
/// Lanes win on most puzzles that fit in them, but a learner may win by far on the rest.
const SHARE_BESIDE_SWARM: f64 = 0.25;
/// Most of the puzzles that lanes win are over by then, with no learner set up.
const SWARM_HEAD_START: u64 = if cfg!(test) { 0 } else { 2_000_000 };
/// On larger networks of groups alone, lanes seldom beat the learner.
pub(super) const MAX_VARIABLES_OF_GROUPS: usize = 256;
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

    /// `None` if the puzzle does not fit in lanes, or is known to be better off without them.
    pub fn swarm(&self, root: &Domains, may_repeat: bool) -> Result<Option<Swarm>> {
        let compiled = &self.recipe.compiled;
        let is_small_square = self.candidates.has_houses()
            && self.precedences.is_none()
            && compiled.network.len() <= MAX_VARIABLES_OF_GROUPS;
        let is_wanted = match self.mix {
            Mix::Swarm => true,
            Mix::All => !compiled.has_only_groups || is_small_square,
            Mix::Dfs | Mix::Learn | Mix::Believe => false,
        };
        let simd = is_wanted.then(Simd::detect).transpose()?;
        Ok(simd.and_then(|simd| {
            Swarm::new(compiled, Some(root), Arc::clone(&self.candidates), simd, may_repeat)
        }))
    }

    /// `dfs` is paused, having found so many solutions.
    pub fn runners(
        &'a self,
        dfs: &'a mut Dfs,
        swarm: Option<Swarm>,
        found: u64,
        goal: Goal,
    ) -> Vec<Runner<'a>> {
        let has_swarm = swarm.is_some();
        let has_only_groups = self.recipe.compiled.has_only_groups;
        let has_local_search = self.mix == Mix::All && has_only_groups && goal.limit == 1;
        let is_loose =
            self.candidates.len() >= LOOSE * self.candidates.open || !self.candidates.has_houses();
        let wait = if has_swarm {
            SWARM_HEAD_START
        } else if has_local_search && is_loose {
            SETUP_PER_CANDIDATE * self.candidates.len() as u64
        } else {
            0
        };
        let share = if has_swarm { SHARE_BESIDE_SWARM } else { 1.0 };
        let after_waiting = move |elapsed: u64| if elapsed >= wait { share } else { 0.0 };

        let mut runners =
            Vec::from_iter(swarm.map(|swarm| Runner::new(Part::Complete, |_| 1.0, || swarm)));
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
            let share =
                if has_swarm || (has_only_groups && found == 0) { TOKEN_SHARE } else { 1.0 };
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
