//! Two sets of variables that hold the same values.

use crate::engine::{Conflict, Domains, Propagator, Var, cost};

/// Each side is sorted, and all share a frame.
pub struct Leftovers(pub [Vec<Var>; 2]);

impl Propagator for Leftovers {
    fn scope(&self) -> Vec<Var> {
        self.0.concat()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let [innies, outies] = &self.0;
        for block in 0..domains.blocks(innies[0]) {
            let (inside, outside) = (domains.union(innies, block), domains.union(outies, block));
            if inside != outside {
                for side in &self.0 {
                    domains.drop_from_all(side, block, inside ^ outside).map_err(|_| Conflict)?;
                }
            }
        }
        Ok(())
    }

    fn cost(&self) -> u8 {
        cost::TWO_PASSES
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    /// A value leaves one side only when it has left the other.
    fn may_depend(&self, removed: (Var, i64), already_gone: (Var, i64)) -> bool {
        let is_innie = |var: Var| self.0[0].binary_search(&var).is_ok();
        removed.1 == already_gone.1 && is_innie(removed.0) != is_innie(already_gone.0)
    }
}
