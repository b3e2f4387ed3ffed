//! The interface of a search of one puzzle.

use super::{End, Stats};
use crate::engine::{Conflict, Domains, Var};
use crate::error::Result;
use crate::stop::Timer;

/// A search that can be paused and resumed.
pub(super) trait Search {
    /// Goes on to the next solution, or until its [`work`](Self::work) reaches `until`, or until
    /// `timer` stops it.
    fn next(&mut self, until: u64, timer: &mut Timer) -> Result<Step>;

    /// The value of each variable in the solution just found.
    fn solution(&self, into: &mut Vec<i64>);

    /// A count that stands in for the clock, so that sharing by it is reproducible. In every search
    /// a unit takes about as long as looking at one literal.
    fn work(&self) -> u64;

    /// Its method and its counters so far.
    fn stats(&self) -> Stats;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Solution,
    /// After [`End::Paused`], which says that the work it was given is done, it can go on.
    End(End),
}

/// That a variable takes a value, or that it does not.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Literal {
    pub(super) var: Var,
    pub(super) value: i64,
    pub(super) is_positive: bool,
}

impl Literal {
    pub fn is(var: Var, value: i64) -> Self {
        Self { var, value, is_positive: true }
    }

    pub fn is_not(var: Var, value: i64) -> Self {
        Self { var, value, is_positive: false }
    }

    pub(super) fn apply(self, domains: &mut Domains) -> Result<(), Conflict> {
        match self.is_positive {
            true => domains.assign(self.var, self.value),
            false => domains.remove(self.var, self.value),
        }
    }
}
