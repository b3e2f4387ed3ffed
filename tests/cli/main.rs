//! The command line, driven as a user or a script would drive it.

mod batches;
mod compare;
mod convert;
mod explain;
mod forms;
mod graphs;
mod help;
mod imports;
mod input;
mod iss;
mod limits;
mod logic;
mod minizinc;
mod objectives;
mod output;
mod pencil;
mod player;
mod process;
mod program;
mod puzzles;
mod refusals;
mod sat_solver;
mod search;
mod setting;
mod stopping;
