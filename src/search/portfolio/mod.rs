//! Runs the searches: one of them, or several in turn under one [`scheduler`].
//!
//! A [`Runner`] solves and counts, by the steps that [`auto`] lists. A [`Prober`] answers a setter's
//! many small questions about one puzzle.

mod auto;
mod collector;
mod cubes;
mod prober;
mod scheduler;
mod solve;
mod supports;

use std::sync::Arc;

use super::{Checked, Givens, Goal, Report, Strategy};
use crate::error::Result;
use crate::network::Checker;
use crate::stop::Stop;
pub(crate) use prober::Prober;
use solve::Portfolio;
pub(crate) use supports::Supports;

/// One thread's search.
pub(crate) struct Runner {
    checker: Checker,
    portfolio: Box<Portfolio>,
    stop: Stop,
}

impl Strategy {
    pub fn runner(&self) -> Runner {
        Runner {
            checker: Checker::new(Arc::clone(&self.compiled.network)),
            portfolio: Box::new(Portfolio::new(self.clone())),
            stop: self.stop().clone(),
        }
    }
}

impl Runner {
    /// For a task whose searches share one timeout.
    pub fn set_stop(&mut self, stop: Stop) {
        self.stop = stop;
    }

    /// After an interrupt, puzzles that were not begun are not reported.
    pub fn run(&mut self, puzzles: Givens, goal: Goal, report: &mut dyn Report) -> Result<()> {
        if self.portfolio.strategy.splits_into_cubes(puzzles, goal) {
            report.finish(&cubes::count(&mut self.portfolio, puzzles, goal, &self.stop)?);
            return Ok(());
        }
        let mut checked = Checked::new(&mut self.checker, puzzles, report);
        self.portfolio.run(puzzles, goal, &self.stop, &mut checked)?;
        checked.into_result()
    }
}
