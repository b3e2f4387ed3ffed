//! Runs the puzzles of one network, and writes what is found as it comes.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::sheet::Sheet;
use super::task::Task;
use crate::cli::Exit;
use crate::cli::models::Prepared;
use crate::error::Result;
use crate::render::{Stats, Status, Style};
use crate::search::{End, Givens, Goal, Logician, Method, Report, Runner, Tally};

/// Text is passed on when there is this much of it.
const FLUSH_BYTES: usize = 1 << 16;
/// Solutions that come more slowly than this are passed on one by one.
const FLUSH_INTERVAL: Duration = Duration::from_millis(20);

pub(super) enum Worker {
    Runner(Runner),
    Logician(Box<Logician>),
}

/// A sheet with the network that its puzzles belong to.
pub(super) struct Page<'p, 'a> {
    sheet: &'p mut Sheet<'a>,
    prepared: &'p Prepared,
    puzzles: Givens<'p>,
    /// The index of the first of them.
    first: u64,
    /// One solution is wanted, and a second is sought only to know whether there is one.
    hides_second: bool,
}

impl<'p, 'a> Page<'p, 'a> {
    pub fn new(sheet: &'p mut Sheet<'a>, prepared: &'p Prepared, puzzles: Givens<'p>) -> Self {
        Self { first: sheet.index, sheet, prepared, puzzles, hides_second: false }
    }

    pub fn fill(&mut self, worker: &mut Worker) -> Result<()> {
        let puzzles = self.puzzles;
        let Sheet { run, task, common, .. } = *self.sheet;
        match (worker, task) {
            (Worker::Runner(runner), Task::Solve(goal) | Task::Count(goal)) => {
                self.hides_second = goal.limit == 1 && !self.prepared.unread.is_empty();
                runner.run(
                    puzzles,
                    Goal { limit: goal.limit + u64::from(self.hides_second), ..goal },
                    self,
                )
            }
            (Worker::Logician(logician), Task::Logic { with_candidates }) => {
                for puzzle in (0..puzzles.len()).take_while(|_| !run.is_halted()) {
                    let mut deduction = logician.deduce(puzzles, puzzle)?;
                    deduction.domains.take_if(|_| common.quiet);
                    let (stats, sheet) = (self.stats(&deduction.tally), &mut *self.sheet);
                    if sheet.is_printing() {
                        sheet.begin_puzzle();
                        self.prepared.printer.deduced(
                            &mut sheet.text.answers,
                            sheet.index,
                            &deduction,
                            with_candidates,
                            puzzles.codes(puzzle),
                            stats.as_ref(),
                        );
                    }
                    self.tell_unread(&deduction.tally);
                    self.end_puzzle(&deduction.tally, stats);
                }
                Ok(())
            }
            _ => unreachable!("a worker is made for the task of its run"),
        }
    }

    #[inline]
    fn stats(&mut self, tally: &Tally) -> Option<Stats> {
        let sheet = &mut *self.sheet;
        sheet.common.stats.then(|| {
            let simd = self.prepared.strategy.simd().filter(|_| tally.method == Method::Lanes);
            let seconds =
                tally.seconds + sheet.reading_seconds + std::mem::take(&mut sheet.setup_seconds);
            Stats {
                engine: tally.method.name(),
                simd: simd.map(|simd| simd.name()),
                tally: Tally { seconds, ..*tally },
            }
        })
    }

    /// Unless the puzzle is unique, the parts that were not read may be the reason.
    fn tell_unread(&mut self, tally: &Tally) {
        let (Prepared { unread, strategy, .. }, sheet) = (self.prepared, &mut *self.sheet);
        let is_unique = || match (tally.solutions, tally.end) {
            (1, End::Exhausted) => true,
            (1, End::Limit) | (_, End::Stuck) => strategy.is_unique(),
            _ => false,
        };
        if !unread.is_empty() && !is_unique() {
            // Programs read a count in text as a bare number.
            let is_number =
                matches!(sheet.task, Task::Count(_)) && sheet.common.format == Style::Text;
            let style = (sheet.is_printing() && !is_number).then_some(sheet.common.format);
            sheet.text.tell_unread(unread, sheet.index, style);
        }
    }

    #[cold]
    fn finish_with_unread(&mut self, searched: &Tally) {
        let tally = match self.hides_second && searched.solutions > 0 {
            true => Tally { solutions: 1, end: End::Limit, ..*searched },
            false => *searched,
        };
        let stats = self.write_end(&tally);
        self.tell_unread(searched);
        self.end_puzzle(&tally, stats);
    }

    /// Writes what follows the solutions.
    #[inline(always)]
    fn write_end(&mut self, tally: &Tally) -> Option<Stats> {
        let (stats, printer) = (self.stats(tally), &self.prepared.printer);
        let sheet = &mut *self.sheet;
        if let Task::Count(_) = sheet.task {
            printer.counted(&mut sheet.text.answers, sheet.index, tally, stats.as_ref());
        } else if sheet.is_printing() {
            if sheet.written == 0 {
                sheet.begin_puzzle();
            }
            let written = Some(sheet.written).filter(|_| !sheet.common.quiet);
            printer.solved(&mut sheet.text.answers, sheet.index, written, tally, stats.as_ref());
        }
        stats
    }

    #[inline(always)]
    fn end_puzzle(&mut self, tally: &Tally, stats: Option<Stats>) {
        let sheet = &mut *self.sheet;
        let (index, is_count) = (sheet.index, matches!(sheet.task, Task::Count(_)));
        if let Some(stats) = stats.filter(|_| sheet.common.format != Style::Json) {
            sheet
                .text
                .remark(format_args!("puzzle {index}: {}, {stats}", Status::of(tally).name()));
        }
        if tally.end == End::Stopped {
            sheet.exit = sheet.exit.max(Exit::TimedOut);
            if tally.solutions > 0 && !is_count {
                sheet.text.remark(format_args!(
                    "warning: puzzle {index} was stopped after {} solutions",
                    tally.solutions
                ));
            }
        } else if tally.solutions == 0 && !is_count {
            sheet.exit = sheet.exit.max(Exit::NotSolved);
        }
        (sheet.index, sheet.written) = (index + 1, 0);
        if sheet.text.len() >= FLUSH_BYTES {
            let _ = sheet.flush(false);
        }
    }
}

impl Report for Page<'_, '_> {
    fn solution(&mut self, assignment: &[i64]) -> ControlFlow<()> {
        let sheet = &mut *self.sheet;
        if sheet.common.quiet || (self.hides_second && sheet.written > 0) {
            return ControlFlow::Continue(());
        } else if sheet.written == 0 {
            sheet.begin_puzzle();
        }
        self.prepared.printer.solution(
            &mut sheet.text.answers,
            sheet.index,
            sheet.written,
            assignment,
            || self.puzzles.codes((sheet.index - self.first) as usize),
        );
        sheet.written += 1;
        let is_stream = matches!(sheet.task, Task::Solve(goal) if goal.limit > 2);
        let is_overdue =
            is_stream && sheet.flushed.is_none_or(|flushed| flushed.elapsed() >= FLUSH_INTERVAL);
        if is_overdue || sheet.text.len() >= FLUSH_BYTES {
            sheet.flushed = Some(Instant::now());
            return sheet.flush(false);
        }
        ControlFlow::Continue(())
    }

    fn finish(&mut self, tally: &Tally) {
        if self.prepared.unread.is_empty() {
            let stats = self.write_end(tally);
            self.end_puzzle(tally, stats);
        } else {
            self.finish_with_unread(tally);
        }
    }
}
