//! The clock and the counters of a task that runs many searches, and how such a task ends early.

use super::interface::Search;
use super::{Method, Tally};
use crate::error::Error;
use crate::stop::{Stop, Stopped, Watch};

pub(crate) struct Monitor<'a> {
    pub(super) watch: Watch<'a>,
    /// Only its counters and its method are kept up.
    pub tally: Tally,
}

impl<'a> Monitor<'a> {
    pub fn start(stop: &'a Stop) -> Self {
        Self { watch: stop.start(), tally: Tally::default() }
    }

    pub fn look(&mut self) -> Result<(), Stopped> {
        self.watch.look()
    }
}

impl Tally {
    /// Adds the counters of what `work` has a search do.
    pub(super) fn record<S: Search + ?Sized, T>(
        &mut self,
        search: &mut S,
        work: impl FnOnce(&mut S) -> T,
    ) -> T {
        let (before, outcome, after) = (search.tally(), work(search), search.tally());
        self.nodes += after.nodes - before.nodes;
        self.failures += after.failures - before.failures;
        self.propagations += after.propagations - before.propagations;
        if after.method == Method::Learn {
            self.method = Method::Learn;
        }
        outcome
    }
}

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
