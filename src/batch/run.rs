//! Shares an input among threads, and gives each puzzle to a job.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::ending::Ending;
use super::output::{Output, Text};
use super::writer::{Printing, Spacing, Writer};
use crate::error::{Error, Result};
use crate::formats::Shape;
use crate::platform::Instant;
use crate::platform::threads::{self, lock};
use crate::puzzle::{Base, Input, LoadedPuzzles, Loader, Piece, Stream};
use crate::render::Printer;
use crate::search::{Givens, Settings, Strategy};
use crate::tasks::Solver;

/// A thread takes as many puzzles as it expects to answer in this time for each cell of a grid:
/// enough that lanes seldom run dry, and little enough that the threads finish together.
const TURN_PER_CELL: Duration = Duration::from_micros(125);
/// A thread that is alone takes this long.
const MAX_TURN: Duration = Duration::from_millis(100);
/// Cells in all the puzzles that a thread takes at once.
const MAX_CELLS_AT_ONCE: usize = 1 << 19;
const MAX_GROWTH: f64 = 32.0;
/// How many networks a thread keeps its searches for.
const KEPT_NETWORKS: usize = 4;

/// What a task does with each puzzle. The threads share it.
pub(super) trait Job: Sync {
    /// What a thread keeps from one puzzle of a network to the next.
    type Worker;

    /// Whether it takes all the grids of a piece in one call.
    const TAKES_MANY: bool = false;

    fn spacing(&self) -> Spacing;

    fn worker(&self, prepared: &Prepared) -> Result<Self::Worker>;

    /// An error takes the place of the answers that are not yet written.
    fn answer(&self, worker: &mut Self::Worker, case: Case, out: &mut Writer) -> Result<()>;
}

/// All that is needed to answer the puzzles of one network.
pub(super) struct Prepared {
    pub base: Arc<Base>,
    pub strategy: Strategy,
    pub printer: Printer,
}

impl Prepared {
    /// The parts that were not read, unless the puzzle is unique: they may be why it is not.
    pub fn unread(&self) -> &[&'static str] {
        let unread = &self.base.unread.0;
        if unread.is_empty() || self.strategy.is_unique() { &[] } else { unread }
    }
}

/// One puzzle, or several for a job that takes many.
#[derive(Clone, Copy)]
pub(super) struct Case<'a> {
    pub prepared: &'a Prepared,
    pub givens: Givens<'a>,
    /// Of its source.
    pub name: &'a str,
}

/// What the threads of a batch share.
pub(super) struct Run<'a> {
    pub solver: Solver,
    pub loader: Loader,
    pub printing: Printing,
    pub output: Output<'a>,
    stream: Mutex<Stream>,
    /// A model that fails for a shape of grid fails for each of them; saying why once is enough.
    refused_shapes: Mutex<Vec<Shape>>,
}

impl<'a> Run<'a> {
    pub fn new(
        input: Input,
        solver: Solver,
        output: Output<'a>,
        printing: Printing,
    ) -> Result<Self> {
        let (stream, loader) = input.start(&solver.settings.stop)?;
        let (stream, refused_shapes) = (Mutex::new(stream), Mutex::default());
        Ok(Self { solver, loader, printing, output, stream, refused_shapes })
    }

    /// Does the job for every puzzle, on as many threads as there is work for.
    pub fn each<J: Job>(&self, job: &J) -> Result<Ending> {
        let first = self.take(1);
        let (is_finished, first_index) = self.read(|it| (it.is_finished(), *it.range.start()));
        let helpers = if is_finished { 0 } else { self.solver.settings.threads.size() - 1 };
        let jobs = [first].into_iter().chain((0..helpers).map(|_| None));
        let endings = threads::map(jobs, |first| {
            let mut out = Writer::new(&self.output, self.printing, job.spacing(), first_index);
            self.work(job, first, &mut out);
            out.ending
        });
        self.conclude(endings.into_iter().fold(Ending::Done, Ending::max))
    }

    /// The one puzzle of the input, for an answer that is `whole`, such as "a page".
    pub fn only(
        &self,
        whole: &str,
        spacing: Spacing,
    ) -> Result<(LoadedPuzzles, Settings, Writer<'_, 'a>)> {
        let piece = self.read(|stream| stream.only(whole))?;
        let mut out = Writer::new(&self.output, self.printing, spacing, piece.index);
        out.begin_piece(&piece);
        let (loaded, settings) = self.load(piece, &mut out.text);
        let _ = out.flush(false);
        Ok((loaded?, settings, out))
    }

    /// Writes the one answer of the run.
    pub fn print(&self, answers: Vec<u8>, ending: Ending) -> Result<Ending> {
        let _ = self.output.write_now(&mut Text { answers, ..Text::default() });
        self.conclude(ending)
    }

    pub fn conclude(&self, ending: Ending) -> Result<Ending> {
        match self.output.closed() {
            Some(closed) => closed.map(|()| Ending::Done),
            None if self.is_cancelled() => Ok(Ending::Cancelled),
            None => self.read(|stream| stream.check_range()).map(|()| ending),
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.solver.settings.stop.is_cancelled()
    }

    pub fn take(&self, most: usize) -> Option<Piece> {
        let is_running = || !self.is_cancelled();
        let piece = self.read(|stream| is_running().then(|| stream.next(most))?);
        // A read that was cancelled says nothing about the input.
        piece.filter(|piece| piece.content.is_ok() || is_running())
    }

    pub fn read<T>(&self, read: impl FnOnce(&mut Stream) -> T) -> T {
        let mut stream = lock(&self.stream);
        let outcome = read(&mut stream);
        for warning in stream.warnings.drain(..) {
            self.output.remark_now(format_args!("warning: {warning}"));
        }
        outcome
    }

    /// With the settings to search it under. Loading a puzzle's own model is part of its time.
    pub fn load(&self, piece: Piece, text: &mut Text) -> (Result<LoadedPuzzles>, Settings) {
        let (settings, mut warnings) = (&self.solver.settings, Vec::new());
        let settings = if piece.grids().is_some() { settings.clone() } else { settings.pinned() };
        let loaded = self.loader.load(piece, &settings, &mut warnings);
        warnings.iter().for_each(|warning| text.warn(warning));
        (loaded, settings)
    }

    pub fn prepare(&self, loaded: &LoadedPuzzles, settings: Settings) -> Result<Prepared> {
        let (base, Printing { style, terminal, .. }) = (Arc::clone(&loaded.base), self.printing);
        let strategy = base.strategy(settings)?;
        let printer = Printer::new(&base, &strategy.compiled, style, terminal);
        Ok(Prepared { base, strategy, printer })
    }

    fn work<J: Job>(&self, job: &J, mut first: Option<Piece>, out: &mut Writer) {
        let (mut kept, mut most) = (Vec::new(), 1);
        while let Some(piece) = first.take().or_else(|| self.take(most)) {
            let size = piece.grids().map(|grids| (grids.len(), grids.cells()));
            let threads = &self.solver.settings.threads;
            let spent = threads.while_busy(|| self.answer(job, piece, &mut kept, out));
            let _ = out.flush(true);
            if let Some((puzzles, cells)) = size {
                let shared_turn = (TURN_PER_CELL * cells as u32).min(MAX_TURN);
                let turn = if puzzles > 1 && threads.size() == 1 { MAX_TURN } else { shared_turn };
                let fitting =
                    (puzzles as f64 * turn.div_duration_f64(spent)).min(most as f64 * MAX_GROWTH);
                most = (fitting as usize).clamp(1, MAX_CELLS_AT_ONCE / cells);
            }
        }
    }

    /// Returns the time that the answers took, without setting up.
    fn answer<J: Job>(
        &self,
        job: &J,
        piece: Piece,
        kept: &mut Vec<(Prepared, J::Worker)>,
        out: &mut Writer,
    ) -> Duration {
        out.begin_piece(&piece);
        let (end, name) = (piece.index + piece.len() as u64, Arc::clone(&piece.name));
        let grids = piece.grids().map(|grids| (grids.shape, grids.line));
        let (loaded, settings) = self.load(piece, &mut out.text);
        let ready = loaded.and_then(|loaded| {
            let place = kept.iter().position(|known| Arc::ptr_eq(&known.0.base, &loaded.base));
            if place.is_none() {
                let placed =
                    |error: Error| grids.iter().fold(error, |it, at| it.on_line(&name, at.1));
                let prepared = self.prepare(&loaded, settings).map_err(placed)?;
                let worker = job.worker(&prepared)?;
                kept.truncate(KEPT_NETWORKS - 1);
                kept.insert(0, (prepared, worker));
            }
            Ok((loaded, place.unwrap_or(0)))
        });

        let started = Instant::now();
        match ready {
            Ok((loaded, place)) => {
                let ((prepared, worker), all) = (&mut kept[place], loaded.givens());
                let calls = if J::TAKES_MANY { 1 } else { all.puzzles() };
                for call in (0..calls).take_while(|&call| call == 0 || !self.is_cancelled()) {
                    let givens = if J::TAKES_MANY { all } else { all.only(call) };
                    let end = out.begin_search() + givens.puzzles() as u64;
                    if let Err(error) =
                        job.answer(worker, Case { prepared, givens, name: &name }, out)
                    {
                        out.text.complain(&error);
                        out.refuse(&error, end);
                    }
                }
            }
            Err(error) => {
                if grids.is_none_or(|(shape, _)| self.is_first_refusal(shape)) {
                    out.text.complain(&error);
                }
                out.refuse(&error, end);
            }
        }
        started.elapsed()
    }

    fn is_first_refusal(&self, shape: Shape) -> bool {
        let mut refused = lock(&self.refused_shapes);
        let is_first = !refused.contains(&shape);
        refused.extend(is_first.then_some(shape));
        is_first
    }
}
