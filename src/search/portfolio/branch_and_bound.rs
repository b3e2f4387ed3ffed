//! Finds an optimal solution, by asking again and again for one within a limit on its cost.
//!
//! A *cautious* probe asks for any improvement, and runs to its end. While much is left to gain, a
//! *bold* one assumes an improvement twice as large as the last, and is given up if it proves hard.
//!
//! Depth-first search and one learner take turns on the probes, and keep their weights and clauses.
//! Lanes join them on a hard probe, and are laid out anew for the values that its limit leaves.
//! So do neighbourhoods of the best solution, which find most improvements on a large network.
//! On all-different networks a cautious probe goes to the whole portfolio instead, whose local
//! search and symmetry breaking are worth more there, and hold for only one limit.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::neighbourhoods::Neighbourhoods;
use super::scheduler::{AnyCompetitor, Competitor, Purpose, Scheduler, Share};
use super::solve::Portfolio;
use crate::engine::{Domains, Literal, Simd};
use crate::error::{Error, Result};
use crate::network::{Checker, Objective};
use crate::search::checked::check;
use crate::search::interface::Search;
use crate::search::lanes::SubtreeLanes;
use crate::search::learn::{BeliefShare, Learner};
use crate::search::residual::{Residual, too_many_candidates};
use crate::search::{End, Engine, Goal, Listener, Monitor, Order, Request, SolutionSink, Strategy};
use crate::stop::Stopped;

pub(super) struct BranchAndBound<'a> {
    strategy: &'a Strategy,
    objective: &'a Objective,
    portfolio: &'a mut Portfolio,
    checker: &'a mut Checker,
    request: Request<'a>,
    pub monitor: Monitor<'a>,
    /// The best solution so far.
    pub incumbent: Option<Vec<i64>>,
    /// Made for the first hard probe, unless the puzzle is too large for one.
    learner: Option<Competitor<Learner>>,
    has_tried_learner: bool,
    neighbourhoods: Option<Competitor<Neighbourhoods>>,
}

/// What came of a probe.
enum Probe {
    Found(Vec<i64>),
    Refuted,
    GivenUp,
}

impl<'a> BranchAndBound<'a> {
    /// The request is for one puzzle, and its stop is pinned.
    pub fn new(
        strategy: &'a Strategy,
        objective: &'a Objective,
        portfolio: &'a mut Portfolio,
        checker: &'a mut Checker,
        request: Request<'a>,
    ) -> Self {
        Self {
            strategy,
            objective,
            portfolio,
            checker,
            request,
            monitor: Monitor::start(request.stop),
            incumbent: None,
            learner: None,
            has_tried_learner: false,
            neighbourhoods: None,
        }
    }

    /// Unless it is stopped, the incumbent is then optimal, or there is no solution.
    pub fn run(&mut self, sink: &mut dyn SolutionSink) -> Result<()> {
        let Self { strategy, objective, .. } = *self;
        let (tuning, dfs) = (&strategy.settings.tuning.optimizer, &mut self.portfolio.dfs().search);
        dfs.begin(self.request.givens, &mut self.monitor.timer);
        self.monitor.stats.add_counters(&dfs.stats());
        let Some(root) = dfs.standing()?.map(|_| dfs.domains()) else { return Ok(()) };
        let (least, greatest) = cost_bounds(objective, root);
        let clique_bound = self.clique_bound();
        // A better solution costs at least `floor`, and less than `ceiling`.
        let (mut floor, mut ceiling) = (least.max(clique_bound), greatest + 1);
        let (mut step, mut budget) = (1, tuning.head_start);
        let mut is_greedy = strategy.engine == Engine::Auto && self.is_on_groups();
        while floor < ceiling {
            let gap = ceiling - floor;
            let may_be_bold = gap > tuning.max_cautious_gap
                && strategy.engine != Engine::Lanes
                && !strategy.settings.obeys_branching;
            step = if may_be_bold { step.min(gap / 2) } else { 1 };
            let (limit, before) = (ceiling - step, self.work());
            let probe = if std::mem::take(&mut is_greedy) {
                self.probe_greedily(limit, budget)?
            } else if step > 1 {
                self.probe(limit, budget)?
            } else if self.is_on_groups() || strategy.engine == Engine::Lanes {
                self.probe_afresh(limit, limit == clique_bound)?
            } else {
                self.probe(limit, u64::MAX)?
            };
            match probe {
                Probe::Found(solution) => {
                    ceiling = objective.cost(|var| solution[var.index()]);
                    if ceiling > limit {
                        return Err(Error::internal(
                            "internal error: a solution is past its bound",
                        ));
                    }
                    check(self.checker, self.request.givens, &solution)?;
                    sink.improvement(&solution);
                    self.incumbent = Some(solution);
                    budget = tuning.head_start.max(2 * self.work().saturating_sub(before));
                    step *= 2;
                    self.establish(ceiling - 1);
                }
                Probe::Refuted => floor = limit + 1,
                Probe::GivenUp => step = 1,
            }
        }
        Ok(())
    }

    fn is_on_groups(&self) -> bool {
        self.strategy.compiled.has_only_all_different
    }

    /// Whether the learner searches alone.
    fn is_for_learner(&self) -> bool {
        let Strategy { engine, compiled, .. } = self.strategy;
        *engine == Engine::Learn
            || *engine == Engine::Auto && compiled.network.is_flat && !self.is_on_groups()
    }

    fn work(&mut self) -> u64 {
        let learnt = self.learner.as_ref().map_or(0, |learner| learner.search.work());
        self.portfolio.dfs().search.work() + learnt
    }

    /// The cost at which a clique of the objective's variables has no value to spare.
    fn clique_bound(&self) -> i64 {
        let (sense, vars) = (self.objective.sense, self.objective.vars());
        let cliques = self.strategy.compiled.cliques.iter();
        let counted =
            cliques.filter(|it| it.members.iter().all(|var| vars.binary_search(var).is_ok()));
        let bounds = counted.filter_map(|clique| {
            let (low, high) = clique.values.bounds()?;
            Some(sense.signed(low).min(sense.signed(high)) + clique.members.len() as i64 - 1)
        });
        bounds.fold(i64::MIN, i64::max)
    }

    /// Makes a limit hold for every later probe.
    fn establish(&mut self, limit: i64) {
        let (bound, dfs) = (self.objective.bound(limit), &mut self.portfolio.dfs().search);
        let before = dfs.stats();
        dfs.establish(&bound, &mut self.monitor.timer);
        self.monitor.stats.add_between(before, dfs.stats());
        if let (Some(learner), Some(_)) = (&mut self.learner, dfs.posed) {
            bound.iter().for_each(|&literal| learner.search.establish(literal));
        }
    }

    /// It is given up once it has failed somewhere and used its `budget` of work.
    fn probe(&mut self, limit: i64, budget: u64) -> Result<Probe> {
        let (Strategy { engine, settings, .. }, bound) =
            (self.strategy, self.objective.bound(limit));
        let dfs = self.portfolio.dfs();
        let Some(mark) = dfs.search.assume(bound.iter().copied(), &mut self.monitor)? else {
            return Ok(Probe::Refuted);
        };
        dfs.reset();
        dfs.share = Share::steady(1.0);
        let (tuning, failures) = (&settings.tuning.optimizer, self.monitor.stats.failures);
        let mut learner_joins_at = match engine {
            _ if self.learner.is_some() || self.is_for_learner() => Some(0),
            Engine::Auto if !self.is_on_groups() => Some(tuning.head_start),
            _ => None,
        };
        let has_lanes = *engine == Engine::Auto && !self.is_on_groups() && !self.is_for_learner();
        let (mut lanes, mut lanes_join_at) = (None, has_lanes.then_some(tuning.lanes_wait));
        let is_winning = self.neighbourhoods.as_ref().is_some_and(|it| it.found > 0);
        let mut neighbourhoods_join_at = lanes_join_at.map(|at| if is_winning { 0 } else { at });
        let (mut scheduler, mut solution) = (Scheduler::new(&tuning.rounds), Vec::new());
        while scheduler.elapsed < budget || self.monitor.stats.failures == failures {
            if learner_joins_at.take_if(|work| *work <= scheduler.elapsed).is_some() {
                self.start_learner(&bound)?;
            }
            if lanes_join_at.take_if(|work| *work <= scheduler.elapsed).is_some() {
                lanes = self.start_lanes(mark)?;
            }
            if neighbourhoods_join_at.take_if(|work| *work <= scheduler.elapsed).is_some() {
                self.start_neighbourhoods(&bound);
            }
            let Self { portfolio, learner, neighbourhoods, .. } = self;
            let Monitor { timer, stats } = &mut self.monitor;
            let near = neighbourhoods.as_mut().filter(|_| neighbourhoods_join_at.is_none());
            let near = near.into_iter().map(|it| it as &mut AnyCompetitor);
            let learner = learner.iter_mut().map(|it| it as &mut AnyCompetitor);
            let lanes = lanes.iter_mut().map(|it| it as &mut AnyCompetitor);
            let competitors =
                near.chain(learner).chain(lanes).chain([portfolio.dfs() as &mut AnyCompetitor]);
            let end = scheduler.round(competitors, false, timer, |competitor, timer| {
                let before = competitor.search.stats();
                let end = competitor.drive(competitor.until, timer, |finder| {
                    finder.search.solution(&mut solution);
                    ControlFlow::Break(End::Limit)
                });
                stats.add_between(before, competitor.search.stats());
                end
            })?;
            match end {
                End::Limit => return Ok(Probe::Found(solution)),
                End::Exhausted => return Ok(Probe::Refuted),
                End::Stopped => return Err(Stopped.into()),
                End::Paused => {}
            }
        }
        Ok(Probe::GivenUp)
    }

    /// With values to spare no guess fails, and taking the smallest domain first wastes the fewest.
    fn probe_greedily(&mut self, limit: i64, budget: u64) -> Result<Probe> {
        let greedy = Order::SmallestDomain.factory(&self.strategy.compiled, 0);
        let usual = std::mem::replace(&mut self.portfolio.dfs().search.make_policy, greedy);
        let probe = self.probe(limit, budget);
        self.portfolio.dfs().search.make_policy = usual;
        probe
    }

    /// Lanes for the probe that depth-first search began at `mark`, if it fits in them.
    fn start_lanes(&mut self, mark: usize) -> Result<Option<Competitor<SubtreeLanes>>> {
        let (strategy, dfs, simd) = (self.strategy, self.portfolio.dfs(), Simd::detect()?);
        let root = dfs.search.domains_at(mark);
        let Some(residual) = Residual::new(&strategy.compiled, &root, true) else {
            return Ok(None);
        };
        let (tuning, leads) =
            (&strategy.settings.tuning.portfolio, !strategy.suits_learner(&residual));
        let Some(lanes) = SubtreeLanes::new(strategy, None, Arc::new(residual), simd, true) else {
            return Ok(None);
        };
        dfs.share = Share::steady(tuning.token_share);
        if leads && let Some(learner) = &mut self.learner {
            learner.share = Share::steady(tuning.share_beside_lanes);
        }
        let share = Share::steady(if leads { 1.0 } else { tuning.share_beside_learner });
        Ok(Some(Competitor::new(lanes, Purpose::Enumerate, share)))
    }

    fn start_neighbourhoods(&mut self, bound: &[Literal]) {
        let Self { strategy, objective, request, incumbent: Some(incumbent), .. } = self else {
            return;
        };
        let near = self.neighbourhoods.get_or_insert_with(|| {
            let tuning = &strategy.settings.tuning.optimizer;
            let (change_at, late) = (tuning.neighbourhoods_work, tuning.late_neighbourhoods_share);
            let search = Neighbourhoods::new(strategy, request.givens, &mut self.monitor.timer);
            Competitor::new(search, Purpose::FindFirst, Share { early: 1.0, change_at, late })
        });
        let shown = strategy.compiled.network.variables().iter();
        let kept = shown.filter(|var| objective.vars().binary_search(var).is_err());
        near.search.aim(bound, kept.map(|&var| Literal::Is(var, incumbent[var.index()])).collect());
        near.reset();
    }

    /// Sets the learner to a probe. It looks near the incumbent first.
    fn start_learner(&mut self, bound: &[Literal]) -> Result<()> {
        let (strategy @ Strategy { compiled, settings, .. }, is_alone, dfs) =
            (self.strategy, self.is_for_learner(), self.portfolio.dfs());
        let make = || {
            let root = dfs.search.posed_domains()?;
            let residual = Arc::new(Residual::new(compiled, &root, settings.has_hidden_singles())?);
            let believes = settings.named_order() == Some(Order::Belief);
            let belief = if believes { BeliefShare::Requested } else { BeliefShare::Minor };
            Some(Competitor::complete(Learner::new(strategy, residual, belief, settings.seed, &[])))
        };
        if !std::mem::replace(&mut self.has_tried_learner, true) {
            self.learner = make();
        }
        let Some(learner) = &mut self.learner else {
            self.monitor.timer.look()?;
            return if strategy.engine == Engine::Learn {
                Err(too_many_candidates(&compiled.network))
            } else {
                Ok(())
            };
        };
        learner.search.assume(bound);
        match &self.incumbent {
            Some(incumbent) if compiled.network.is_flat => learner.search.stay_near(incumbent),
            Some(incumbent) => {
                learner.search.set_phases(|var, value| incumbent[var.index()] == value)
            }
            None => {}
        }
        learner.reset();
        learner.share = Share::steady(1.0);
        dfs.share = Share::steady(if is_alone { 0.0 } else { settings.tuning.optimizer.dfs_share });
        Ok(())
    }

    /// Houses and the programs of lanes come from declared values. So for lanes, and for the one
    /// limit that `makes_houses`, the network is compiled within the limit.
    fn probe_afresh(&mut self, limit: i64, makes_houses: bool) -> Result<Probe> {
        if self.portfolio.dfs().search.assume([], &mut self.monitor)?.is_none() {
            return Ok(Probe::Refuted);
        }
        let request = Request { goal: Goal { limit: 1, shows_solutions: true }, ..self.request };
        let mut found = None;
        let mut listener = Listener::new(|solution| {
            found = Some(solution.to_vec());
            ControlFlow::Continue(())
        });
        if makes_houses || self.strategy.engine == Engine::Lanes {
            Portfolio::new(self.strategy.bounded(limit, request.stop)?)
                .run(request, &mut listener)?;
        } else {
            self.portfolio.run_within(&self.objective.bound(limit), request, &mut listener)?;
        }
        let stats = listener.stats;
        self.monitor.stats.add_counters(&stats);
        self.monitor.stats.method = stats.method;
        match found {
            None if stats.end == End::Stopped => Err(Stopped.into()),
            found => Ok(found.map_or(Probe::Refuted, Probe::Found)),
        }
    }
}

fn cost_bounds(objective: &Objective, domains: &Domains) -> (i64, i64) {
    let [a, b] = [Domains::min, Domains::max].map(|end| objective.cost(|var| end(domains, var)));
    (a.min(b), a.max(b))
}
