//! What can be asked of a puzzle: the methods of [`Solver`], and their results.

pub(crate) mod compare;
mod cubes;
mod explain;
mod many;
mod progress;
pub(crate) mod setting;
mod solution;
mod solver;
pub(crate) mod squares;
#[cfg(test)]
mod tests;
mod trace;

pub use progress::Progress;
pub(crate) use progress::ProgressHook;
pub use solution::{Outcome, Solution};
pub use solver::Solver;
pub(crate) use trace::{Action, Trace, TraceStep, check_watchable};
