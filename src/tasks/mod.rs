//! What can be asked of a network, and the choice of a search to answer it.

mod checked;
mod coloring;
pub(crate) mod compare;
pub(crate) mod explain;
mod listener;
mod logic;
pub(crate) mod setting;
mod solver;
pub(crate) mod squares;
mod strategy;
#[cfg(test)]
mod tests;
mod trace;
mod vetting;

pub(crate) use coloring::{Fewest, fewest_colors, pour};
pub(crate) use logic::{Deduction, Logician};
pub use solver::{Outcome, Solution, Solver};
pub(crate) use strategy::{Engine, Runner, Settings, Strategy};
pub(crate) use trace::{Action, Trace, TraceStep, check_watchable};
