//! Where puzzles come from, and how they are read.

use std::io::{Cursor, Read};
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use super::Puzzle;
use super::loader::Loader;
use super::stream::{Piece, Source, Stream};
use super::template::Options;
use crate::error::{Error, Result};
use crate::formats::{Format, Symbols, is_puzzle};
use crate::language::UsedFiles;
use crate::named::Named;
use crate::platform::files;
use crate::search::Settings;
use crate::stop::Stop;

/// Files, texts and streams of puzzles, in any format, and the options to read them with.
///
/// ```
/// use pencilmark::Input;
///
/// let input = Input::new().text("12..3....14....1\nnot a grid at all, 1234\n").model("qwh");
/// let puzzles: Vec<_> = input.puzzles()?.collect();
/// assert_eq!(puzzles[0].as_ref().map(|puzzle| puzzle.variables().len()), Ok(16));
/// # Ok::<(), pencilmark::Error>(())
/// ```
///
/// Nothing is fetched. A model may `use` another file, wherever its own text is from.
#[derive(Default)]
#[must_use]
pub struct Input {
    sources: Vec<(Arc<str>, Source)>,
    options: Options,
    range: Option<RangeInclusive<u64>>,
}

impl Input {
    /// With nothing to read yet. Sources are read in the order in which they are added.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds grids, links, a model or any other text.
    pub fn text(self, text: &str) -> Self {
        self.reader("<text>", Cursor::new(text.to_owned()))
    }

    /// Adds a file. It is opened when its turn comes.
    pub fn file(self, path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        self.add(&path.display().to_string(), Source::File(path.to_owned()))
    }

    /// Adds a stream of bytes, under the name that messages give it.
    pub fn reader(self, name: &str, bytes: impl Read + Send + 'static) -> Self {
        self.add(name, Source::Reader(Box::new(bytes), None))
    }

    /// Adds a file whose bytes are at hand. Its path gives only its name, its ending, and where
    /// the files that it uses are.
    pub fn copy_of(self, path: impl AsRef<Path>, bytes: impl Read + Send + 'static) -> Self {
        let path = path.as_ref();
        self.add(&path.display().to_string(), Source::Reader(Box::new(bytes), Some(path.into())))
    }

    /// Adds what a user typed: the name of a file, `-` for standard input, or a link or a grid
    /// itself.
    pub fn argument(self, argument: impl AsRef<Path>) -> Self {
        let path = argument.as_ref();
        match path.to_str() {
            Some("-") => self.add("<stdin>", Source::Stdin),
            _ if files::exists(path) => self.file(path),
            Some(text) if is_puzzle(text) => {
                self.reader("<argument>", Cursor::new(text.to_owned()))
            }
            Some(link) if link.starts_with("http://") || link.starts_with("https://") => {
                self.add(link, Source::Remote)
            }
            _ => self.file(path),
        }
    }

    fn add(mut self, name: &str, source: Source) -> Self {
        self.sources.push((name.into(), source));
        self
    }

    /// The shipped model, or the model file, that bare grids and graphs are put into. By default
    /// that is `sudoku`, and `coloring`.
    pub fn model(mut self, name_or_path: &str) -> Self {
        self.options.model = Some(name_or_path.to_owned());
        self
    }

    /// Gives a parameter of each puzzle's model a value, as [`Model::set`](crate::Model::set) does.
    pub fn set(mut self, parameter: &str, value: &str) -> Self {
        self.options.set.push((parameter.to_owned(), value.to_owned()));
        self
    }

    /// The symbols of the values, in order. By default they are inferred for each grid.
    pub fn digits(mut self, symbols: &str) -> Result<Self> {
        self.options.digits = Some(Symbols::new(symbols)?);
        Ok(self)
    }

    /// Reads every source in a format such as `fpuzzles`, rather than detecting it.
    pub fn format(mut self, name: &str) -> Result<Self> {
        self.options.format = Some(Format::named(name)?);
        Ok(self)
    }

    /// Goes on, with a [warning](Puzzle::warnings), without the parts of a puzzle that would be
    /// refused.
    pub fn skip_unknown(mut self) -> Self {
        self.options.skip_unknown = true;
        self
    }

    /// Takes the files that models use from these, and adds those that it has to read.
    pub fn used_files(mut self, files: &UsedFiles) -> Self {
        self.options.files = Some(files.clone());
        self
    }

    /// Only these puzzles, counted from 1 over all the sources.
    pub fn range(self, range: RangeInclusive<u64>) -> Result<Self> {
        if *range.start() == 0 || range.is_empty() {
            return Err(Error::usage("expected N-M, counted from 1, with N at most M"));
        }
        Ok(Self { range: Some(range), ..self })
    }

    /// Its one puzzle. It is an error if there are more.
    pub fn open(self) -> Result<Puzzle> {
        let mut puzzles = self.puzzles()?;
        let piece = puzzles.stream.only("a `Puzzle`")?;
        puzzles.load(piece)
    }

    /// Each puzzle as it is read. One that is malformed is an error in its place.
    pub fn puzzles(self) -> Result<Puzzles> {
        self.puzzles_under(Settings::default())
    }

    pub(crate) fn puzzles_under(self, settings: Settings) -> Result<Puzzles> {
        let (stream, loader) = self.start(&settings.stop)?;
        Ok(Puzzles { stream, loader, settings, is_finished: false })
    }

    pub(crate) fn start(self, stop: &Stop) -> Result<(Stream, Loader)> {
        let (loader, range) =
            (Loader::new(self.options, stop)?, self.range.unwrap_or(1..=u64::MAX));
        let template = Arc::clone(&loader.template);
        Ok((Stream::new(self.sources, range, template, stop.cancel.clone()), loader))
    }

    pub(crate) fn has_options_for_sources(&self) -> bool {
        self.options.format.is_some() || self.range.is_some() || self.options.skip_unknown
    }

    pub(super) fn has_only_options(&self) -> bool {
        self.sources.is_empty() && self.range.is_none()
    }

    pub(crate) fn has_only_parameters(&self) -> bool {
        let Options { model, digits, .. } = &self.options;
        self.sources.is_empty()
            && model.is_none()
            && digits.is_none()
            && !self.has_options_for_sources()
    }

    pub(crate) fn names(&self) -> Vec<&str> {
        self.sources.iter().map(|source| &*source.0).collect()
    }
}

/// The puzzles of an [`Input`], in order.
pub struct Puzzles {
    stream: Stream,
    loader: Loader,
    settings: Settings,
    is_finished: bool,
}

impl Puzzles {
    /// The warnings that no puzzle has taken, such as those about lines after the last.
    pub fn warnings(&self) -> &[String] {
        &self.stream.warnings
    }

    fn load(&mut self, piece: Piece) -> Result<Puzzle> {
        self.loader.puzzle(piece, &self.settings, &mut self.stream.warnings)
    }
}

impl Iterator for Puzzles {
    type Item = Result<Puzzle>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_finished {
            return None;
        } else if self.settings.stop.is_cancelled() {
            self.is_finished = true;
            return Some(Err(Error::stopped("reading was cancelled")));
        }
        let piece = self.stream.next(1);
        self.is_finished = piece.is_none();
        piece.map(|piece| self.load(piece)).or_else(|| self.stream.check_range().err().map(Err))
    }
}
