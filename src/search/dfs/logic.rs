//! Solves as far as propagation goes, and never guesses.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::Dfs;
use crate::engine::Domains;
use crate::error::Result;
use crate::network::Checker;
use crate::platform::Instant;
use crate::search::interface::{Search, drive};
use crate::search::propagation::Rule;
use crate::search::{Checked, End, Givens, Listener, Report, Strategy, Tally};
use crate::stop::Stop;

pub(crate) struct Deducer {
    checker: Checker,
    dfs: Dfs,
    stop: Stop,
}

/// How far logic got.
pub(crate) struct Deduction<'a> {
    pub tally: Tally,
    /// `None` if the puzzle has no solution, or time ran out.
    pub domains: Option<&'a Domains>,
}

impl Strategy {
    pub fn deducer(&self) -> Deducer {
        Deducer {
            checker: Checker::new(Arc::clone(&self.compiled.network)),
            dfs: Dfs::new(self, Rule::FOR_LOGIC),
            stop: self.stop().clone(),
        }
    }
}

impl Deducer {
    /// Once every shown variable is fixed, it does search for values of the helpers.
    pub fn deduce(&mut self, puzzles: Givens, puzzle: usize) -> Result<Deduction<'_>> {
        let (puzzle, mut listener) =
            (puzzles.only(puzzle), Listener::new(|_| ControlFlow::Continue(())));
        let mut checked = Checked::new(&mut self.checker, puzzle, &mut listener);
        let (started, mut watch) = (Instant::now(), self.stop.start());
        let until = if self.dfs.begin(puzzle, &mut watch) { 0 } else { u64::MAX };
        let (mut solutions, mut solution) = (0, Vec::new());
        let end = drive(&mut self.dfs, until, &mut watch, |dfs| {
            solutions = 1;
            dfs.solution(&mut solution);
            let _ = checked.solution(&solution);
            ControlFlow::Break(End::Exhausted)
        })?;
        checked.into_result()?;
        let seconds = started.elapsed().as_secs_f64();
        Ok(Deduction {
            tally: Tally { solutions, end, seconds, ..self.dfs.tally() },
            domains: (solutions > 0 || end == End::Stuck).then(|| self.dfs.domains()),
        })
    }
}
