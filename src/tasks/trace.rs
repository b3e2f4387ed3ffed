//! Records a depth-first search, for people to watch.

use std::sync::Arc;

use super::Solver;
use crate::engine::{Block, Domains, Literal, Var, ones};
use crate::error::{Error, Result};
use crate::explain::Mark;
use crate::network::{Checker, Network};
use crate::search::{Checked, Givens, Goal, Move, Observer, SolutionSink, Stats, Strategy};

/// A trace is cut at this many steps, or once they have changed this many marks.
const MAX_STEPS: usize = 5000;
const MAX_CHANGES: usize = 500_000;
/// The most pencil marks that a puzzle may start with, to be watched.
const MAX_MARKS: usize = 200_000;

pub(crate) fn check_watchable(marks: usize) -> Result<()> {
    if marks <= MAX_MARKS {
        return Ok(());
    }
    Err(Error::limit(format!(
        "a page shows up to {MAX_MARKS} pencil marks, and this puzzle has more"
    )))
}

#[derive(Default)]
pub(crate) struct Trace {
    /// By variable: its marks once the givens have cleared their peers. Unnamed helpers have none.
    pub start: Vec<Vec<i64>>,
    pub givens: Vec<Mark>,
    pub steps: Vec<TraceStep>,
    /// The search went on after the last step.
    pub is_cut: bool,
    /// Of the whole search.
    pub stats: Stats,
}

pub(crate) struct TraceStep {
    pub action: Action,
    /// The step whose outcome it starts from, counted from 1. The start is 0.
    pub after: usize,
    /// The guesses that stand once it is made.
    pub depth: usize,
    pub removed: Vec<Mark>,
    pub placed: Vec<Mark>,
}

pub(crate) enum Action {
    Guess(Literal),
    /// It undoes the guess of the step after `after`.
    Backtrack(Literal),
    Propagation,
    /// With the variables of what failed, if it is known.
    Conflict(Vec<Var>),
    Solution,
}

impl Solver {
    /// The same choices, with the one engine that can be traced.
    pub(crate) fn traceable(&self) -> Result<Self> {
        self.check_depth_first("--trace plays a depth-first search")?;
        self.clone().engine("dfs")
    }
}

impl Strategy {
    /// Searches one puzzle depth-first, as the `dfs` engine does.
    pub fn trace(&self, puzzle: Givens, goal: Goal, sink: &mut dyn SolutionSink) -> Result<Trace> {
        let (strategy, network) = (self.in_bits()?, &self.compiled.network);
        network.refuse_objective("--trace")?;
        let named = network.vars().filter(|&var| !network.declared(var).is_unnamed());
        strategy.compiled.require_bits("a trace", named)?;
        let mut recorder = Recorder::new(network, puzzle)?;
        let mut checker = Checker::new(Arc::clone(network));
        let mut checked = Checked::new(&mut checker, puzzle, sink);
        let stop = &self.settings().stop;
        let stats =
            strategy.dfs().search_observed(&mut recorder, puzzle, goal, stop, &mut checked)?;
        checked.into_result()?;
        Ok(Trace { stats, ..recorder.trace })
    }
}

struct Recorder {
    trace: Trace,
    changes: usize,
    /// How much of the trail the steps have told of.
    told: usize,
    /// For each guess that stands: the step before it, and the length of the trail then.
    forks: Vec<(usize, usize)>,
}

impl Recorder {
    fn new(network: &Network, puzzle: Givens) -> Result<Self> {
        let mut restrictions = vec![Vec::new(); network.len()];
        let mut given = vec![None; network.len()];
        for (var, values) in network.restrictions() {
            restrictions[var.index()].push(values);
            let only = values.iter().next().filter(|_| values.len() == 1);
            given[var.index()] = given[var.index()].or(only);
        }
        for (var, &code) in network.variables().iter().zip(puzzle.codes(0)) {
            given[var.index()] = (code != 0).then(|| puzzle.value(code)).or(given[var.index()]);
        }
        let mut trace = Trace { start: vec![Vec::new(); network.len()], ..Trace::default() };
        let mut marks = 0;
        for var in network.vars().filter(|&var| !network.declared(var).is_unnamed()) {
            let left = &mut trace.start[var.index()];
            if let Some(value) = given[var.index()] {
                left.push(value);
                trace.givens.push((var, value));
                continue;
            }
            let mut taken = Vec::new();
            network.for_each_peer(var, |peer| taken.extend(given[peer.index()]));
            let is_allowed = |value| restrictions[var.index()].iter().all(|it| it.contains(value));
            left.extend(
                network.values(var).iter().filter(|&v| is_allowed(v) && !taken.contains(&v)),
            );
            marks += left.len();
            check_watchable(marks)?;
        }
        Ok(Self { trace, changes: 0, told: 0, forks: Vec::new() })
    }

    /// What is removed and placed since the start, which the trail does not reach back to.
    fn since_start(&self, domains: &Domains) -> [Vec<Mark>; 2] {
        let [mut removed, mut placed] = [Vec::new(), Vec::new()];
        for (var, values) in (0..).map(Var::new).zip(&self.trace.start) {
            if self.trace.givens.binary_search_by_key(&var, |given| given.0).is_ok() {
                continue;
            }
            let marks = values.iter().map(|&value| (var, value));
            removed.extend(marks.clone().filter(|mark| !domains.contains(var, mark.1)));
            placed.extend(marks.filter(|mark| domains.value(var) == Some(mark.1)));
        }
        [removed, placed]
    }

    fn since_last_step(&self, domains: &Domains) -> [Vec<Mark>; 2] {
        let [mut removed, mut placed] = [Vec::new(), Vec::new()];
        let changes = domains.changes_since(self.told);
        for change in changes.filter(|change| !self.trace.start[change.var.index()].is_empty()) {
            let (var, block) = (change.var, change.block.into());
            let gone = ones(change.before as Block & !domains.block(var, block));
            removed.extend(gone.map(|bit| (var, domains.value_of(var, block, bit))));
            placed.extend(change.fixed.then(|| (var, domains.min(var))));
        }
        removed.sort_unstable();
        removed.dedup();
        [removed, placed]
    }
}

impl Observer for Recorder {
    fn observe(&mut self, made: Move, domains: &Domains, depth: usize) {
        let mut after = self.trace.steps.len();
        if after == MAX_STEPS || self.changes >= MAX_CHANGES {
            self.trace.is_cut = true;
            return;
        }
        let action = match made {
            Move::Guess(decision) => {
                self.forks.push((after, self.told));
                Action::Guess(decision.0)
            }
            Move::Backtrack(decision) => {
                (after, self.told) = self.forks[depth];
                self.forks.truncate(depth);
                Action::Backtrack(decision.0)
            }
            Move::Propagation => Action::Propagation,
            Move::Conflict(scope) => Action::Conflict(scope.to_vec()),
            Move::Solution => Action::Solution,
        };
        let [removed, placed] = match after {
            0 => self.since_start(domains),
            _ => self.since_last_step(domains),
        };
        self.told = domains.trail().len();
        self.changes += removed.len() + placed.len();
        self.trace.steps.push(TraceStep { action, after, depth, removed, placed });
    }
}
