//! What a propagator is, and what it costs.

use super::{Conflict, Domains, Event, Reason, Var};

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
/// It is not told when the search backtracks, so whatever it keeps of the domains that it saw
/// belongs in a [`State`](crate::State).
///
/// Two methods are required. The learning engine learns more from one that gives reasons: at once,
/// by writing with [`Domains::infer`], or on demand, by [`explain`](Self::explain). Without them a
/// write is blamed on all that the scope had lost before it.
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

    /// Called once, before all else. It may reserve [states](Domains::new_state), and says whether
    /// it wants to hear [events](Self::on_event).
    fn subscribe(&mut self, _domains: &mut Domains) -> bool {
        false
    }

    /// Hears of a write, its own too, to the variable at a position of its scope, and says whether
    /// it should run. It may set its states, but narrows no domain.
    ///
    /// It has heard of every write by the time that it runs. The domains may be ahead of the event.
    fn on_event(&mut self, _position: usize, _event: Event, _domains: &mut Domains) -> bool {
        true
    }

    /// Adds premises under which there is no solution, and says whether it found any.
    ///
    /// It is shown the domains in which it failed. Or else it is shown those in which it made a
    /// write, with the opposite of that write assumed. They may be from long ago, and have no states.
    /// With debug assertions, it panics if it does not fail on those premises alone.
    fn explain(&mut self, _domains: &mut Domains, _reason: &mut Reason) -> bool {
        false
    }

    /// Whether it could have removed one value of a variable because another was `already_gone`.
    ///
    /// A removal that has no other reason is blamed on every earlier one in the scope for which
    /// this is true. With debug assertions, it panics if those do not lead to the same removal.
    fn may_depend(&self, _removed: (Var, i64), _already_gone: (Var, i64)) -> bool {
        true
    }
}
