//! Turns the user's choices into a search for one network, or refuses them.

use std::sync::Arc;

use super::Logician;
use super::checked::Checked;
use crate::compile::Compiled;
use crate::error::{Error, Result};
use crate::named::Named;
use crate::network::{Checker, Network};
use crate::propagate::sweep::{Plan, Simd};
use crate::propagate::{Fixpoint, Propagator, Rule};
use crate::search::{Dfs, Goal, Lanes, Order, PolicyMaker, Puzzles, Report, Search};
use crate::stop::Stop;

/// With more values than this, a sweep of every candidate costs more than lanes win back.
const MAX_VALUES_FOR_AUTO_LANES: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Engine {
    #[default]
    Auto,
    Dfs,
    Lanes,
}

impl Named for Engine {
    const KIND: &str = "engine";
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Auto, "auto", "The fastest engine for the model (default)"),
        (Self::Dfs, "dfs", "Depth-first search with any rules and any order"),
        (
            Self::Lanes,
            "lanes",
            "Vector search for all-different models, with its own rules and order",
        ),
    ];
}

pub(crate) type PropagatorMaker = Arc<dyn Fn() -> Box<dyn Propagator> + Send + Sync>;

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
    pub stop: Stop,
}

impl Settings {
    fn steers_the_search(&self) -> bool {
        self.rules.is_some()
            || self.order.is_some()
            || self.policy.is_some()
            || !self.propagators.is_empty()
    }
}

/// A compiled network and how to search it. Threads share one, and each makes its own [`Runner`].
pub(crate) struct Strategy {
    pub compiled: Arc<Compiled>,
    settings: Settings,
    lanes: Option<(Arc<Plan>, Simd)>,
}

impl Strategy {
    /// The choice of engine depends on the network and the settings alone, never on how many
    /// puzzles arrive together, so that the same input always gives the same solutions.
    pub fn new(network: Arc<Network>, settings: Settings) -> Result<Self> {
        let compiled = Arc::new(Compiled::new(network)?);
        let plan = match (settings.engine, settings.steers_the_search()) {
            (Engine::Dfs, _) | (Engine::Auto, true) => None,
            (Engine::Auto, false) => {
                Plan::new(&compiled).ok().filter(|plan| plan.values <= MAX_VALUES_FOR_AUTO_LANES)
            }
            (Engine::Lanes, true) => {
                return Err(Error::new(
                    "lanes have their own rules and order; use the `dfs` engine to choose them",
                ));
            }
            (Engine::Lanes, false) => Some(Plan::new(&compiled).map_err(|reason| {
                Error::new(format!("lanes cannot search this model: {reason}"))
            })?),
        };
        let lanes =
            plan.map(|plan| Simd::detect().map(|simd| (Arc::new(plan), simd))).transpose()?;
        Ok(Self { compiled, settings, lanes })
    }

    pub fn engine(&self) -> Engine {
        if self.lanes.is_some() { Engine::Lanes } else { Engine::Dfs }
    }

    /// The instruction set, if the engine uses vectors.
    pub fn simd(&self) -> Option<Simd> {
        self.lanes.as_ref().map(|&(_, simd)| simd)
    }

    pub fn runner(&self) -> Runner {
        let search: Box<dyn Search> = match &self.lanes {
            Some((plan, simd)) => Box::new(Lanes::new(&self.compiled, Arc::clone(plan), *simd)),
            None => Box::new(self.dfs(Rule::FOR_SEARCH)),
        };
        Runner {
            checker: Checker::new(Arc::clone(&self.compiled.network)),
            search,
            stop: self.settings.stop.clone(),
        }
    }

    pub fn logician(&self) -> Logician {
        Logician::new(
            Arc::clone(&self.compiled.network),
            self.dfs(Rule::FOR_LOGIC),
            self.settings.stop.clone(),
        )
    }

    fn dfs(&self, default_rules: &[Rule]) -> Dfs {
        let Settings { rules, order, policy, propagators, .. } = &self.settings;
        let network = &self.compiled.network;
        let mut rules = rules.as_deref().unwrap_or(default_rules).to_vec();
        rules.sort_unstable();
        rules.dedup();
        let own = propagators.iter().map(|make| make()).collect();
        let fixpoint = Fixpoint::new(Arc::clone(&self.compiled), &rules, own);
        let policy =
            policy.clone().unwrap_or_else(|| order.unwrap_or(Order::DomWdeg).maker(network));
        Dfs::new(Arc::clone(network), fixpoint, policy)
    }
}

/// One thread's search.
pub(crate) struct Runner {
    checker: Checker,
    search: Box<dyn Search>,
    stop: Stop,
}

impl Runner {
    pub fn run(&mut self, puzzles: Puzzles, goal: Goal, report: &mut dyn Report) -> Result<()> {
        let mut checked = Checked::new(&mut self.checker, puzzles, report);
        self.search.run(puzzles, goal, &self.stop, &mut checked)?;
        checked.verdict()
    }
}
