//! The commands and their options.

use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};

use super::convert::Convert;
use crate::formats::{Format, Symbols};
use crate::named::Named;
use crate::propagate::Rule;
use crate::render::Style;
use crate::search::{Goal, Order};
use crate::tasks::Engine;

const EXAMPLES: &str = "\
Examples:
  pencilmark solve puzzles.txt                  Sudoku, one on each line or as boards
  pencilmark count --limit 2 puzzles.txt        0, 1 or 2+ solutions for each
  pencilmark solve --model qwh square.txt       A Latin square with holes
  pencilmark solve --logic --rules hidden-singles --candidates puzzle.txt
  pencilmark solve killer.puzzle                A model file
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
    /// Write one puzzle as clauses for a SAT solver, or as a Graphviz drawing
    Convert(Convert),
    /// List what can be chosen by name
    List {
        /// Everything, if left out
        topic: Option<Topic>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Topic {
    Models,
    /// The variant library
    Variants,
    Rules,
    Orders,
    Engines,
    Formats,
}

/// What to do with each puzzle.
#[derive(Clone, Copy)]
pub(super) enum Task {
    Solve(Goal),
    Count(Goal),
    Logic { with_candidates: bool },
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
    #[command(flatten)]
    pub common: Common,
}

impl Solve {
    pub fn task(&self) -> Task {
        match (self.logic, self.all) {
            (true, _) => Task::Logic { with_candidates: self.candidates },
            (_, true) => Task::Solve(Goal::ALL),
            _ => {
                Task::Solve(Goal { limit: self.limit.map_or(1, u64::from), shows_solutions: true })
            }
        }
    }
}

#[derive(Args)]
pub(super) struct Count {
    /// Stop at N solutions, and print `N+`
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU64>,
    #[command(flatten)]
    pub common: Common,
}

impl Count {
    pub fn task(&self) -> Task {
        Task::Count(Goal { limit: self.limit.map_or(u64::MAX, u64::from), shows_solutions: false })
    }
}

#[derive(Args)]
pub(super) struct Common {
    /// Model files, graphs or files of grids; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// The model that grids and graphs are poured into [default: sudoku, coloring]
    #[arg(long, value_name = "NAME_OR_FILE", help_heading = "Input")]
    pub model: Option<String>,
    /// Set a parameter of the model, such as size=15 or box=3x5
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting, help_heading = "Input")]
    pub set: Vec<(String, String)>,
    /// The symbols of the values, in order [default: 1-9, then A-Z]
    #[arg(long, value_name = "STRING", value_parser = Symbols::new, help_heading = "Input")]
    pub digits: Option<Symbols>,
    /// Read the input as this format, rather than detecting it
    #[arg(long, value_name = "FORMAT", value_parser = Format::named, help_heading = "Input")]
    pub from: Option<Format>,
    /// Only these puzzles, counted from 1: N-M, N- or N
    #[arg(long, value_name = "N-M", value_parser = range, help_heading = "Input")]
    pub range: Option<RangeInclusive<u64>>,

    /// Exactly these propagation rules; see `list rules`
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = Rule::named, help_heading = "Search")]
    pub rules: Option<Vec<Rule>>,
    /// The ordering policy; see `list orders`
    #[arg(long, value_name = "NAME", value_parser = Order::named, help_heading = "Search")]
    pub order: Option<Order>,
    /// The search engine; see `list engines`
    #[arg(long, value_name = "NAME", value_parser = Engine::named, default_value = "auto", help_heading = "Search")]
    pub engine: Engine,
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Search")]
    pub timeout: Option<Duration>,
    /// Varies the searches that use chance; one seed always gives one answer
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Search")]
    pub seed: u64,
    /// Threads to use [default: every core]
    #[arg(long, value_name = "N", help_heading = "Search")]
    pub threads: Option<NonZeroUsize>,

    /// text, line or json
    #[arg(long, value_name = "FORMAT", value_parser = Style::named, default_value = "text", help_heading = "Output")]
    pub format: Style,
    /// Report time and counters for each puzzle, on standard error or in the JSON
    #[arg(long, help_heading = "Output")]
    pub stats: bool,
    /// Print no solutions
    #[arg(long, help_heading = "Output")]
    pub quiet: bool,
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE, such as size=6")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

fn range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.parse(), if last.is_empty() { Ok(u64::MAX) } else { last.parse() }) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("expected N-M, counted from 1, with N at most M"),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a positive number of seconds")
}
