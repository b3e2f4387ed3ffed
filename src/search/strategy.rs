//! The user's choices for the search of one network, checked against each other and against it.

use std::sync::{Arc, OnceLock};

use super::Method;
use super::policy::{Order, PolicyFactory};
use super::propagation::{Fixpoint, Reasons, Rule};
use super::tuning::Tuning;
use crate::constraints::all_different::sweep::Plan;
use crate::engine::{Propagator, Simd};
use crate::error::{Error, Result};
use crate::named::Named;
use crate::network::Network;
use crate::platform::Threads;
use crate::presolve::Compiled;
use crate::stop::Stop;

type PropagatorFactory = Arc<dyn Fn() -> Box<dyn Propagator> + Send + Sync>;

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
    pub policy: Option<PolicyFactory>,
    /// The user's own, which run beside the rules.
    pub propagators: Vec<PropagatorFactory>,
    pub skips_derived: bool,
    /// The learner decides as the model asks. Otherwise that is only advice.
    pub obeys_branching: bool,
    /// Choosing them chooses the learner.
    pub reasons: Option<Reasons>,
    pub stop: Stop,
    pub seed: u64,
    pub threads: Arc<Threads>,
    pub tuning: Tuning,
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
            || self.reasons.is_some()
            || !self.propagators.is_empty()
    }

    /// Whether the learner was asked for, by its name or by its reasons.
    pub fn learns(&self) -> bool {
        self.engine == Engine::Learn || self.reasons.is_some() || self.obeys_branching
    }

    /// Whether something was chosen that goes through the values of a domain.
    fn needs_bits(&self) -> bool {
        self.engine == Engine::Lanes
            || !self.propagators.is_empty()
            || self.rules.iter().flatten().any(|it| matches!(it, Rule::SumDomain | Rule::Shaving))
    }

    /// The order that is in force, unless the choice is left open or to a policy.
    pub(super) fn named_order(&self) -> Option<Order> {
        self.order.filter(|_| self.policy.is_none())
    }

    pub(super) fn has_hidden_singles(&self) -> bool {
        self.rules.as_ref().is_none_or(|rules| rules.contains(&Rule::HiddenSingles))
    }
}

/// A compiled network and how to search it. Threads share one, and each makes its own runner.
#[derive(Clone)]
pub(crate) struct Strategy {
    pub compiled: Arc<Compiled>,
    pub(super) settings: Settings,
    /// It is `Auto` only if the user chose nothing, since rules or an order imply an engine.
    pub(super) engine: Engine,
    /// The instruction set, if there may be a plan for batch lanes.
    simd: Option<Simd>,
    /// Under `auto` it is made on demand, since one puzzle from a model file does without.
    pub(super) plan: Arc<OnceLock<Option<Arc<Plan>>>>,
}

impl Strategy {
    /// The choice of engine depends on the network and the settings alone, never on how many
    /// puzzles arrive together, so that the same input always gives the same solutions.
    pub fn new(network: Arc<Network>, settings: Settings) -> Result<Self> {
        let compiled = Compiled::within(network, !settings.skips_derived, &settings.stop)?;
        Self::of_compiled(Arc::new(compiled), settings)
    }

    pub fn of_compiled(compiled: Arc<Compiled>, settings: Settings) -> Result<Self> {
        let compiled = if settings.needs_bits() { in_bits(compiled, &settings)? } else { compiled };
        settings.rules.iter().flatten().try_for_each(|rule| rule.check(&compiled))?;
        let shaves = settings.rules.iter().flatten().any(|&rule| rule == Rule::Shaving);
        let believes = settings.named_order() == Some(Order::Belief);
        let has_own_order = (settings.order.is_some() || settings.policy.is_some()) && !believes;
        let engine = match settings.engine {
            Engine::Dfs | Engine::Lanes if settings.reasons.is_some() => {
                return Err(Error::usage("--reasons applies only to the `learn` engine"));
            }
            _ if settings.learns() && has_own_order => {
                return Err(Error::usage(
                    "`learn` orders by activity or by `belief`; use the `dfs` engine for other orders",
                ));
            }
            _ if settings.learns() && shaves => {
                return Err(Error::usage("`learn` cannot explain `shaving`; use the `dfs` engine"));
            }
            Engine::Lanes if settings.steers_the_search() => {
                return Err(Error::usage(
                    "lanes have their own rules and order; use the `dfs` engine to choose them",
                ));
            }
            Engine::Auto if settings.learns() || believes && !shaves => Engine::Learn,
            Engine::Auto if settings.steers_the_search() => Engine::Dfs,
            engine => engine,
        };
        let plan = match engine {
            Engine::Lanes => OnceLock::from(plan_lanes(&compiled)?),
            _ => OnceLock::new(),
        };
        let may_batch =
            matches!(engine, Engine::Auto | Engine::Lanes) && compiled.has_only_all_different;
        let simd = may_batch.then(Simd::detect).transpose()?;
        Ok(Self { compiled, settings, engine, simd, plan: Arc::new(plan) })
    }

    /// For a task that shows which values are left: only what is too wide for bits is an interval.
    pub fn in_bits(&self) -> Result<Self> {
        if !self.compiled.has_spared_bits() {
            return Ok(self.clone());
        }
        Self::of_compiled(
            in_bits(Arc::clone(&self.compiled), &self.settings)?,
            self.settings.clone(),
        )
    }

    /// The instruction set that lanes would use on a batch.
    pub fn simd(&self) -> Option<Simd> {
        self.simd
    }

    /// The search to name, which is the one that was chosen even if propagation `settled` it.
    pub(super) fn method(&self, settled: Method) -> Method {
        match self.engine {
            Engine::Learn => Method::Learn,
            Engine::Lanes => Method::Lanes,
            Engine::Auto | Engine::Dfs => settled,
        }
    }

    /// Whether a learner ever decides as the model asks. On groups alone it does better by itself.
    pub(super) fn consults_branching(&self) -> bool {
        !self.compiled.network.branching.is_empty()
            && (self.settings.obeys_branching || !self.compiled.has_only_all_different)
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn stop(&self) -> &Stop {
        &self.settings.stop
    }

    /// The propagators of the network, of these rules, and of the user.
    pub(super) fn fixpoint(&self, rules: Vec<Rule>) -> Fixpoint {
        self.fixpoint_without(rules, &[])
    }

    /// The same, but for each relation that `is_left_out`.
    pub(super) fn fixpoint_without(&self, mut rules: Vec<Rule>, is_left_out: &[bool]) -> Fixpoint {
        rules.sort_unstable();
        rules.dedup();
        let own = self.settings.propagators.iter().map(|make| make()).collect();
        Fixpoint::within(Arc::clone(&self.compiled), &rules, own, is_left_out, self.stop())
    }
}

fn in_bits(compiled: Arc<Compiled>, settings: &Settings) -> Result<Arc<Compiled>> {
    if !compiled.has_spared_bits() {
        return Ok(compiled);
    }
    let network = Arc::clone(&compiled.network);
    Compiled::in_bits(network, !settings.skips_derived, &settings.stop).map(Arc::new)
}

/// The plan for batch lanes, or `None` if the network takes subtree lanes. It is refused if neither
/// can search it.
fn plan_lanes(compiled: &Compiled) -> Result<Option<Arc<Plan>>> {
    let refusal = |reason| Error::unsuitable(format!("lanes cannot search this model: {reason}"));
    compiled
        .require_bits("a vector search", compiled.network.vars())
        .map_err(|limit| refusal(limit.to_string()))?;
    if compiled.has_only_all_different {
        return Ok(Some(Arc::new(Plan::new(compiled).map_err(refusal)?)));
    }
    match compiled.network.constraints().iter().find(|it| it.relation.has_predicate()) {
        Some(opaque) => Err(refusal(format!("{} can only be checked", opaque.origin))),
        None => Ok(None),
    }
}
