//! One thread's side of a run: from a piece of work to its text.

mod fewest;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::Exit;
use super::args::Task;
use super::batch::Run;
use super::graphs;
use super::input::{Content, Work};
use super::models::Prepared;
use super::output::Text;
use crate::error::{Error, Result};
use crate::render::{Stats, Status, Style};
use crate::search::{End, Method, Puzzles, Report, Tally};
use crate::tasks::{Logician, Runner};

/// Text is passed on when there is this much of it.
const FLUSH_BYTES: usize = 1 << 16;
/// Solutions that come more slowly than this are passed on one by one.
const FLUSH_INTERVAL: Duration = Duration::from_millis(20);
/// How many networks a thread keeps its search for.
const KEPT_WORKERS: usize = 4;

enum Worker {
    Runner(Runner),
    Logician(Box<Logician>),
}

pub(super) struct Answerer<'a> {
    workers: Vec<(Arc<Prepared>, Worker)>,
    sheet: Sheet<'a>,
}

/// The text being written, and where in the input it has got to.
struct Sheet<'a> {
    run: &'a Run<'a>,
    text: Text,
    ticket: u64,
    index: u64,
    is_alone: bool,
    /// Solutions of the current puzzle so far.
    written: u64,
    /// Time spent before the search: on the current puzzle alone, and on each of this work.
    setup_seconds: f64,
    reading_seconds: f64,
    flushed: Option<Instant>,
    exit: Exit,
}

impl<'a> Answerer<'a> {
    pub fn new(run: &'a Run<'a>) -> Self {
        let (text, exit) = (Text::default(), Exit::Done);
        let sheet = Sheet {
            run,
            text,
            ticket: 0,
            index: 0,
            is_alone: false,
            written: 0,
            setup_seconds: 0.0,
            reading_seconds: 0.0,
            flushed: None,
            exit,
        };
        Self { workers: Vec::new(), sheet }
    }

    pub fn exit(&self) -> Exit {
        self.sheet.exit
    }

    /// Returns the time that the puzzles took, without setting up.
    pub fn answer(&mut self, work: Work) -> Duration {
        let (models, mut started) = (&self.sheet.run.models, Instant::now());
        (self.sheet.ticket, self.sheet.index) = (work.ticket, work.index);
        self.sheet.is_alone = work.is_alone;
        let (prepared, batch, is_news) = match work.puzzles {
            Content::Refused(error) => (Err(error), None, true),
            Content::Model(model) => (models.for_file(&work.name, model), None, true),
            Content::Graph(graph) => {
                let sheet = &mut self.sheet;
                graphs::warn(&mut sheet.text, &work.name, &graph);
                if let Task::Solve(goal) = sheet.run.task
                    && !graphs::is_set(sheet.run.common, "colors")
                {
                    sheet.reading_seconds = work.reading_seconds;
                    if let Err(error) = sheet.color_with_fewest(&work.name, &graph, goal) {
                        sheet.refuse(&error, work.index + 1, true);
                    }
                    let _ = sheet.flush(true);
                    return started.elapsed();
                }
                (models.for_graph(&work.name, &graph), None, true)
            }
            Content::Grids(batch) => {
                let (prepared, is_first) = models.for_grids(batch.shape);
                let placed =
                    |error| Error::new(format!("{}: line {}: {error}", work.name, batch.line));
                (prepared.map_err(placed), Some(batch), is_first)
            }
        };
        let len = batch.as_ref().map_or(1, |batch| batch.len());
        self.sheet.reading_seconds = work.reading_seconds / len as f64;
        // A model that fails for a size of grid fails for each of them; saying why once is enough.
        let must_explain = is_news || prepared.is_ok();
        let outcome = prepared.and_then(|prepared| {
            let puzzles = batch.as_ref().map_or(Puzzles::BARE, |batch| {
                Puzzles::new(&batch.codes, batch.cells(), prepared.lowest)
            });
            let worker = find_worker(&mut self.workers, &prepared, self.sheet.run.task);
            self.sheet.setup_seconds = started.elapsed().as_secs_f64();
            started = Instant::now();
            Page { sheet: &mut self.sheet, prepared: &prepared }.fill(worker, puzzles)
        });
        if let Err(error) = outcome {
            self.sheet.refuse(&error, work.index + len as u64, must_explain);
        }
        let spent = started.elapsed();
        let _ = self.sheet.flush(true);
        spent
    }
}

fn find_worker<'w>(
    workers: &'w mut Vec<(Arc<Prepared>, Worker)>,
    prepared: &Arc<Prepared>,
    task: Task,
) -> &'w mut Worker {
    let place =
        workers.iter().position(|(known, _)| Arc::ptr_eq(known, prepared)).unwrap_or_else(|| {
            let worker = match task {
                Task::Logic { .. } => Worker::Logician(Box::new(prepared.strategy.logician())),
                _ => Worker::Runner(prepared.strategy.runner()),
            };
            workers.truncate(KEPT_WORKERS - 1);
            workers.insert(0, (Arc::clone(prepared), worker));
            0
        });
    &mut workers[place].1
}

impl Sheet<'_> {
    fn flush(&mut self, is_finished: bool) -> ControlFlow<()> {
        let flow = self.run.output.write(self.ticket, &mut self.text, is_finished);
        if flow.is_break() {
            self.run.halt.store(true, Ordering::Relaxed);
        }
        flow
    }

    /// Answers every puzzle up to `end` with the error.
    fn refuse(&mut self, error: &Error, end: u64, must_explain: bool) {
        let (message, style) = (error.to_string(), self.run.common.format);
        if must_explain {
            self.text.remark(format_args!("error: {message}"));
        }
        // The line keeps answers paired with puzzles, which a person with one puzzle does not need.
        let is_needless =
            self.is_alone && style == Style::Text && !matches!(self.run.task, Task::Count(_));
        while self.index < end && self.is_printing() && !is_needless {
            self.begin_puzzle();
            style.error(&mut self.text.answers, self.index, &message);
            self.index += 1;
        }
        self.exit = self.exit.max(Exit::BadInput);
    }

    /// Quiet leaves out solutions, and in text they are all that `solve` has to say.
    #[inline]
    fn is_printing(&self) -> bool {
        !self.run.common.quiet
            || self.run.common.format == Style::Json
            || matches!(self.run.task, Task::Count(_))
    }

    /// Boards have an empty line between them.
    #[inline]
    fn begin_puzzle(&mut self) {
        let common = self.run.common;
        let is_first = || self.index <= common.range.as_ref().map_or(1, |range| *range.start());
        if common.format == Style::Text && !matches!(self.run.task, Task::Count(_)) && !is_first() {
            self.text.answers.push(b'\n');
        }
    }
}

/// A sheet with the network that its puzzles belong to.
struct Page<'p, 'a> {
    sheet: &'p mut Sheet<'a>,
    prepared: &'p Prepared,
}

impl Page<'_, '_> {
    fn fill(&mut self, worker: &mut Worker, puzzles: Puzzles) -> Result<()> {
        let run = self.sheet.run;
        match (worker, run.task) {
            (Worker::Runner(runner), Task::Solve(goal) | Task::Count(goal)) => {
                runner.run(puzzles, goal, self)
            }
            (Worker::Logician(logician), Task::Logic { with_candidates }) => {
                for puzzle in (0..puzzles.len()).take_while(|_| !run.is_halted()) {
                    let mut deduction = logician.deduce(puzzles, puzzle)?;
                    deduction.domains.take_if(|_| run.common.quiet);
                    let (stats, sheet) = (self.stats(&deduction.tally), &mut *self.sheet);
                    if sheet.is_printing() {
                        sheet.begin_puzzle();
                        self.prepared.printer.deduced(
                            &mut sheet.text.answers,
                            sheet.index,
                            &deduction,
                            with_candidates,
                            stats.as_ref(),
                        );
                    }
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
        sheet.run.common.stats.then(|| {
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

    #[inline]
    fn end_puzzle(&mut self, tally: &Tally, stats: Option<Stats>) {
        let sheet = &mut *self.sheet;
        let (index, is_count) = (sheet.index, matches!(sheet.run.task, Task::Count(_)));
        if let Some(stats) = stats.filter(|_| sheet.run.common.format != Style::Json) {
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
        if sheet.run.common.quiet {
            return ControlFlow::Continue(());
        } else if sheet.written == 0 {
            sheet.begin_puzzle();
        }
        self.prepared.printer.solution(
            &mut sheet.text.answers,
            sheet.index,
            sheet.written,
            assignment,
        );
        sheet.written += 1;
        let is_stream = matches!(sheet.run.task, Task::Solve(goal) if goal.limit > 2);
        let is_overdue =
            is_stream && sheet.flushed.is_none_or(|flushed| flushed.elapsed() >= FLUSH_INTERVAL);
        if is_overdue || sheet.text.len() >= FLUSH_BYTES {
            sheet.flushed = Some(Instant::now());
            return sheet.flush(false);
        }
        ControlFlow::Continue(())
    }

    fn finish(&mut self, tally: &Tally) {
        let (stats, printer) = (self.stats(tally), &self.prepared.printer);
        let sheet = &mut *self.sheet;
        if let Task::Count(_) = sheet.run.task {
            printer.counted(&mut sheet.text.answers, sheet.index, tally, stats.as_ref());
        } else if sheet.is_printing() {
            if sheet.written == 0 {
                sheet.begin_puzzle();
            }
            let written = Some(sheet.written).filter(|_| !sheet.run.common.quiet);
            printer.solved(&mut sheet.text.answers, sheet.index, written, tally, stats.as_ref());
        }
        self.end_puzzle(tally, stats);
    }
}
