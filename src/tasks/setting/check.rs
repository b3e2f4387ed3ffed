//! Whether a puzzle is unique, and if it has no solution, which clues are to blame.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::relaxations::Relaxations;
use super::{Clue, Setter};
use crate::engine::Var;
use crate::error::Result;
use crate::explain::Fogged;
use crate::search::{Best, End, Goal, Listener, Stats};
use crate::stop::unless_stopped;
use crate::tasks::Solution;

/// The work that a question gets at first. With fewer clues a contradiction can be far harder to
/// show, so the easy questions go first and this grows.
const FIRST_BUDGET: u64 = 2_000_000;

/// What [`Solver::check`](crate::Solver::check) found.
#[derive(Clone, Debug)]
pub struct Diagnosis {
    solutions: Vec<Solution>,
    conflict: Option<Vec<Clue>>,
    is_complete: bool,
    pub(crate) best: Option<Best>,
    /// For a unique puzzle under fog: the values that can be found before a guess, if it needs one.
    pub(crate) fog: Option<Option<Vec<(Var, i64)>>>,
}

impl Diagnosis {
    /// No solution, the only one, or two of several. With an objective, they are optimal.
    pub fn solutions(&self) -> &[Solution] {
        &self.solutions
    }

    /// If there is no solution: clues that cannot all hold, though they can without any one of
    /// them. It is empty if the rules alone have no solution.
    pub fn conflict(&self) -> Option<&[Clue]> {
        self.conflict.as_deref()
    }

    /// For a unique puzzle under fog: whether the clues that get revealed fall short of solving it.
    pub fn needs_guess(&self) -> Option<bool> {
        self.fog.as_ref().map(Option::is_some)
    }

    /// False if time ran out. There may then be more solutions, or a smaller conflict.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }
}

impl Setter<'_> {
    /// It does not look for a conflict.
    pub fn check_uniqueness(&mut self) -> Result<Diagnosis> {
        let (network, mut solutions) = (self.network(), Vec::new());
        let mut listener = Listener::new(|assignment| {
            solutions
                .push(Solution { network: Arc::clone(network), assignment: assignment.to_vec() });
            ControlFlow::Continue(())
        });
        let goal = Goal { limit: 2, shows_solutions: true };
        self.strategy.runner().run(self.givens, goal, &mut listener)?;
        self.monitor.stats = listener.stats;
        let Stats { end, best, .. } = self.stats();
        solutions.retain(|_| best.is_none_or(|best| best.is_optimal));
        Ok(Diagnosis {
            solutions,
            conflict: None,
            is_complete: end != End::Stopped,
            best,
            fog: None,
        })
    }

    pub fn check(&mut self) -> Result<Diagnosis> {
        let diagnosis = self.check_uniqueness()?;
        match &diagnosis.solutions[..] {
            [] if diagnosis.is_complete => {}
            [only] if diagnosis.is_complete && diagnosis.best.is_none() => {
                let Some(fogged) = Fogged::new(self.network(), self.givens)? else {
                    return Ok(diagnosis);
                };
                let settings = self.strategy.settings();
                let fog = unless_stopped(fogged.short_of_a_guess(&only.assignment, settings))?;
                return Ok(Diagnosis { is_complete: fog.is_some(), fog, ..diagnosis });
            }
            _ => return Ok(diagnosis),
        }
        let clues = self.clues()?;
        let mut kept = vec![true; clues.len()];
        let shrunk = Relaxations::new(self, &clues).find_conflict(&mut kept);
        let is_complete = unless_stopped(shrunk)?.is_some();
        let conflict = (0..kept.len()).filter(|&index| kept[index]).map(|index| clues.clue(index));
        Ok(Diagnosis { conflict: Some(conflict.collect()), is_complete, ..diagnosis })
    }
}

impl Relaxations<'_, '_> {
    /// Leaves a minimal conflict in `kept`, or any conflict if it is stopped.
    fn find_conflict(&mut self, kept: &mut Vec<bool>) -> Result<()> {
        if !self.clues.has_links() {
            return self.shrink(kept);
        }
        // Taking out a mark can make a rule such as "all marks are given" clash where the whole
        // puzzle does not. So the real cause is sought first, with every note in force.
        let mut cause = kept.clone();
        self.keep_notes(true);
        self.shrink(&mut cause)?;
        self.keep_notes(false);
        self.budget = u64::MAX;
        if self.is_solvable(&cause, None)? == Some(false) {
            *kept = cause;
        }
        // And a clue that was needed may no longer be, once another has gone.
        loop {
            let before = kept.clone();
            self.shrink(kept)?;
            if *kept == before {
                return Ok(());
            }
        }
    }

    /// Drops clues in runs that halve in length, which is quick when few of many are to blame. A
    /// core may take others along.
    fn shrink(&mut self, kept: &mut [bool]) -> Result<()> {
        self.budget = FIRST_BUDGET;
        self.narrow_by_switches(kept)?;
        let mut open: Vec<usize> = (0..kept.len()).filter(|&index| kept[index]).collect();
        let (total, mut run) = (open.len(), open.len());
        while !open.is_empty() {
            for dropped in std::mem::take(&mut open).chunks(run) {
                let mut fewer = kept.to_vec();
                dropped.iter().for_each(|&index| fewer[index] = false);
                if fewer == kept {
                    continue;
                }
                match self.narrow_clash(&mut fewer)? {
                    Some(true) => kept.copy_from_slice(&fewer),
                    Some(false) if dropped.len() == 1 => {}
                    _ => open.extend(dropped),
                }
            }
            open.retain(|&index| kept[index]);
            (self.setter.progress)((total - open.len()) as u64, total as u64);
            self.budget = self.budget.saturating_mul(if run == 1 { 4 } else { 1 });
            run = run.div_ceil(2);
        }
        Ok(())
    }
}
