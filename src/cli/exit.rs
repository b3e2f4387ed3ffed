//! Exit codes.

use std::process::ExitCode;

use crate::error::Error;

/// In rising precedence: where several apply, the last wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    #[default]
    Done,
    NotSolved,
    TimedOut,
    BadInput,
    Interrupted,
}

impl Exit {
    pub fn of(error: &Error) -> Self {
        if error.is_stop() { Self::TimedOut } else { Self::BadInput }
    }

    pub fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::NotSolved => 1,
            Self::BadInput => 2,
            Self::TimedOut => 3,
            Self::Interrupted => 130,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        exit.code().into()
    }
}
