//! Gathers the solutions of several searches of one puzzle, and passes each on once.

use std::ops::ControlFlow::{self, Break, Continue};

use super::scheduler::{AnyMember, Member, Purpose, Share};
use crate::engine::Var;
use crate::error::Result;
use crate::search::interface::Search;
use crate::search::{End, Goal, Report, Tally};
use crate::stop::Watch;

/// Once there are this many, the search that found the last goes on alone.
const CAPACITY: usize = 16;

pub(super) struct Collector<'a> {
    pub goal: Goal,
    shown: &'a [Var],
    report: &'a mut dyn Report,
    /// The first solutions. It stays empty if only one search runs.
    known: Vec<Vec<i64>>,
    is_shared: bool,
    assignment: Vec<i64>,
    tally: Tally,
}

impl<'a> Collector<'a> {
    pub fn new(goal: Goal, shown: &'a [Var], is_shared: bool, report: &'a mut dyn Report) -> Self {
        let (known, assignment, tally) = Default::default();
        Self { goal, shown, report, known, is_shared, assignment, tally }
    }

    pub fn is_full(&self) -> bool {
        self.known.len() >= CAPACITY
    }

    pub fn spots_every_repeat(&self) -> bool {
        self.is_shared && self.goal.limit <= CAPACITY as u64
    }

    /// Drives one member alone, until its work reaches `until`. It goes on to the end if no other
    /// search could tell any more which solutions have been shown.
    pub fn run_alone<S: Search + ?Sized>(
        &mut self,
        member: &mut Member<S>,
        until: u64,
        watch: &mut Watch,
    ) -> Result<Tally> {
        match member
            .drive(until, watch, |it| self.add(|into| it.search.solution(into), it.found))?
        {
            End::Stuck if self.is_full() && self.goal.shows_solutions => {
                self.run_alone(member, u64::MAX, watch)
            }
            end => Ok(Tally { end, ..member.search.tally() }),
        }
    }

    /// A member's turn among others. It ends at a solution, which is as far as a thread runs ahead.
    pub fn take_turn(&mut self, member: &mut AnyMember, watch: &mut Watch) -> Result<End> {
        let end = member.drive(member.until, watch, |member| {
            self.on_solution(member)?;
            Break(End::Stuck)
        })?;
        match (end, &member.held) {
            (End::Stuck, _) if self.is_full() => Ok(self.run_alone(member, u64::MAX, watch)?.end),
            (End::Exhausted, Some(only)) => {
                Ok(self.add(|into| into.clone_from(only), 1).break_value().unwrap_or(end))
            }
            _ => Ok(end),
        }
    }

    pub fn finish(self, tally: &Tally) {
        self.report.finish(&Tally { solutions: self.tally.solutions, ..*tally });
    }

    fn on_solution(&mut self, member: &mut AnyMember) -> ControlFlow<End> {
        let (is_heard, goes_on) = match member.purpose {
            Purpose::Enumerate => (true, true),
            // It cannot go on alone, so it must not be the one that fills the collector.
            Purpose::FindFirst => (self.tally.solutions == 0, false),
            Purpose::ProveUnique if member.found == 1 => {
                member.search.solution(member.held.insert(Vec::new()));
                (false, true)
            }
            Purpose::ProveUnique | Purpose::ProveUnsolvable => (false, false),
        };
        if !goes_on {
            member.share = Share::NONE;
        }
        match is_heard {
            true => self.add(|into| member.search.solution(into), member.found),
            false => Continue(()),
        }
    }

    /// Takes the solution that `read` writes. `found` is how many its finder has found, with it.
    fn add(&mut self, read: impl FnOnce(&mut Vec<i64>), found: u64) -> ControlFlow<End> {
        let is_keeping = self.is_shared && !self.is_full();
        if !is_keeping && !self.goal.shows_solutions {
            // A search that goes on alone finds the known solutions too, so its own count is right.
            let is_new = found > self.tally.solutions;
            return if is_new { self.tally.count_solution(self.goal) } else { Continue(()) };
        }
        read(&mut self.assignment);
        let is_same = |known: &Vec<i64>| {
            self.shown.iter().all(|var| known[var.index()] == self.assignment[var.index()])
        };
        if self.known.iter().any(is_same) {
            return Continue(());
        } else if is_keeping && self.tally.solutions + 1 < self.goal.limit {
            self.known.push(self.assignment.clone());
        }
        let is_refused =
            self.goal.shows_solutions && self.report.solution(&self.assignment).is_break();
        self.tally.count_solution(self.goal)?;
        if is_refused { Break(End::Stopped) } else { Continue(()) }
    }
}
