//! Shares one long count between threads, by cube and conquer.
//!
//! A cube is the puzzle with some givens more, and each thread takes the next that is left. A sum
//! does not depend on who counted what, so the clock may decide when to split.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::solve::Portfolio;
use crate::error::Result;
use crate::platform::Instant;
use crate::platform::threads::{self, lock};
use crate::search::{End, Givens, Goal, Request, Stats, Strategy};
use crate::stop::Stop;

/// `portfolio` is the calling thread's own, and counts alone at first.
pub(super) fn count(portfolio: &mut Portfolio, request: Request) -> Result<Stats> {
    let Request { givens, goal, stop } = request;
    let (started, pinned) = (Instant::now(), stop.pinned());
    let within = |most: Duration| Stop { timeout: Some(most), ..pinned.clone() };
    let mut stats = portfolio.count(Request { goal: Goal { limit: 2, ..goal }, ..request })?;
    if stats.end == End::Limit {
        let time_alone = portfolio.strategy.settings.tuning.cubes.time_alone;
        let longer = portfolio.count(Request { stop: &within(time_alone), ..request })?;
        stats = Stats { solutions: longer.solutions.max(2), ..longer };
        if stats.end == End::Stopped && !stop.is_cancelled() {
            let strategy = &portfolio.strategy;
            let (codes, lowest) = split(strategy, givens, stop);
            let givens = Givens::new(&codes, strategy.compiled.network.variables().len(), lowest);
            let shared = conquer(strategy, Request { givens, goal, stop: &within(Duration::MAX) })?;
            stats = Stats { solutions: shared.solutions.max(stats.solutions), ..shared };
        }
    }
    Ok(Stats { seconds: started.elapsed().as_secs_f64(), ..stats })
}

/// The codes of puzzles that have each solution once between them, and what code 1 stands for.
fn split(strategy: &Strategy, puzzle: Givens, stop: &Stop) -> (Vec<u8>, i64) {
    let (network, settings) = (&strategy.compiled.network, &strategy.settings);
    let shown = network.variables();
    let least = shown.iter().map(|&var| network.bounds(var).0).min();
    let lowest = least.filter(|_| puzzle.cells == 0).unwrap_or(puzzle.lowest);
    let code = |value: i64| u8::try_from(value - lowest + 1).ok().filter(|&code| code > 0);
    let mut whole = puzzle.codes(0).to_vec();
    whole.resize(shown.len(), 0);

    let (mut dfs, mut timer) = (strategy.dfs(), stop.start());
    let (mut open, mut cubes) = (VecDeque::from([whole]), Vec::new());
    let wanted = settings.tuning.cubes.cubes_per_thread * (settings.threads.spare() + 1);
    while open.len() + cubes.len() < wanted
        && let Some(cube) = open.pop_front()
    {
        dfs.begin(Givens::new(&cube, cube.len(), lowest), &mut timer);
        let (is_open, domains) = (dfs.is_open(), dfs.domains());
        let can_split = |&position: &usize| {
            let var = shown[position];
            !domains.is_fixed(var) && code(domains.min(var)).and(code(domains.max(var))).is_some()
        };
        let splittable = (0..shown.len()).filter(|position| is_open && can_split(position));
        let Some(position) = splittable.min_by_key(|&at| domains.size(shown[at])) else {
            cubes.push(cube);
            continue;
        };
        for code in domains.values(shown[position]).filter_map(code) {
            open.push_back([&cube[..position], &[code], &cube[position + 1..]].concat());
        }
    }
    cubes.extend(open);
    (cubes.concat(), lowest)
}

fn conquer(strategy: &Strategy, Request { givens, goal, stop }: Request) -> Result<Stats> {
    let (next, total) = (AtomicUsize::new(0), Mutex::new(Stats::default()));
    let limit_left = || {
        let total = lock(&total);
        Some(goal.limit - total.solutions).filter(|_| total.end == End::Exhausted)
    };
    let work = |_| -> Result<()> {
        let mut portfolio = Portfolio::new(strategy.clone());
        portfolio.strategy.settings.threads = Arc::default();
        while let cube = next.fetch_add(1, Ordering::Relaxed)
            && let Some(limit) = limit_left().filter(|_| cube < givens.puzzles())
        {
            let part = Request { givens: givens.only(cube), goal: Goal { limit, ..goal }, stop };
            let stats = portfolio.count(part)?;
            add(&mut lock(&total), &stats, goal);
        }
        Ok(())
    };
    let outcomes = threads::map(0..=strategy.settings.threads.spare(), work);
    outcomes.into_iter().collect::<Result<()>>().map(|()| *lock(&total))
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
