//! The groups of options that commands share.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use pencilmark::catalog::Topic;
use pencilmark::{Batch, Input, Solver};

use crate::{Result, console, interrupt};

// Where the puzzles are, and how to read them.
#[derive(Args)]
pub struct Source {
    /// Files of grids, model files, graphs or links; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// The model that grids and graphs are put into [default: sudoku, coloring]
    #[arg(long, value_name = "NAME_OR_FILE", help_heading = "Input")]
    pub model: Option<String>,
    /// Set a parameter of the model, such as size=15 or box=3x5
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting, help_heading = "Input")]
    pub set: Vec<(String, String)>,
    /// The symbols of the values, in order [default: 1-9, then A-Z]
    #[arg(long, value_name = "STRING", value_parser = digits, help_heading = "Input")]
    pub digits: Option<String>,
    /// Read the input as this format, rather than detecting it
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Topic::InputFormats), help_heading = "Input")]
    pub from: Option<String>,
    /// Go on, with a warning, without the parts of an input that would be refused
    #[arg(long, help_heading = "Input")]
    pub skip_unknown: bool,
    /// Only these puzzles, counted from 1: N-M, N- or N
    #[arg(long, value_name = "N-M", value_parser = range, help_heading = "Input")]
    pub range: Option<RangeInclusive<u64>>,
}

impl Source {
    /// With no FILE, it is standard input.
    pub fn input(&self) -> Result<Input> {
        Ok(if self.files.is_empty() { self.files()?.argument("-") } else { self.files()? })
    }

    pub fn files(&self) -> Result<Input> {
        let mut input = self.files.iter().fold(Input::new(), Input::argument);
        input = self.model.as_deref().into_iter().fold(input, Input::model);
        input = self.set.iter().fold(input, |input, (key, value)| input.set(key, value));
        input = self.digits.as_deref().into_iter().try_fold(input, Input::digits)?;
        input = self.from.as_deref().into_iter().try_fold(input, Input::format)?;
        input = self.range.clone().into_iter().try_fold(input, Input::range)?;
        Ok(if self.skip_unknown { input.skip_unknown() } else { input })
    }
}

// Which search runs.
#[derive(Args)]
pub struct Steering {
    /// Exactly these propagation rules; see `list rules`
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = one_of(Topic::Rules), help_heading = "Search")]
    pub rules: Option<Vec<String>>,
    /// The ordering policy; see `list orders`
    #[arg(long, value_name = "NAME", value_parser = one_of(Topic::Orders), help_heading = "Search")]
    pub order: Option<String>,
    /// The search engine; see `list engines`
    #[arg(long, value_name = "NAME", value_parser = one_of(Topic::Engines), default_value = "auto", help_heading = "Search")]
    pub engine: String,
    /// Learn, from these reasons; see `list reasons`
    #[arg(long, value_name = "NAME", value_parser = one_of(Topic::Reasons), help_heading = "Search")]
    pub reasons: Option<String>,
    /// Do not add the constraints that presolve derives, such as sums from houses
    #[arg(long, help_heading = "Search")]
    pub no_derived: bool,
}

impl Steering {
    fn applied_to(&self, mut solver: Solver) -> Result<Solver> {
        if let Some(rules) = &self.rules {
            solver = solver.rules(&Vec::from_iter(rules.iter().map(String::as_str)))?;
        }
        solver = self.order.as_deref().into_iter().try_fold(solver, Solver::order)?;
        solver = self.reasons.as_deref().into_iter().try_fold(solver, Solver::reasons)?;
        solver.derived(!self.no_derived).engine(&self.engine)
    }
}

// What any search may spend.
#[derive(Args)]
pub struct Budget {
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
    /// From here on, Ctrl-C stops it.
    pub fn solver(&self) -> Result<Solver> {
        let solver = Solver::default().seed(self.seed).cancel_on(&interrupt::watch()?);
        let solver = self.timeout.into_iter().fold(solver, Solver::timeout);
        solver.threads(self.threads.map_or(0, NonZeroUsize::get))
    }
}

// The options of `solve` and `count`.
#[derive(Args)]
pub struct Common {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub steering: Steering,
    #[command(flatten)]
    pub budget: Budget,

    /// text, line or json
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Topic::OutputFormats), default_value = "text", help_heading = "Output")]
    pub format: String,
    /// Report time and counters for each puzzle, on standard error or in the JSON
    #[arg(long, help_heading = "Output")]
    pub stats: bool,
    /// Print no solutions
    #[arg(long, help_heading = "Output")]
    pub quiet: bool,
}

impl Common {
    pub fn batch(&self, limit: u64) -> Result<Batch<'static>> {
        let solver = self.steering.applied_to(self.budget.solver()?)?.limit(limit);
        let solver = console::with_progress(solver, Some("puzzles"));
        let batch = console::batch(self.source.input()?, &solver);
        Ok(batch.format(&self.format).stats(self.stats).quiet(self.quiet))
    }
}

/// The library's own message names the likeliest meaning of a slip.
pub fn one_of(topic: Topic) -> impl Fn(&str) -> Result<String> + Clone {
    move |name| topic.check(name).map(|()| name.to_owned())
}

fn digits(symbols: &str) -> Result<String> {
    Input::new().digits(symbols).map(|_| symbols.to_owned())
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
    let threads: NonZeroUsize = text.parse().map_err(|_| "expected a number from 1")?;
    Solver::default().threads(threads.get()).map(|_| threads).map_err(|error| error.to_string())
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a positive number of seconds")
}
