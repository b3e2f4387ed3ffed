//! How a batch went.

use serde::Serialize;

use crate::error::Error;

/// How a [`Batch`](crate::Batch) went. Where several apply to its puzzles, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// Every puzzle was answered, or the reader of the output went away.
    Done,
    /// A puzzle had no solution, or not exactly one where that was needed.
    NotSolved,
    /// Time ran out on a puzzle.
    TimedOut,
    /// A puzzle was refused.
    BadInput,
    /// The token was cancelled.
    Cancelled,
}

impl Ending {
    pub(super) fn unless_complete(is_complete: bool) -> Self {
        if is_complete { Self::Done } else { Self::TimedOut }
    }
}

impl From<&Error> for Ending {
    fn from(error: &Error) -> Self {
        if error.is_stop() { Self::TimedOut } else { Self::BadInput }
    }
}
