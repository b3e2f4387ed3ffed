//! Reads the files one after another, and numbers their puzzles.

use std::fs::File;
use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::interrupt::Interruptible;
use super::options::Source;
use super::{output, pipe};
use crate::error::Error;
use crate::formats::{Batch, Format, Graph, Import, Item, Notation, Reader, Variant, is_puzzle};
use crate::language::Model;

/// Puzzles before the wanted range are passed over this many at a time.
const SKIPPED_AT_ONCE: u64 = 4096;

/// What one thread takes at a time.
pub(super) struct Work {
    pub ticket: u64,
    /// Of its first puzzle in the whole input, from 1.
    pub index: u64,
    /// The file that it is from.
    pub name: String,
    pub reading_seconds: f64,
    /// It is known to be all that the input holds.
    pub is_alone: bool,
    pub puzzles: Content,
}

pub(super) enum Content {
    Grids(Batch),
    Variant(Variant),
    Model(Model),
    Import(Import),
    Graph(Graph),
    Refused(Error),
}

pub(super) struct Input {
    /// The files not yet opened, last first.
    waiting: Vec<PathBuf>,
    current: Option<Open>,
    format: Option<Format>,
    notation: Notation,
    range: RangeInclusive<u64>,
    next_index: u64,
    next_ticket: u64,
    pub ends_on_interrupt: bool,
}

struct Open {
    path: PathBuf,
    name: String,
    reader: Reader,
    is_empty: bool,
}

impl Open {
    fn warn(&mut self) {
        for (line, oddity) in self.reader.take_warnings() {
            output::remark(format_args!("warning: {}: line {line}: {oddity}", self.name));
        }
    }

    fn is_finished(&mut self) -> bool {
        let is_finished = self.reader.is_finished();
        self.warn();
        is_finished
    }
}

impl Input {
    pub fn new(source: &Source, notation: Notation) -> Self {
        let waiting = if source.files.is_empty() {
            vec!["-".into()]
        } else {
            source.files.iter().rev().cloned().collect()
        };
        let range = source.range.clone().unwrap_or(1..=u64::MAX);
        Self {
            waiting,
            current: None,
            format: source.from,
            notation,
            range,
            next_index: 1,
            next_ticket: 0,
            ends_on_interrupt: false,
        }
    }

    /// The next puzzles in the range: `most` at the most.
    pub fn next(&mut self, most: usize) -> Option<Work> {
        let started = Instant::now();
        while self.next_index <= *self.range.end() {
            let index = self.next_index;
            let wanted = match self.range.start().saturating_sub(index) {
                0 => (self.range.end() - index).saturating_add(1).min(most as u64),
                to_skip => to_skip.min(SKIPPED_AT_ONCE),
            };
            let (name, read) = self.read(wanted as usize)?;
            self.next_index +=
                if let Ok(Content::Grids(batch)) = &read { batch.len() as u64 } else { 1 };
            // A file that cannot be read throws the numbering off, so it counts even out of range.
            if self.range.contains(&index) || read.is_err() {
                self.next_ticket += 1;
                let (puzzles, reading_seconds) =
                    (read.unwrap_or_else(Content::Refused), started.elapsed().as_secs_f64());
                let is_first = self.next_ticket == 1 && self.next_index == index + 1;
                return Some(Work {
                    is_alone: is_first && self.is_finished(),
                    ticket: self.next_ticket - 1,
                    index,
                    name,
                    reading_seconds,
                    puzzles,
                });
            }
        }
        None
    }

    /// The one puzzle of the input. `whole` is what can hold no more, such as "a page".
    pub fn only(&mut self, whole: &str) -> Result<Work, Error> {
        match [self.next(1), self.next(1)] {
            [Some(Work { puzzles: Content::Refused(error), .. }), _]
            | [_, Some(Work { puzzles: Content::Refused(error), .. })] => Err(error),
            [Some(work), None] => Ok(work),
            [Some(_), Some(_)] => Err(Error::input(format!(
                "{whole} holds one puzzle, but the input has several; choose one with --range N"
            ))),
            [None, _] => self.check_range().and(Err(Error::input("no puzzle found"))),
        }
    }

    /// Whether it is known, without waiting, that nothing is left.
    pub fn is_finished(&mut self) -> bool {
        let is_read =
            self.waiting.is_empty() && self.current.as_mut().is_none_or(Open::is_finished);
        is_read || self.next_index > *self.range.end()
    }

    /// An error if the range began past the last puzzle.
    pub fn check_range(&self) -> Result<(), Error> {
        let (first, found) = (*self.range.start(), self.next_index - 1);
        if first > found {
            Err(Error::input(format!("--range begins at {first}, but the input has only {found}")))
        } else {
            Ok(())
        }
    }

    fn read(&mut self, most: usize) -> Option<(String, Result<Content, Error>)> {
        loop {
            let mut open = match self.current.take() {
                Some(open) => open,
                None => {
                    let path = self.waiting.pop()?;
                    match self.open(&path) {
                        Ok(reader) => Open { name: name_of(&path), path, reader, is_empty: true },
                        Err(error) => return Some(unreadable(&path, &error)),
                    }
                }
            };
            let name = open.name.clone();
            let item = open.reader.next(most);
            open.warn();
            let content = match item {
                Err(error) => return Some(unreadable(&open.path, &error)),
                Ok(None) if open.is_empty => {
                    return Some((
                        name.clone(),
                        Err(Error::input(format!("{name}: no puzzle found"))),
                    ));
                }
                Ok(None) => continue,
                Ok(Some(Item::Grids(batch))) => Content::Grids(batch),
                Ok(Some(Item::Import(import))) => Content::Import(import),
                Ok(Some(Item::Variant(variant))) => Content::Variant(variant),
                Ok(Some(Item::Graph(graph))) => Content::Graph(graph),
                Ok(Some(Item::Malformed(line, cause))) => {
                    Content::Refused(Error::input(format!("{name}: line {line}: {cause}")))
                }
                Ok(Some(Item::Model(text))) => {
                    let path = Some(&*open.path).filter(|path| !is_stdin(path));
                    Model::from_bytes(&name, path, text)
                        .map_or_else(Content::Refused, Content::Model)
                }
            };
            self.current = Some(Open { is_empty: false, ..open });
            return Some((name, Ok(content)));
        }
    }

    fn open(&self, path: &Path) -> io::Result<Reader> {
        let by_extension = match path.extension().and_then(|extension| extension.to_str()) {
            Some("puzzle") => Some(Format::Puzzle),
            Some("yaml" | "yml") => Some(Format::Yaml),
            Some("non" | "nonpack") => Some(Format::Non),
            _ => None,
        };
        let reader = |stream, writer| {
            Ok(Reader::new(stream, writer, self.format.or(by_extension), self.notation.clone()))
        };
        let is_link = ["http://", "https://"].iter().any(|scheme| path.starts_with(scheme));
        if let Some(text) = as_puzzle(path) {
            return reader(Box::new(io::Cursor::new(text.to_owned())), None);
        } else if is_link && !path.exists() {
            return Err(io::Error::other(
                "the link holds no puzzle itself, and nothing is fetched",
            ));
        }
        let file = if is_stdin(path) { pipe::stdin()? } else { File::open(path)? };
        if file.metadata()?.is_file() {
            reader(Box::new(file), None)
        } else if self.ends_on_interrupt {
            reader(Box::new(Interruptible::new(file)?), Some(Box::new(|| false)))
        } else {
            let writer = pipe::writer(&file)?;
            reader(Box::new(file), Some(writer))
        }
    }
}

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// A link, or the like, that was given in place of a file's name.
fn as_puzzle(path: &Path) -> Option<&str> {
    path.to_str().filter(|text| !path.exists() && is_puzzle(text))
}

fn name_of(path: &Path) -> String {
    match as_puzzle(path) {
        Some(_) => "<argument>".to_owned(),
        None if is_stdin(path) => "<stdin>".to_owned(),
        None => path.display().to_string(),
    }
}

fn unreadable(path: &Path, error: &io::Error) -> (String, Result<Content, Error>) {
    (name_of(path), Err(Error::input(format!("cannot read {}: {error}", name_of(path)))))
}
