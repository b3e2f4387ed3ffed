//! The groups of options that commands share.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;

use crate::formats::{Format, Symbols};
use crate::named::Named;
use crate::platform::Threads;
use crate::render::Style;
use crate::search::propagation::Rule;
use crate::search::{Engine, Order, Settings};
use crate::stop::Stop;

/// Each has a search of its own, so this bounds the memory.
const MAX_THREADS: usize = 1024;

// Where the puzzles are, and how to read them.
#[derive(Args)]
pub(super) struct Source {
    /// Files of grids, model files, graphs or links; none, or `-`, is standard input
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
    /// Go on, with a warning, without the parts of an input that would be refused
    #[arg(long, help_heading = "Input")]
    pub skip_unknown: bool,
    /// Only these puzzles, counted from 1: N-M, N- or N
    #[arg(long, value_name = "N-M", value_parser = range, help_heading = "Input")]
    pub range: Option<RangeInclusive<u64>>,
}

// Which search runs.
#[derive(Args)]
pub(super) struct Steering {
    /// Exactly these propagation rules; see `list rules`
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = Rule::named, help_heading = "Search")]
    pub rules: Option<Vec<Rule>>,
    /// The ordering policy; see `list orders`
    #[arg(long, value_name = "NAME", value_parser = Order::named, help_heading = "Search")]
    pub order: Option<Order>,
    /// The search engine; see `list engines`
    #[arg(long, value_name = "NAME", value_parser = Engine::named, default_value = "auto", help_heading = "Search")]
    pub engine: Engine,
    /// Do not add the constraints that the compiler derives, such as sums from houses
    #[arg(long, help_heading = "Search")]
    pub no_derived: bool,
}

impl Steering {
    pub fn settings(&self, budget: &Budget) -> Settings {
        Settings {
            engine: self.engine,
            rules: self.rules.clone(),
            order: self.order,
            skips_derived: self.no_derived,
            ..budget.settings()
        }
    }
}

// What any search may spend.
#[derive(Args)]
pub(super) struct Budget {
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Search")]
    pub timeout: Option<Duration>,
    /// Varies the searches that use chance; one seed always gives one answer
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Search")]
    pub seed: u64,
    /// Threads to use [default: every core]
    #[arg(long, value_name = "N", value_parser = threads, help_heading = "Search")]
    pub threads: Option<NonZeroUsize>,
}

impl Budget {
    pub fn settings(&self) -> Settings {
        Settings {
            stop: Stop { timeout: self.timeout, ..Stop::default() },
            seed: self.seed,
            threads: Arc::new(Threads::new(self.threads)),
            ..Settings::default()
        }
    }
}

// The options of `solve` and `count`.
#[derive(Args)]
pub(super) struct Common {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub steering: Steering,
    #[command(flatten)]
    pub budget: Budget,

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

fn threads(text: &str) -> Result<NonZeroUsize, String> {
    let threads = text.parse().ok().filter(|threads: &NonZeroUsize| threads.get() <= MAX_THREADS);
    threads.ok_or_else(|| format!("expected a number from 1 to the limit of {MAX_THREADS}"))
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a positive number of seconds")
}
