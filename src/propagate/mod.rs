//! Propagators, the fixpoint that runs them, and the vector sweep.

#[cfg(debug_assertions)]
mod audited;
pub(crate) mod circuit;
mod different;
mod fixpoint;
mod halt;
mod meter;
mod primitives;
mod queue;
mod rules;
mod shaving;
pub(crate) mod sieve;
mod sums;
pub(crate) mod sweep;
#[cfg(test)]
mod tests;

use crate::network::Var;
use crate::store::{Conflict, Domains};
pub(crate) use fixpoint::Fixpoint;
pub(crate) use halt::{Culprit, Halt};
pub(crate) use meter::Usages;
pub(crate) use primitives::{Leftovers, one_for_each};
pub(crate) use rules::Rule;

/// The costs of the built-in propagators.
mod cost {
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

/// In a checking build, the result panics if it touches a variable that it did not declare.
fn audited(propagator: Box<dyn Propagator>) -> Box<dyn Propagator> {
    #[cfg(debug_assertions)]
    let propagator = Box::new(audited::Audited::new(propagator));
    propagator
}
