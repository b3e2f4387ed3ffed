//! The command line, driven as a user or a script would drive it.

mod batches;
mod input;
mod logic;
mod output;
mod process;
mod program;
mod puzzles;
mod refusals;
mod search;
