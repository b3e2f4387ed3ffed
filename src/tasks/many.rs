//! Many puzzles at once, in lanes and on threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use super::solution::{Outcome, Solution};
use super::solver::Solver;
use crate::error::Result;
use crate::platform::threads;
use crate::puzzle::Puzzle;
use crate::search::{Collected, End, Givens, Goal, Stats};

/// Enough that lanes seldom run dry.
const MAX_GRIDS_AT_ONCE: usize = 4096;
/// So that the threads finish together.
const TURNS_PER_THREAD: usize = 4;

/// # Many puzzles
///
/// These use the solver's choices, and not its own puzzle. Successive grids of one
/// [`Input`](crate::Input), or from [`Puzzle::with_givens`], are searched side by side in lanes.
/// The timeout is for each puzzle.
impl Solver {
    /// What [`solve`](Self::solve) gives for each puzzle, in order.
    pub fn solve_all(&self, puzzles: &[Puzzle]) -> Vec<Result<Option<Solution>>> {
        let goal = Ok(Goal { limit: 1, shows_solutions: true });
        self.for_all(puzzles, goal, Self::solve, |solution, stats| match stats.end {
            End::Stopped => Err(self.stopped()),
            _ => Ok(solution),
        })
    }

    /// What [`count`](Self::count) gives for each puzzle, in order.
    pub fn count_all(&self, puzzles: &[Puzzle]) -> Vec<Result<Outcome>> {
        self.for_all(puzzles, self.goal(false), Self::count, |_, stats| Ok(Outcome { stats }))
    }

    fn for_all<T: Send>(
        &self,
        puzzles: &[Puzzle],
        goal: Result<Goal>,
        alone: fn(&Self) -> Result<T>,
        result: impl Fn(Option<Solution>, Stats) -> Result<T> + Sync,
    ) -> Vec<Result<T>> {
        let pool = &self.settings.threads;
        let len =
            puzzles.len().div_ceil(pool.size() * TURNS_PER_THREAD).clamp(1, MAX_GRIDS_AT_ONCE);
        let turns: Vec<_> =
            puzzles.chunk_by(Puzzle::is_like).flat_map(|it| it.chunks(len)).collect();
        let answer = |turn: &[Puzzle]| match turn {
            [puzzle] => vec![alone(&self.on(puzzle))],
            _ => match goal.clone().and_then(|goal| self.search_grids(turn, goal)) {
                Ok(found) => found.into_iter().map(|(first, stats)| result(first, stats)).collect(),
                Err(error) => turn.iter().map(|_| Err(error.clone())).collect(),
            },
        };
        let (next, done) = (AtomicUsize::new(0), AtomicU64::new(0));
        let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&at| at < turns.len());
        let work = |at: usize| {
            let results = pool.while_busy(|| answer(turns[at]));
            let done =
                done.fetch_add(results.len() as u64, Ordering::Relaxed) + results.len() as u64;
            self.progress.tell(done, Some(puzzles.len() as u64), "puzzles");
            (at, results)
        };
        let by_thread = threads::map(0..pool.size().min(turns.len()), |_| {
            std::iter::from_fn(take).map(work).collect::<Vec<_>>()
        });
        let mut answered: Vec<_> = by_thread.into_iter().flatten().collect();
        answered.sort_by_key(|turn| turn.0);
        answered.into_iter().flat_map(|turn| turn.1).collect()
    }

    fn search_grids(&self, grids: &[Puzzle], goal: Goal) -> Result<Vec<(Option<Solution>, Stats)>> {
        let (base, first) = (&grids[0].base, grids[0].givens());
        let codes = grids.iter().map(|grid| grid.givens().codes(0)).collect::<Vec<_>>().concat();
        let givens = Givens::new(&codes, first.codes(0).len(), first.value(1));
        let mut found = Collected::default();
        base.strategy(self.settings.clone())?.runner().run(givens, goal, &mut found)?;
        // After a cancellation, puzzles that were not begun are not reported.
        found
            .puzzles
            .resize(grids.len(), (vec![], Stats { end: End::Stopped, ..Stats::default() }));
        let solution = |assignment| Solution { network: Arc::clone(&base.network), assignment };
        Ok(found.puzzles.into_iter().map(|(mut all, it)| (all.pop().map(solution), it)).collect())
    }
}
