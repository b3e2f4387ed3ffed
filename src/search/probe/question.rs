//! What a question assumes, and why it may go unanswered.

use crate::engine::{Conflict, Domains, Values, Var};
use crate::error::Error;
use crate::stop::Stopped;

/// That a variable takes a value, or that it does not.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fact {
    pub var: Var,
    pub value: i64,
    pub holds: bool,
}

impl Fact {
    pub fn is(var: Var, value: i64) -> Self {
        Self { var, value, holds: true }
    }

    pub fn is_not(var: Var, value: i64) -> Self {
        Self { var, value, holds: false }
    }

    pub(super) fn parts(self) -> (Var, i64, bool) {
        (self.var, self.value, self.holds)
    }

    pub(super) fn apply(self, domains: &mut Domains) -> Result<(), Conflict> {
        match self.holds {
            true => domains.assign(self.var, self.value),
            false => domains.remove(self.var, self.value),
        }
    }
}

/// Confines a shown variable, which is named by its position in a solution.
pub(crate) type Limit = (usize, Values);

/// Why a question has no answer.
#[derive(Clone, Debug)]
pub(crate) enum Abort {
    Stopped,
    Failed(Error),
}

impl From<Stopped> for Abort {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<Error> for Abort {
    fn from(error: Error) -> Self {
        if error.is_stop() { Self::Stopped } else { Self::Failed(error) }
    }
}

impl Abort {
    /// `None` for work that was stopped, and an error only for work that failed.
    pub fn unless_stopped<T>(outcome: Result<T, Self>) -> Result<Option<T>, Error> {
        match outcome {
            Ok(value) => Ok(Some(value)),
            Err(Self::Stopped) => Ok(None),
            Err(Self::Failed(error)) => Err(error),
        }
    }
}
