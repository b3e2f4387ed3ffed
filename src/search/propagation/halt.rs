//! How propagation ends when it does not reach a fixpoint.

use crate::engine::Var;
use crate::stop::Stopped;

/// Why propagation ended short of a fixpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Conflict(Culprit),
    Stopped,
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// What found a conflict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Culprit {
    /// Two variables that must differ cannot, or one clashes with a given or a decision.
    Pair([Var; 2]),
    Propagator(usize),
    /// The constraints on single variables leave one of them nothing.
    Model,
}
