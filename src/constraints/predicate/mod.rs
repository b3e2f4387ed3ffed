//! Any test at all. Nothing is known of it, so it prunes little.

use std::fmt;
use std::sync::Arc;

use super::shared::{Builder, Slicer};
use super::{Primitive, Stage};
use crate::engine::{Conflict, Domains, Propagator, Var, cost};

type Check = dyn Fn(&[i64]) -> bool + Send + Sync;

#[derive(Clone)]
pub(crate) struct Predicate {
    vars: Vec<Var>,
    /// It is given their values, in that order.
    check: Arc<Check>,
}

impl Predicate {
    pub fn new(vars: Vec<Var>, check: impl Fn(&[i64]) -> bool + Send + Sync + 'static) -> Self {
        Self { vars, check: Arc::new(check) }
    }
}

impl fmt::Debug for Predicate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Predicate").field(&self.vars).finish()
    }
}

impl Primitive for Predicate {
    fn name(&self) -> String {
        "predicate".into()
    }

    fn vars(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn holds(&self, assignment: &[i64]) -> bool {
        (self.check)(&self.vars.iter().map(|var| assignment[var.index()]).collect::<Vec<_>>())
    }

    fn propagator(&self, builder: &mut Builder) -> Box<dyn Propagator> {
        Box::new(ForwardCheck {
            predicate: self.clone(),
            has_interval: self.vars.iter().any(|&var| builder.domains.is_interval(var)),
            values: vec![0; self.vars.len()],
        })
    }

    /// A check may be slow, so it is never tabulated for a search.
    fn stages(&self, _: &Slicer) -> Option<Vec<Stage>> {
        None
    }
}

/// It waits until one variable is open, and tries its values.
struct ForwardCheck {
    predicate: Predicate,
    /// One call tries only the values near the ends of an interval.
    has_interval: bool,
    /// Scratch.
    values: Vec<i64>,
}

impl Propagator for ForwardCheck {
    fn scope(&self) -> Vec<Var> {
        self.predicate.vars()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { predicate: Predicate { vars, check: holds }, values, .. } = self;
        let mut open = None;
        for (&var, value) in vars.iter().zip(&mut *values) {
            match domains.value(var) {
                Some(fixed) => *value = fixed,
                None if open.replace(var).is_some_and(|other| other != var) => return Ok(()),
                None => {}
            }
        }
        let Some(open) = open else { return holds(values).then_some(()).ok_or(Conflict) };
        domains.spend(domains.size(open).saturating_mul(vars.len()))?;
        domains.retain(open, |candidate| {
            let places = vars.iter().zip(&mut *values).filter(|place| *place.0 == open);
            places.for_each(|place| *place.1 = candidate);
            holds(values)
        })
    }

    fn cost(&self) -> u8 {
        cost::TWO_PASSES
    }

    fn is_idempotent(&self) -> bool {
        !self.has_interval
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::constraints::tests::{Arbitrary, Maker, Promise};

    impl Arbitrary for Predicate {
        const PROMISE: Promise = Promise::DomainWithOpen(1);

        fn random(_: &mut Maker, vars: Vec<Var>) -> Self {
            let hash = |values: &[i64]| values.iter().fold(1, |hash, value| hash * 31 + value);
            Self::new(vars, move |values| hash(values) % 3 != 0)
        }
    }
}
