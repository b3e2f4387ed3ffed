//! Many small questions about one network: is there a solution with this value, or without it?
//!
//! The network is compiled and its propagators are made once. A puzzle is posed by narrowing
//! domains, and each question about it assumes one literal more. Depth-first search answers the
//! easy ones and takes turns with lanes and a learner on the rest. Each keeps its weights and
//! clauses for every question, until another puzzle is posed.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::scheduler::{AnyCompetitor, Competitor, Scheduler, Share};
use crate::engine::{Domains, Literal, Simd};
use crate::error::Result;
use crate::network::{Checker, Network};
use crate::search::checked::check;
use crate::search::interface::Search;
use crate::search::lanes::SubtreeLanes;
use crate::search::learn::{BeliefShare, Learner};
use crate::search::policy::{Hints, SomeHint};
use crate::search::residual::Residual;
use crate::search::{Dfs, End, Givens, Monitor, Restriction, Strategy};
use crate::stop::Stopped;

pub(crate) struct Prober {
    strategy: Strategy,
    pub hints: Arc<Hints>,
    dfs: Competitor<Dfs>,
    /// Made for the first hard question about a puzzle.
    learner: Option<Competitor<Learner>>,
    /// Likewise, and then `None` inside if lanes do not suit the puzzle.
    lanes: Option<Option<Competitor<SubtreeLanes>>>,
    checker: Checker,
    solution: Vec<i64>,
}

impl Prober {
    pub fn new(strategy: &Strategy) -> Self {
        Self::with_hints(strategy.clone(), Arc::new(Hints::new(&strategy.compiled)))
    }

    /// Its depth-first search leaves out the subtrees in which no shown variable can take a hint.
    pub fn seeking_hints(strategy: &Strategy) -> Self {
        let (mut strategy, hints) = (strategy.clone(), Arc::new(Hints::new(&strategy.compiled)));
        let (shared, vars) = (Arc::clone(&hints), strategy.compiled.network.variables().to_vec());
        let some_hint =
            move || Box::new(SomeHint { hints: shared.clone(), vars: vars.clone() }) as _;
        strategy.settings.propagators.push(Arc::new(some_hint));
        hints.set_all(true);
        Self::with_hints(strategy, hints)
    }

    /// The strategy's own propagators run in depth-first search only.
    fn with_hints(mut strategy: Strategy, hints: Arc<Hints>) -> Self {
        let mut dfs = strategy.dfs();
        dfs.make_policy = hints.policy(dfs.make_policy);
        strategy.settings.propagators.clear();
        Self {
            checker: Checker::new(Arc::clone(&strategy.compiled.network)),
            strategy,
            hints,
            dfs: Competitor::complete(dfs),
            learner: None,
            lanes: None,
            solution: Vec::new(),
        }
    }

    pub fn network(&self) -> &Arc<Network> {
        &self.strategy.compiled.network
    }

    /// Starts afresh on the network under some restrictions.
    pub fn pose<'a>(
        &mut self,
        restrictions: impl IntoIterator<Item = &'a Restriction>,
        monitor: &mut Monitor,
    ) -> Result<(), Stopped> {
        (self.learner, self.lanes) = (None, None);
        self.dfs.search.begin_within(restrictions, monitor)?;
        monitor.stats.add_counters(&self.dfs.search.stats());
        Ok(())
    }

    /// What propagation leaves of the posed puzzle, unless it refutes it.
    pub fn domains(&self) -> Option<Domains> {
        self.dfs.search.posed_domains()
    }

    /// Makes later searches try these values of the shown variables first.
    pub fn hint(&mut self, solution: &[i64]) {
        self.hints.set_all(false);
        let hinted = self.network().variables().iter().zip(solution);
        hinted.for_each(|(&var, &value)| self.hints.set(var, value, true));
    }

    /// Seeks a random solution of the bare network. Says whether `budget` was enough for one.
    pub fn fill(&mut self, seed: u64, budget: u64, monitor: &mut Monitor) -> Result<bool> {
        self.strategy.settings.seed = seed;
        self.hints.set_all(true);
        self.hints.reseed(seed);
        self.pose([], monitor)?;
        Ok(self.exists(None, budget, monitor)? == Some(true))
    }

    /// Adds a literal to the posed puzzle.
    pub fn establish(&mut self, literal: Literal, monitor: &mut Monitor) -> Result<(), Stopped> {
        self.learner.iter_mut().for_each(|learner| learner.search.establish(literal));
        let standing = self.dfs.search.assume(Some(literal), monitor);
        self.dfs.search.posed = standing.unwrap_or(None);
        standing.map(drop)
    }

    /// Whether there is a solution under the assumption, unless that takes more work than `budget`.
    pub fn exists(
        &mut self,
        assumption: Option<Literal>,
        budget: u64,
        monitor: &mut Monitor,
    ) -> Result<Option<bool>> {
        let found = self.count(assumption, 1, |work| work > budget, |_| {}, monitor)?;
        Ok(found.map(|found| found > 0))
    }

    /// Like [`exists`](Self::exists), under many assumptions. Only the learner is asked.
    pub fn exists_under(
        &mut self,
        assumptions: &[Literal],
        budget: u64,
        monitor: &mut Monitor,
    ) -> Result<Option<bool>> {
        if self.dfs.search.posed.is_none() {
            return Ok(Some(false));
        }
        let Some(learner) = self.start_learner(assumptions).and(self.learner.as_mut()) else {
            return Ok(None);
        };
        let (before, until) = (learner.search.stats(), learner.until.saturating_add(budget));
        let end = learner.drive(until, &mut monitor.timer, |_| ControlFlow::Break(End::Limit))?;
        monitor.stats.add_between(before, learner.search.stats());
        match end {
            End::Limit => {
                learner.search.solution(&mut self.solution);
                check(&mut self.checker, Givens::BARE, &self.solution).map(|()| Some(true))
            }
            End::Exhausted => Ok(Some(false)),
            End::Paused => Ok(None),
            End::Stopped => Err(Stopped.into()),
        }
    }

    /// The assumptions that [`exists_under`](Self::exists_under) needed to find no solution, sorted.
    pub fn core(&mut self) -> Vec<Literal> {
        self.learner.as_mut().map_or_else(Vec::new, |learner| learner.search.core())
    }

    /// That of all its searches on the posed puzzle.
    pub fn work(&self) -> u64 {
        let lanes = self.lanes.iter().flatten().map(|lanes| lanes.search.work());
        let learner = self.learner.iter().map(|learner| learner.search.work());
        self.dfs.search.work() + lanes.chain(learner).sum::<u64>()
    }

    /// By variable: its value in the solution that was found last.
    pub fn assignment(&self) -> &[i64] {
        &self.solution
    }

    /// The shown values of the solution that was found last.
    pub fn solution(&self) -> Vec<i64> {
        self.network().variables().iter().map(|var| self.solution[var.index()]).collect()
    }

    /// Counts the solutions under the assumption, up to `limit`, unless it `gives_up` at some
    /// amount of work. `visit` may see a solution twice, since two searches may each find it.
    pub fn count(
        &mut self,
        assumption: Option<Literal>,
        limit: u64,
        gives_up: impl Fn(u64) -> bool,
        mut visit: impl FnMut(&[i64]),
        monitor: &mut Monitor,
    ) -> Result<Option<u64>> {
        let Some(mark) = self.dfs.search.assume(assumption, monitor)? else { return Ok(Some(0)) };
        self.dfs.reset();
        let mut question = Question { assumption, mark, has_lanes: false, has_learner: false };
        let mut scheduler = Scheduler::new(&self.strategy.settings.tuning.prober.rounds);
        loop {
            self.share_out(&mut question, scheduler.elapsed)?;
            let Self { dfs, lanes, learner, checker, solution, .. } = self;
            let lanes = lanes.iter_mut().flatten().filter(|_| question.has_lanes);
            let learner = learner.iter_mut().filter(|_| question.has_learner);
            let competitors = std::iter::once(dfs as &mut AnyCompetitor)
                .chain(lanes.map(|it| it as &mut AnyCompetitor))
                .chain(learner.map(|it| it as &mut AnyCompetitor));

            let (mut found, mut checked) = (0, Ok(()));
            let mut on_solution = |competitor: &mut AnyCompetitor| {
                competitor.search.solution(solution);
                checked = check(checker, Givens::BARE, solution).map(|()| visit(solution));
                match checked.is_err() || competitor.found == limit {
                    true => ControlFlow::Break(End::Limit),
                    false => ControlFlow::Continue(()),
                }
            };
            let end =
                scheduler.round(competitors, false, &mut monitor.timer, |competitor, timer| {
                    let before = competitor.search.stats();
                    let end = competitor.drive(competitor.until, timer, &mut on_solution);
                    monitor.stats.add_between(before, competitor.search.stats());
                    found = competitor.found;
                    end
                })?;
            match end {
                End::Exhausted | End::Limit => return checked.map(|()| Some(found)),
                End::Stopped => return Err(Stopped.into()),
                End::Paused if gives_up(scheduler.elapsed) => return Ok(None),
                End::Paused => {}
            }
        }
    }

    /// Brings in the searches whose time has come, and sets the shares of the next round.
    fn share_out(&mut self, question: &mut Question, elapsed: u64) -> Result<()> {
        let tuning = self.strategy.settings.tuning.prober.clone();
        let on_groups = self.strategy.compiled.has_only_all_different;
        let head_start = if on_groups { tuning.head_start_on_groups } else { tuning.head_start };
        let is_outclassed = on_groups && question.has_learner && self.dfs.found == 0;
        if !question.has_lanes && !on_groups && elapsed >= head_start {
            question.has_lanes = self.start_lanes(question.mark)?;
        }
        let share = if question.has_lanes { tuning.share_beside_lanes } else { 1.0 };
        if !question.has_learner && elapsed as f64 * share >= head_start as f64 {
            question.has_learner = self.start_learner(question.assumption.as_slice()).is_some();
        }
        self.dfs.share = Share::steady(if is_outclassed { tuning.token_share } else { share });
        self.learner.iter_mut().for_each(|learner| learner.share = Share::steady(share));
        Ok(())
    }

    fn residual(&self) -> Option<Arc<Residual>> {
        Residual::new(&self.strategy.compiled, &self.domains()?, true).map(Arc::new)
    }

    /// Sets lanes to the question that depth-first search began at `mark`, if the puzzle fits.
    fn start_lanes(&mut self, mark: usize) -> Result<bool> {
        if self.lanes.is_none() {
            let simd = Simd::detect()?;
            let make = |residual| SubtreeLanes::new(&self.strategy, None, residual, simd, false);
            self.lanes = Some(
                self.residual()
                    .filter(|it| !self.strategy.suits_learner(it))
                    .and_then(make)
                    .map(Competitor::complete),
            );
        }
        let Some(Some(lanes)) = &mut self.lanes else { return Ok(false) };
        lanes.search.begin_within(&self.dfs.search.domains_at(mark));
        lanes.reset();
        lanes.share = Share::steady(1.0);
        Ok(true)
    }

    /// Sets the learner to a question, unless the puzzle is too large for one.
    fn start_learner(&mut self, assumptions: &[Literal]) -> Option<()> {
        if self.learner.is_none() {
            let (strategy, residual) = (&self.strategy, self.residual()?);
            // To deny a value is to seek a solution near the hinted one, or to show that there is none.
            let suits_belief = strategy.compiled.has_only_all_different
                && residual.has_houses()
                && !matches!(assumptions, [Literal::IsNot(..)]);
            let belief_share = if suits_belief { BeliefShare::Trial } else { BeliefShare::Minor };
            let learner =
                Learner::new(strategy, residual, belief_share, strategy.settings.seed, &[]);
            self.learner = Some(Competitor::complete(learner));
        }
        let learner = self.learner.as_mut()?;
        learner.search.assume(assumptions);
        learner.search.set_phases(|var, value| self.hints.has(var, value));
        learner.reset();
        Some(())
    }
}

/// The question at hand, and which searches have joined depth-first search on it.
struct Question {
    assumption: Option<Literal>,
    /// That of depth-first search, once it had propagated the assumption.
    mark: usize,
    has_lanes: bool,
    has_learner: bool,
}
