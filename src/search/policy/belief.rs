//! The value that belief propagation finds most likely, for a search that does not learn.

use std::sync::Arc;

use super::{Decision, Policy, SmallestDomain};
use crate::engine::{Domains, Var};
use crate::network::Role;
use crate::presolve::Compiled;
use crate::search::belief::Beliefs;
use crate::search::residual::Residual;

pub(super) struct Belief {
    compiled: Arc<Compiled>,
    /// Made from the domains of the first decision. Inside is `None` if they are too large.
    state: Option<Option<(Residual, Beliefs)>>,
}

impl Belief {
    pub fn new(compiled: Arc<Compiled>) -> Self {
        Self { compiled, state: None }
    }
}

impl Policy for Belief {
    fn decide(&mut self, domains: &Domains, vars: &[Var]) -> Decision {
        let with_beliefs = |candidates: Residual| {
            let beliefs = Beliefs::new(&candidates);
            (candidates, beliefs)
        };
        let state = self
            .state
            .get_or_insert_with(|| Residual::new(&self.compiled, domains, true).map(with_beliefs));
        let likeliest = state.as_mut().and_then(|(candidates, beliefs)| {
            let is_open = |at: usize| {
                let (var, value) = candidates.pairs[at];
                domains.contains(var, value) && !domains.is_fixed(var)
            };
            let is_shown = |at: usize| {
                self.compiled.network.declared(candidates.pairs[at].0).role == Role::Shown
            };
            beliefs.revive();
            beliefs.sweep(is_open);
            beliefs
                .likeliest(|at| is_open(at) && is_shown(at), || 1.0)
                .map(|at| candidates.pairs[at])
        });
        likeliest.map_or_else(
            || SmallestDomain.decide(domains, vars),
            |(var, value)| Decision::assign(var, value),
        )
    }
}
