//! Searches one puzzle at a time, with one engine or with several in turn.
//!
//! Depth-first search goes first, and an easy puzzle ends there without anything else being set
//! up. After that no one search is bet on: learning wins on contradictions, belief on tight
//! squares, local search on loose ones, and lanes on sums.

mod lineup;
mod pool;
mod race;

use std::sync::Arc;
use std::time::Duration;

use super::candidates::{Candidates, MAX_CANDIDATES};
use super::propagation::Rule;
use super::walk::{Effort, Walk};
use super::{Dfs, End, Givens, Goal, Method, Recipe, Report, Search, Tally};
use crate::error::{Error, Result};
use crate::platform::{Instant, Threads};
use crate::stop::{Stop, Watch};
use lineup::{Lineup, MAX_VARIABLES_OF_GROUPS};
use pool::Pool;
use race::Race;

/// The work that depth-first search does alone: about 0.5 ms. If it then looks near its end, it has
/// about as long again as the others take to set up. Tests shrink the waits and the rounds, so that
/// small puzzles are raced too.
const HEAD_START: u64 = if cfg!(test) { 500 } else { 100_000 };
const EXTENSION: u64 = 4 * HEAD_START;
/// Work before spare threads are worth their set-up.
const WORK_BEFORE_THREADS: u64 = if cfg!(test) { 2_000 } else { 4_000_000 };
/// Candidates that all advisers together may hold, which bounds their memory.
const MAX_ADVISED_CANDIDATES: usize = 1 << 21;

/// Which searches take part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mix {
    Dfs,
    Learn,
    /// Learning, mostly under belief.
    Believe,
    /// The subtrees of each puzzle in lanes.
    Swarm,
    All,
}

pub(crate) struct Portfolio {
    recipe: Recipe,
    mix: Mix,
    threads: Arc<Threads>,
    /// Made for the first puzzle. Whatever the mix, it propagates the givens.
    dfs: Option<Dfs>,
}

impl Portfolio {
    pub fn new(recipe: Recipe, mix: Mix, threads: Arc<Threads>) -> Self {
        Self { recipe, mix, threads, dfs: None }
    }

    /// Searches one puzzle, on which the `earlier` effort has already been spent.
    pub(super) fn search(
        &mut self,
        puzzle: Givens,
        goal: Goal,
        stop: &Stop,
        earlier: &Tally,
        report: &mut dyn Report,
    ) -> Result<()> {
        let (started, mut watch) = (
            Instant::now(),
            stop.start().brought_forward(Duration::from_secs_f64(earlier.seconds)),
        );
        let mut dfs = self.dfs.take().unwrap_or_else(|| self.recipe.dfs(Rule::FOR_SEARCH));
        let mut pool =
            Pool::new(goal, self.recipe.compiled.network.variables(), self.mix != Mix::Dfs, report);
        let outcome = self.settle(&mut dfs, puzzle, goal, &mut pool, &mut watch);
        if let Ok((end, Effort { method, nodes, failures, propagations, .. })) = outcome {
            pool.finish(&Tally {
                end,
                method: match self.mix {
                    Mix::Learn | Mix::Believe => Method::Learn,
                    Mix::Swarm => Method::Lanes,
                    Mix::Dfs | Mix::All => method,
                },
                nodes: earlier.nodes + nodes,
                failures: earlier.failures + failures,
                propagations: earlier.propagations + propagations,
                seconds: earlier.seconds + started.elapsed().as_secs_f64(),
                ..*earlier
            });
        }
        self.dfs = Some(dfs);
        outcome.map(drop)
    }

    fn settle(
        &self,
        dfs: &mut Dfs,
        puzzle: Givens,
        goal: Goal,
        pool: &mut Pool,
        watch: &mut Watch,
    ) -> Result<(End, Effort)> {
        let is_open = dfs.begin(puzzle, 0, watch);
        let head_start = match self.mix {
            Mix::Learn | Mix::Believe | Mix::Swarm if is_open => 0,
            Mix::All if is_open => HEAD_START,
            _ => u64::MAX,
        };
        let mut found = 0;
        let mut solo =
            |dfs: &mut Dfs, until, pool: &mut Pool| race::solo(dfs, until, &mut found, pool, watch);
        let until = head_start.saturating_add(dfs.effort().work);
        if let Some(end) = solo(dfs, until, pool)? {
            return Ok((end, dfs.effort()));
        }
        let compiled = &self.recipe.compiled;
        // A large square descends for long without failing, however hard it is.
        let is_large_square =
            compiled.has_only_groups && compiled.network.len() > MAX_VARIABLES_OF_GROUPS;
        if self.mix == Mix::All
            && !is_large_square
            && dfs.is_making_headway()
            && let Some(end) = solo(dfs, until + EXTENSION, pool)?
        {
            return Ok((end, dfs.effort()));
        }

        let root = dfs.first_domains();
        let Some(candidates) = Candidates::new(compiled, &root, self.recipe.has_hidden_singles())
        else {
            if watch.look().is_err() {
                return Ok((End::Stopped, dfs.effort()));
            } else if self.mix != Mix::All {
                return Err(Error::limit(format!(
                    "past the limit of {MAX_CANDIDATES} candidates for learning"
                )));
            }
            let end = race::solo(dfs, u64::MAX, &mut found, pool, watch)?;
            return Ok((end.unwrap_or(End::Stopped), dfs.effort()));
        };
        let lineup = Lineup::new(&self.recipe, self.mix, candidates);
        let mut swarm = lineup.swarm(&root, pool.spots_every_repeat())?;
        if self.mix == Mix::Swarm || pool.is_full() {
            let (walk, mut found): (&mut dyn Walk, _) = match &mut swarm {
                Some(swarm) => (swarm, 0),
                None if self.mix == Mix::All => (dfs, found),
                None => {
                    return Err(Error::limit("lanes cannot search this puzzle: it is too large"));
                }
            };
            let end = race::solo(walk, u64::MAX, &mut found, pool, watch)?;
            return Ok((end.unwrap_or(End::Stopped), walk.effort()));
        }
        let mut race = Race::new(lineup.runners(dfs, swarm, found, goal));
        let official = race.runners.len();
        let end = race.run(pool, watch, |runners, elapsed| {
            let spare = if elapsed < WORK_BEFORE_THREADS { 0 } else { self.threads.spare() };
            let advisers = spare.min(MAX_ADVISED_CANDIDATES / lineup.candidates().max(1));
            runners
                .extend((runners.len() - official..advisers).map(|number| lineup.adviser(number)));
            spare > 0
        })?;
        Ok((end, race.effort()))
    }
}

impl Search for Portfolio {
    fn run(
        &mut self,
        puzzles: Givens,
        goal: Goal,
        stop: &Stop,
        report: &mut dyn Report,
    ) -> Result<()> {
        let mut begun = (0..puzzles.len()).take_while(|_| !stop.is_cancelled());
        begun.try_for_each(|puzzle| {
            self.search(puzzles.only(puzzle), goal, stop, &Tally::default(), report)
        })
    }
}
