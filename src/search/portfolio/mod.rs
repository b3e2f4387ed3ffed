//! Runs the searches: one of them, or several in turn under one [`scheduler`].
//!
//! A [`Runner`] solves and counts, by the steps that [`auto`] lists, and under an objective by
//! [`branch_and_bound`]. A [`Prober`] answers a setter's many small questions about one puzzle.

mod auto;
mod branch_and_bound;
mod collector;
mod cubes;
mod guessed;
mod neighbourhoods;
mod optimize;
mod prober;
mod scheduler;
mod solve;
mod tighten;

use std::sync::Arc;

use super::{Checked, Givens, Goal, Request, SolutionSink, Strategy};
use crate::error::Result;
use crate::network::Checker;
use crate::stop::Stop;
use guessed::Guessed;
pub(crate) use prober::Prober;
pub(super) use solve::Portfolio;

/// One thread's search.
pub(crate) struct Runner {
    checker: Checker,
    portfolio: Box<Portfolio>,
    stop: Stop,
    has_run: bool,
}

impl Strategy {
    pub fn runner(&self) -> Runner {
        Runner {
            checker: Checker::new(Arc::clone(&self.compiled.network)),
            portfolio: Box::new(Portfolio::new(self.clone())),
            stop: self.stop().clone(),
            has_run: false,
        }
    }
}

impl Runner {
    /// For a task whose searches share one timeout.
    pub fn set_stop(&mut self, stop: Stop) {
        self.stop = stop;
    }

    /// After a cancellation, puzzles that were not begun are not reported.
    pub fn run(&mut self, givens: Givens, goal: Goal, sink: &mut dyn SolutionSink) -> Result<()> {
        if self.checker.network().guess.limits.is_empty() {
            return self.search(givens, goal, sink);
        }
        let guess = &Arc::clone(&self.checker.network().guess);
        self.search(givens, goal, &mut Guessed { guess, sink, is_strained: false })
    }

    fn search(&mut self, givens: Givens, goal: Goal, sink: &mut dyn SolutionSink) -> Result<()> {
        if !std::mem::replace(&mut self.has_run, true)
            && let Some(strategy) = self.portfolio.strategy.tightened(&self.stop)
        {
            *self.portfolio = Portfolio::new(strategy);
        }
        if let Some(objective) = &self.checker.network().objective().cloned() {
            let stop = self.stop.clone();
            let mut begun = (0..givens.puzzles()).take_while(|_| !stop.is_cancelled());
            return begun
                .try_for_each(|at| self.optimize(objective, (givens.only(at), goal), sink));
        }
        let request = Request { givens, goal, stop: &self.stop };
        if self.portfolio.strategy.splits_into_cubes(request) {
            sink.finish(&cubes::count(&mut self.portfolio, request)?);
            return Ok(());
        }
        let mut checked = Checked::new(&mut self.checker, givens, sink);
        self.portfolio.run(request, &mut checked)?;
        checked.into_result()
    }
}
