//! The one error type of the crate.

use std::fmt::Display;

use serde::Serialize;

/// Why a puzzle could not be opened or a task could not be run.
///
/// Its text is written for the person who gave the input. For a model file it shows the file,
/// the line and the span. A program can go by its [`kind`](Self::kind) and its
/// [`position`](Self::position).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<Box<Position>>,
}

/// What went wrong, and so who can mend it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ErrorKind {
    /// A grid, a link or a document is not a puzzle that can be read in full.
    Input,
    /// A model file has a mistake in it.
    Model,
    /// A name, an argument or a combination of options is wrong.
    Usage,
    /// The task does not apply to this puzzle, as minimizing does not to one with two solutions.
    Unsuitable,
    /// The puzzle is past one of the stated limits.
    Limit,
    /// A file could not be read, or output could not be written.
    Io,
    /// Time ran out, or the work was cancelled, before there was an answer.
    Stopped,
    /// An answer failed its check, so a propagator or a search is unsound.
    Internal,
}

/// A place in a file or a text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Position {
    /// The name of the file, or one such as `<text>`.
    pub source: String,
    /// From 1.
    pub line: usize,
    /// In characters, from 1, where it is known.
    pub column: Option<usize>,
    /// The line and the column that lead there from the model's own file.
    #[serde(skip)]
    pub(crate) in_own_file: Option<(usize, usize)>,
}

/// A constructor for each kind.
macro_rules! constructors {
    ($($name:ident => $kind:ident),*) => {$(
        pub(crate) fn $name(message: impl Into<String>) -> Self {
            Self::new(ErrorKind::$kind, message)
        }
    )*};
}

impl Error {
    /// An error for a front end's own failures, so that it can report all of them one way.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), position: None }
    }

    constructors! {
        input => Input, model => Model, usage => Usage, unsuitable => Unsuitable, limit => Limit,
        io => Io, stopped => Stopped, internal => Internal
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Where the input is at fault, if the fault has a place.
    pub fn position(&self) -> Option<&Position> {
        self.position.as_deref()
    }

    pub(crate) fn is_stop(&self) -> bool {
        self.kind == ErrorKind::Stopped
    }

    /// Gives it a position, which its text already shows.
    pub(crate) fn at(self, source: &str, line: usize, column: Option<usize>) -> Self {
        let position = Position { source: source.to_owned(), line, column, in_own_file: None };
        Self { position: Some(Box::new(position)), ..self }
    }

    pub(crate) fn reached_from(mut self, place: Option<(usize, usize)>) -> Self {
        self.position.iter_mut().for_each(|position| position.in_own_file = place);
        self
    }

    /// The same error, with its place before it.
    pub(crate) fn within(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {self}"), ..self }
    }

    /// The same error, as that of the puzzle on a line of a file.
    pub(crate) fn on_line(self, source: &str, line: usize) -> Self {
        self.within(format_args!("{source}: line {line}")).at(source, line, None)
    }
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
