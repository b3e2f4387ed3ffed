//! A fast, generic constraint-propagation engine, with Sudoku as one model.
//!
//! | Type | What it is for |
//! |---|---|
//! | [`Puzzle`] | Open a grid, a link, a model file or a graph, and draw or convert it. |
//! | [`Solver`] | Choose how to search. Then solve, count, [`explain`], or use the tools for [`setting`]. |
//! | [`Model`], [`Network`] | Define a puzzle, in the model language or in Rust. |
//! | [`Input`], [`Batch`] | Read many puzzles, and write their answers as the command line does. |
//! | [`Cube`] | Share a count between machines. |
//! | [`editor::Document`] | Change a model file by drawing on its board. |
//! | [`Propagator`], [`Policy`] | Change how the search works, and [`compare`] the result. |
//!
//! ```
//! use std::time::Duration;
//!
//! use pencilmark::Puzzle;
//!
//! let puzzle = Puzzle::open(r#"
//!     use sudoku(size = 4)
//!     givens("12.. 3... .14. ....")
//!     r4c4 > r4c3
//! "#)?;
//! let solver = puzzle.solver().timeout(Duration::from_secs(10));
//!
//! let solution = solver.solve()?.expect("it can be solved");
//! assert_eq!(solution[puzzle.find("r4c4").expect("the grid has it")], 2);
//! assert_eq!(serde_json::to_value(solver.check()?)?["count"], 1);
//! assert!(puzzle.svg()?.starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Results are data, and implement serde's `Serialize` with the fields of `--format json`. An
//! [`Error`] has a [kind](ErrorKind), and a [position](Position) if the input is at fault. Long
//! work can be [cancelled](Solver::cancel_on) and [watched](Solver::on_progress). Engines, rules
//! and formats are chosen by the names in the [`catalog`].
//!
//! The default feature, `cli`, is only for the program. Without it the library also builds for
//! `wasm32-unknown-unknown`, where it runs on one thread and has no files.

mod batch;
pub mod catalog;
mod constraints;
mod drawing;
pub mod editor;
mod engine;
mod error;
pub mod explain;
mod flatzinc;
mod formats;
#[cfg(fuzzing)]
pub mod fuzzing;
mod language;
mod lists;
mod named;
mod network;
mod platform;
mod presolve;
mod puzzle;
mod render;
mod search;
mod splice;
mod stop;
mod tasks;
#[cfg(test)]
mod testing;

pub use batch::{Batch, Ending, MiniZincFlags};
pub use engine::{Conflict, Domains, Event, Literal, Propagator, Reason, State, Var};
pub use error::{Error, ErrorKind, Position};
pub use language::{Model, UsedFiles};
pub use network::Network;
pub use puzzle::{Input, Puzzle, Puzzles};
pub use render::Export;
pub use search::{Cube, Decision, Policy};
pub use stop::CancelToken;
pub use tasks::{Outcome, Progress, Solution, Solver};

pub mod compare {
    //! Solvers side by side: what each prunes, and what it costs.
    pub use crate::tasks::compare::{Comparison, Score, Study};
}

pub mod setting {
    //! What [a setter's tools](crate::Solver#a-setters-tools) take and give.
    pub use crate::tasks::setting::{
        Candidates, Clue, Design, Diagnosis, Draft, Estimate, Suggestion,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
