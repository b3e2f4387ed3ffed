//! What can be asked of a network, and the choice of a search to answer it.

mod coloring;
pub(crate) mod compare;
mod explain;
pub(crate) mod setting;
mod solver;
pub(crate) mod squares;
#[cfg(test)]
mod tests;
mod trace;

pub(crate) use coloring::{Fewest, fewest_colors, pour};
pub use solver::{Outcome, Solution, Solver};
pub(crate) use trace::{Action, Trace, TraceStep, check_watchable};
