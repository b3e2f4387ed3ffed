//! The one error type of the crate.

use std::fmt;

/// Why a model could not be loaded or a task could not be run.
///
/// Its text is written for the person who gave the input. For a model file it shows the file,
/// the line and the span.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
    is_stop: bool,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), is_stop: false }
    }

    /// Nothing is wrong with the input, but a timeout or an interrupt struck before any answer.
    pub(crate) fn stopped(message: impl Into<String>) -> Self {
        Self { is_stop: true, ..Self::new(message) }
    }

    pub(crate) fn is_stop(&self) -> bool {
        self.is_stop
    }

    /// The same error, with its place before it.
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        Self { message: format!("{place}: {self}"), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
