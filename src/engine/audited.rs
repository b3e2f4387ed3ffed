//! Holds a propagator to the variables that it declared. Only debug builds have it.

use super::{Conflict, Domains, Event, Propagator, Reason, Var};

pub(super) struct Audited {
    inner: Box<dyn Propagator>,
    scope: Vec<Var>,
    targets: Vec<Var>,
}

impl Audited {
    pub fn new(inner: Box<dyn Propagator>) -> Self {
        Self { scope: inner.scope(), targets: inner.targets(), inner }
    }

    fn limited<T>(
        &mut self,
        domains: &mut Domains,
        run: impl FnOnce(&mut dyn Propagator, &mut Domains) -> T,
    ) -> T {
        domains.access.limit(&self.scope, &self.targets);
        let result = run(&mut *self.inner, domains);
        domains.access.lift(&self.scope, &self.targets);
        result
    }
}

impl Propagator for Audited {
    fn scope(&self) -> Vec<Var> {
        self.scope.clone()
    }

    fn targets(&self) -> Vec<Var> {
        self.targets.clone()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.limited(domains, |inner, domains| inner.propagate(domains))
    }

    fn subscribe(&mut self, domains: &mut Domains) -> bool {
        self.limited(domains, |inner, domains| inner.subscribe(domains))
    }

    /// Setting its limits would take as long as its scope, which an event must not.
    fn on_event(&mut self, position: usize, event: Event, domains: &mut Domains) -> bool {
        let mark = domains.trail().len();
        let should_run = self.inner.on_event(position, event, domains);
        assert!(domains.changes_since(mark).next().is_none(), "`on_event` narrowed a domain");
        should_run
    }

    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        self.limited(domains, |inner, domains| inner.explain(domains, reason))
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
