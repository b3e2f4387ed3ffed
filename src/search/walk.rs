//! A search of one puzzle that can be put down and taken up again.

use super::{Method, Tally};
use crate::error::Result;
use crate::stop::Watch;

pub(super) trait Walk: Send {
    /// Goes on to the next solution, or until its work reaches `until`.
    fn next(&mut self, until: u64, watch: &mut Watch) -> Result<Step>;

    /// The value of each variable in the solution just found.
    fn solution(&self, into: &mut Vec<i64>);

    fn effort(&self) -> Effort;
}

impl<W: Walk> Walk for &mut W {
    fn next(&mut self, until: u64, watch: &mut Watch) -> Result<Step> {
        W::next(self, until, watch)
    }

    fn solution(&self, into: &mut Vec<i64>) {
        W::solution(self, into);
    }

    fn effort(&self) -> Effort {
        W::effort(self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Solution,
    /// The work that it was given is done.
    Paused,
    Exhausted,
    Stopped,
}

/// What a walk has done so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Effort {
    pub method: Method,
    pub nodes: u64,
    pub failures: u64,
    pub propagations: u64,
    /// A count that stands in for the clock, so that sharing by it is reproducible. In every walk
    /// a unit takes about as long as looking at one literal.
    pub work: u64,
}

impl From<Effort> for Tally {
    fn from(Effort { method, nodes, failures, propagations, .. }: Effort) -> Self {
        Self { method, nodes, failures, propagations, ..Self::default() }
    }
}
