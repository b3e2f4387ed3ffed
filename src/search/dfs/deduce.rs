//! Logic alone: a search that ends where it would have to guess.

use super::Dfs;
use crate::engine::Domains;
use crate::error::Result;
use crate::platform::Instant;
use crate::search::walk::{Step, Walk};
use crate::search::{End, Givens, Report, Tally};
use crate::stop::Stop;

impl Dfs {
    /// Propagates one puzzle without guessing at any shown variable, and returns the domains.
    pub fn deduce(
        &mut self,
        puzzles: Givens,
        puzzle: usize,
        stop: &Stop,
        report: &mut dyn Report,
    ) -> Result<&Domains> {
        let (started, mut watch) = (Instant::now(), stop.start());
        let step = match self.begin(puzzles, puzzle, &mut watch) {
            true => Step::Paused,
            false => self.next(u64::MAX, &mut watch)?,
        };
        if step == Step::Solution {
            let mut solution = Vec::new();
            self.solution(&mut solution);
            let _ = report.solution(&solution);
        }
        let end = match step {
            Step::Solution | Step::Exhausted => End::Exhausted,
            Step::Paused => End::Stuck,
            Step::Stopped => End::Stopped,
        };
        let (solutions, seconds) =
            ((step == Step::Solution).into(), started.elapsed().as_secs_f64());
        report.finish(&Tally { solutions, end, seconds, ..self.effort().into() });
        Ok(&self.fixpoint.domains)
    }
}
