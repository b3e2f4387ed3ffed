//! The value with the fewest places in a house, first place first. A variable that has fewer
//! values still goes before it.

use std::sync::Arc;

use super::{Decision, Policy, SmallestDomain};
use crate::engine::{BLOCK_BITS, Domains, Var, ones};
use crate::network::Role;
use crate::presolve::Compiled;

pub(super) struct Places {
    compiled: Arc<Compiled>,
    /// Scratch: the open members of a house.
    open: Vec<Var>,
}

impl Places {
    pub fn new(compiled: Arc<Compiled>) -> Self {
        Self { compiled, open: Vec::new() }
    }
}

impl Policy for Places {
    fn decide(&mut self, domains: &Domains, vars: &[Var]) -> Decision {
        let mut best = SmallestDomain.decide(domains, vars);
        let mut to_beat = domains.size(best.var()) + 1;
        let is_shown = |var: Var| self.compiled.network.declared(var).role == Role::Shown;
        for house in self.compiled.houses() {
            self.open.clear();
            self.open.extend(house.members.iter().filter(|&&var| !domains.is_fixed(var)));
            for block in 0..domains.blocks(house.members[0]) {
                let mut counts = [0; BLOCK_BITS];
                let bits = self.open.iter().flat_map(|&var| ones(domains.block(var, block)));
                bits.for_each(|bit| counts[bit] += 1);
                for bit in ones(domains.union(&self.open, block)) {
                    let value = domains.value_of(house.members[0], block, bit);
                    let is_place = |&&var: &&Var| domains.contains(var, value) && is_shown(var);
                    if counts[bit] < to_beat
                        && let Some(&var) = self.open.iter().find(is_place)
                    {
                        (best, to_beat) = (Decision::assign(var, value), counts[bit]);
                    }
                }
            }
        }
        best
    }
}
