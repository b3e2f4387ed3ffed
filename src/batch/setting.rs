//! Gives each puzzle to one of the setter's tools.

use super::Batch;
use super::ending::Ending;
use super::run::{Case, Job, Prepared};
use super::writer::{Spacing, Writer};
use crate::error::{Error, Result};
use crate::explain::Difficulty;
use crate::named::Named;
use crate::puzzle::Kind;
use crate::render::{Answer, CheckReport, Drafted, Extras, Style, Unfinished, on_one_line};
use crate::search::Stats;
use crate::tasks::ProgressHook;
use crate::tasks::setting::{Removal, Setter, Symmetry, check_cap, check_whole};

/// # A setter's tools
impl Batch<'_> {
    /// The values that each cell takes in some solution, with their solutions counted up to any
    /// `cap`.
    pub fn candidates(self, cap: Option<u64>) -> Result<Ending> {
        cap.map(check_cap).transpose()?;
        self.solver.check_unsteered()?;
        self.taking(&["format", "stats"])?.apply(Tool::Candidates(cap))
    }

    /// Whether each puzzle is unique, which clues clash if it has no solution, and if asked, which
    /// are redundant.
    pub fn check(self, lists_redundant: bool) -> Result<Ending> {
        self.solver.check_unsteered()?;
        self.apply(Tool::Check(lists_redundant))
    }

    /// Each puzzle with clues dropped until none can go, under a symmetry such as `none`.
    pub fn minimize(self, symmetry: &str) -> Result<Ending> {
        self.solver.check_unsteered()?;
        self.apply(Tool::Minimize(Symmetry::named(symmetry)?, None))
    }

    /// As [`minimize`](Self::minimize), for as long as each puzzle stays within a difficulty.
    pub fn minimize_within(self, symmetry: &str, difficulty: &str) -> Result<Ending> {
        self.solver.check_unsteered()?;
        self.apply(Tool::Minimize(
            Symmetry::named(symmetry)?,
            Some(&Difficulty::parse(difficulty)?),
        ))
    }

    /// For each puzzle, what [`Solver::suggest`](crate::Solver::suggest) offers.
    pub fn suggest(self, kinds: &[&str], number: usize) -> Result<Ending> {
        self.solver.check_unsteered()?;
        self.taking(&["format", "stats"])?.apply(Tool::Suggest(kinds, number))
    }

    /// An estimate of each puzzle's number of solutions, from so many random samples.
    pub fn estimate(self, samples: u64) -> Result<Ending> {
        self.solver.check_sampling()?;
        self.taking(&["format", "stats"])?.apply(Tool::Estimate(samples))
    }

    fn apply(self, tool: Tool) -> Result<Ending> {
        let run = self.start()?;
        run.each(&Setting { tool, progress: &run.solver.progress })
    }
}

#[derive(Clone, Copy)]
enum Tool<'a> {
    Candidates(Option<u64>),
    Check(bool),
    Minimize(Symmetry, Option<&'a Difficulty>),
    Suggest(&'a [&'a str], usize),
    Estimate(u64),
}

struct Setting<'a> {
    tool: Tool<'a>,
    progress: &'a ProgressHook,
}

impl Job for Setting<'_> {
    type Worker = ();

    fn spacing(&self) -> Spacing {
        if let Tool::Estimate(_) = self.tool { Spacing::Lines } else { Spacing::Blocks }
    }

    fn worker(&self, _: &Prepared) -> Result<()> {
        Ok(())
    }

    fn answer(&self, (): &mut (), case: Case, out: &mut Writer) -> Result<()> {
        let unit = match self.tool {
            Tool::Candidates(_) => "candidates",
            Tool::Check(_) | Tool::Minimize(..) => "clues",
            Tool::Suggest(..) => "kinds",
            Tool::Estimate(_) => "samples",
        };
        let (index, is_alone) = (out.index, out.is_alone);
        let progress = |done, total| match is_alone {
            true => self.progress.tell(done, Some(total), unit),
            false => self.progress.tell(index, None, "puzzles"),
        };
        let mut turn = Turn {
            setter: Setter::new(&case.prepared.strategy, case.givens, &progress),
            case,
            out,
        };
        match self.tool {
            Tool::Candidates(cap) => turn.candidates(cap),
            Tool::Check(lists_redundant) => turn.check(lists_redundant),
            Tool::Minimize(symmetry, difficulty) => turn.minimize(symmetry, difficulty),
            Tool::Suggest(kinds, number) => turn.suggest(kinds, number),
            Tool::Estimate(samples) => turn.estimate(samples),
        }
    }
}

/// One puzzle, and where its answer goes.
struct Turn<'t, 'r, 'a> {
    setter: Setter<'t>,
    case: Case<'t>,
    out: &'t mut Writer<'r, 'a>,
}

impl Turn<'_, '_, '_> {
    fn candidates(&mut self, cap: Option<u64>) -> Result<()> {
        let (found, index) = (self.setter.candidates(cap)?, self.out.index);
        if !found.is_complete() {
            self.out
                .text
                .warn(format_args!("puzzle {index} was stopped; what is marked `?` is undecided"));
        }
        self.write(&found, Ending::unless_complete(found.is_complete()))
    }

    fn check(&mut self, lists_redundant: bool) -> Result<()> {
        let (setter, printing) = (&mut self.setter, self.out.printing);
        let diagnosis = match printing.style {
            Style::Line => setter.check_uniqueness()?,
            _ => setter.check()?,
        };
        let redundancy = lists_redundant.then(|| setter.redundant(&diagnosis)).transpose()?;
        let is_complete =
            diagnosis.is_complete() && redundancy.iter().all(|found| found.undecided.is_empty());
        if !is_complete {
            self.out.text.warn(format_args!("the check of puzzle {} was stopped", self.out.index));
        }
        let ending =
            if diagnosis.solutions().len() == 1 { Ending::Done } else { Ending::NotSolved };
        let (network, givens) = (&self.case.prepared.base.network, setter.given_values());
        let report =
            CheckReport { network, givens, diagnosis, redundancy, is_quiet: printing.is_quiet };
        self.write(&report, ending.max(Ending::unless_complete(is_complete)))
    }

    fn estimate(&mut self, samples: u64) -> Result<()> {
        let (estimate, index) = (self.setter.estimate(samples)?, self.out.index);
        if !estimate.is_reliable() {
            self.out.text.warn(format_args!(
                "too few samples carry the estimate of puzzle {index} for it to be \
                 trusted; raise --samples, or count exactly"
            ));
        }
        self.write(&estimate, Ending::unless_complete(estimate.samples() == samples))
    }

    fn suggest(&mut self, kinds: &[&str], number: usize) -> Result<()> {
        let (name, index, text) = (self.case.name, self.out.index, &mut self.out.text);
        let found = self.setter.suggest(kinds, number);
        let found = found.map_err(|it| it.within(format_args!("{name}: puzzle {index}")))?;
        for kind in &found.fruitless {
            text.remark(format_args!("note: no `{kind}` was found that helps puzzle {index}"));
        }
        if !found.is_complete {
            text.warn(format_args!("puzzle {index} was stopped; there may be better clues"));
        }
        let ending = if found.offers.is_empty() { Ending::NotSolved } else { Ending::Done };
        self.write(&found, ending.max(Ending::unless_complete(found.is_complete)))
    }

    fn minimize(&mut self, symmetry: Symmetry, difficulty: Option<&Difficulty>) -> Result<()> {
        let (Case { name, prepared, .. }, out) = (self.case, &mut *self.out);
        let (index, printing) = (out.index, out.printing);
        let is_grid = matches!(prepared.base.kind, Kind::Grid(..));
        if let Kind::Graph(..) = prepared.base.kind {
            return Err(Error::unsuitable(format!("{name} has no clues to drop")));
        } else if !is_grid && printing.style == Style::Line {
            return Err(Error::usage(format!(
                "{name} comes back as a model file, which is no line"
            )));
        } else if !is_grid {
            check_whole(&prepared.base.network)?;
        }
        let mut trace = |removal: Removal| {
            let clues: Vec<String> = removal.clues.iter().map(on_one_line).collect();
            let fate = if removal.is_dropped { "dropped" } else { "kept" };
            let (seconds, left, clues) = (out.search_seconds(), removal.left, clues.join("; "));
            out.output.remark_now(format_args!("{seconds:8.3} s {left:5} left  {fate:7} {clues}"));
        };
        // Threads would mix the traces of a batch, so it gets only a line for each puzzle.
        let trace = (out.is_alone && !printing.is_quiet).then_some(&mut trace as &mut dyn FnMut(_));
        let minimized = self.setter.minimize(symmetry, difficulty, trace);
        let Some(draft) =
            minimized.map_err(|it| it.within(format_args!("{name}: puzzle {index}")))?
        else {
            out.text.warn(format_args!("puzzle {index} was stopped before it was shown unique"));
            return self.write(&Unfinished, Ending::TimedOut);
        };
        let (clues, seconds) = (draft.clues, out.search_seconds());
        if !draft.is_minimal() {
            out.text.warn(format_args!(
                "puzzle {index} was stopped at {clues} clues; it is unique, but may not be minimal"
            ));
        } else if !printing.is_quiet {
            let rated = draft.rating().map(|it| format!(", rated {it}")).unwrap_or_default();
            out.text.remark(format_args!(
                "puzzle {index}: {clues} clues left{rated}, in {seconds:.3} s"
            ));
        }
        if let Some((rating, _)) = draft.rating().zip(difficulty).filter(|it| !it.1.admits(it.0)) {
            out.text.warn(format_args!(
                "puzzle {index} is rated {rating}, easier than was asked for; try another --seed"
            ));
        }
        let (grid, follows_another) = (is_grid.then(|| draft.givens()), !out.is_first());
        let ending = Ending::unless_complete(draft.is_minimal());
        self.write(&Drafted { draft: &draft, grid, follows_another }, ending)
    }

    fn write(&mut self, answer: &impl Answer, ending: Ending) -> Result<()> {
        let (out, prepared) = (&mut *self.out, self.case.prepared);
        let stats = Stats { seconds: out.search_seconds(), ..self.setter.stats() };
        let extras = &Extras { stats: out.stats(&stats, || None), unread: prepared.unread() };
        out.answer(&prepared.printer, answer, extras);
        out.end_answer(ending, None, extras);
        Ok(())
    }
}
