//! Shares one long count by cube and conquer: between threads, or a little at a time for a caller
//! that has other machines.
//!
//! A sum does not depend on who counted what, so the clock may decide when to split.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::Runner;
use super::solve::Portfolio;
use crate::error::Result;
use crate::platform::Instant;
use crate::platform::threads::{self, lock};
use crate::search::cube::Splitter;
use crate::search::{Cube, End, Givens, Goal, Listener, Narrowed, Request, Stats, Strategy};
use crate::stop::unless_stopped;

/// `portfolio` is the calling thread's own, and counts alone at first.
pub(super) fn count(portfolio: &mut Portfolio, request: Request) -> Result<Stats> {
    let Request { givens, goal, stop } = request;
    let (started, pinned) = (Instant::now(), stop.pinned());
    let mut stats = portfolio.count(Request { goal: Goal { limit: 2, ..goal }, ..request })?;
    if stats.end == End::Limit {
        let tuning = portfolio.strategy.settings.tuning.cubes.clone();
        let longer =
            portfolio.count(Request { stop: &pinned.after(tuning.time_alone), ..request })?;
        stats = Stats { solutions: longer.solutions.max(2), ..longer };
        let (strategy, stop) = (&portfolio.strategy, &pinned.after(Duration::MAX));
        let parts = tuning.cubes_per_thread * (strategy.settings.threads.spare() + 1);
        // Sampling would take as long as many a count.
        let split =
            || Splitter::new(strategy, givens, stop.start()).split(&Cube::default(), parts, 0);
        if stats.end == End::Stopped
            && let Some(cubes) = unless_stopped(split())?
        {
            let shared = conquer(strategy, &cubes, Request { givens, goal, stop })?;
            stats = Stats { solutions: shared.solutions.max(stats.solutions), ..shared };
        }
    }
    Ok(Stats { seconds: started.elapsed().as_secs_f64(), ..stats })
}

/// Each thread takes the next cube that is left.
fn conquer(strategy: &Strategy, cubes: &[Cube], request: Request) -> Result<Stats> {
    let (waiting, total) = (Mutex::new(cubes.iter()), Mutex::new(Stats::default()));
    let take = || {
        let total = lock(&total);
        let cube = lock(&waiting).next().filter(|_| total.end == End::Exhausted)?;
        Some((cube, Goal { limit: request.goal.limit - total.solutions, ..request.goal }))
    };
    let work = |_| -> Result<()> {
        let mut runner = strategy.runner();
        runner.portfolio.strategy.settings.threads = Arc::default();
        while let Some((cube, goal)) = take() {
            let stats = runner.count_cube(cube, Request { goal, ..request })?;
            add(&mut lock(&total), &stats, request.goal);
        }
        Ok(())
    };
    let outcomes = threads::map(0..=strategy.settings.threads.spare(), work);
    outcomes.into_iter().collect::<Result<()>>().map(|()| *lock(&total))
}

impl Strategy {
    /// About so many cubes, of similar weight.
    pub fn split(&self, puzzle: Givens, cube: &Cube, parts: usize) -> Result<Vec<Cube>> {
        let samples = self.settings.tuning.cubes.samples;
        Splitter::new(self, puzzle, self.stop().start()).split(cube, parts, samples)
    }

    /// Counts some of a cube, and returns the rest.
    ///
    /// A search that is cut short is lost. So the cube is counted in pieces, and none is cut short
    /// unless it takes all the `time` by itself.
    pub fn count_for(
        &self,
        (givens, goal): (Givens, Goal),
        cube: &Cube,
        time: Duration,
    ) -> Result<(Stats, Vec<Cube>)> {
        let (started, tuning) = (Instant::now(), &self.settings.tuning.cubes);
        let mut splitter = Splitter::new(self, givens, self.stop().start());
        let mut runner = self.runner();
        let mut count = |piece: &Cube, time| {
            runner.count_cube(piece, Request { givens, goal, stop: &self.stop().after(time) })
        };
        let wanted = splitter.leaves(cube, tuning.samples)? / tuning.leaves_per_piece;
        let wanted = (wanted as usize).clamp(1, tuning.max_pieces);
        let mut pieces = splitter.split(cube, wanted, 0)?.into_iter();
        let (mut total, mut rest) = (Stats::default(), Vec::new());
        for piece in pieces.by_ref() {
            let mut stats = count(&piece, time)?;
            if stats.end == End::Stopped {
                rest = splitter.split(&piece, tuning.parts_of_long_piece, tuning.samples)?;
            }
            // Only helpers are open, so no other machine could help.
            if rest == [piece] {
                stats = count(&rest.remove(0), Duration::MAX)?;
            }
            self.stop().start().look()?;
            if stats.end != End::Stopped {
                add(&mut total, &stats, goal);
            }
            if stats.end == End::Stopped || total.end == End::Limit || started.elapsed() >= time {
                break;
            }
        }
        if total.end != End::Limit {
            rest.extend(pieces);
            total.end = if rest.is_empty() { End::Exhausted } else { End::Stopped };
        }
        Ok((Stats { seconds: started.elapsed().as_secs_f64(), ..total }, rest))
    }
}

impl Runner {
    fn count_cube(&mut self, cube: &Cube, request: Request) -> Result<Stats> {
        let Strategy { compiled, settings, .. } = &self.portfolio.strategy;
        let Narrowed { codes, lowest, network } = cube.narrow(&compiled.network, request.givens);
        let mut listener = Listener::new(|_| ControlFlow::Continue(()));
        let mut search = |runner: &mut Self| {
            runner.set_stop(request.stop.clone());
            runner.search(Givens::new(&codes, codes.len(), lowest), request.goal, &mut listener)
        };
        unless_stopped(match network {
            None => search(self),
            Some(network) => Strategy::new(Arc::new(network), settings.clone())
                .and_then(|narrowed| search(&mut narrowed.runner())),
        })?;
        Ok(listener.stats)
    }
}

fn add(total: &mut Stats, cube: &Stats, goal: Goal) {
    total.solutions = total.solutions.saturating_add(cube.solutions).min(goal.limit);
    total.add_counters(cube);
    total.method = cube.method;
    if total.solutions == goal.limit {
        total.end = End::Limit;
    } else if cube.end != End::Exhausted {
        total.end = End::Stopped;
    }
}
