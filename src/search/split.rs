//! Shares one long count between threads.
//!
//! The puzzle is split into many smaller ones by adding givens, and each thread takes the next
//! that is left. A sum does not depend on who counted what, so the clock may decide when to split.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::propagation::Rule;
use super::{End, Givens, Goal, Recipe, Report, Search, Tally};
use crate::error::Result;
use crate::platform::{Instant, Threads};
use crate::stop::Stop;

/// A count that ends sooner is not worth the threads.
const TIME_ALONE: Duration = Duration::from_millis(20);
/// Parts differ widely in size, so there are many.
const PARTS_PER_THREAD: usize = 64;
/// A lower limit is soon reached, or else there are few solutions, which learners share better.
const LEAST_LIMIT: u64 = 1000;

pub(crate) struct Split<'a> {
    pub recipe: Recipe,
    pub threads: &'a Threads,
    /// Makes a search that uses one thread.
    pub make: &'a (dyn Fn() -> Box<dyn Search> + Sync),
    pub stop: &'a Stop,
}

impl Split<'_> {
    pub fn suits(puzzles: Givens, goal: Goal, threads: &Threads) -> bool {
        puzzles.len() == 1
            && !goal.shows_solutions
            && goal.limit >= LEAST_LIMIT
            && threads.spare() > 0
    }

    /// `search` is the calling thread's own.
    pub fn count(&self, search: &mut dyn Search, puzzle: Givens, goal: Goal) -> Result<Tally> {
        let (started, stop) = (Instant::now(), self.stop.pinned());
        let until = |most: Duration| Stop { timeout: Some(most), ..stop.clone() };
        let mut tally = tally_of(search, puzzle, Goal { limit: 2, ..goal }, self.stop)?;
        if tally.end == End::Limit {
            let longer = tally_of(search, puzzle, goal, &until(TIME_ALONE))?;
            tally = Tally { solutions: longer.solutions.max(2), ..longer };
            if tally.end == End::Stopped && !self.stop.is_cancelled() {
                let (parts, lowest) = self.parts(puzzle);
                let shared = self.share(&parts, lowest, goal, &|| until(Duration::MAX))?;
                tally = Tally { solutions: shared.solutions.max(tally.solutions), ..shared };
            }
        }
        Ok(Tally { seconds: started.elapsed().as_secs_f64(), ..tally })
    }

    /// The codes of puzzles that have each solution once between them, and what code 1 stands for.
    fn parts(&self, puzzle: Givens) -> (Vec<Vec<u8>>, i64) {
        let network = &self.recipe.compiled.network;
        let shown = network.variables();
        let least = shown.iter().map(|&var| network.bounds(var).0).min();
        let lowest = least.filter(|_| puzzle.cells == 0).unwrap_or(puzzle.lowest);
        let code = |value: i64| u8::try_from(value - lowest + 1).ok().filter(|&code| code > 0);
        let mut whole = puzzle.codes(0).to_vec();
        whole.resize(shown.len(), 0);

        let (mut dfs, mut watch) = (self.recipe.dfs(Rule::FOR_SEARCH), self.stop.start());
        let (mut open, mut parts) = (VecDeque::from([whole]), Vec::new());
        while open.len() + parts.len() < PARTS_PER_THREAD * (self.threads.spare() + 1)
            && let Some(part) = open.pop_front()
        {
            let is_open = dfs.begin(Givens::new(&part, part.len(), lowest), 0, &mut watch);
            let domains = dfs.domains();
            let can_split = |&position: &usize| {
                let var = shown[position];
                !domains.is_fixed(var)
                    && code(domains.min(var)).and(code(domains.max(var))).is_some()
            };
            let splittable = (0..shown.len()).filter(|position| is_open && can_split(position));
            let Some(position) = splittable.min_by_key(|&at| domains.size(shown[at])) else {
                parts.push(part);
                continue;
            };
            for code in domains.values(shown[position]).filter_map(code) {
                open.push_back([&part[..position], &[code], &part[position + 1..]].concat());
            }
        }
        parts.extend(open);
        (parts, lowest)
    }

    fn share(
        &self,
        parts: &[Vec<u8>],
        lowest: i64,
        goal: Goal,
        time_left: &(dyn Fn() -> Stop + Sync),
    ) -> Result<Tally> {
        let (next, total) = (AtomicUsize::new(0), Mutex::new(Tally::default()));
        let lock = || total.lock().unwrap_or_else(PoisonError::into_inner);
        let limit_left = || {
            let total = lock();
            Some(goal.limit - total.solutions).filter(|_| total.end == End::Exhausted)
        };
        let work = || -> Result<()> {
            let mut search = (self.make)();
            while let Some(part) = parts.get(next.fetch_add(1, Ordering::Relaxed))
                && let Some(limit) = limit_left()
            {
                let part = Givens::new(part, part.len(), lowest);
                let tally = tally_of(&mut *search, part, Goal { limit, ..goal }, &time_left())?;
                add(&mut lock(), &tally, goal);
            }
            Ok(())
        };
        thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let helpers: Vec<_> = (0..self.threads.spare()).map_while(spawn).collect();
            work()?;
            helpers.into_iter().try_for_each(|helper| {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })?;
        Ok(*lock())
    }
}

fn add(total: &mut Tally, part: &Tally, goal: Goal) {
    total.solutions = total.solutions.saturating_add(part.solutions).min(goal.limit);
    total.nodes += part.nodes;
    total.failures += part.failures;
    total.propagations += part.propagations;
    total.method = part.method;
    if total.solutions == goal.limit {
        total.end = End::Limit;
    } else if part.end != End::Exhausted {
        total.end = End::Stopped;
    }
}

fn tally_of(search: &mut dyn Search, puzzle: Givens, goal: Goal, stop: &Stop) -> Result<Tally> {
    // After an interrupt nothing may be reported, which must not pass for an exact count.
    let mut tally = Tally { end: End::Stopped, ..Tally::default() };
    search.run(puzzle, goal, stop, &mut tally)?;
    Ok(tally)
}

impl Report for Tally {
    fn solution(&mut self, _: &[i64]) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn finish(&mut self, tally: &Tally) {
        *self = *tally;
    }
}
