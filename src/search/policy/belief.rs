//! The value that belief propagation finds most likely, for a search that does not learn.

use std::sync::Arc;

use super::{Decision, Policy, SmallestDomain};
use crate::engine::{Domains, Var};
use crate::presolve::Compiled;
use crate::search::belief::Beliefs;
use crate::search::residual::Residual;

pub(super) struct Belief {
    compiled: Arc<Compiled>,
    /// Made from the domains of the first decision. Inside is `None` if they are too large.
    state: Option<Option<(Beliefs, Residual)>>,
}

impl Belief {
    pub fn new(compiled: Arc<Compiled>) -> Self {
        Self { compiled, state: None }
    }
}

impl Policy for Belief {
    fn decide(&mut self, domains: &Domains, vars: &[Var]) -> Decision {
        let state = self.state.get_or_insert_with(|| {
            Residual::new(&self.compiled, domains, true).map(|it| (Beliefs::new(&it), it))
        });
        let likeliest = state.as_mut().and_then(|(beliefs, residual)| {
            let is_open = |at: usize| {
                let (var, value) = residual.pairs[at];
                domains.contains(var, value) && !domains.is_fixed(var)
            };
            beliefs.revive();
            beliefs.sweep(is_open);
            let best = beliefs.likeliest(|at| residual.is_shown(at), 0.0, || 0.0)?;
            let (var, value) = residual.pairs[best];
            Some(Decision::assign(var, value))
        });
        likeliest.unwrap_or_else(|| SmallestDomain.decide(domains, vars))
    }
}
