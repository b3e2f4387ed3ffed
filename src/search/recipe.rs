//! What every search of one network is made from.

use std::sync::Arc;

use super::propagation::{Fixpoint, Rule};
use super::{Dfs, Order, PolicyMaker};
use crate::engine::Propagator;
use crate::presolve::Compiled;
use crate::stop::Stop;

pub(crate) type PropagatorMaker = Arc<dyn Fn() -> Box<dyn Propagator> + Send + Sync>;

pub(crate) struct Recipe {
    pub compiled: Arc<Compiled>,
    /// `None` leaves each search its own.
    pub rules: Option<Vec<Rule>>,
    pub order: Order,
    /// It takes the place of `order`, but for the choice of a variable by lookahead.
    pub policy: Option<PolicyMaker>,
    pub propagators: Vec<PropagatorMaker>,
    pub seed: u64,
    /// For building propagators.
    pub stop: Stop,
}

impl Recipe {
    pub fn dfs(&self, default_rules: &[Rule]) -> Dfs {
        let fixpoint = self.fixpoint(self.rules.as_deref().unwrap_or(default_rules).to_vec());
        let named = || self.order.maker(&self.compiled, self.seed);
        let policy = self.policy.clone().unwrap_or_else(named);
        Dfs::new(Arc::clone(&self.compiled.network), fixpoint, policy, self.order.lookahead())
    }

    pub(super) fn has_hidden_singles(&self) -> bool {
        self.rules.as_ref().is_none_or(|rules| rules.contains(&Rule::HiddenSingles))
    }

    /// The propagators for all that the learner's groups do not cover, if there is anything.
    pub(super) fn beyond_groups(&self) -> Option<Fixpoint> {
        let is_beyond = |rule: &Rule| !matches!(rule, Rule::NakedSingles | Rule::HiddenSingles);
        let rules: Vec<Rule> = self.rules.iter().flatten().copied().filter(is_beyond).collect();
        let is_needed =
            !rules.is_empty() || !self.propagators.is_empty() || !self.compiled.has_only_groups;
        is_needed.then(|| self.fixpoint(rules))
    }

    fn fixpoint(&self, mut rules: Vec<Rule>) -> Fixpoint {
        rules.sort_unstable();
        rules.dedup();
        Fixpoint::within(
            Arc::clone(&self.compiled),
            &rules,
            self.propagators.iter().map(|make| make()).collect(),
            &self.stop,
        )
    }
}
