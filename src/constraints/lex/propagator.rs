//! At domain strength if no variable occurs twice, in one pass.
//!
//! After Frisch, Hnich, Kiziltan, Miguel and Walsh, "Global Constraints for Lexicographic
//! Orderings" (CP 2002). Only the first pair that can be less needs pruning: those before it must
//! be equal, and by being less it supports every value after it. The paper keeps its place between
//! calls. Finding it again leaves nothing to restore, so the constraint is its own propagator.

use super::Lex;
use crate::constraints::shared::add_order;
use crate::engine::{Conflict, Domains, Propagator, Reason, Var, cost};

impl Lex {
    /// Whether the pairs from `start` on can be in order. Their best chance is the least of each
    /// `a` against the greatest of each `b`.
    fn can_hold_from(&self, start: usize, domains: &Domains) -> bool {
        let mut best = self.pairs[start..].iter().map(|&[a, b]| (domains.min(a), domains.max(b)));
        best.find(|(a, b)| a != b).map_or(!self.is_strict, |(a, b)| a < b)
    }
}

impl Propagator for Lex {
    fn scope(&self) -> Vec<Var> {
        self.pairs.concat()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        for (at, &[a, b]) in self.pairs.iter().enumerate() {
            let (low, high) = (domains.min(a), domains.max(b));
            let can_be_less = low < high;
            // A tie here would leave it to the later pairs.
            let gap = i64::from(can_be_less && !self.can_hold_from(at + 1, domains));
            domains.restrict(a, low, high - gap)?;
            domains.restrict(b, low + gap, high)?;
            if can_be_less {
                return Ok(());
            }
        }
        if self.is_strict { Err(Conflict) } else { Ok(()) }
    }

    /// No pair can be less, up to one that must be greater or else to the end.
    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        for &[a, b] in &self.pairs {
            match domains.min(a) - domains.max(b) {
                ..0 => return false,
                0 => add_order(reason, domains, b, 0, a),
                1.. => {
                    add_order(reason, domains, b, 1, a);
                    return true;
                }
            }
        }
        self.is_strict
    }

    fn cost(&self) -> u8 {
        cost::ONE_PASS
    }
}
