//! Gathers the solutions of several searches of one puzzle, and passes each on once.

use std::ops::ControlFlow;

use crate::engine::Var;
use crate::search::{End, Goal, Report, Tally};

/// Once there are this many, the search that found the last goes on alone.
const CAPACITY: usize = 16;

pub(super) struct Pool<'a> {
    goal: Goal,
    shown: &'a [Var],
    report: &'a mut dyn Report,
    /// The first solutions. It stays empty if only one search runs.
    known: Vec<Vec<i64>>,
    is_shared: bool,
    assignment: Vec<i64>,
    tally: Tally,
}

impl<'a> Pool<'a> {
    pub fn new(goal: Goal, shown: &'a [Var], is_shared: bool, report: &'a mut dyn Report) -> Self {
        Self {
            goal,
            shown,
            report,
            known: Vec::new(),
            is_shared,
            assignment: Vec::new(),
            tally: Tally::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.tally.solutions == 0
    }

    pub fn is_full(&self) -> bool {
        self.known.len() >= CAPACITY
    }

    pub fn spots_every_repeat(&self) -> bool {
        self.is_shared && self.goal.limit <= CAPACITY as u64
    }

    /// Whether another search could no longer tell which solutions have been shown.
    pub fn is_bound_to_one(&self) -> bool {
        self.is_full() && self.goal.shows_solutions
    }

    /// Takes the solution that `read` writes. `found` is how many its finder has found, with it.
    pub fn take(&mut self, read: impl FnOnce(&mut Vec<i64>), found: u64) -> ControlFlow<End> {
        let is_pooling = self.is_shared && !self.is_full();
        if !is_pooling && !self.goal.shows_solutions {
            // A walk that goes on alone finds the pool's solutions too, so its own count is right.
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
        } else if is_pooling && self.tally.solutions + 1 < self.goal.limit {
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

    pub fn finish(self, tally: &Tally) {
        self.report.finish(&Tally { solutions: self.tally.solutions, ..*tally });
    }
}
