//! A setter's tools: what is still possible, what clashes, what is spare, and new puzzles.

mod batch;
mod cages;
mod candidates;
mod check;
mod clues;
mod design;
mod draft;
mod editing;
mod equivalence;
mod estimate;
mod generate;
mod jigsaw;
mod library;
mod minimize;
mod redundant;
mod relaxations;
mod setter;
mod symmetry;
#[cfg(test)]
mod tests;
mod worker;

pub use candidates::Candidates;
pub use check::Diagnosis;
pub use clues::Clue;
pub use design::Design;
pub use draft::Draft;
pub(crate) use editing::check_whole;
pub use estimate::Estimate;
pub(crate) use generate::{Generated, Generator};
pub(crate) use library::check_cap;
pub(crate) use minimize::Removal;
pub(crate) use redundant::Redundancy;
pub(crate) use setter::Setter;
pub(crate) use symmetry::Symmetry;
