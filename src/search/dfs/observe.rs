//! A search that tells of each move that it makes.

use super::{Dfs, Node};
use crate::engine::{Domains, Var};
use crate::error::Result;
use crate::platform::Instant;
use crate::search::interface::Search;
use crate::search::propagation::Halt;
use crate::search::{Decision, Givens, Goal, SolutionSink, Stats};
use crate::stop::Stop;

#[derive(Clone, Copy)]
pub(crate) enum Move<'a> {
    Guess(Decision),
    /// Back to before that guess, to take its other side.
    Backtrack(Decision),
    Propagation,
    /// Propagation that failed, with the variables of what found that, if it is known.
    Conflict(&'a [Var]),
    Solution,
}

/// Hears of each move once it is made, with the domains and the number of guesses that stand.
pub(crate) trait Observer {
    const IS_LISTENING: bool = true;

    fn observe(&mut self, made: Move, domains: &Domains, depth: usize);
}

/// No one follows, and the search is compiled without the calls.
impl Observer for () {
    const IS_LISTENING: bool = false;

    #[inline(always)]
    fn observe(&mut self, _: Move, _: &Domains, _: usize) {}
}

impl Dfs {
    /// Searches one puzzle.
    pub fn search_observed(
        &mut self,
        observer: &mut impl Observer,
        puzzle: Givens,
        goal: Goal,
        stop: &Stop,
        sink: &mut dyn SolutionSink,
    ) -> Result<Stats> {
        let (started, mut timer) = (Instant::now(), stop.start());
        self.begin(puzzle, &mut timer);
        match self.node {
            Node::Failed => self.tell(observer, Move::Conflict(&[])),
            Node::Stopped => {}
            Node::Open | Node::Solved => self.tell(observer, Move::Propagation),
        }
        let mut solution = Vec::new();
        let mut stats = self.run(Some(goal.limit), &mut timer, observer, |dfs| {
            dfs.solution(&mut solution);
            sink.solution(&solution)
        })?;
        stats.seconds = started.elapsed().as_secs_f64();
        sink.finish(&stats);
        Ok(stats)
    }

    #[inline(always)]
    pub(super) fn tell(&self, observer: &mut impl Observer, made: Move) {
        observer.observe(made, &self.fixpoint.domains, self.path.len());
    }

    #[inline(always)]
    pub(super) fn tell_outcome<F: Observer>(&self, observer: &mut F, outcome: Result<(), Halt>) {
        match outcome {
            Ok(()) => self.tell(observer, Move::Propagation),
            Err(Halt::Conflict(culprit)) if F::IS_LISTENING => {
                self.tell(observer, Move::Conflict(self.fixpoint.scope_of(&culprit)));
            }
            Err(_) => {}
        }
    }
}
