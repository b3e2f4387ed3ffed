//! Compares rule sets and orders over the puzzles of the input, or over generated ones.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::Batch;
use super::ending::Ending;
use super::run::{Case, Job, Prepared, Run};
use super::writer::{Spacing, Writer};
use crate::error::{Error, Result};
use crate::platform::threads::{self, lock};
use crate::puzzle::Base;
use crate::render::compare::{Report, ReportFormat};
use crate::render::{Extras, Style};
use crate::search::{Givens, Settings};
use crate::stop::Stop;
use crate::tasks::Solver;
use crate::tasks::compare::{Axis, Contenders, Entry, Isomorphs, Results, Samples, Study};

/// For generated puzzles that are given none. Weak rules can take hours on an unlucky one.
const USUAL_TIMEOUT: Duration = Duration::from_millis(500);
/// A grid's rotations and reflections.
const SYMMETRIES: u32 = 8;

/// # Comparing
impl Batch<'_> {
    /// One report on all the puzzles, as `text`, `json`, `csv`, `html` or `svg`. Each search goes
    /// up to the solver's [limit](Solver::limit). If it is cancelled, the report is of the puzzles
    /// so far.
    pub fn compare(mut self, study: &Study) -> Result<Ending> {
        let (format, generated): (ReportFormat, _) = (self.chosen()?, study.generated());
        self.solver
            .check_unsteered()
            .map_err(|_| Error::usage("the study gives the rules, orders and reasons"))?;
        if study.is_balanced && generated != Some(Axis::Holes) {
            return Err(Error::usage("--balanced applies only to `--study holes`"));
        } else if generated.is_some() && !self.input.has_only_parameters() {
            return Err(Error::usage("a study that generates its puzzles takes only parameters"));
        }
        let timeout = self.solver.settings.stop.timeout.or(generated.map(|_| USUAL_TIMEOUT));
        self.solver.settings.stop.timeout = timeout;
        let (limit, names) = (self.solver.goal(false)?.limit, self.input.names().join(", "));
        let run = Self { solver: self.solver.engine("dfs")?, ..self }
            .taking(&["format"])?
            .start_in(Style::Text)?;

        let (labels, entries) = study.entries(&run.solver.settings, limit);
        let usual_isomorphs = if generated == Some(Axis::Clues) { SYMMETRIES } else { 1 };
        let isomorphs = study.isomorphs.unwrap_or(usual_isomorphs);
        let results = Mutex::new(Results::new(entries.len()));
        let job = Comparing { solver: &run.solver, entries, isomorphs, results };
        let (input, ending) = match generated {
            Some(axis) => (job.generate(&run, study, axis)?, run.conclude(Ending::Done)?),
            None => (names, run.each(&job)?),
        };
        let results = lock(&job.results).clone();
        if results.puzzles() == 0 && ending != Ending::Done {
            return Ok(ending);
        }
        let has_timeouts = (0..results.entries()).any(|entry| results.score(entry).timeouts() > 0);
        let report = Report {
            title: study.title.clone(),
            input,
            labels,
            results,
            limit,
            timeout: timeout.map(|timeout| timeout.as_secs_f64()),
            axis: study.axis,
            has_isomorphs: isomorphs > 1,
        };
        run.print(format.render(&report), ending.max(Ending::unless_complete(!has_timeouts)))
    }
}

struct Comparing<'a> {
    solver: &'a Solver,
    entries: Vec<Entry>,
    isomorphs: u32,
    results: Mutex<Results>,
}

type Worker = (Contenders, Option<Isomorphs>);

impl Comparing<'_> {
    fn set_up(&self, base: &Base) -> Result<Worker> {
        let isomorphs = (self.isomorphs > 1).then(|| Isomorphs::new(&base.network)).transpose()?;
        Ok((Contenders::new(base, &self.entries)?, isomorphs))
    }

    /// Runs every entry on every form of a puzzle.
    fn run(
        &self,
        (contenders, isomorphs): &mut Worker,
        puzzle: Givens,
        file: &str,
        index: u64,
    ) -> Result<()> {
        if self.isomorphs > 1 && puzzle.codes(0).is_empty() {
            return Err(Error::unsuitable("--isomorphs needs bare grids, and this is a model"));
        }
        for form in 0..self.isomorphs {
            let seed = self.solver.settings.seed.wrapping_add(index);
            let codes = isomorphs.as_ref().map(|it| it.form(puzzle.codes(0), form, seed));
            let puzzle =
                codes.as_ref().map_or(puzzle, |it| Givens::new(it, it.len(), puzzle.value(1)));
            let Some(trial) = contenders.run(puzzle, file, (index, form))? else { break };
            lock(&self.results).add(trial);
        }
        Ok(())
    }

    /// Returns what the puzzles were, for the report.
    fn generate(&self, run: &Run, study: &Study, axis: Axis) -> Result<String> {
        let settings = &self.solver.settings;
        // Making puzzles must not depend on the clock.
        let stop = Stop { timeout: None, ..settings.stop.clone() };
        let model = run.loader.template.options.applied_to(Samples::model(axis)?);
        let base = Arc::new(Base::plain(model.load_within(&stop)?));
        let maker = base.strategy(Settings { stop, ..Settings::default() })?;
        let samples = Samples::new(axis, study.is_balanced, &base.network, settings.seed);
        let (count, points) = (study.samples.map_or(0, u64::from), samples.points());
        let (name, next, done) = (samples.to_string(), AtomicU64::new(0), AtomicU64::new(0));
        let work = |_| {
            let (mut worker, mut runner) = (self.set_up(&base)?, maker.runner());
            while let sample = next.fetch_add(1, Ordering::Relaxed)
                && sample < count
                && !run.is_cancelled()
            {
                let puzzles = samples.make(sample, &mut runner)?;
                done.fetch_add(points - puzzles.len() as u64, Ordering::Relaxed);
                for (index, codes) in (sample * points + 1..).zip(&puzzles) {
                    self.run(&mut worker, Givens::new(codes, codes.len(), 1), &name, index)?;
                    let done = done.fetch_add(1, Ordering::Relaxed) + 1;
                    self.solver.progress.tell(done, Some(count * points), "puzzles");
                }
            }
            Ok(())
        };
        let outcomes = threads::map(0..count.min(settings.threads.size() as u64), work);
        outcomes.into_iter().collect::<Result<()>>().map(|()| name)
    }
}

impl Job for Comparing<'_> {
    type Worker = Worker;

    fn spacing(&self) -> Spacing {
        Spacing::Silent
    }

    fn worker(&self, prepared: &Prepared) -> Result<Worker> {
        self.set_up(&prepared.base)
    }

    fn answer(&self, worker: &mut Worker, case: Case, out: &mut Writer) -> Result<()> {
        self.run(worker, case.givens, case.name, out.index)?;
        let done = lock(&self.results).puzzles();
        self.solver.progress.tell(done as u64, None, "puzzles");
        out.end_answer(Ending::Done, None, &Extras { stats: None, unread: case.prepared.unread() });
        Ok(())
    }
}
