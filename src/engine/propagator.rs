//! What a propagator is, and what it costs.

use super::{Conflict, Domains, Var};

/// The costs of the built-in propagators.
pub(crate) mod cost {
    pub const PAIR: u8 = 5;
    pub const ONE_PASS: u8 = 10;
    pub const TWO_PASSES: u8 = 30;
    pub const QUADRATIC: u8 = 50;
    pub const SUBSETS: u8 = 60;
    pub const GRAPH: u8 = 70;
    pub const WHOLE_NETWORK: u8 = 80;
    pub const TRIALS: u8 = 90;

    /// About how many calls of a cheap propagator take as long as one of this cost.
    pub fn in_calls(cost: u8) -> u8 {
        1 << ((cost.clamp(QUADRATIC, TRIALS) - QUADRATIC) / 10)
    }
}

/// A deduction: it removes values that are in no solution.
///
/// It is called once at the start and again whenever a variable of its scope has lost a value.
/// It is not told when the search backtracks, so what it keeps between calls must not depend on
/// the domains that it saw.
pub trait Propagator: Send {
    /// The variables that it reads and narrows. With debug assertions, touching another panics.
    fn scope(&self) -> Vec<Var>;

    /// Variables outside the scope that it narrows but never reads. They do not wake it.
    #[doc(hidden)]
    fn targets(&self) -> Vec<Var> {
        Vec::new()
    }

    /// Narrows domains, or reports that they hold no solution.
    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict>;

    /// Cheaper propagators run first. Hidden singles cost 10, pairs 50 and matching 70.
    fn cost(&self) -> u8 {
        cost::QUADRATIC
    }

    /// Whether a second call right after the first can never remove more. If so, its own writes
    /// do not wake it.
    fn is_idempotent(&self) -> bool {
        false
    }

    /// Whether it could have removed one value of a variable because another was `already_gone`.
    ///
    /// The learning engine blames a removal on every earlier one in the scope for which this is
    /// true. Answering false where that is certain makes what it learns more general. With
    /// debug assertions, it panics if the removals that it blames do not lead to the same one.
    fn may_depend(&self, _removed: (Var, i64), _already_gone: (Var, i64)) -> bool {
        true
    }
}
