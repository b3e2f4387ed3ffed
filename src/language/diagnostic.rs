//! Errors that point at places in the files of a model.

use std::fmt::Display;
use std::iter::{once, repeat, zip};
use std::ops::Range;
use std::rc::Rc;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};

use super::file::File;
use crate::error::{Error, ErrorKind};
use crate::named::closest;

/// Of a longer chain of calls, only the two ends are shown.
const MAX_SHOWN_CALLS: usize = 8;
/// Of long lines, only what is this near to the start of the span is shown.
const MAX_SHOWN_BYTES: usize = 1 << 20;

/// A range of bytes in one of the sources of a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Span {
    pub source: u32,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(source: usize, range: Range<usize>) -> Self {
        Self { source: source as u32, start: range.start as u32, end: range.end as u32 }
    }

    pub fn to(self, last: Span) -> Self {
        Self { end: last.end, ..self }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Boxed, since every step of evaluation returns a `Result` that could hold one.
#[derive(Debug)]
pub(super) struct Diagnostic(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    /// Code that has no span in hand leaves this to the expression that called it.
    span: Option<Span>,
    help: Option<String>,
    /// How evaluation got there, innermost first.
    calls: Vec<(String, Span)>,
    /// The fault is in what was passed, so the outermost call is shown first.
    blames_caller: bool,
}

pub(super) type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// Fails with a formatted message, which may follow `at SPAN,` or `limit:`.
macro_rules! fail {
    (at $span:expr, $($message:tt)*) => {
        return Err($crate::language::diagnostic::Diagnostic::new(format!($($message)*)).at($span))
    };
    (limit: $($message:tt)*) => {
        return Err($crate::language::diagnostic::Diagnostic::limit(format!($($message)*)))
    };
    ($($message:tt)*) => {
        return Err($crate::language::diagnostic::Diagnostic::new(format!($($message)*)))
    };
}
pub(super) use fail;

impl Diagnostic {
    /// A mistake in the model.
    pub fn new(message: impl Into<String>) -> Self {
        Self::of_kind(ErrorKind::Model, message.into())
    }

    /// The model is past one of the stated limits.
    pub fn limit(message: impl Into<String>) -> Self {
        Self::of_kind(ErrorKind::Limit, message.into())
    }

    #[cold]
    pub fn past_limit(limit: impl Display, what: &str) -> Self {
        Self::limit(format!("past the limit of {limit} {what}"))
    }

    fn of_kind(kind: ErrorKind, message: String) -> Self {
        let (span, help, calls) = Default::default();
        Self(Box::new(Details { kind, message, span, help, calls, blames_caller: false }))
    }

    /// Gives it a place, unless it has one.
    pub fn at(mut self, span: Span) -> Self {
        self.0.span.get_or_insert(span);
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    pub fn blaming_caller(mut self) -> Self {
        self.0.blames_caller = true;
        self
    }

    /// Adds a "did you mean", if one of the `known` names is close to `name`.
    pub fn suggest<'a>(self, name: &str, known: impl Iterator<Item = &'a str>) -> Self {
        match closest(name, known) {
            Some(meant) => self.help(format!("did you mean `{meant}`?")),
            None => self,
        }
    }

    /// Adds a call, or a `use`, that led here.
    pub fn within(mut self, what: String, span: Span) -> Self {
        if self.0.span.is_some_and(|own| own != span) {
            if self.0.calls.len() == MAX_SHOWN_CALLS {
                self.0.calls.remove(MAX_SHOWN_CALLS / 2);
            }
            self.0.calls.push((what, span));
        }
        self.at(span)
    }

    /// The error's position is that of the place which its text shows first.
    pub fn render(self, sources: &[Rc<File>]) -> Error {
        let Details { mut kind, mut message, span, mut help, calls, blames_caller } = *self.0;
        let file = |span: Span| &*sources[span.source as usize];
        let callers = calls.iter().map(|(what, span)| (*span, Some(&**what)));
        let mut quoted: Vec<_> = span.map(|span| (span, None)).into_iter().chain(callers).collect();
        let mut unquoted = None;
        if let Some(File { name, .. }) = sources.iter().map(Rc::as_ref).find(|it| it.is_private) {
            // Its names and values can turn up in any message, wherever the fault lies. Even the
            // kind of the error would tell something of them.
            kind = ErrorKind::Model;
            message = format!("the cause is not shown, since {name} is not a `.puzzle` file");
            help = Some("if it is a model, rename it".to_owned());
            if let Some(outermost) = quoted.iter().rposition(|place| file(place.0).is_private) {
                unquoted = quoted.drain(..=outermost).next_back().map(|place| place.0);
            }
        } else if blames_caller && !calls.is_empty() {
            quoted[0].1 = Some("required here");
            quoted.reverse();
        }

        let first = unquoted.or(quoted.first().map(|place| place.0));
        let position = first.map(|span| (&file(span).name, file(span).line_and_column(span.start)));
        let own = quoted.iter().map(|place| place.0).find(|span| span.source == 0);
        let origin = (position.filter(|_| unquoted.is_some()))
            .map(|(name, (line, column))| Origin::path(name).line(line).char_column(column));
        let kinds = once(AnnotationKind::Primary).chain(repeat(AnnotationKind::Context));
        let snippets = zip(quoted, kinds).map(|((span, label), kind)| {
            let shown = lines_around(&file(span).text, span.range());
            let end = shown.end.min(span.end as usize);
            let annotation = kind.span(span.start as usize - shown.start..end - shown.start);
            Snippet::source(&file(span).text[shown.clone()])
                .line_start(file(span).line_and_column(shown.start as u32).0)
                .path(&file(span).name)
                .annotation(annotation.label(label))
        });
        let title = Level::ERROR.no_name().primary_title(message);
        let help = help.map(|help| Level::HELP.message(help));
        let group = title.elements(origin).elements(snippets).elements(help);
        let error = Error::new(kind, Renderer::plain().render(&[group]));
        match position {
            Some((name, (line, column))) => error
                .at(name, line, Some(column))
                .reached_from(own.map(|span| file(span).line_and_column(span.start))),
            None => error,
        }
    }
}

/// Drawing a snippet takes many times the room of its text, so it is never given a whole file.
fn lines_around(text: &str, span: Range<usize>) -> Range<usize> {
    let boundary =
        |at| (at..text.len()).find(|&at| text.is_char_boundary(at)).unwrap_or(text.len());
    let start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
    let end = text[span.end..].find('\n').map_or(text.len(), |len| span.end + len + 1);
    let nearest = boundary(span.start.saturating_sub(MAX_SHOWN_BYTES));
    start.max(nearest)..end.min(boundary(span.start + MAX_SHOWN_BYTES))
}

impl From<Error> for Diagnostic {
    fn from(error: Error) -> Self {
        match error.kind() {
            kind @ (ErrorKind::Limit | ErrorKind::Io | ErrorKind::Stopped) => {
                Self::of_kind(kind, error.to_string())
            }
            _ => Self::new(error.to_string()),
        }
    }
}
