//! Solves as far as propagation goes, and never guesses.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::Dfs;
use crate::engine::Domains;
use crate::error::Result;
use crate::network::Checker;
use crate::platform::Instant;
use crate::search::checked::check;
use crate::search::interface::Search;
use crate::search::propagation::Rule;
use crate::search::{End, Givens, Stats, Strategy};
use crate::stop::Stop;

pub(crate) struct Deducer {
    checker: Checker,
    dfs: Dfs,
    stop: Stop,
}

/// How far logic got.
pub(crate) struct Deduction<'a> {
    pub stats: Stats,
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
        let (puzzle, started, mut timer) =
            (puzzles.only(puzzle), Instant::now(), self.stop.start());
        self.dfs.begin(puzzle, &mut timer);
        let mut stats = self.dfs.run(None, &mut timer, &mut (), |_| ControlFlow::Continue(()))?;
        if stats.solutions > 0 {
            let mut solution = Vec::new();
            self.dfs.solution(&mut solution);
            check(&mut self.checker, puzzle, &solution)?;
            stats.end = End::Exhausted;
        }
        stats.seconds = started.elapsed().as_secs_f64();
        let has_domains = stats.solutions > 0 || stats.end == End::Paused;
        Ok(Deduction { stats, domains: has_domains.then(|| self.dfs.domains()) })
    }
}
