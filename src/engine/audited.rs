//! Holds a propagator to the variables that it declared. Only debug builds have it.

use super::{Conflict, Domains, Propagator, Var};

pub(super) struct Audited {
    inner: Box<dyn Propagator>,
    scope: Vec<Var>,
    targets: Vec<Var>,
}

impl Audited {
    pub fn new(inner: Box<dyn Propagator>) -> Self {
        Self { scope: inner.scope(), targets: inner.targets(), inner }
    }
}

impl Propagator for Audited {
    fn scope(&self) -> Vec<Var> {
        self.scope.clone()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        domains.access.limit(&self.scope, &self.targets);
        let outcome = self.inner.propagate(domains);
        domains.access.lift(&self.scope, &self.targets);
        outcome
    }

    fn cost(&self) -> u8 {
        self.inner.cost()
    }

    fn is_idempotent(&self) -> bool {
        self.inner.is_idempotent()
    }

    fn may_depend(&self, removed: (Var, i64), already_gone: (Var, i64)) -> bool {
        self.inner.may_depend(removed, already_gone)
    }
}
