//! A fast, generic constraint-propagation engine.

mod compile;
mod error;
mod formats;
mod language;
mod lists;
mod named;
mod network;
mod propagate;
mod search;
mod stop;
mod store;
mod tasks;
#[cfg(test)]
mod testing;

pub use error::Error;
pub use language::Model;
pub use network::{Network, Var};
pub use propagate::Propagator;
pub use search::{Decision, Policy};
pub use store::{Conflict, Domains};
pub use tasks::{Outcome, Solution, Solver};
