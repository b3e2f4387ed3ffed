//! Answers in the way that MiniZinc expects of a solver.

use std::io::Write;
use std::ops::ControlFlow;

use super::Batch;
use super::ending::Ending;
use super::output::{Output, Text};
use super::run::Run;
use super::writer::Spacing;
use crate::error::{Error, Result};
use crate::flatzinc::Outputs;
use crate::platform::Instant;
use crate::puzzle::Kind;
use crate::search::{End, Goal, SolutionSink, Stats};
use crate::stop::unless_stopped;

/// The flags of MiniZinc that a [`Solver`](crate::Solver) has no choice for.
#[derive(Clone, Copy, Debug, Default)]
pub struct MiniZincFlags {
    /// `-f`: the search annotations are only advice.
    pub is_free: bool,
    /// `-i`: under an objective, each improvement is written, and not only the last.
    pub shows_improvements: bool,
}

/// # MiniZinc
impl Batch<'_> {
    /// Solves one FlatZinc model, and writes its solutions and its status as MiniZinc reads them.
    ///
    /// Without an objective it writes as many solutions as the solver's limit. Being stopped is no
    /// error: the status then says what is known.
    pub fn minizinc(self, flags: MiniZincFlags) -> Result<Ending> {
        let (started, run) = (Instant::now(), self.taking(&["stats"])?.start()?);
        let stats = unless_stopped(run.minizinc(flags))?.unwrap_or_else(unanswered);
        let is_proven =
            stats.end == End::Exhausted || stats.best.is_some_and(|best| best.is_optimal);
        let (status, ending) = match (stats.solutions, is_proven) {
            (0, true) => ("=====UNSATISFIABLE=====\n", Ending::NotSolved),
            (0, false) => ("=====UNKNOWN=====\n", Ending::TimedOut),
            (_, true) => ("==========\n", Ending::Done),
            (_, false) => ("", Ending::unless_complete(stats.end != End::Stopped)),
        };
        let mut text = Vec::from(status);
        if run.printing.has_stats {
            write_stats(&stats, started.elapsed().as_secs_f64(), &mut text);
        }
        run.print(text, ending)
    }
}

impl Run<'_> {
    fn minizinc(&self, flags: MiniZincFlags) -> Result<Stats> {
        let (loaded, mut settings, _) = self.only("a run for MiniZinc", Spacing::Silent)?;
        let (network, Kind::FlatZinc(outputs)) = (&loaded.base.network, &loaded.base.kind) else {
            return Err(Error::usage(format!("{} is not FlatZinc", loaded.name)));
        };
        settings.obeys_branching = !flags.is_free && !network.branching.is_empty();
        let optimises = network.objective().is_some();
        let goal = if optimises {
            Goal { limit: 1, shows_solutions: true }
        } else {
            self.solver.goal(true)?
        };
        let mut answers = Answers {
            outputs,
            output: &self.output,
            shows_improvements: optimises && flags.shows_improvements,
            stats: unanswered(),
        };
        loaded.base.strategy(settings)?.runner().run(loaded.givens(), goal, &mut answers)?;
        Ok(answers.stats)
    }
}

fn unanswered() -> Stats {
    Stats { end: End::Stopped, ..Stats::default() }
}

struct Answers<'r, 'a> {
    outputs: &'r Outputs,
    output: &'r Output<'a>,
    shows_improvements: bool,
    stats: Stats,
}

impl Answers<'_, '_> {
    fn write(&self, assignment: &[i64]) -> ControlFlow<()> {
        let mut text = Text::default();
        self.outputs.write(assignment, &mut text.answers);
        text.answers.extend_from_slice(b"----------\n");
        self.output.write_now(&mut text)
    }
}

impl SolutionSink for Answers<'_, '_> {
    fn solution(&mut self, assignment: &[i64]) -> ControlFlow<()> {
        if self.shows_improvements { ControlFlow::Continue(()) } else { self.write(assignment) }
    }

    fn improvement(&mut self, assignment: &[i64]) {
        if self.shows_improvements {
            let _ = self.write(assignment);
        }
    }

    fn finish(&mut self, stats: &Stats) {
        self.stats = *stats;
    }
}

fn write_stats(stats: &Stats, all_seconds: f64, out: &mut Vec<u8>) {
    let Stats { solutions, nodes, failures, propagations, seconds, .. } = *stats;
    let mut write = |name: &str, value: &dyn std::fmt::Display| {
        _ = writeln!(out, "%%%mzn-stat: {name}={value}")
    };
    write("initTime", &format_args!("{:.6}", all_seconds - seconds));
    write("solveTime", &format_args!("{seconds:.6}"));
    for (name, count) in [
        ("solutions", solutions),
        ("nodes", nodes),
        ("failures", failures),
        ("propagations", propagations),
    ] {
        write(name, &count);
    }
    stats.best.iter().for_each(|best| write("objective", &best.value));
    out.extend_from_slice(b"%%%mzn-stat-end\n");
}
