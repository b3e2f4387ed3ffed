//! The variable whose trials leave the least work.
//!
//! The work that a trial leaves is estimated as the product of all domain sizes after it, or
//! nothing if it fails. A variable's estimate is the sum over its values.

use crate::engine::{Domains, Var};

/// Estimates this close are a tie, since rounding depends on the order in which a trial wrote.
const CLEARLY_LESS: f64 = 1.0 - 1e-9;

#[derive(Clone, Copy)]
pub(crate) enum Lookahead {
    LeastWork,
    /// The fewest values, and of those the least work.
    FewestValuesFirst,
}

impl Lookahead {
    /// `estimates` is by variable.
    pub(in crate::search) fn choose(
        self,
        domains: &Domains,
        vars: &[Var],
        estimates: &[f64],
    ) -> Var {
        let rank = |var: Var| match self {
            Self::LeastWork => 0,
            Self::FewestValuesFirst => domains.size(var),
        };
        let mut best = vars[0];
        for &var in vars.iter().filter(|&&var| !domains.is_fixed(var)) {
            let is_less_work = estimates[var.index()] < estimates[best.index()] * CLEARLY_LESS;
            if rank(var) < rank(best) || rank(var) == rank(best) && is_less_work {
                best = var;
            }
        }
        best
    }
}
