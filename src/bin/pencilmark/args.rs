//! The commands.

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, value_parser};
use clap_complete::Shell;
use pencilmark::catalog::Topic;
use pencilmark::{Ending, Solver};

use crate::compare::Compare;
use crate::list::Listing;
use crate::options::{Budget, Common, Source, one_of, seconds};
use crate::page_file::PageFile;
use crate::{Result, console, examples, minizinc, setting, usage};

/// Solves Sudoku, its variants and any puzzle that a model file describes.
#[derive(Parser)]
#[command(name = "pencilmark", version, after_help = examples::PROGRAM)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

// Building the options of every command would take a tenth of an easy puzzle's time.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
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
    /// Set propagation rules, orders and reasons side by side, over all the puzzles
    #[command(after_help = examples::COMPARE)]
    Compare(Compare),
    /// Write puzzles in another form: lines, rows, a model file, a picture, a link, clauses or a graph
    #[command(after_help = examples::CONVERT)]
    Convert(Convert),
    /// Be a solver for MiniZinc
    #[command(subcommand, after_help = examples::MINIZINC)]
    Minizinc(minizinc::Command),
    /// List what can be chosen by name
    #[command(after_help = examples::LIST)]
    List {
        /// Everything, if left out
        topic: Option<Listing>,
    },
    /// Print a script that makes a shell complete these commands
    #[command(after_help = examples::COMPLETIONS)]
    Completions { shell: Shell },
}

#[derive(Args)]
pub struct Solve {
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
    trace: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl Solve {
    pub fn run(&self) -> Result<Ending> {
        let page_file = self.trace.as_deref().map(PageFile::new).transpose()?;
        let batch =
            self.common.batch(if self.all { u64::MAX } else { self.limit.map_or(1, u64::from) })?;
        match page_file {
            None if self.logic => batch.deduce(self.candidates),
            None => batch.solve(),
            Some(file) => {
                batch.trace().and_then(|(ending, page)| file.replace(&page).map(|()| ending))
            }
        }
    }
}

#[derive(Args)]
pub struct Count {
    /// Stop at N solutions, and print `N+`
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU64>,
    /// Estimate the number from random samples, with a 95% interval
    #[arg(long, conflicts_with_all = ["limit", "order", "engine", "quiet"])]
    estimate: bool,
    /// With --estimate, the number of samples
    #[arg(long, value_name = "N", default_value_t = 10_000, requires = "estimate", value_parser = value_parser!(u64).range(2..))]
    samples: u64,
    #[command(flatten)]
    common: Common,
}

impl Count {
    pub fn run(&self) -> Result<Ending> {
        let batch = self.common.batch(self.limit.map_or(u64::MAX, u64::from))?;
        if self.estimate { batch.estimate(self.samples) } else { batch.count() }
    }
}

#[derive(Args)]
pub struct Explain {
    /// Only the next placement, and the steps that it needs
    #[arg(long)]
    hint: bool,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    budget: Budget,
    /// text, json, or html for a page that plays the steps
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Topic::ExplanationFormats), default_value = "text", help_heading = "Output")]
    format: String,
}

impl Explain {
    pub fn run(&self) -> Result<Ending> {
        let batch =
            console::batch(self.source.input()?, &self.budget.solver()?).format(&self.format);
        if self.hint { batch.hint() } else { batch.explain() }
    }
}

#[derive(Args)]
pub struct Rate {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    budget: Budget,
    /// text, json, or line for the number alone
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Topic::OutputFormats), default_value = "text", help_heading = "Output")]
    format: String,
}

impl Rate {
    pub fn run(&self) -> Result<Ending> {
        console::batch(self.source.input()?, &self.budget.solver()?).format(&self.format).rate()
    }
}

#[derive(Args)]
pub struct Convert {
    /// line, grid, puzzle, svg, png, sudokupad, fpuzzles, iss, puzzlink, pzprv3, cnf or dot
    #[arg(long, value_name = "FORM", value_parser = one_of(Topic::Forms))]
    to: String,
    /// What a picture has in its cells: puzzle, marks, candidates or solution
    #[arg(long, value_name = "VIEW", value_parser = one_of(Topic::Views))]
    show: Option<String>,
    /// Give up the search for a puzzle's candidates or solution after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    #[command(flatten)]
    source: Source,
}

impl Convert {
    pub fn run(&self) -> Result<Ending> {
        let view = self.show.as_deref();
        let searches = matches!(
            (&*self.to, view),
            ("sudokupad" | "fpuzzles", _) | (_, Some("candidates" | "solution"))
        );
        if !matches!(
            (&*self.to, view),
            ("svg" | "png", _) | (_, None) | ("pzprv3", Some("puzzle" | "solution"))
        ) {
            return Err(usage(
                "--show applies only to --to svg and --to png, and `--show solution` to --to pzprv3",
            ));
        } else if self.timeout.is_some() && !searches {
            return Err(usage(
                "--timeout applies only to --show candidates, --show solution, --to sudokupad and --to fpuzzles",
            ));
        }
        let solver = self.timeout.into_iter().fold(Solver::default(), Solver::timeout);
        let batch = console::batch(self.source.input()?, &solver);
        match (&*self.to, view) {
            ("svg", Some(view)) => batch.draw(view),
            ("png", Some(view)) => batch.draw_png(view),
            (_, Some("solution")) => batch.convert_solved(),
            _ => batch.convert(&self.to),
        }
    }
}
