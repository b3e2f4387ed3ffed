//! The words that files use for their fields, and that titles use for kinds of puzzle.

mod keys;
pub mod names;

pub use keys::{Role, is_key};
pub use names::{DIAGONALS, Meaning};
