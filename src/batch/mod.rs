//! Answers a whole input as it is read, in bounded memory, and writes the answers in order.
//!
//! A `run` shares the input among threads. Each has a `writer`, and does a `Job` for every puzzle.

mod compare;
mod convert;
mod ending;
mod explain;
mod generate;
mod minizinc;
mod output;
mod run;
mod setting;
mod solve;
mod writer;

use std::io::Write;

use crate::error::{Error, Result};
use crate::named::Named;
use crate::puzzle::Input;
use crate::render::Style;
use crate::tasks::Solver;

pub use ending::Ending;
pub(crate) use explain::ExplanationFormat;
pub use minizinc::MiniZincFlags;
use output::Output;
use run::Run;
use writer::Printing;

/// One task for every puzzle of an [`Input`], with the answers written as text. This is what each
/// command of the program does.
///
/// ```
/// use pencilmark::{Batch, Ending, Input, Solver};
///
/// let input = Input::new().text("12..3....14....1\n12..............\n");
/// let (mut answers, solver) = (Vec::new(), Solver::default().limit(2));
/// let ending = Batch::new(input, &solver, &mut answers, std::io::stderr()).count()?;
/// assert_eq!((ending, &answers[..]), (Ending::Done, &b"1\n2+\n"[..]));
/// # Ok::<(), pencilmark::Error>(())
/// ```
///
/// The solver gives the choices: its limit, its timeout for each puzzle, its threads. A puzzle that
/// fails gets a word in place of its answer, and the others are still answered. If the answers can
/// no longer be written, the batch cancels the solver's [token](Solver::cancel_on). An option that
/// a task has no use for is an error.
#[must_use]
pub struct Batch<'a> {
    input: Input,
    solver: Solver,
    output: Output<'a>,
    format: Option<String>,
    has_stats: bool,
    is_quiet: bool,
    terminal: Option<bool>,
}

impl<'a> Batch<'a> {
    /// Warnings, and the errors of single puzzles, go to `remarks`.
    pub fn new(
        input: Input,
        solver: &Solver,
        answers: impl Write + Send + 'a,
        remarks: impl Write + Send + 'a,
    ) -> Self {
        let mut solver = solver.clone();
        let token = solver.settings.stop.cancel.get_or_insert_default().clone();
        let output = Output::new(Box::new(answers), Box::new(remarks), token);
        Self {
            input,
            solver,
            output,
            format: None,
            has_stats: false,
            is_quiet: false,
            terminal: None,
        }
    }

    /// Writes `text`, which is the default, `line` or `json`, or another format that the task has.
    /// So it is the task that refuses an unknown one.
    pub fn format(self, name: &str) -> Self {
        Self { format: Some(name.to_owned()), ..self }
    }

    /// Whether to report time and counters for each puzzle, in the JSON or else as a remark.
    pub fn stats(self, has_stats: bool) -> Self {
        Self { has_stats, ..self }
    }

    /// Whether to leave out solutions and boards, and the trace of [`minimize`](Self::minimize).
    pub fn quiet(self, is_quiet: bool) -> Self {
        Self { is_quiet, ..self }
    }

    /// Draws boards for a terminal, with ruled regions, and in colour if it may.
    pub fn terminal(self, has_color: bool) -> Self {
        Self { terminal: Some(has_color), ..self }
    }

    /// Refuses the options that are not among those `taken`.
    fn taking(self, taken: &[&str]) -> Result<Self> {
        let set = [
            ("format", self.format.is_some()),
            ("stats", self.has_stats),
            ("quiet", self.is_quiet),
        ];
        match set.iter().find(|(option, is_set)| *is_set && !taken.contains(option)) {
            Some((option, _)) => Err(Error::usage(format!("this task does not take `{option}`"))),
            None => Ok(self),
        }
    }

    fn chosen<Format: Named>(&self) -> Result<Format> {
        Format::named(self.format.as_deref().unwrap_or("text"))
    }

    fn start(self) -> Result<Run<'a>> {
        let style = self.chosen()?;
        self.start_in(style)
    }

    fn start_in(self, style: Style) -> Result<Run<'a>> {
        let Self { input, solver, output, has_stats, is_quiet, terminal, .. } = self;
        Run::new(input, solver, output, Printing { style, has_stats, is_quiet, terminal })
    }
}
