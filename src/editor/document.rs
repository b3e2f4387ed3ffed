//! A text, with as much as can be made of it.

use std::ops::Range;

use crate::drawing::Drawing;
use crate::error::{Error, ErrorKind, Result};
use crate::formats::model_text::CellName;
use crate::language::Model;
use crate::language::outline::{self, Call, Form, Statement};
use crate::network::{Grid, Network, Survey};
use crate::puzzle::{Base, LoadedPuzzles, Puzzle};
use crate::splice::span_of;

/// It begins each line of a clue that is switched off, and so makes that a comment.
pub(super) const OFF: &str = "#off ";
/// What messages call the text.
pub(super) const NAME: &str = "this puzzle";

/// A row and a column, from 1. A stroke may have one that is off the grid.
pub type Cell = [i32; 2];

/// The text of a model file, which need not load.
pub struct Document {
    pub(super) text: String,
    /// Those that are switched off are among them.
    pub(super) statements: Vec<Statement>,
    pub(super) error: Option<Error>,
    pub(super) sketch: Option<Sketch>,
}

/// What can be drawn: the puzzle, or what it would be if it met every `require`.
pub(super) struct Sketch {
    pub puzzle: Puzzle,
    pub drawing: Drawing,
    pub survey: Survey,
    /// Why it has no drawing. It can be solved all the same.
    pub fault: Option<Error>,
}

impl Sketch {
    fn new(model: &Model) -> Result<Self> {
        let network = model.load()?;
        let source = &network.script.as_ref().expect("it was loaded from text").source;
        let drawn = source.draw().and_then(|drawing| Ok((drawing, source.survey(None)?)));
        let fault = drawn.as_ref().err().cloned();
        let (drawing, survey) = drawn.unwrap_or_default();
        let puzzle = LoadedPuzzles::of(Base::plain(network), NAME).puzzle(0);
        Ok(Self { puzzle, drawing, survey, fault })
    }

    pub fn network(&self) -> &Network {
        &self.puzzle.base.network
    }
}

impl Document {
    /// It reads no other file.
    pub fn new(text: &str) -> Self {
        let model = match Model::from_bytes(NAME, None, text.into()) {
            Ok(model) => model.sealed(),
            Err(error) => {
                let (text, statements) = (text.to_owned(), Vec::new());
                return Self { text, statements, error: Some(error), sketch: None };
            }
        };
        let (sketch, error) = match Sketch::new(&model) {
            Ok(sketch) => (Some(sketch), None),
            Err(error) if error.kind() == ErrorKind::Limit => (None, Some(error)),
            Err(error) => (Sketch::new(&model.clone().lenient()).ok(), Some(error)),
        };
        let text = model.text().to_owned();
        let all_on = text.replace(&format!("\n{OFF}"), &format!("\n{:1$}", "", OFF.len()));
        let statements = outline::statements(&all_on).or_else(|| outline::statements(&text));
        Self { statements: statements.unwrap_or_default(), text, error, sketch }
    }

    /// Its lines end in `\n` alone.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// It is an error if the text does not load.
    pub fn puzzle(&self) -> Result<&Puzzle> {
        self.error.clone().map_or_else(|| self.sketch(), Err)
    }

    /// The puzzle, even if it fails a `require`, as one whose regions are half drawn does. It is
    /// only for drawing.
    pub fn sketch(&self) -> Result<&Puzzle> {
        Ok(&self.sketched()?.puzzle)
    }

    /// Why it does not load, or else why it cannot be drawn.
    pub(super) fn fault(&self) -> Option<&Error> {
        self.error.as_ref().or_else(|| self.sketch.as_ref()?.fault.as_ref())
    }

    pub(super) fn is_drawn(&self) -> bool {
        self.sketch.as_ref().is_some_and(|sketch| sketch.fault.is_none())
    }

    pub(super) fn sketched(&self) -> Result<&Sketch> {
        self.sketch.as_ref().ok_or_else(|| self.error.clone().expect("it would have a sketch"))
    }

    pub(super) fn grid(&self) -> Result<&Grid> {
        self.sketched()?.network().grid().ok_or_else(|| Error::unsuitable("the model has no grid"))
    }

    /// Its place in the grid's rectangle, where it may be a hole.
    pub(super) fn index(&self, [row, column]: Cell) -> Result<usize> {
        let Grid { height, width, .. } = *self.grid()?;
        match (1..=height as i32).contains(&row) && (1..=width as i32).contains(&column) {
            true => Ok((row as usize - 1) * width + column as usize - 1),
            false => Err(Error::usage(format!("r{row}c{column} is off the grid"))),
        }
    }

    pub(super) fn is_on(&self, statement: &Statement) -> bool {
        !self.text[self.line_at(statement.span.start)].starts_with(OFF)
    }

    /// The line that a byte is in, with its line end.
    pub(super) fn line_at(&self, at: usize) -> Range<usize> {
        let start = self.text[..at].rfind('\n').map_or(0, |end| end + 1);
        span_of(
            &self.text,
            self.text[start..].split_inclusive('\n').next().unwrap_or(&self.text[start..]),
        )
    }

    /// The calls that are switched on.
    pub(super) fn calls(&self) -> impl Iterator<Item = (&Statement, &Call)> {
        self.statements.iter().filter_map(|statement| match &statement.form {
            Form::Call(call) if self.is_on(statement) => Some((statement, call)),
            _ => None,
        })
    }

    pub(super) fn uses(&self) -> impl Iterator<Item = (&Statement, &str)> {
        self.statements.iter().filter_map(|statement| match &statement.form {
            Form::Use(call) if self.is_on(statement) => Some((statement, &*call.name)),
            _ => None,
        })
    }

    /// The statement that begins at a byte.
    pub(super) fn statement(&self, id: usize) -> Result<&Statement> {
        let found = self.statements.binary_search_by_key(&id, |it| it.span.start);
        found
            .map(|at| &self.statements[at])
            .map_err(|_| Error::usage("that clue is no longer there"))
    }
}

pub(super) fn name([row, column]: Cell) -> String {
    format!("r{row}c{column}")
}

/// The cells that some code names, in order.
pub(super) fn named_cells(code: &str) -> Vec<Cell> {
    let cell = |word: &str| CellName::numbers(word.strip_prefix(['r', 'R'])?).map(Cell::from);
    code.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_').filter_map(cell).collect()
}
