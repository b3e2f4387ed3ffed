//! Lets several searches of one puzzle take turns, by counted work.
//!
//! In a round each runner goes on until it has news or has used its share. The news is then read
//! in a fixed order, so the result is the same whether the turns were taken one by one or on
//! threads side by side.

use std::ops::ControlFlow;

use super::Pool;
use crate::error::Result;
use crate::search::End;
use crate::search::walk::{Effort, Step, Walk};
use crate::stop::Watch;

/// The work of a whole share in the first round, and at the most: about 0.2 and 10 ms.
const FIRST_ROUND: u64 = if cfg!(test) { 2_000 } else { 40_000 };
const LONGEST_ROUND: u64 = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    /// It finds every solution.
    Complete,
    /// It retires with its first solution.
    Scout,
    /// It runs only on a spare thread, so it may not decide which solutions are shown. It is heard
    /// only if it finds that there is at most one.
    Adviser,
    /// An adviser that is heard only if it finds no solution.
    Refuter,
}

type Start<'a> = Box<dyn FnOnce() -> Box<dyn Walk + 'a> + Send + 'a>;

pub(super) struct Runner<'a> {
    /// Setting up can take longer than another runner needs to finish, so it waits for the first turn.
    start: Option<Start<'a>>,
    walk: Option<Box<dyn Walk + 'a>>,
    part: Part,
    /// Its share of a round, given the work of the rounds so far.
    share: Box<dyn Fn(u64) -> f64 + Send + 'a>,
    until: u64,
    found: u64,
    /// An adviser's one solution.
    kept: Option<Vec<i64>>,
    news: Option<Result<Step>>,
    is_retired: bool,
}

impl<'a> Runner<'a> {
    pub fn new<W: Walk + 'a>(
        part: Part,
        share: impl Fn(u64) -> f64 + Send + 'a,
        start: impl FnOnce() -> W + Send + 'a,
    ) -> Self {
        let start: Start = Box::new(move || Box::new(start()));
        Self {
            start: Some(start),
            walk: None,
            part,
            share: Box::new(share),
            until: 0,
            found: 0,
            kept: None,
            news: None,
            is_retired: false,
        }
    }

    /// For a walk that has already found some solutions and done some work.
    pub fn resumed(self, found: u64, work: u64) -> Self {
        Self { found, until: work, ..self }
    }

    fn take_turn(&mut self, watch: &mut Watch) {
        if let Some(start) = self.start.take() {
            self.walk = Some(start());
        }
        self.news = self.walk.as_mut().map(|walk| walk.next(self.until, watch));
    }

    /// Breaks with the end of the race, or with none if this runner is to go on alone.
    fn read_news(&mut self, pool: &mut Pool) -> Result<ControlFlow<Option<End>>> {
        let (Some(walk), Some(step)) = (&self.walk, self.news.take().transpose()?) else {
            return Ok(ControlFlow::Continue(()));
        };
        self.found += u64::from(step == Step::Solution);
        Ok(match (step, self.part) {
            (Step::Paused, _) => ControlFlow::Continue(()),
            (Step::Stopped, _) => ControlFlow::Break(Some(End::Stopped)),
            (Step::Exhausted, _) => {
                let flow = self.kept.as_ref().map_or(ControlFlow::Continue(()), |only| {
                    pool.take(|into| into.clone_from(only), 1)
                });
                ControlFlow::Break(Some(flow.break_value().unwrap_or(End::Exhausted)))
            }
            (Step::Solution, Part::Adviser | Part::Refuter) => {
                walk.solution(self.kept.get_or_insert_default());
                self.is_retired = self.found > 1 || self.part == Part::Refuter;
                ControlFlow::Continue(())
            }
            // Scouts are there for a first solution, and must not be the one that fills the pool.
            (Step::Solution, Part::Scout) if !pool.is_empty() => {
                self.is_retired = true;
                ControlFlow::Continue(())
            }
            (Step::Solution, part) => {
                self.is_retired = part == Part::Scout;
                match pool.take(|into| walk.solution(into), self.found) {
                    ControlFlow::Break(end) => ControlFlow::Break(Some(end)),
                    _ if pool.is_full() => ControlFlow::Break(None),
                    flow => flow.map_break(Some),
                }
            }
        })
    }
}

/// Runs one walk until it pauses, or the search is over.
pub(super) fn solo(
    walk: &mut dyn Walk,
    until: u64,
    found: &mut u64,
    pool: &mut Pool,
    watch: &mut Watch,
) -> Result<Option<End>> {
    loop {
        match walk.next(if pool.is_bound_to_one() { u64::MAX } else { until }, watch)? {
            Step::Paused => return Ok(None),
            Step::Exhausted => return Ok(Some(End::Exhausted)),
            Step::Stopped => return Ok(Some(End::Stopped)),
            Step::Solution => *found += 1,
        }
        if let ControlFlow::Break(end) = pool.take(|into| walk.solution(into), *found) {
            return Ok(Some(end));
        }
    }
}

pub(super) struct Race<'a> {
    pub runners: Vec<Runner<'a>>,
    /// The runner that settled the puzzle, or else the first.
    winner: usize,
}

impl<'a> Race<'a> {
    pub fn new(runners: Vec<Runner<'a>>) -> Self {
        Self { runners, winner: 0 }
    }

    /// Before each round, `staff` may add advisers, and says whether there are threads to spare.
    pub fn run(
        &mut self,
        pool: &mut Pool,
        watch: &mut Watch,
        mut staff: impl FnMut(&mut Vec<Runner<'a>>, u64) -> bool,
    ) -> Result<End> {
        let mut elapsed = 0;
        loop {
            let is_parallel = staff(&mut self.runners, elapsed);
            let round = (elapsed / 4).clamp(FIRST_ROUND, LONGEST_ROUND);
            for runner in &mut self.runners {
                runner.until += ((runner.share)(elapsed) * round as f64) as u64;
            }
            elapsed += round;
            let takes_part = |runner: &Runner| {
                !runner.is_retired
                    && runner.until > 0
                    && (is_parallel || matches!(runner.part, Part::Complete | Part::Scout))
            };
            if is_parallel {
                std::thread::scope(|scope| {
                    for runner in self.runners.iter_mut().filter(|runner| takes_part(runner)) {
                        // If no thread can be had, the turn is taken below.
                        let mut watch = watch.clone();
                        let _ = std::thread::Builder::new()
                            .spawn_scoped(scope, move || runner.take_turn(&mut watch));
                    }
                });
            }
            for (index, runner) in
                self.runners.iter_mut().enumerate().filter(|(_, runner)| takes_part(runner))
            {
                if runner.news.is_none() {
                    runner.take_turn(watch);
                }
                if let ControlFlow::Break(end) = runner.read_news(pool)? {
                    self.winner = if end == Some(End::Stopped) { 0 } else { index };
                    let (Some(walk), None) = (&mut runner.walk, end) else {
                        return Ok(end.unwrap_or(End::Stopped));
                    };
                    return Ok(solo(&mut **walk, u64::MAX, &mut runner.found, pool, watch)?
                        .unwrap_or(End::Stopped));
                }
            }
            if watch.look().is_err() {
                return Ok(End::Stopped);
            }
        }
    }

    /// The efforts of all runners together, under the name of the winner.
    pub fn effort(&self) -> Effort {
        let method = self.runners[self.winner]
            .walk
            .as_ref()
            .map(|walk| walk.effort().method)
            .unwrap_or_default();
        let efforts = self.runners.iter().filter_map(|runner| Some(runner.walk.as_ref()?.effort()));
        efforts.fold(Effort { method, ..Effort::default() }, |all, one| Effort {
            nodes: all.nodes + one.nodes,
            failures: all.failures + one.failures,
            propagations: all.propagations + one.propagations,
            ..all
        })
    }
}
