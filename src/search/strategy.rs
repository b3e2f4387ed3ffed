//! Turns the user's choices into a search for one network, or refuses them.

use std::sync::{Arc, OnceLock};

use super::propagation::Rule;
use super::propagation::sweep::Plan;
use super::{
    Checked, Dfs, Givens, Goal, Lanes, Logician, Mix, Order, PolicyMaker, Portfolio,
    PropagatorMaker, Recipe, Relay, Report, Search, Split,
};
use crate::engine::Simd;
use crate::error::{Error, Result};
use crate::named::Named;
use crate::network::{Checker, Network};
use crate::platform::Threads;
use crate::presolve::Compiled;
use crate::stop::Stop;

/// With more values than this, a sweep of every candidate costs more than lanes win back.
const MAX_VALUES_FOR_AUTO_LANES: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Engine {
    #[default]
    Auto,
    Dfs,
    Lanes,
    Learn,
}

impl Named for Engine {
    const KIND: &str = "engine";
    const ALL: &[(Self, &str, &str)] = &[
        (
            Self::Auto,
            "auto",
            "Starts with the cheapest search, and shares out the work if that is not enough (default)",
        ),
        (Self::Dfs, "dfs", "Depth-first search with any rules and any order"),
        (Self::Lanes, "lanes", "Vector search, with its own rules and order"),
        (
            Self::Learn,
            "learn",
            "Conflict-driven search that learns from each dead end, for hard puzzles",
        ),
    ];
}

/// What the user chose. Whatever is left open is chosen for the network.
#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub engine: Engine,
    pub rules: Option<Vec<Rule>>,
    pub order: Option<Order>,
    /// The user's own; it takes the place of `order`.
    pub policy: Option<PolicyMaker>,
    /// The user's own, which run beside the rules.
    pub propagators: Vec<PropagatorMaker>,
    pub skips_derived: bool,
    pub stop: Stop,
    pub seed: u64,
    pub threads: Arc<Threads>,
}

impl Settings {
    /// For one puzzle, whose loading and compiling are part of its time.
    pub fn pinned(&self) -> Self {
        Self { stop: self.stop.pinned(), ..self.clone() }
    }

    pub fn steers_the_search(&self) -> bool {
        self.rules.is_some()
            || self.order.is_some()
            || self.policy.is_some()
            || !self.propagators.is_empty()
    }
}

/// A compiled network and how to search it. Threads share one, and each makes its own [`Runner`].
#[derive(Clone)]
pub(crate) struct Strategy {
    pub compiled: Arc<Compiled>,
    settings: Settings,
    /// The instruction set, if there may be a plan for lanes.
    simd: Option<Simd>,
    /// Under `auto` it is made on demand, since one puzzle from a model file does without.
    plan: Arc<OnceLock<Option<Arc<Plan>>>>,
    mix: Mix,
}

impl Strategy {
    /// The choice of engine depends on the network and the settings alone, never on how many
    /// puzzles arrive together, so that the same input always gives the same solutions.
    pub fn new(network: Arc<Network>, settings: Settings) -> Result<Self> {
        let compiled = Compiled::within(network, !settings.skips_derived, &settings.stop)?;
        Self::of_compiled(Arc::new(compiled), settings)
    }

    pub fn of_compiled(compiled: Arc<Compiled>, settings: Settings) -> Result<Self> {
        settings.rules.iter().flatten().try_for_each(|rule| rule.check(&compiled.network))?;
        let shaves = settings.rules.iter().flatten().any(|&rule| rule == Rule::Shaving);
        let believes = settings.order == Some(Order::Belief) && settings.policy.is_none();
        let has_own_order = (settings.order.is_some() || settings.policy.is_some()) && !believes;
        let (plan, mix) = match (settings.engine, settings.steers_the_search()) {
            (Engine::Learn, _) if has_own_order => {
                return Err(Error::usage(
                    "`learn` orders by activity or by `belief`; use the `dfs` engine for other orders",
                ));
            }
            (Engine::Learn, _) if shaves => {
                return Err(Error::usage("`learn` cannot explain `shaving`; use the `dfs` engine"));
            }
            (Engine::Learn | Engine::Auto, _) if believes && !shaves => (None, Mix::Believe),
            (Engine::Learn, _) => (None, Mix::Learn),
            (Engine::Dfs, _) | (Engine::Auto, true) => (None, Mix::Dfs),
            (Engine::Auto, false) => (None, Mix::All),
            (Engine::Lanes, true) => {
                return Err(Error::usage(
                    "lanes have their own rules and order; use the `dfs` engine to choose them",
                ));
            }
            (Engine::Lanes, false) if !compiled.has_only_groups => {
                let mut constraints = compiled.network.constraints().iter();
                if let Some(opaque) = constraints.find(|it| it.relation.has_predicate()) {
                    return Err(Error::unsuitable(format!(
                        "lanes cannot search this model: {} can only be checked",
                        opaque.origin
                    )));
                }
                (None, Mix::Swarm)
            }
            (Engine::Lanes, false) => {
                let refusal =
                    |reason| Error::unsuitable(format!("lanes cannot search this model: {reason}"));
                (Some(Plan::new(&compiled).map_err(refusal)?), Mix::Dfs)
            }
        };
        let may_use_lanes = plan.is_some() || (mix == Mix::All && compiled.has_only_groups);
        let simd = may_use_lanes.then(Simd::detect).transpose()?;
        let plan = plan.map_or_else(OnceLock::new, |plan| Some(Arc::new(plan)).into());
        Ok(Self { compiled, settings, simd, plan: Arc::new(plan), mix })
    }

    /// The instruction set that lanes would use on a batch.
    pub fn simd(&self) -> Option<Simd> {
        self.simd
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn stop(&self) -> &Stop {
        &self.settings.stop
    }

    pub fn with_stop(&self, stop: Stop) -> Self {
        Self { settings: Settings { stop, ..self.settings.clone() }, ..self.clone() }
    }

    pub fn lanes(&self) -> Option<Lanes> {
        let (compiled, simd) = (&self.compiled, self.simd?);
        let make =
            || Plan::new(compiled).ok().filter(|plan| suits_lanes(compiled, plan)).map(Arc::new);
        Some(Lanes::new(compiled, self.plan.get_or_init(make).clone()?, simd))
    }

    pub fn runner(&self) -> Runner {
        Runner {
            checker: Checker::new(Arc::clone(&self.compiled.network)),
            search: self.search(Arc::clone(&self.settings.threads)),
            strategy: Box::new(self.clone()),
        }
    }

    fn search(&self, threads: Arc<Threads>) -> Box<dyn Search> {
        let portfolio = Portfolio::new(self.recipe(), self.mix, threads);
        if self.mix == Mix::All && self.simd.is_some() {
            let strategy = self.clone();
            return Box::new(Relay::new(move || strategy.lanes(), portfolio));
        }
        match self.lanes() {
            Some(lanes) => Box::new(lanes),
            None => Box::new(portfolio),
        }
    }

    pub fn dfs(&self) -> Dfs {
        self.recipe().dfs(Rule::FOR_SEARCH)
    }

    pub fn logician(&self) -> Logician {
        Logician::new(
            Arc::clone(&self.compiled.network),
            self.recipe().dfs(Rule::FOR_LOGIC),
            self.settings.stop.clone(),
        )
    }

    pub fn recipe(&self) -> Recipe {
        let Settings { rules, order, policy, propagators, seed, stop, .. } = self.settings.clone();
        Recipe {
            compiled: Arc::clone(&self.compiled),
            rules,
            order: order.filter(|_| policy.is_none()).unwrap_or(Order::DomWdeg),
            policy,
            propagators,
            seed,
            stop,
        }
    }
}

/// Lanes find hidden singles only in houses, and without those their trees are far larger.
fn suits_lanes(compiled: &Compiled, plan: &Plan) -> bool {
    let is_housed = |cliques: &[usize]| {
        cliques.iter().any(|&clique| compiled.cliques[clique].members.len() == plan.values)
    };
    plan.values <= MAX_VALUES_FOR_AUTO_LANES && compiled.cliques_of.iter().all(is_housed)
}

/// One thread's search.
pub(crate) struct Runner {
    checker: Checker,
    search: Box<dyn Search>,
    strategy: Box<Strategy>,
}

impl Runner {
    /// For a task whose searches share one timeout.
    pub fn set_stop(&mut self, stop: Stop) {
        self.strategy.settings.stop = stop;
    }

    pub fn run(&mut self, puzzles: Givens, goal: Goal, report: &mut dyn Report) -> Result<()> {
        let (strategy, Settings { threads, stop, .. }) = (&self.strategy, &self.strategy.settings);
        // A search that the user chose keeps its own counters, whatever the number of threads.
        if strategy.mix == Mix::All && Split::suits(puzzles, goal, threads) {
            let make = &|| strategy.search(Arc::default());
            let split = Split { recipe: strategy.recipe(), threads, make, stop };
            report.finish(&split.count(&mut *self.search, puzzles, goal)?);
            return Ok(());
        }
        let mut checked = Checked::new(&mut self.checker, puzzles, report);
        self.search.run(puzzles, goal, stop, &mut checked)?;
        checked.verdict()
    }
}
