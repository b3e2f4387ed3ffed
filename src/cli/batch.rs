//! Answers all the input, on as many threads as it has work for.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use super::input::{Content, Input, Work};
use super::models::Models;
use super::options::Source;
use super::output::{Output, Text, lock};
use super::{Exit, interrupt};
use crate::error::Result;
use crate::render::Style;
use crate::search::Settings;

/// A thread takes as many puzzles as it expects to answer in this time for each cell of a grid:
/// enough that lanes seldom run dry, and little enough that the threads finish together.
const TURN_PER_CELL: Duration = Duration::from_micros(125);
const MAX_TURN: Duration = Duration::from_millis(100);
/// Cells in all the puzzles that a thread takes at once.
const MAX_CELLS_AT_ONCE: usize = 1 << 19;
const MAX_GROWTH: f64 = 32.0;

/// One thread's side of a run.
pub(super) trait Answer {
    /// Writes the answers under the work's ticket. Returns the time that they took, without
    /// setting up.
    fn answer(&mut self, work: Work) -> Duration;

    fn exit(&self) -> Exit;
}

/// What the threads of one run share.
pub(super) struct Run<'a> {
    pub models: Models<'a>,
    output: Output,
    /// Raised by Ctrl-C, and when output can no longer be written.
    halt: crate::CancelToken,
    input: Mutex<Input>,
}

impl<'a> Run<'a> {
    /// From here on, Ctrl-C stops every search that is made from `models.settings`.
    pub fn new(source: &'a Source, mut settings: Settings, style: Style) -> Result<Self> {
        let halt = interrupt::watch()?;
        settings.stop.cancel = Some(halt.clone());
        let models = Models::new(source, settings, style)?;
        let input = Mutex::new(Input::new(source, models.notation.clone()));
        Ok(Self { models, output: Output::default(), halt, input })
    }

    /// Each thread makes an answerer of its own.
    pub fn answer_all<A: Answer>(&self, answerer: impl Fn() -> A + Sync) -> Result<Exit> {
        let exit = thread::scope(|scope| {
            let first = self.take(1);
            let threads = &self.models.settings.threads;
            let helpers = if lock(&self.input).is_finished() { 0 } else { threads.size() - 1 };
            let help = || self.work(answerer(), self.take(1));
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
            let helpers: Vec<_> = (0..helpers).map_while(spawn).collect();
            let own = self.work(answerer(), first);
            let joined = helpers.into_iter().map(|helper| {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            joined.fold(own, Exit::max)
        });
        self.conclude(exit)
    }

    /// For an answer that is `whole`, such as "a page", and so cannot be of several puzzles.
    pub fn answer_only(
        &self,
        whole: &str,
        answer: impl FnOnce(Work) -> Result<Exit>,
    ) -> Result<Exit> {
        let work = lock(&self.input).only(whole)?;
        let _answering = interrupt::delay();
        self.conclude(answer(work)?)
    }

    fn conclude(&self, exit: Exit) -> Result<Exit> {
        match self.output.closed() {
            Some(closed) => closed.map(|()| Exit::Done),
            None if self.is_halted() => Ok(Exit::Interrupted),
            None => lock(&self.input).check_range().map(|()| exit),
        }
    }

    /// Passes on all that is in `text`. Breaks if nothing more can be written.
    pub fn write(&self, ticket: u64, text: &mut Text, is_finished: bool) -> ControlFlow<()> {
        let flow = self.output.write(ticket, text, is_finished);
        if flow.is_break() {
            self.halt.cancel();
        }
        flow
    }

    /// For a command that prints once, after all its input. While this is held, Ctrl-C ends the
    /// input and leaves time to print.
    pub fn answer_at_the_end(&self) -> impl Sized {
        lock(&self.input).ends_on_interrupt = true;
        interrupt::delay()
    }

    pub fn is_halted(&self) -> bool {
        self.halt.is_cancelled()
    }

    fn take(&self, most: usize) -> Option<Work> {
        if self.is_halted() { None } else { lock(&self.input).next(most) }
    }

    fn work(&self, mut answerer: impl Answer, mut next: Option<Work>) -> Exit {
        let mut most = 1;
        while let Some(work) = next {
            let size = if let Content::Grids(batch) = &work.puzzles {
                Some((batch.len(), batch.cells()))
            } else {
                None
            };
            let answering = interrupt::delay();
            let spent = self.models.settings.threads.while_busy(|| answerer.answer(work));
            drop(answering);
            // No one is left to read, and a thread that waits for input would keep the run alive.
            if self.is_halted() && self.output.closed() == Some(Ok(())) {
                std::process::exit(Exit::Done.code().into());
            }
            if let Some((puzzles, cells)) = size {
                let turn = (TURN_PER_CELL * cells as u32).min(MAX_TURN);
                let fitting =
                    (puzzles as f64 * turn.div_duration_f64(spent)).min(most as f64 * MAX_GROWTH);
                most = (fitting as usize).clamp(1, MAX_CELLS_AT_ONCE / cells);
            }
            next = self.take(most);
        }
        answerer.exit()
    }
}
