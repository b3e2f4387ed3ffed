//! Places in the files of a model, and errors that point at those places.

use std::iter::{once, repeat, zip};
use std::ops::Range;
use std::rc::Rc;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};

use super::File;
use crate::error::Error;
use crate::named::closest;

/// Of a longer chain of calls, only the two ends are shown.
const MAX_SHOWN_CALLS: usize = 8;
/// Of a longer span only the start is shown, and of a longer line only what is this near.
const MAX_SHOWN_BYTES: usize = 1 << 20;

impl File {
    /// The lines that hold `span`: the number of the first, their text, and the span within it.
    /// Drawing takes many times the room of its text, so it is never given a whole file.
    fn around(&self, span: Range<usize>) -> (usize, &str, Range<usize>) {
        let bytes = self.text.as_bytes();
        let near = |at: usize| (at..bytes.len()).find(|&at| self.text.is_char_boundary(at));
        let near = |at: usize| near(at).unwrap_or(bytes.len());
        let span = span.start..span.end.min(near(span.start + MAX_SHOWN_BYTES));
        let start = memchr::memrchr(b'\n', &bytes[..span.start]).map_or(0, |at| at + 1);
        let end =
            memchr::memchr(b'\n', &bytes[span.end..]).map_or(bytes.len(), |at| span.end + at + 1);
        let start = start.max(near(span.start.saturating_sub(MAX_SHOWN_BYTES)));
        let end = end.min(near(span.end + MAX_SHOWN_BYTES));
        let line = 1 + memchr::memchr_iter(b'\n', &bytes[..start]).count();
        (line, &self.text[start..end], span.start - start..span.end - start)
    }

    /// Its name, and the line and column of a byte.
    fn position(&self, at: usize) -> Origin<'_> {
        let lines = self.text[..at].rsplit('\n');
        let column = 1 + lines.clone().next().map_or(0, |line| line.chars().count());
        Origin::path(&self.name).line(lines.count()).char_column(column)
    }
}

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
    message: String,
    /// Code that has no span in hand leaves this to the expression that called it.
    span: Option<Span>,
    help: Option<String>,
    /// How evaluation got there, innermost first.
    calls: Vec<(String, Span)>,
    /// The fault is in what was passed, so the outermost call is shown first.
    blames_caller: bool,
}

pub(super) type Result<T> = std::result::Result<T, Diagnostic>;

/// Fails with a formatted message and no place yet.
macro_rules! fail {
    ($($message:tt)*) => {
        return Err($crate::language::diagnostic::Diagnostic::new(format!($($message)*)))
    };
}
pub(super) use fail;

impl Diagnostic {
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            message: message.into(),
            span: None,
            help: None,
            calls: Vec::new(),
            blames_caller: false,
        }))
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

    pub fn within(mut self, what: String, span: Span) -> Self {
        if self.0.span.is_some_and(|own| own != span) {
            if self.0.calls.len() == MAX_SHOWN_CALLS {
                self.0.calls.remove(MAX_SHOWN_CALLS / 2);
            }
            self.0.calls.push((what, span));
        }
        self.at(span)
    }

    pub fn render(&self, sources: &[Rc<File>]) -> Error {
        let Details { message, span, help, calls, blames_caller } = &*self.0;
        let source = |span: Span| &sources[span.source as usize];
        let callers = calls.iter().map(|(what, span)| (*span, Some(&**what)));
        let mut places: Vec<_> = span.map(|span| (span, None)).into_iter().chain(callers).collect();
        let (mut message, mut help, mut position) = (message.clone(), help.as_deref(), None);
        if let Some(private) = sources.iter().find(|source| source.is_private) {
            // Its names and values can turn up in any message, wherever the fault lies.
            message =
                format!("the cause is not shown, since {} is not a `.puzzle` file", private.name);
            help = Some("if it is a model, rename it");
            if let Some(outermost) = places.iter().rposition(|place| source(place.0).is_private) {
                let span = places[outermost].0;
                position = Some(source(span).position(span.start as usize));
                places.drain(..=outermost);
            }
        } else if *blames_caller && !calls.is_empty() {
            places[0].1 = Some("required here");
            places.reverse();
        }
        let snippet = |span: Span, kind: AnnotationKind, label: Option<&str>| {
            let (line, text, range) = source(span).around(span.range());
            let annotation = kind.span(range).label(label.map(str::to_owned));
            Snippet::source(text).line_start(line).path(&source(span).name).annotation(annotation)
        };
        let kinds = once(AnnotationKind::Primary).chain(repeat(AnnotationKind::Context));
        let group = (Level::ERROR.no_name().primary_title(message))
            .elements(position)
            .elements(zip(places, kinds).map(|((span, label), kind)| snippet(span, kind, label)))
            .elements(help.map(|help| Level::HELP.message(help)));
        Error::model(Renderer::plain().render(&[group]))
    }
}

impl From<Error> for Diagnostic {
    fn from(error: Error) -> Self {
        Self::new(error.to_string())
    }
}
