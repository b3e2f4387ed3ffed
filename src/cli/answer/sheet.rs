//! The text that one thread is writing, whatever network its puzzles belong to.

use std::ops::ControlFlow;
use std::time::Instant;

use super::task::Task;
use crate::cli::Exit;
use crate::cli::batch::Run;
use crate::cli::options::Common;
use crate::cli::output::Text;
use crate::error::Error;
use crate::render::Style;

/// The text being written, and where in the input it has got to.
pub(super) struct Sheet<'a> {
    pub run: &'a Run<'a>,
    pub task: Task,
    pub common: &'a Common,
    pub text: Text,
    pub ticket: u64,
    pub index: u64,
    pub is_alone: bool,
    /// Solutions of the current puzzle so far.
    pub written: u64,
    /// Time spent before the search: on the current puzzle alone, and on each of this work.
    pub setup_seconds: f64,
    pub reading_seconds: f64,
    pub flushed: Option<Instant>,
    pub exit: Exit,
}

impl<'a> Sheet<'a> {
    pub fn new(run: &'a Run<'a>, task: Task, common: &'a Common) -> Self {
        Self {
            run,
            task,
            common,
            text: Text::default(),
            ticket: 0,
            index: 0,
            is_alone: false,
            written: 0,
            setup_seconds: 0.0,
            reading_seconds: 0.0,
            flushed: None,
            exit: Exit::Done,
        }
    }

    pub fn flush(&mut self, is_finished: bool) -> ControlFlow<()> {
        self.run.write(self.ticket, &mut self.text, is_finished)
    }

    /// Answers every puzzle up to `end` with the error.
    pub fn refuse(&mut self, error: &Error, end: u64, must_explain: bool) {
        let (style, is_count) = (self.common.format, matches!(self.task, Task::Count(_)));
        if must_explain {
            self.text.complain(error);
        }
        // The line keeps answers paired with puzzles, which a person with one puzzle does not need.
        let is_needless = self.is_alone && style == Style::Text && !is_count && !error.is_stop();
        while self.index < end && self.is_printing() && !is_needless {
            self.begin_puzzle();
            if error.is_stop() && is_count && style != Style::Json {
                self.text.answers.extend_from_slice(b"0+\n");
            } else {
                style.error(&mut self.text.answers, self.index, error);
            }
            self.index += 1;
        }
        self.exit = self.exit.max(Exit::of(error));
    }

    /// Quiet leaves out solutions, and in text they are all that `solve` has to say.
    #[inline]
    pub fn is_printing(&self) -> bool {
        !self.common.quiet
            || self.common.format == Style::Json
            || matches!(self.task, Task::Count(_))
    }

    /// Boards have an empty line between them.
    #[inline]
    pub fn begin_puzzle(&mut self) {
        let common = self.common;
        let is_first =
            || self.index <= common.source.range.as_ref().map_or(1, |range| *range.start());
        if common.format == Style::Text && !matches!(self.task, Task::Count(_)) && !is_first() {
            self.text.answers.push(b'\n');
        }
    }
}
