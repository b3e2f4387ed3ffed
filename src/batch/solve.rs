//! Solves or counts, and writes what is found as it comes.

use std::ops::ControlFlow;
use std::time::Duration;

use super::Batch;
use super::ending::Ending;
use super::run::{Case, Job, Prepared};
use super::writer::{FLUSH_BYTES, Printing, Spacing, Writer};
use crate::error::Result;
use crate::platform::Instant;
use crate::render::{Deduced, Extras, Player, Status, Style};
use crate::search::{Deducer, End, Givens, Goal, Method, Offsets, Runner, SolutionSink, Stats};

/// Solutions that come more slowly than this are passed on one by one.
const FLUSH_INTERVAL: Duration = Duration::from_millis(20);

/// # Solving
impl Batch<'_> {
    /// The solutions of each puzzle, up to the solver's [limit](crate::Solver::limit): by default,
    /// all.
    pub fn solve(self) -> Result<Ending> {
        self.search(true)
    }

    /// The number of solutions of each puzzle, with a `+` if there may be more.
    pub fn count(self) -> Result<Ending> {
        self.search(false)
    }

    /// How far each puzzle gets with no guess, and if asked, the values that each cell has left.
    pub fn deduce(self, with_candidates: bool) -> Result<Ending> {
        self.solver.check_depth_first("--logic does not search")?;
        let run = self.start()?;
        run.each(&Deducing { with_candidates, spacing: spacing(run.printing) })
    }

    /// As [`solve`](Self::solve) on the one puzzle of the input, but depth-first. With the ending
    /// comes a page that plays the search.
    pub fn trace(self) -> Result<(Ending, String)> {
        let run = Self { solver: self.solver.traceable()?, ..self }.start()?;
        let (loaded, settings, mut out) = run.only("a trace", spacing(run.printing))?;
        let (prepared, puzzle) = (&run.prepare(&loaded, settings)?, loaded.puzzle(0));
        let (player, givens, goal) =
            (Player::new(&puzzle)?, puzzle.givens(), run.solver.goal(true)?);
        out.begin_search();
        let sink = &mut Solutions::new(prepared, givens, goal, &mut out);
        let trace = prepared.strategy.trace(givens, goal, sink)?;
        if trace.is_cut {
            out.text.warn(format_args!("the trace is cut after {} steps", trace.steps.len()));
        }
        let _ = out.flush(true);
        Ok((run.conclude(out.ending)?, player.search(&trace)?))
    }

    fn search(self, shows_solutions: bool) -> Result<Ending> {
        let (goal, run) = (self.solver.goal(shows_solutions)?, self.start()?);
        let spacing = if shows_solutions { spacing(run.printing) } else { Spacing::Counts };
        run.each(&Searching { goal, spacing })
    }
}

/// Quiet leaves out solutions, and but for JSON they are all that there is to say.
fn spacing(printing: Printing) -> Spacing {
    if printing.is_quiet && printing.style != Style::Json {
        Spacing::Silent
    } else {
        Spacing::Blocks
    }
}

struct Searching {
    goal: Goal,
    spacing: Spacing,
}

impl Job for Searching {
    type Worker = Runner;
    const TAKES_MANY: bool = true;

    fn spacing(&self) -> Spacing {
        self.spacing
    }

    fn worker(&self, prepared: &Prepared) -> Result<Runner> {
        Ok(prepared.strategy.runner())
    }

    fn answer(&self, runner: &mut Runner, case: Case, out: &mut Writer) -> Result<()> {
        let hides_second = self.goal.limit == 1 && !case.prepared.base.unread.is_empty();
        let goal = Goal { limit: self.goal.limit + u64::from(hides_second), ..self.goal };
        let solutions = Solutions::new(case.prepared, case.givens, self.goal, out);
        runner.run(case.givens, goal, &mut Solutions { hides_second, ..solutions })
    }
}

struct Deducing {
    with_candidates: bool,
    spacing: Spacing,
}

impl Job for Deducing {
    type Worker = Deducer;

    fn spacing(&self) -> Spacing {
        self.spacing
    }

    fn worker(&self, prepared: &Prepared) -> Result<Deducer> {
        prepared.strategy.deducer()
    }

    fn answer(&self, deducer: &mut Deducer, case: Case, out: &mut Writer) -> Result<()> {
        let Case { prepared, givens, .. } = case;
        let mut deduction = deducer.deduce(givens, 0)?;
        deduction.domains.take_if(|_| out.printing.is_quiet);
        if self.with_candidates || out.printing.style == Style::Json {
            deduction.check_listable(&prepared.base.network)?;
        }
        let (stats, shown) = (&deduction.stats, prepared.base.network.variables());
        let extras = &Extras { stats: out.stats(stats, || None), unread: unread(prepared, stats) };
        let (codes, with_candidates) = (givens.codes(0), self.with_candidates);
        let deduced = Deduced { deduction: &deduction, shown, codes, with_candidates };
        out.answer(&prepared.printer, &deduced, extras);
        end_answer(out, stats, extras);
        Ok(())
    }
}

/// Writes the results of a search as they come.
struct Solutions<'p, 'r, 'a> {
    out: &'p mut Writer<'r, 'a>,
    prepared: &'p Prepared,
    givens: Givens<'p>,
    /// The index of the first puzzle.
    first: u64,
    goal: Goal,
    /// One solution is wanted, and a second is sought only to know whether there is one.
    hides_second: bool,
    /// The solutions of the current puzzle so far.
    written: u64,
    flushed: Option<Instant>,
}

impl<'p, 'r, 'a> Solutions<'p, 'r, 'a> {
    fn new(
        prepared: &'p Prepared,
        givens: Givens<'p>,
        goal: Goal,
        out: &'p mut Writer<'r, 'a>,
    ) -> Self {
        let (first, hides_second) = (out.index, false);
        Self { out, prepared, givens, first, goal, hides_second, written: 0, flushed: None }
    }

    /// Has `print` write a solution, if it is wanted, and passes the text on when that is due.
    #[inline(always)]
    fn write(&mut self, print: impl FnOnce(&mut Self)) -> ControlFlow<()> {
        if self.out.printing.is_quiet || (self.hides_second && self.written > 0) {
            return ControlFlow::Continue(());
        } else if self.written == 0 {
            self.out.begin_answer();
        }
        print(self);
        self.written += 1;
        let is_overdue = self.goal.limit > 2
            && self.flushed.is_none_or(|flushed| flushed.elapsed() >= FLUSH_INTERVAL);
        if is_overdue || self.out.text.len() >= FLUSH_BYTES {
            self.flushed = Some(Instant::now());
            return self.out.flush(false);
        }
        ControlFlow::Continue(())
    }

    fn print(&mut self, assignment: &[i64]) {
        let Writer { text, index, .. } = &mut *self.out;
        let codes = || self.givens.codes((*index - self.first) as usize);
        self.prepared.printer.solution(&mut text.answers, *index, self.written, assignment, codes);
    }

    /// Writes what follows the solutions.
    #[inline(always)]
    fn end(&mut self, stats: &Stats, unread: &[&'static str]) {
        let (out, Prepared { printer, strategy, .. }) = (&mut *self.out, self.prepared);
        let simd = || strategy.simd().filter(|_| stats.method == Method::Lanes).map(|it| it.name());
        let (extras, written) =
            (&Extras { stats: out.stats(stats, simd), unread }, std::mem::take(&mut self.written));
        if !self.goal.shows_solutions {
            printer.counted(&mut out.text.answers, out.index, stats, extras);
        } else if out.spacing != Spacing::Silent {
            if written == 0 {
                out.begin_answer();
            }
            let written = Some(written).filter(|_| !out.printing.is_quiet);
            printer.solved(&mut out.text.answers, out.index, written, stats, extras);
        }
        // Boards and JSON have room for it in the answer.
        if let Some(best) = stats.best
            && (out.printing.style, out.spacing) != (Style::Text, Spacing::Blocks)
            && out.printing.style != Style::Json
        {
            out.text.remark(format_args!("puzzle {}: {best}", out.index));
        }
        end_answer(out, stats, extras);
    }

    #[cold]
    fn end_with_unread(&mut self, searched: &Stats) {
        let stats = match self.hides_second && searched.solutions > 0 {
            true => Stats { solutions: 1, end: End::Limit, ..*searched },
            false => *searched,
        };
        self.end(&stats, unread(self.prepared, searched));
    }
}

impl SolutionSink for Solutions<'_, '_, '_> {
    fn solution(&mut self, assignment: &[i64]) -> ControlFlow<()> {
        self.write(|it| it.print(assignment))
    }

    fn checked_solution(&mut self, solution: Offsets) -> ControlFlow<()> {
        self.write(|it| {
            let answers = &mut it.out.text.answers;
            if it.written > 0 || it.prepared.printer.write_offsets(answers, solution).is_none() {
                it.print(&solution.assignment());
            }
        })
    }

    fn finish(&mut self, stats: &Stats) {
        if self.prepared.base.unread.is_empty() {
            self.end(stats, &[])
        } else {
            self.end_with_unread(stats)
        }
    }
}

/// As [`Prepared::unread`], but with no search if this one has shown whether the puzzle is unique.
fn unread<'p>(prepared: &'p Prepared, stats: &Stats) -> &'p [&'static str] {
    match (stats.solutions, stats.end) {
        (1, End::Exhausted) => &[],
        (1, End::Limit) | (_, End::Paused) => prepared.unread(),
        _ => &prepared.base.unread.0,
    }
}

#[inline(always)]
fn end_answer(out: &mut Writer, stats: &Stats, extras: &Extras) {
    let (index, is_count) = (out.index, out.spacing == Spacing::Counts);
    let ending = match (stats.end, stats.solutions) {
        (End::Stopped, solutions @ 1..)
            if !is_count && stats.best.is_none_or(|it| it.is_optimal) =>
        {
            out.text.warn(format_args!("puzzle {index} was stopped after {solutions} solutions"));
            Ending::TimedOut
        }
        (End::Stopped, _) => Ending::TimedOut,
        (_, 0) if !is_count => Ending::NotSolved,
        _ => Ending::Done,
    };
    out.end_answer(ending, extras.stats.as_ref().map(|_| Status::of(stats).name()), extras);
}
