//! What can be asked of a network, and the choice of a search to answer it.

mod checked;
mod logic;
mod solver;
mod strategy;
#[cfg(test)]
mod tests;

pub(crate) use logic::{Deduction, Logician};
pub use solver::{Outcome, Solution, Solver};
pub(crate) use strategy::{Engine, Runner, Settings, Strategy};
