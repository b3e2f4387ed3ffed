//! A fast, generic constraint-propagation engine, with Sudoku as one model.
//!
//! A puzzle is a [`Network`] of variables and constraints. Build one in Rust, or load one from a
//! [`Model`] file. A [`Solver`] finds, lists or counts its solutions.
//!
//! ```
//! use pencilmark::{Model, Solver};
//!
//! let network = Model::from_text(r#"
//!     use sudoku(size = 4)
//!     givens("12.. 3... .14. ....")
//!     r4c4 > r4c3
//! "#)?.load()?;
//! let corner = network.find("r4c4").expect("the grid has it");
//!
//! let solution = Solver::new(network).solve()?.expect("it can be solved");
//! assert_eq!(solution[corner], 2);
//! # Ok::<(), pencilmark::Error>(())
//! ```
//!
//! To change how the search works, implement [`Propagator`] or [`Policy`], and [`compare`] the result
//! with what is built in. A [`Solver`] can also [`explain`] a puzzle, and has the tools for [`setting`] one.

// Batches, grid files and most of the output are only reached from the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod constraints;
mod engine;
mod error;
pub mod explain;
mod formats;
#[cfg(fuzzing)]
pub mod fuzzing;
mod language;
mod lists;
mod named;
mod network;
mod platform;
mod presolve;
mod render;
mod search;
mod stop;
mod tasks;
#[cfg(test)]
mod testing;

pub use engine::{Conflict, Domains, Propagator, Var};
pub use error::{Error, ErrorKind, Position};
pub use language::Model;
pub use network::Network;
pub use search::{Decision, Policy};
pub use stop::CancelToken;
pub use tasks::{Outcome, Solution, Solver};

pub mod compare {
    //! Solvers side by side: what each prunes, and what it costs.
    pub use crate::tasks::compare::{Comparison, Score};
}

pub mod setting {
    //! What [a setter's tools](crate::Solver#a-setters-tools) take and give.
    pub use crate::tasks::setting::{Candidates, Clue, Design, Diagnosis, Draft, Estimate};
}
