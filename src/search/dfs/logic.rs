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
use crate::search::{End, Givens, Strategy, Tally};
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
        let (puzzle, started, mut watch) =
            (puzzles.only(puzzle), Instant::now(), self.stop.start());
        self.dfs.begin(puzzle, &mut watch);
        let mut tally = self.dfs.run(None, &mut watch, &mut (), |_| ControlFlow::Continue(()))?;
        if tally.solutions > 0 {
            let mut solution = Vec::new();
            self.dfs.solution(&mut solution);
            check(&mut self.checker, puzzle, &solution)?;
            tally.end = End::Exhausted;
        }
        tally.seconds = started.elapsed().as_secs_f64();
        let has_domains = tally.solutions > 0 || tally.end == End::Stuck;
        Ok(Deduction { tally, domains: has_domains.then(|| self.dfs.domains()) })
    }
}
