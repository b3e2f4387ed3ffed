//! The interface of a search of one puzzle.

use super::{End, Stats};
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

    /// The share of its tree that it has closed, if it can tell.
    fn progress(&self) -> Option<f64> {
        None
    }

    /// Its method and its counters so far.
    fn stats(&self) -> Stats;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Solution,
    /// After [`End::Paused`], which says that the work it was given is done, it can go on.
    End(End),
}
