//! Gathers the solutions of several searches of one puzzle, and passes each on once.

use std::ops::ControlFlow;

use super::scheduler::{AnyMember, Member, Purpose, Share};
use crate::engine::Var;
use crate::error::Result;
use crate::search::interface::{Search, drive};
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
    ) -> Result<End> {
        match drive(member, until, watch, |it| self.add(|into| it.solution(into), it.found))? {
            End::Stuck if self.is_full() && self.goal.shows_solutions => {
                self.run_alone(member, u64::MAX, watch)
            }
            end => Ok(end),
        }
    }

    /// A member's turn among others. It ends at a solution, which is as far as a thread runs ahead.
    pub fn take_turn(&mut self, member: &mut AnyMember, watch: &mut Watch) -> Result<End> {
        let end = drive(member, member.until, watch, |member| {
            self.on_solution(member)?;
            ControlFlow::Break(End::Stuck)
        })?;
        match (end, &member.held) {
            (End::Stuck, _) if self.is_full() => self.run_alone(member, u64::MAX, watch),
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
            true => self.add(|into| member.solution(into), member.found),
            false => ControlFlow::Continue(()),
        }
    }

    /// Takes the solution that `read` writes. `found` is how many its finder has found, with it.
    fn add(&mut self, read: impl FnOnce(&mut Vec<i64>), found: u64) -> ControlFlow<End> {
        let is_keeping = self.is_shared && !self.is_full();
        if !is_keeping && !self.goal.shows_solutions {
            // A search that goes on alone finds the known solutions too, so its own count is right.
            return if found > self.tally.solutions {
                self.tally.count_solution(self.goal)
            } else {
                ControlFlow::Continue(())
            };
        }
        read(&mut self.assignment);
        let is_same = |known: &Vec<i64>| {
            self.shown.iter().all(|var| known[var.index()] == self.assignment[var.index()])
        };
        if self.known.iter().any(is_same) {
            return ControlFlow::Continue(());
        } else if is_keeping && self.tally.solutions + 1 < self.goal.limit {
            self.known.push(self.assignment.clone());
        }
        let flow = if self.goal.shows_solutions {
            self.report.solution(&self.assignment)
        } else {
            ControlFlow::Continue(())
        };
        self.tally.count_solution(self.goal)?;
        flow.map_break(|()| End::Stopped)
    }
}
