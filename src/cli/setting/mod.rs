//! The commands of the setter's tools.

mod candidates;
mod check;
mod estimate;
mod generate;
mod minimize;
mod tool;
mod watch;

use clap::Subcommand;

use super::{Exit, examples};
use crate::error::Result;
pub(super) use estimate::Estimating;

#[derive(Subcommand)]
pub(super) enum Command {
    /// Print the values that each cell takes in some solution
    #[command(after_help = examples::CANDIDATES)]
    Candidates(candidates::Candidates),
    /// Say whether each puzzle is unique, and if it has no solution, which clues clash
    #[command(after_help = examples::CHECK)]
    Check(check::Check),
    /// Drop clues from each unique puzzle until none can go
    #[command(after_help = examples::MINIMIZE)]
    Minimize(minimize::Minimize),
    /// Make new puzzles with one solution each
    #[command(after_help = examples::GENERATE)]
    Generate(generate::Generate),
}

impl Command {
    pub fn run(&self) -> Result<Exit> {
        match self {
            Self::Candidates(it) if it.watch => watch::run(&it.options.source),
            Self::Check(it) if it.watch => watch::run(&it.options.source),
            Self::Candidates(it) => it.options.run(it),
            Self::Check(it) => it.options.run(it),
            Self::Minimize(it) => it.options.run(it),
            Self::Generate(it) => it.run(),
        }
    }
}
