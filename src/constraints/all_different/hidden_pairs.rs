//! Hidden pairs: two values of a house that have at most two places between them own those places.
//!
//! "At most" lets the rule go on firing as domains shrink, so that its fixpoint does not depend on
//! the order of the queue.

use super::{Clique, violator};
use crate::engine::{Conflict, Domains, Propagator, Reason, Values, Var, cost};

pub struct HiddenPairs {
    members: Vec<Var>,
    values: Values,
    /// Scratch: the values with one or two places, each with its first and last place.
    scarce: Vec<(i64, [Var; 2])>,
}

impl HiddenPairs {
    pub fn new(house: &Clique) -> Self {
        let scarce = Vec::with_capacity(house.members.len());
        Self { members: house.members.clone(), values: house.values.clone(), scarce }
    }
}

impl Propagator for HiddenPairs {
    fn scope(&self) -> Vec<Var> {
        self.members.clone()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.scarce.clear();
        for value in self.values.iter() {
            let mut places =
                self.members.iter().copied().filter(|&var| domains.contains(var, value));
            let first = places.next().ok_or(Conflict)?;
            let last = places.next().unwrap_or(first);
            if places.next().is_none() {
                self.scarce.push((value, [first, last]));
            }
        }
        for (index, &(a, a_places)) in self.scarce.iter().enumerate() {
            for &(b, b_places) in &self.scarce[..index] {
                let places = [a_places[0], a_places[1], b_places[0], b_places[1]];
                let first = places[0];
                let second = places.into_iter().find(|&var| var != first).ok_or(Conflict)?;
                if places.iter().all(|&var| var == first || var == second) {
                    domains.retain(first, |value| value == a || value == b)?;
                    domains.retain(second, |value| value == a || value == b)?;
                }
            }
        }
        Ok(())
    }

    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        violator::explain(&self.members, domains, reason)
    }

    fn cost(&self) -> u8 {
        cost::QUADRATIC
    }
}
