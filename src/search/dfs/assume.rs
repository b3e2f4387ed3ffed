//! Depth-first search under assumptions: it starts again from a fixpoint that it has passed.

use std::sync::Arc;

use super::Dfs;
use crate::engine::{Conflict, Domains, Literal};
use crate::search::interface::Search;
use crate::search::propagation::{Culprit, Halt};
use crate::search::{Givens, Monitor, Restriction};
use crate::stop::{Stopped, Timer};

impl Dfs {
    /// Starts on the network under some restrictions.
    pub fn begin_within<'a>(
        &mut self,
        restrictions: impl IntoIterator<Item = &'a Restriction>,
        Monitor { timer, .. }: &mut Monitor,
    ) -> Result<(), Stopped> {
        self.begin(Givens::BARE, timer);
        let Some(root) = self.standing()? else { return Ok(()) };
        let network = Arc::clone(&self.network);
        let narrow = |domains: &mut Domains| {
            let mut all = restrictions.into_iter();
            all.try_for_each(|(at, values)| domains.intersect(network.variables()[*at], values))
        };
        self.begin_at(root, narrow, timer);
        self.posed = self.standing()?;
        Ok(())
    }

    /// Starts again from an earlier fixpoint, narrowed, and keeps what the policy has learnt.
    pub(super) fn begin_at(
        &mut self,
        mark: usize,
        narrow: impl FnOnce(&mut Domains) -> Result<(), Conflict>,
        timer: &mut Timer,
    ) {
        self.path.clear();
        (self.first_open, self.depth) = (0, 0);
        self.fixpoint.restart_at(mark);
        let outcome = match narrow(&mut self.fixpoint.domains) {
            Ok(()) => self.propagate(timer),
            Err(Conflict) => Err(Halt::Conflict(Culprit::Model)),
        };
        self.enter(outcome);
    }

    /// Starts again on the posed puzzle, with some literals true. If the puzzle itself has failed,
    /// the search is still at that conflict.
    pub(in crate::search) fn begin_under(
        &mut self,
        literals: impl IntoIterator<Item = Literal>,
        timer: &mut Timer,
    ) {
        if let Some(posed) = self.posed {
            self.begin_at(posed, |it| literals.into_iter().try_for_each(|l| it.impose(l)), timer);
        }
    }

    /// Adds literals to the posed puzzle, and starts again on it.
    pub(in crate::search) fn establish(&mut self, literals: &[Literal], timer: &mut Timer) {
        self.begin_under(literals.iter().copied(), timer);
        self.posed = self.standing().unwrap_or(None);
    }

    /// Starts again, on the solutions in which the assumptions hold. Returns its mark, or `None`
    /// at a conflict.
    pub(in crate::search) fn assume(
        &mut self,
        assumptions: impl IntoIterator<Item = Literal>,
        Monitor { timer, stats }: &mut Monitor,
    ) -> Result<Option<usize>, Stopped> {
        let before = self.stats();
        self.begin_under(assumptions, timer);
        stats.add_between(before, self.stats());
        self.standing()
    }
}
