//! At domain strength. It keeps no state, so the constraint is its own propagator.

use super::Element;
use crate::engine::{Conflict, Domains, Propagator, Var, cost};

impl Propagator for Element {
    fn scope(&self) -> Vec<Var> {
        [&self.items[..], &[self.index, self.result]].concat()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { index, first, ref items, result } = *self;
        let item = |at: i64| items[(at - first) as usize];
        // The values of `other`, lined up with a block of `var`.
        let beside = |domains: &Domains, var: Var, block: usize, other: Var| {
            domains.window(other, domains.value_of(var, block, 0))
        };

        domains.restrict(index, first, first + items.len() as i64 - 1)?;
        for at in domains.min(index)..=domains.max(index) {
            // An item that is the index itself has the value that selects it.
            let can_match = || match item(at) == index {
                true => domains.contains(result, at),
                false => (0..domains.blocks(result)).any(|block| {
                    domains.block(result, block) & beside(domains, result, block, item(at)) != 0
                }),
            };
            if domains.contains(index, at) && !can_match() {
                domains.remove(index, at)?;
            }
        }
        for block in 0..domains.blocks(result) {
            let offered = domains
                .values(index)
                .fold(0, |all, at| all | beside(domains, result, block, item(at)));
            domains.keep(result, block, offered)?;
        }
        if let Some(selected) = domains.value(index).map(item) {
            for block in 0..domains.blocks(selected) {
                domains.keep(selected, block, beside(domains, selected, block, result))?;
            }
        }
        Ok(())
    }

    fn cost(&self) -> u8 {
        cost::TWO_PASSES
    }
}
