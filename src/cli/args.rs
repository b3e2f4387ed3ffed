//! The commands.

use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use clap_complete::Shell;

use super::answer::task::Task;
use super::compare::Compare;
use super::convert::Convert;
use super::examples;
use super::explain::{Explain, Rate};
use super::list::Topic;
use super::options::Common;
use super::setting::{self, Estimating};
use crate::search::Goal;

/// Solves Sudoku, its variants and any puzzle that a model file describes.
#[derive(Parser)]
#[command(name = "pencilmark", version, after_help = examples::PROGRAM)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Print a solution of each puzzle
    #[command(after_help = examples::SOLVE)]
    Solve(Solve),
    /// Print the number of solutions of each puzzle
    #[command(after_help = examples::COUNT)]
    Count(Count),
    /// Show the deductions that solve each puzzle, easiest first
    #[command(after_help = examples::EXPLAIN)]
    Explain(Explain),
    /// Print how hard each puzzle is, and the hardest technique that it needs
    #[command(after_help = examples::RATE)]
    Rate(Rate),
    #[command(flatten)]
    Setting(setting::Command),
    /// Set propagation rules and orders side by side, over all the puzzles
    #[command(after_help = examples::COMPARE)]
    Compare(Compare),
    /// Write puzzles in another form: lines, rows, a model file, a picture, clauses or a graph
    #[command(after_help = examples::CONVERT)]
    Convert(Convert),
    /// List what can be chosen by name
    #[command(after_help = examples::LIST)]
    List {
        /// Everything, if left out
        topic: Option<Topic>,
    },
    /// Print a script that makes a shell complete these commands
    #[command(after_help = examples::COMPLETIONS)]
    Completions { shell: Shell },
}

#[derive(Args)]
pub(super) struct Solve {
    /// Print up to N solutions
    #[arg(long, value_name = "N", conflicts_with = "all")]
    limit: Option<NonZeroU64>,
    /// Print every solution, as it is found
    #[arg(long)]
    all: bool,
    /// Never guess, and show how far that gets
    #[arg(long, conflicts_with_all = ["limit", "all", "order"])]
    logic: bool,
    /// With --logic, show the values that each cell has left
    #[arg(long, requires = "logic")]
    candidates: bool,
    /// Search depth-first, and write a page that plays the search
    #[arg(long, value_name = "FILE.html", conflicts_with = "logic")]
    pub trace: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}

impl Solve {
    pub fn task(&self) -> Task {
        match self.logic {
            true => Task::Logic { with_candidates: self.candidates },
            false => Task::Solve(self.goal()),
        }
    }

    pub fn goal(&self) -> Goal {
        match self.all {
            true => Goal::ALL,
            false => Goal { limit: self.limit.map_or(1, u64::from), shows_solutions: true },
        }
    }
}

#[derive(Args)]
pub(super) struct Count {
    /// Stop at N solutions, and print `N+`
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU64>,
    #[command(flatten)]
    pub estimating: Estimating,
    #[command(flatten)]
    pub common: Common,
}

impl Count {
    pub fn task(&self) -> Task {
        Task::Count(Goal { limit: self.limit.map_or(u64::MAX, u64::from), shows_solutions: false })
    }
}
