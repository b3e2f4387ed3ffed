//! Naked pairs (pair elimination): two variables of a clique that have only the same two values
//! take them from the other members.

use super::{Clique, violator};
use crate::engine::{Conflict, Domains, Propagator, Reason, Var, cost};

pub struct NakedPairs {
    members: Vec<Var>,
    /// Scratch: the members with two values, and those values.
    pairs: Vec<(Var, [i64; 2])>,
}

impl NakedPairs {
    pub fn new(clique: &Clique) -> Self {
        Self { members: clique.members.clone(), pairs: Vec::with_capacity(clique.members.len()) }
    }
}

impl Propagator for NakedPairs {
    fn scope(&self) -> Vec<Var> {
        self.members.clone()
    }

    // A pair that has shrunk further is settled by naked singles, which are always on.
    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.pairs.clear();
        for &var in &self.members {
            if domains.size(var) != 2 {
                continue;
            }
            let values = [domains.min(var), domains.max(var)];
            if let Some(&(twin, _)) = self.pairs.iter().find(|pair| pair.1 == values) {
                for &other in self.members.iter().filter(|&&other| other != var && other != twin) {
                    values.iter().try_for_each(|&value| domains.remove(other, value))?;
                }
            }
            self.pairs.push((var, values));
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
