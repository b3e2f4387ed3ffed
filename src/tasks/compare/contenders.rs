//! Runs every entry of a comparison on one puzzle.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::run::{Place, Run, RunEnd};
use crate::engine::{Var, ones};
use crate::error::{Error, Result};
use crate::network::{Checker, Network};
use crate::platform::ThreadTime;
use crate::puzzle::Base;
use crate::search::propagation::Usages;
use crate::search::{
    Checked, Dfs, End, Engine, Givens, Goal, Listener, Measurement, Root, Runner, Settings, Stats,
    Strategy,
};
use crate::stop::Stop;

/// One of the searches that are compared.
#[derive(Clone)]
pub(crate) struct Entry {
    pub settings: Settings,
    /// The solutions to look for, or `None` for logic alone.
    pub limit: Option<u64>,
}

/// How all entries did on one puzzle.
pub(crate) struct PuzzleRuns {
    /// By entry.
    pub(super) runs: Vec<(Run, Usages)>,
    /// By the entry that removes, and then the one that keeps.
    pub(super) witnesses: Vec<Option<Witness>>,
}

/// A candidate that one entry removes at the root, and another keeps.
#[derive(Clone, Debug)]
pub(crate) struct Witness {
    pub place: Place,
    pub file: String,
    /// By cell, if the puzzle is a bare grid.
    pub givens: Vec<Option<i64>>,
    pub var: Var,
    pub name: String,
    pub value: i64,
}

/// One thread's searches of one network.
pub(crate) struct Contenders {
    network: Arc<Network>,
    checker: Checker,
    contenders: Vec<Contender>,
    /// By variable: whether the network itself gives it a value.
    is_given: Vec<bool>,
}

struct Contender {
    entry: Entry,
    strategy: Strategy,
    /// Kept from one grid to the next.
    dfs: Option<Dfs>,
    /// If the entry learns.
    learner: Option<Runner>,
}

impl Contenders {
    pub fn new(base: &Base, entries: &[Entry]) -> Result<Self> {
        let network = &base.network;
        network.refuse_objective("`compare`")?;
        let contender = |entry: &Entry| {
            let learns = entry.settings.learns();
            let engine = if learns { entry.settings.engine } else { Engine::Dfs };
            // Learners on spare threads would add to the counters.
            let settings = Settings { engine, threads: Arc::default(), ..entry.settings.clone() };
            let strategy = base.strategy(settings)?;
            let learner = learns.then(|| strategy.runner());
            Ok(Contender { entry: entry.clone(), strategy, dfs: None, learner })
        };
        let mut is_given = vec![false; network.len()];
        network.restrictions().for_each(|(var, values)| is_given[var.index()] |= values.len() == 1);
        Ok(Self {
            network: Arc::clone(network),
            checker: Checker::new(Arc::clone(network)),
            contenders: entries.iter().map(contender).collect::<Result<_>>()?,
            is_given,
        })
    }

    /// `None` after an interrupt, which says nothing about the entry that it struck.
    pub fn run(&mut self, puzzle: Givens, file: &str, place: Place) -> Result<Option<PuzzleRuns>> {
        let mut results = Vec::new();
        for contender in &mut self.contenders {
            results.push(contender.run(puzzle, &mut self.checker)?);
            if contender.entry.settings.stop.is_cancelled() {
                return Ok(None);
            }
        }
        let ended = results.iter().filter(|it| matches!(it.stats.end, End::Exhausted | End::Limit));
        let counts: Vec<u64> = ended.map(|result| result.stats.solutions).collect();
        if counts.iter().any(|&count| count != counts[0]) {
            return Err(Error::internal(format!(
                "the searches disagree on the number of solutions, so one is unsound: {counts:?}"
            )));
        }
        let pairs = results.iter().flat_map(|a| results.iter().map(move |b| (&a.root, &b.root)));
        let witness = |(remover, keeper)| {
            let (var, value) = gap(remover, keeper, self.network.variables())?;
            let codes = puzzle.codes(0).iter();
            let givens = codes.map(|&code| (code != 0).then(|| puzzle.value(code))).collect();
            let name = self.network.declared(var).name.clone();
            Some(Witness { place, file: file.to_owned(), givens, var, name, value })
        };
        let witnesses = pairs.map(witness).collect();
        let runs = results.into_iter().zip(&self.contenders).map(|(result, contender)| {
            (self.summarize(&result, contender.learner.is_some(), puzzle, place), result.usages)
        });
        Ok(Some(PuzzleRuns { runs: runs.collect(), witnesses }))
    }

    fn summarize(&self, result: &Measurement, learns: bool, puzzle: Givens, place: Place) -> Run {
        let (Measurement { stats, root, .. }, vars) = (result, self.network.variables());
        let candidates = match root {
            Root::Unknown => None,
            Root::Refuted => Some(0),
            Root::Reached(domains) => {
                let sizes = vars.iter().map(|&var| domains.size(var) as u64);
                Some(sizes.filter(|&size| size > 1).fold(0, u64::saturating_add))
            }
        };
        let end = match (stats.end, stats.solutions) {
            (End::Stopped, _) => RunEnd::TimedOut,
            (End::Paused, _) => RunEnd::Stuck,
            (_, 0) => RunEnd::Unsolvable,
            _ if candidates == Some(0) => RunEnd::SearchFree,
            _ => RunEnd::Solved,
        };
        let is_clue = |&(cell, var): &(usize, &Var)| {
            self.is_given[var.index()] || puzzle.codes(0).get(cell).is_some_and(|&code| code != 0)
        };
        Run {
            place,
            cells: vars.len() as u32,
            clues: vars.iter().enumerate().filter(is_clue).count() as u32,
            end,
            candidates,
            nodes: stats.nodes,
            failures: stats.failures,
            propagations: stats.propagations,
            learnt_literals: learns.then_some(stats.learnt_literals),
            seconds: stats.seconds,
        }
    }
}

impl Contender {
    /// A search that ends in time is repeated with a meter, so that no time includes metering.
    fn run(&mut self, puzzle: Givens, checker: &mut Checker) -> Result<Measurement> {
        let stop = self.entry.settings.stop.clone();
        let limit = self.entry.limit;
        if let Some(limit) = limit.filter(|_| self.learner.is_some()) {
            let root = self.search(puzzle, None, false, &stop, checker)?;
            return self.learn(puzzle, limit, root);
        }
        let mut timed = self.search(puzzle, limit, false, &stop, checker)?;
        if timed.stats.end != End::Stopped {
            let untimed = Stop { timeout: None, ..stop };
            timed.usages = self.search(puzzle, limit, true, &untimed, checker)?.usages;
        }
        Ok(timed)
    }

    /// Runs the learner as `solve` does, if logic has left the puzzle open.
    fn learn(&mut self, puzzle: Givens, limit: u64, logic: Measurement) -> Result<Measurement> {
        let Some(learner) = self.learner.as_mut().filter(|_| logic.stats.end == End::Paused) else {
            return Ok(logic);
        };
        let mut listener = Listener::new(|_| ControlFlow::Continue(()));
        let started = ThreadTime::now();
        learner.run(puzzle, Goal { limit, shows_solutions: true }, &mut listener)?;
        let seconds = started.elapsed().as_secs_f64();
        Ok(Measurement { stats: Stats { seconds, ..listener.stats }, ..logic })
    }

    fn search(
        &mut self,
        puzzle: Givens,
        limit: Option<u64>,
        is_metered: bool,
        stop: &Stop,
        checker: &mut Checker,
    ) -> Result<Measurement> {
        // A used search would remember the root, which is all the logic of a puzzle without givens.
        self.dfs.take_if(|_| puzzle.codes(0).is_empty());
        let dfs = self.dfs.get_or_insert_with(|| self.strategy.dfs());
        let mut listener = Listener::new(|_| ControlFlow::Continue(()));
        let mut checked = Checked::new(checker, puzzle, &mut listener);
        let measurement = dfs.measure(puzzle, limit, is_metered, stop, &mut checked)?;
        checked.into_result().map(|()| measurement)
    }
}

/// The first candidate among `vars` that `remover` has lost and `keeper` has not.
fn gap(remover: &Root, keeper: &Root, vars: &[Var]) -> Option<(Var, i64)> {
    let Root::Reached(kept) = keeper else { return None };
    let left = match remover {
        Root::Unknown => return None,
        Root::Refuted => None,
        Root::Reached(left) => Some(left),
    };
    let in_block = |var: Var, block: usize| {
        let first = kept.value_of(var, block, 0);
        let lost = kept.block(var, block) & !left.map_or(0, |left| left.window(var, first));
        Some(first + ones(lost).next()? as i64)
    };
    let lost = |var: Var| match left {
        _ if !kept.is_interval(var) => (0..kept.blocks(var)).find_map(|at| in_block(var, at)),
        Some(left) if left.contains(var, kept.min(var)) => {
            Some(left.max(var) + 1).filter(|&above| kept.contains(var, above))
        }
        _ => Some(kept.min(var)),
    };
    vars.iter().find_map(|&var| Some((var, lost(var)?)))
}
