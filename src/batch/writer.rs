//! The text that one thread is writing, and where in the input it has got to.

use std::io::Write;
use std::ops::ControlFlow;

use super::ending::Ending;
use super::output::{Output, Text};
use crate::error::Error;
use crate::platform::Instant;
use crate::puzzle::{Piece, Unread};
use crate::render::{Answer, Counters, Extras, Printer, Style};
use crate::search::Stats;

/// Text is passed on when there is this much of it.
pub(super) const FLUSH_BYTES: usize = 1 << 16;

#[derive(Clone, Copy)]
pub(super) struct Printing {
    pub style: Style,
    pub has_stats: bool,
    pub is_quiet: bool,
    /// Whether it has colour, if the answers go to one.
    pub terminal: Option<bool>,
}

/// What the answers of a task look like as text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spacing {
    /// Several lines each, with an empty one between.
    Blocks,
    Lines,
    /// Programs read them as bare numbers.
    Counts,
    /// Nothing is written for a puzzle.
    Silent,
}

pub(super) struct Writer<'r, 'a> {
    pub output: &'r Output<'a>,
    pub printing: Printing,
    pub spacing: Spacing,
    pub text: Text,
    pub ending: Ending,
    /// Of the current puzzle, and of the first that is answered.
    pub index: u64,
    first_index: u64,
    /// The current puzzle is known to be all that the input holds.
    pub is_alone: bool,
    piece: u64,
    /// When work on the piece began, and then when the latest search did.
    started: Instant,
    /// The time before a search: of each puzzle of the piece, and of the next one alone.
    reading_seconds: f64,
    setup_seconds: Option<f64>,
}

impl<'r, 'a> Writer<'r, 'a> {
    pub fn new(
        output: &'r Output<'a>,
        printing: Printing,
        spacing: Spacing,
        first_index: u64,
    ) -> Self {
        Self {
            output,
            printing,
            spacing,
            text: Text::default(),
            ending: Ending::Done,
            index: first_index,
            first_index,
            is_alone: false,
            piece: 0,
            started: Instant::now(),
            reading_seconds: 0.0,
            setup_seconds: None,
        }
    }

    pub fn begin_piece(&mut self, piece: &Piece) {
        (self.piece, self.index, self.is_alone) = (piece.number, piece.index, piece.is_alone);
        self.reading_seconds = piece.reading_seconds / piece.len() as f64;
        (self.started, self.setup_seconds) = (Instant::now(), None);
    }

    /// Returns the index of the puzzle.
    pub fn begin_search(&mut self) -> u64 {
        let started = std::mem::replace(&mut self.started, Instant::now());
        self.setup_seconds.get_or_insert((self.started - started).as_secs_f64());
        self.index
    }

    pub fn search_seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    pub fn flush(&mut self, is_finished: bool) -> ControlFlow<()> {
        self.output.write(self.piece, &mut self.text, is_finished)
    }

    pub fn is_first(&self) -> bool {
        self.index <= self.first_index
    }

    #[inline]
    pub fn begin_answer(&mut self) {
        if self.spacing == Spacing::Blocks && self.printing.style == Style::Text && !self.is_first()
        {
            self.text.answers.push(b'\n');
        }
    }

    /// If they are wanted. Their time includes reading and compiling.
    #[inline]
    pub fn stats(
        &mut self,
        stats: &Stats,
        simd: impl FnOnce() -> Option<&'static str>,
    ) -> Option<Counters> {
        self.printing.has_stats.then(|| {
            let mut stats = Counters::new(stats, simd());
            stats.seconds += self.reading_seconds + self.setup_seconds.replace(0.0).unwrap_or(0.0);
            stats
        })
    }

    /// The whole answer to the current puzzle, and what goes with it.
    pub fn answer(&mut self, printer: &Printer, answer: &impl Answer, extras: &Extras) {
        if self.spacing != Spacing::Silent {
            self.begin_answer();
            printer.answer(&mut self.text.answers, self.index, answer, extras);
        }
    }

    /// Tells what the answer had no room for, and goes on to the next puzzle.
    #[inline(always)]
    pub fn end_answer(&mut self, ending: Ending, status: Option<&str>, extras: &Extras) {
        if extras.stats.is_some() || !extras.unread.is_empty() {
            self.tell(status, extras);
        }
        (self.index, self.ending) = (self.index + 1, self.ending.max(ending));
        if self.text.len() >= FLUSH_BYTES {
            let _ = self.flush(false);
        }
    }

    #[cold]
    fn tell(&mut self, status: Option<&str>, Extras { stats, unread }: &Extras) {
        let (index, unread) = (self.index, Unread(unread.to_vec()));
        match (self.printing.style, self.spacing) {
            (Style::Json, _) => return,
            _ if unread.is_empty() => {}
            (Style::Text, Spacing::Blocks | Spacing::Lines) => {
                let _ = writeln!(self.text.answers, "note: {unread}");
            }
            _ => self.text.warn(format_args!("puzzle {index}: {unread}")),
        }
        if let Some(stats) = stats {
            let status = status.map(|status| format!("{status}, ")).unwrap_or_default();
            self.text.remark(format_args!("puzzle {index}: {status}{stats}"));
        }
    }

    /// Answers every puzzle up to `end` with the error.
    pub fn refuse(&mut self, error: &Error, end: u64) {
        let (style, is_count) = (self.printing.style, self.spacing == Spacing::Counts);
        // The line keeps answers paired with puzzles, which a person with one puzzle does not need.
        let is_needless = self.is_alone && style == Style::Text && !is_count && !error.is_stop();
        while self.index < end && self.spacing != Spacing::Silent && !is_needless {
            self.begin_answer();
            if error.is_stop() && is_count && style != Style::Json {
                self.text.answers.extend_from_slice(b"0+\n");
            } else {
                style.error(&mut self.text.answers, self.index, error);
            }
            self.index += 1;
        }
        (self.index, self.ending) = (end, self.ending.max(error.into()));
    }
}
