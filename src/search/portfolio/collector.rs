//! Gathers the solutions of several searches of one puzzle, and passes each on once.

use std::ops::ControlFlow::{self, Break, Continue};

use super::scheduler::{AnyCompetitor, Competitor, Purpose, Share};
use crate::engine::Var;
use crate::error::Result;
use crate::search::interface::Search;
use crate::search::{End, Goal, SolutionSink, Stats};
use crate::stop::Timer;

/// Once there are this many, the search that found the last goes on alone.
const CAPACITY: usize = 16;

pub(super) struct Collector<'a> {
    pub goal: Goal,
    shown: &'a [Var],
    sink: &'a mut dyn SolutionSink,
    /// The first solutions. It stays empty if only one search runs.
    known: Vec<Vec<i64>>,
    is_shared: bool,
    assignment: Vec<i64>,
    stats: Stats,
}

impl<'a> Collector<'a> {
    pub fn new(
        goal: Goal,
        shown: &'a [Var],
        is_shared: bool,
        sink: &'a mut dyn SolutionSink,
    ) -> Self {
        let (known, assignment, stats) = Default::default();
        Self { goal, shown, sink, known, is_shared, assignment, stats }
    }

    pub fn is_full(&self) -> bool {
        self.known.len() >= CAPACITY
    }

    pub fn spots_every_repeat(&self) -> bool {
        self.is_shared && self.goal.limit <= CAPACITY as u64
    }

    /// Drives one competitor alone, until its work reaches `until`. It goes on to the end if no
    /// other search could tell any more which solutions have been shown.
    pub fn run_alone<S: Search + ?Sized>(
        &mut self,
        competitor: &mut Competitor<S>,
        until: u64,
        timer: &mut Timer,
    ) -> Result<Stats> {
        match competitor
            .drive(until, timer, |it| self.add(|into| it.search.solution(into), it.found))?
        {
            End::Paused if self.is_full() && self.goal.shows_solutions => {
                self.run_alone(competitor, u64::MAX, timer)
            }
            end => Ok(Stats { end, ..competitor.search.stats() }),
        }
    }

    /// A competitor's turn among others. It ends at a solution, which is as far as a thread runs
    /// ahead.
    pub fn take_turn(&mut self, competitor: &mut AnyCompetitor, timer: &mut Timer) -> Result<End> {
        let end = competitor.drive(competitor.until, timer, |competitor| {
            self.on_solution(competitor)?;
            Break(End::Paused)
        })?;
        match (end, &competitor.held) {
            (End::Paused, _) if self.is_full() => {
                Ok(self.run_alone(competitor, u64::MAX, timer)?.end)
            }
            (End::Exhausted, Some(only)) => {
                Ok(self.add(|into| into.clone_from(only), 1).break_value().unwrap_or(end))
            }
            _ => Ok(end),
        }
    }

    pub fn finish(self, stats: &Stats) {
        self.sink.finish(&Stats { solutions: self.stats.solutions, ..*stats });
    }

    fn on_solution(&mut self, competitor: &mut AnyCompetitor) -> ControlFlow<End> {
        let (is_heard, goes_on) = match competitor.purpose {
            Purpose::Enumerate => (true, true),
            Purpose::FindFew if self.known.len() + 1 < CAPACITY => (true, true),
            // It cannot go on alone, so it must not be the one that fills the collector.
            Purpose::FindFirst => (self.stats.solutions == 0, false),
            Purpose::ProveUnique if competitor.found == 1 => {
                competitor.search.solution(competitor.held.insert(Vec::new()));
                (false, true)
            }
            Purpose::FindFew | Purpose::ProveUnique | Purpose::ProveUnsolvable => (false, false),
        };
        if !goes_on {
            competitor.share = Share::NONE;
        }
        match is_heard {
            true => self.add(|into| competitor.search.solution(into), competitor.found),
            false => Continue(()),
        }
    }

    /// Takes the solution that `read` writes. `found` is how many its finder has found, with it.
    fn add(&mut self, read: impl FnOnce(&mut Vec<i64>), found: u64) -> ControlFlow<End> {
        let is_keeping = self.is_shared && !self.is_full();
        if !is_keeping && !self.goal.shows_solutions {
            // A search that goes on alone finds the known solutions too, so its own count is right.
            let is_new = found > self.stats.solutions;
            return if is_new { self.stats.count_solution(self.goal) } else { Continue(()) };
        }
        read(&mut self.assignment);
        let is_same = |known: &Vec<i64>| {
            self.shown.iter().all(|var| known[var.index()] == self.assignment[var.index()])
        };
        if self.known.iter().any(is_same) {
            return Continue(());
        } else if is_keeping && self.stats.solutions + 1 < self.goal.limit {
            self.known.push(self.assignment.clone());
        }
        let is_refused =
            self.goal.shows_solutions && self.sink.solution(&self.assignment).is_break();
        self.stats.count_solution(self.goal)?;
        if is_refused { Break(End::Stopped) } else { Continue(()) }
    }
}
