//! The commands.

use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use super::answer::task::Task;
use super::compare::Compare;
use super::convert::Convert;
use super::explain::{Explain, Rate};
use super::list::Topic;
use super::options::Common;
use super::setting::{self, Estimating};
use crate::search::Goal;

const EXAMPLES: &str = "\
Examples:
  pencilmark solve puzzles.txt                  Sudoku, one on each line or as boards
  pencilmark count --limit 2 puzzles.txt        0, 1 or 2+ solutions for each
  pencilmark solve --model qwh square.txt       A Latin square with holes
  pencilmark solve --logic --rules hidden-singles --candidates puzzle.txt
  pencilmark solve killer.puzzle                A model file
  pencilmark check --watch killer.puzzle        Unique, several or none, and why, at each save
  pencilmark generate -n 10 --format line       New minimal Sudoku
  pencilmark solve graph.col                    A DIMACS graph, in the fewest colours
  pencilmark convert --to cnf killer.puzzle     Clauses for a SAT solver";

/// Solves Sudoku, its variants and any puzzle that a model file describes.
#[derive(Parser)]
#[command(name = "pencilmark", version, after_help = EXAMPLES)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Print a solution of each puzzle
    Solve(Solve),
    /// Print the number of solutions of each puzzle
    Count(Count),
    /// Show the deductions that solve each puzzle, easiest first
    Explain(Explain),
    /// Print how hard each puzzle is, and the hardest technique that it needs
    Rate(Rate),
    #[command(flatten)]
    Setting(setting::Command),
    /// Set propagation rules and orders side by side, over all the puzzles
    Compare(Compare),
    /// Write one puzzle as clauses for a SAT solver, or as a Graphviz drawing
    Convert(Convert),
    /// List what can be chosen by name
    List {
        /// Everything, if left out
        topic: Option<Topic>,
    },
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
