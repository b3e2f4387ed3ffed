//! Two sets of variables that hold the same values. Presolve derives them from houses that overlap.

use super::shared::{Confine, Slicer};
use crate::engine::{Conflict, Domains, Propagator, Var, cost};

/// Each side is sorted, and all share a frame.
#[derive(Clone, Debug)]
pub(crate) struct SameValues(pub [Vec<Var>; 2]);

impl SameValues {
    /// Adds its bit-sliced form to a stage: a value that one side lacks leaves the other.
    pub fn slice(&self, slicer: &Slicer, into: &mut Confine) {
        let [a, b] = &self.0;
        let Some(frame) = a.first().map(|&var| slicer.presolved.frame(var)) else { return };
        for (these, those) in [(a, b), (b, a)] {
            for value in frame.base..frame.base + frame.width as i64 {
                let is_placed = slicer.planes_of(these, value).any(|at| at == slicer.alive);
                if !is_placed && slicer.planes_of(those, value).next().is_some() {
                    into.push(slicer.planes_of(these, value), slicer.planes_of(those, value));
                }
            }
        }
    }
}

impl Propagator for SameValues {
    fn scope(&self) -> Vec<Var> {
        self.0.concat()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let [first, second] = &self.0;
        for block in 0..domains.blocks(first[0]) {
            let lost = domains.union(first, block) ^ domains.union(second, block);
            if lost != 0 {
                domains.drop_from_all(first, block, lost).map_err(|_| Conflict)?;
                domains.drop_from_all(second, block, lost).map_err(|_| Conflict)?;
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
        let is_in_first = |var: Var| self.0[0].binary_search(&var).is_ok();
        removed.1 == already_gone.1 && is_in_first(removed.0) != is_in_first(already_gone.0)
    }
}
