//! Many puzzles at once, in lanes and on threads.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use super::solution::{Outcome, Solution};
use super::solver::Solver;
use crate::engine::Var;
use crate::error::Result;
use crate::explain::{Explainer, Rating};
use crate::platform::threads::{self, lock};
use crate::puzzle::Puzzle;
use crate::search::{Collected, End, Givens, Goal, Offsets, SolutionSink, Stats};

/// Enough that lanes seldom run dry.
const MAX_GRIDS_AT_ONCE: usize = 4096;
/// So that the threads finish together.
const TURNS_PER_THREAD: usize = 4;
/// Ratings differ far more in their time than searches do.
const MAX_RATINGS_AT_ONCE: usize = 64;
const FIRST_SOLUTION: Goal = Goal { limit: 1, shows_solutions: true };

/// # Many puzzles
///
/// Those that take puzzles use the solver's choices, and not its own puzzle. Successive grids of one
/// [`Input`](crate::Input), or from [`Puzzle::with_givens`], are searched side by side in lanes.
/// The timeout is for each puzzle.
impl Solver {
    /// What [`solve`](Self::solve) gives for each puzzle, in order.
    pub fn solve_all(&self, puzzles: &[Puzzle]) -> Vec<Result<Option<Solution>>> {
        self.for_all(puzzles, Ok(FIRST_SOLUTION), Self::solve, |solution, stats| match stats.end {
            End::Stopped => Err(self.stopped()),
            _ => Ok(solution),
        })
    }

    /// What [`count`](Self::count) gives for each puzzle, in order.
    pub fn count_all(&self, puzzles: &[Puzzle]) -> Vec<Result<Outcome>> {
        self.for_all(puzzles, self.goal(false), Self::count, |_, stats| Ok(Outcome { stats }))
    }

    /// What [`rate`](Self::rate) gives for each puzzle, in order.
    pub fn rate_all(&self, puzzles: &[Puzzle]) -> Vec<Result<Option<Rating>>> {
        self.in_turns(puzzles.len(), self.turns(puzzles, MAX_RATINGS_AT_ONCE), |turn| {
            let strategy = turn[0].base.strategy(self.settings.clone());
            let mut explainer = strategy.and_then(|strategy| Explainer::new(&strategy));
            let rate = |puzzle: &Puzzle| {
                let explainer = explainer.as_mut().map_err(|error| error.clone())?;
                self.rate_with(explainer, puzzle.givens())
            };
            turn.iter().map(rate).collect()
        })
    }

    /// Solves its own puzzle under the givens of [each grid](Puzzle::with_grids). It is the fastest
    /// way, since no puzzle or solution is made.
    ///
    /// The solutions come in the same form, with zeros for a grid that has none or was stopped. An
    /// outcome for each says which.
    ///
    /// ```
    /// let squares = pencilmark::Puzzle::open("use qwh(size = 2)")?.solver();
    /// let (solutions, outcomes) = squares.solve_grids(&[0, 1, 0, 0, 1, 0, 0, 2])?;
    /// assert_eq!(solutions, [2, 1, 1, 2, 0, 0, 0, 0]);
    /// assert_eq!((outcomes[1].count(), outcomes[1].is_exact()), (0, true));
    /// # Ok::<(), pencilmark::Error>(())
    /// ```
    pub fn solve_grids(&self, grids: &[u8]) -> Result<(Vec<u8>, Vec<Outcome>)> {
        let cells = self.puzzle.check_grids(grids)?;
        let (total, mut solutions) = (grids.len() / cells, vec![0; grids.len()]);
        let strategy = self.puzzle.base.strategy(self.settings.clone())?;
        let len = cells * self.turn_len(total, MAX_GRIDS_AT_ONCE);
        let turns = grids.chunks(len).zip(solutions.chunks_mut(len)).collect();
        let outcomes = self.in_turns(total, turns, |(grids, solutions)| {
            let (givens, cells) = (Givens::new(grids, cells, 1), &self.puzzle.variables()[..cells]);
            let mut filler =
                Filler { cells, solutions, outcomes: Vec::with_capacity(givens.puzzles()) };
            let ending = strategy.runner().run(givens, FIRST_SOLUTION, &mut filler);
            filler
                .outcomes
                .resize(givens.puzzles(), ending.map(|()| Outcome { stats: not_begun() }));
            filler.outcomes
        });
        Ok((solutions, outcomes.into_iter().collect::<Result<_>>()?))
    }

    fn for_all<T: Send>(
        &self,
        puzzles: &[Puzzle],
        goal: Result<Goal>,
        alone: fn(&Self) -> Result<T>,
        result: impl Fn(Option<Solution>, Stats) -> Result<T> + Sync,
    ) -> Vec<Result<T>> {
        self.in_turns(puzzles.len(), self.turns(puzzles, MAX_GRIDS_AT_ONCE), |turn| match turn {
            [puzzle] => vec![alone(&self.on(puzzle))],
            _ => match goal.clone().and_then(|goal| self.search_grids(turn, goal)) {
                Ok(found) => found.into_iter().map(|(first, stats)| result(first, stats)).collect(),
                Err(error) => turn.iter().map(|_| Err(error.clone())).collect(),
            },
        })
    }

    fn turn_len(&self, puzzles: usize, most: usize) -> usize {
        puzzles.div_ceil(self.settings.threads.size() * TURNS_PER_THREAD).clamp(1, most)
    }

    /// Those of a turn share their network.
    fn turns<'p>(&self, puzzles: &'p [Puzzle], most: usize) -> Vec<&'p [Puzzle]> {
        let len = self.turn_len(puzzles.len(), most);
        puzzles.chunk_by(Puzzle::is_like).flat_map(|alike| alike.chunks(len)).collect()
    }

    /// Shares the turns among the threads. Between them they `answer` a `total` of puzzles.
    fn in_turns<Turn: Send, T: Send>(
        &self,
        total: usize,
        turns: Vec<Turn>,
        answer: impl Fn(Turn) -> Vec<T> + Sync,
    ) -> Vec<T> {
        let pool = &self.settings.threads;
        let (threads, done) = (pool.size().min(turns.len()), AtomicU64::new(0));
        let waiting = Mutex::new(turns.into_iter().enumerate());
        let work = |(at, turn)| {
            let results = pool.while_busy(|| answer(turn));
            let len = results.len() as u64;
            let done = done.fetch_add(len, Ordering::Relaxed) + len;
            self.progress.tell(done, Some(total as u64), "puzzles");
            (at, results)
        };
        let by_thread = threads::map(0..threads, |_| {
            Vec::from_iter(std::iter::from_fn(|| lock(&waiting).next()).map(work))
        });
        let mut answered = Vec::from_iter(by_thread.into_iter().flatten());
        answered.sort_by_key(|turn| turn.0);
        let mut all = Vec::with_capacity(total);
        answered.into_iter().for_each(|turn| all.extend(turn.1));
        all
    }

    fn search_grids(&self, grids: &[Puzzle], goal: Goal) -> Result<Vec<(Option<Solution>, Stats)>> {
        let (base, first) = (&grids[0].base, grids[0].givens());
        let codes = grids.iter().map(|grid| grid.givens().codes(0)).collect::<Vec<_>>().concat();
        let givens = Givens::new(&codes, first.codes(0).len(), first.value(1));
        let mut found = Collected::default();
        base.strategy(self.settings.clone())?.runner().run(givens, goal, &mut found)?;
        found.puzzles.resize(grids.len(), (vec![], not_begun()));
        let solution = |assignment| Solution { network: Arc::clone(&base.network), assignment };
        Ok(found.puzzles.into_iter().map(|(mut all, it)| (all.pop().map(solution), it)).collect())
    }
}

/// After a cancellation, such puzzles are not reported.
fn not_begun() -> Stats {
    Stats { end: End::Stopped, ..Stats::default() }
}

/// Writes each puzzle's solution as a grid of bytes.
struct Filler<'a> {
    cells: &'a [Var],
    solutions: &'a mut [u8],
    outcomes: Vec<Result<Outcome>>,
}

impl Filler<'_> {
    fn grid(&mut self) -> &mut [u8] {
        &mut self.solutions[self.outcomes.len() * self.cells.len()..][..self.cells.len()]
    }
}

impl SolutionSink for Filler<'_> {
    fn solution(&mut self, assignment: &[i64]) -> ControlFlow<()> {
        let values = self.cells.iter().map(|var| assignment[var.index()] as u8);
        values.zip(self.grid()).for_each(|(value, cell)| *cell = value);
        ControlFlow::Continue(())
    }

    fn checked_solution(&mut self, Offsets { lowest, offsets }: Offsets) -> ControlFlow<()> {
        let pairs = self.grid().iter_mut().zip(offsets);
        pairs.for_each(|(cell, offset)| *cell = offset.wrapping_add(lowest as u8));
        ControlFlow::Continue(())
    }

    fn finish(&mut self, stats: &Stats) {
        // Under an objective, it may have been shown the best so far.
        if stats.end == End::Stopped {
            self.grid().fill(0);
        }
        self.outcomes.push(Ok(Outcome { stats: *stats }));
    }
}
