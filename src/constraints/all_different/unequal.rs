//! All-different inside a disjunction, where it is no part of the must-differ graph.

use super::Shifted;
use crate::engine::{Conflict, Domains, Propagator, Var, cost};

pub struct Unequal {
    pub terms: Vec<Shifted>,
}

impl Propagator for Unequal {
    fn scope(&self) -> Vec<Var> {
        self.terms.iter().map(|term| term.var).collect()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        for (index, term) in self.terms.iter().enumerate() {
            if let Some(value) = domains.value(term.var) {
                let mut others = self.terms[..index].iter().chain(&self.terms[index + 1..]);
                others.try_for_each(|other| {
                    domains.remove(other.var, value + term.offset - other.offset)
                })?;
            }
        }
        Ok(())
    }

    fn cost(&self) -> u8 {
        cost::TWO_PASSES
    }
}
