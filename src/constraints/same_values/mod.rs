//! Two sets of variables that hold the same values. Presolve derives them from houses that overlap.

use super::shared::{Confine, Slicer};
use crate::engine::{Conflict, Domains, Literal, Propagator, Reason, Var, cost};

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

    /// One side has a value that the other lacks.
    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        for (these, those) in [(&self.0[0], &self.0[1]), (&self.0[1], &self.0[0])] {
            let mut fixed = these.iter().filter_map(|&var| Some((var, domains.value(var)?)));
            let is_lacking = |value| those.iter().all(|&other| !domains.contains(other, value));
            if let Some((var, value)) = fixed.find(|it| is_lacking(it.1)) {
                reason.push(Literal::Is(var, value));
                those.iter().for_each(|&other| reason.push(Literal::IsNot(other, value)));
                return true;
            }
        }
        false
    }

    fn cost(&self) -> u8 {
        cost::TWO_PASSES
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
