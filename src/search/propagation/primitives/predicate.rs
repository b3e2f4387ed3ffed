//! Any test at all, by forward checking: it waits until one variable is open, and tries its values.

use crate::constraints::Predicate;
use crate::engine::{Conflict, Domains, Propagator, Var, cost};

pub struct ForwardCheck {
    vars: Vec<Var>,
    predicate: Predicate,
    /// Scratch.
    values: Vec<i64>,
}

impl ForwardCheck {
    pub fn new(vars: &[Var], predicate: Predicate) -> Self {
        Self { vars: vars.to_vec(), predicate, values: vec![0; vars.len()] }
    }
}

impl Propagator for ForwardCheck {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { vars, predicate: Predicate(holds), values } = self;
        let mut open = None;
        for (&var, value) in vars.iter().zip(&mut *values) {
            match domains.value(var) {
                Some(fixed) => *value = fixed,
                None if open.replace(var).is_some_and(|other| other != var) => return Ok(()),
                None => {}
            }
        }
        let Some(open) = open else { return holds(values).then_some(()).ok_or(Conflict) };
        domains.spend(domains.size(open) * vars.len())?;
        domains.retain(open, |candidate| {
            vars.iter()
                .zip(&mut *values)
                .filter(|place| *place.0 == open)
                .for_each(|place| *place.1 = candidate);
            holds(values)
        })
    }

    fn cost(&self) -> u8 {
        cost::TWO_PASSES
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
