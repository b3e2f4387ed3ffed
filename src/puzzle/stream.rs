//! Reads the sources of an input one after another, and numbers their puzzles.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use super::template::Template;
use crate::error::{Error, Result};
use crate::formats::{Batch, Format, Graph, Import, Item, Reader, Variant};
use crate::language::Model;
use crate::platform::{Instant, files};
use crate::stop::CancelToken;

/// Puzzles before the wanted range are passed over this many at a time.
const SKIPPED_AT_ONCE: u64 = 4096;

pub(super) enum Source {
    File(PathBuf),
    Stdin,
    /// With the path of the file whose bytes it has, if any.
    Reader(Box<dyn Read + Send>, Option<PathBuf>),
    /// A link to a puzzle that is kept elsewhere.
    Remote,
}

/// Some bare grids, or one puzzle of another kind.
pub(crate) struct Piece {
    /// Its place among the pieces, from 0.
    pub number: u64,
    /// Of its first puzzle in the whole input, from 1.
    pub index: u64,
    /// Of the source that it is from.
    pub name: Arc<str>,
    pub reading_seconds: f64,
    /// It is known to be all that the input holds.
    pub is_alone: bool,
    pub content: Result<Content>,
}

impl Piece {
    pub fn grids(&self) -> Option<&Batch> {
        if let Ok(Content::Grids(batch)) = &self.content { Some(batch) } else { None }
    }

    pub fn len(&self) -> usize {
        self.grids().map_or(1, Batch::len)
    }
}

pub(crate) enum Content {
    Grids(Batch),
    Variant(Variant),
    Model(Model),
    FlatZinc(Vec<u8>),
    Maps(Vec<(String, String)>),
    Import(Import),
    Graph(Graph),
}

pub(crate) struct Stream {
    waiting: VecDeque<(Arc<str>, Source)>,
    current: Option<Open>,
    template: Arc<Template>,
    /// It ends a wait for a pipe.
    cancel: Option<CancelToken>,
    pub range: RangeInclusive<u64>,
    next_index: u64,
    next_number: u64,
    /// What was odd about the lines read so far, for the caller to take.
    pub warnings: Vec<String>,
}

struct Open {
    name: Arc<str>,
    path: Option<PathBuf>,
    reader: Reader,
    is_empty: bool,
}

impl Open {
    fn take_warnings(&mut self) -> impl Iterator<Item = String> {
        let warnings = self.reader.take_warnings().into_iter();
        warnings.map(|(line, oddity)| format!("{}: line {line}: {oddity}", self.name))
    }

    fn content(&self, item: Item) -> Result<Content> {
        Ok(match item {
            Item::Grids(batch) => Content::Grids(batch),
            Item::Maps(maps) => Content::Maps(maps),
            Item::FlatZinc(text) => Content::FlatZinc(text),
            Item::Import(import) => Content::Import(import),
            Item::Variant(variant) => Content::Variant(variant),
            Item::Graph(graph) => Content::Graph(graph),
            Item::Model(text) => {
                Content::Model(Model::from_bytes(&self.name, self.path.as_deref(), text)?)
            }
            Item::Malformed(line, cause) => {
                return Err(Error::input(cause).on_line(&self.name, line));
            }
        })
    }
}

impl Stream {
    pub(super) fn new(
        sources: Vec<(Arc<str>, Source)>,
        range: RangeInclusive<u64>,
        template: Arc<Template>,
        cancel: Option<CancelToken>,
    ) -> Self {
        Self {
            waiting: sources.into(),
            current: None,
            template,
            cancel,
            range,
            next_index: 1,
            next_number: 0,
            warnings: Vec::new(),
        }
    }

    /// The next puzzles in the range: `most` at the most.
    pub fn next(&mut self, most: usize) -> Option<Piece> {
        let started = Instant::now();
        while self.next_index <= *self.range.end() {
            let index = self.next_index;
            let wanted = match self.range.start().saturating_sub(index) {
                0 => (self.range.end() - index).saturating_add(1).min(most as u64),
                to_skip => to_skip.min(SKIPPED_AT_ONCE),
            };
            let (name, read) = self.read(wanted as usize)?;
            // A source that cannot be read throws the numbering off, so it counts even out of
            // range.
            let is_wanted = self.range.contains(&index) || read.is_err();
            let mut piece = Piece {
                number: self.next_number,
                index,
                name,
                reading_seconds: started.elapsed().as_secs_f64(),
                is_alone: false,
                content: read.flatten(),
            };
            self.next_index += piece.len() as u64;
            if is_wanted {
                self.next_number += 1;
                piece.is_alone = piece.number == 0 && piece.len() == 1 && self.is_finished();
                return Some(piece);
            }
        }
        None
    }

    /// The one puzzle of the input. `whole` is what can hold no more, such as "a page".
    pub fn only(&mut self, whole: &str) -> Result<Piece> {
        match [self.next(1), self.next(1)] {
            [Some(Piece { content: Err(error), .. }), _]
            | [_, Some(Piece { content: Err(error), .. })] => Err(error),
            [Some(piece), None] => Ok(piece),
            [Some(_), Some(_)] => Err(Error::usage(format!(
                "{whole} holds one puzzle, but the input has several; choose one with --range N"
            ))),
            [None, _] => self.check_range().and(Err(Error::input("no puzzle found"))),
        }
    }

    /// Whether it is known, without waiting, that nothing is left.
    pub fn is_finished(&mut self) -> bool {
        let is_read = self.waiting.is_empty()
            && self.current.as_mut().is_none_or(|open| open.reader.is_finished());
        self.warnings.extend(self.current.iter_mut().flat_map(Open::take_warnings));
        is_read || self.next_index > *self.range.end()
    }

    /// An error if the range began past the last puzzle.
    pub fn check_range(&self) -> Result<()> {
        match (*self.range.start(), self.next_index - 1) {
            (_, 0) if self.range == (1..=u64::MAX) => Ok(()),
            (first, found) if first > found => Err(Error::usage(format!(
                "--range begins at {first}, but the input has only {found}"
            ))),
            _ => Ok(()),
        }
    }

    /// The outer error is a whole source's, and the inner one is one puzzle's.
    fn read(&mut self, most: usize) -> Option<(Arc<str>, Result<Result<Content>>)> {
        loop {
            let (name, open) = match self.current.take() {
                Some(open) => (Arc::clone(&open.name), Ok(open)),
                None => {
                    let (name, source) = self.waiting.pop_front()?;
                    (Arc::clone(&name), self.open(name, source))
                }
            };
            let read = open.and_then(|mut open| {
                let item = open.reader.next(most);
                self.warnings.extend(open.take_warnings());
                Ok((item?, open))
            });
            let content = match read {
                Err(error) => Err(self.unreadable(&name, error)),
                Ok((None, open)) if open.is_empty => {
                    let hint = if self.template.options.model.is_some()
                        && self.template.notation.maps.is_empty()
                    {
                        "; if it is a typed board, the model needs a `param board` of its own"
                    } else {
                        ""
                    };
                    Err(Error::input(format!("{name}: no puzzle found{hint}")))
                }
                Ok((None, _)) => continue,
                Ok((Some(item), open)) => {
                    Ok(self.current.insert(Open { is_empty: false, ..open }).content(item))
                }
            };
            return Some((name, content));
        }
    }

    fn open(&self, name: Arc<str>, source: Source) -> io::Result<Open> {
        let cancel = self.cancel.clone().unwrap_or_default();
        let is_cancelled = move || cancel.is_cancelled();
        let ((bytes, readiness), path) = match source {
            Source::File(path) => (files::open(&path, is_cancelled)?, Some(path)),
            Source::Stdin => (files::stdin(is_cancelled)?, None),
            Source::Reader(bytes, path) => ((bytes, None), path),
            Source::Remote => {
                let cause = "the link holds no puzzle itself, and nothing is fetched";
                return Err(io::Error::other(Error::input(cause)));
            }
        };
        let by_extension = match path.as_ref().and_then(|path| path.extension()?.to_str()) {
            Some("puzzle") => Some(Format::Puzzle),
            Some("fzn") => Some(Format::FlatZinc),
            Some("mzn") => {
                let cause = "it is a MiniZinc model; run it with `minizinc --solver pencilmark`, or give the FlatZinc that `minizinc -c --solver pencilmark` writes";
                return Err(io::Error::other(Error::input(cause)));
            }
            Some("yaml" | "yml") => Some(Format::Yaml),
            Some("non" | "nonpack") => Some(Format::Non),
            _ => None,
        };
        let format = self.template.options.format.or(by_extension);
        let reader = Reader::new(bytes, readiness, format, self.template.notation.clone());
        Ok(Open { name, path, reader, is_empty: true })
    }

    fn unreadable(&self, name: &str, error: io::Error) -> Error {
        let error = match error.downcast::<Error>() {
            _ if self.cancel.as_ref().is_some_and(CancelToken::is_cancelled) => {
                Error::stopped("it was cancelled")
            }
            // A reader's own refusal, such as of a file that is not text.
            Ok(refusal) => match refusal.position().map(|at| at.line) {
                Some(line) => refusal.at(name, line, None),
                None => refusal,
            },
            Err(error) => Error::io(error.to_string()),
        };
        error.within(format_args!("cannot read {name}"))
    }
}
