//! Solves as far as propagation goes, and never guesses.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Checked, Dfs, End, Givens, Listener, Tally};
use crate::engine::Domains;
use crate::error::Result;
use crate::network::{Checker, Network};
use crate::stop::Stop;

pub(crate) struct Logician {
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

impl Logician {
    pub(super) fn new(network: Arc<Network>, dfs: Dfs, stop: Stop) -> Self {
        Self { checker: Checker::new(network), dfs, stop }
    }

    pub fn deduce(&mut self, puzzles: Givens, puzzle: usize) -> Result<Deduction<'_>> {
        let puzzle = puzzles.only(puzzle);
        let mut listener = Listener::new(|_| ControlFlow::Continue(()));
        let mut checked = Checked::new(&mut self.checker, puzzle, &mut listener);
        let domains = self.dfs.deduce(puzzle, 0, &self.stop, &mut checked)?;
        checked.verdict()?;
        let tally = listener.tally;
        Ok(Deduction {
            tally,
            domains: (tally.solutions > 0 || tally.end == End::Stuck).then_some(domains),
        })
    }
}
