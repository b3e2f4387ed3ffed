//! How puzzles are written: what a reader is told, and what it infers.

use super::symbols::{Alphabet, Symbols};
use crate::named::Named;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Line,
    Grid,
    Json,
    Puzzle,
    Dimacs,
    Fpuzzles,
    Iss,
    Yaml,
    Xml,
    Non,
    FlatZinc,
}

#[rustfmt::skip]
impl Named for Format {
    const KIND: &str = "format";
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Line, "line", "One puzzle on each line, a character or a number for each cell"),
        (Self::Grid, "grid", "A row on each line: characters or numbers, with or without borders"),
        (Self::Json, "json", "Lists of cells, of rows or of puzzles"),
        (Self::Puzzle, "puzzle", "A model file"),
        (Self::Dimacs, "dimacs", "A graph to colour: a `p edge` line, and an `e` line for each edge"),
        (Self::Fpuzzles, "fpuzzles", "f-puzzles: JSON, or a link or its data on each line"),
        (Self::Iss, "iss", "One puzzle of the Interactive Sudoku Solver, in any of its forms"),
        (Self::Yaml, "yaml", "What JSON may hold, written in YAML"),
        (Self::Xml, "xml", "Givens, rows or cells as elements and attributes"),
        (Self::Non, "non", "A nonogram: `width`, `height`, `rows` and `columns`"),
        (Self::FlatZinc, "flatzinc", "What MiniZinc compiles a model to"),
    ];
}

/// What is known about the grids before they are read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notation {
    /// Unless they are chosen, they are inferred for each puzzle.
    pub symbols: Symbols,
    /// Otherwise it is inferred for each puzzle.
    pub side: Option<usize>,
    /// The number of values, if it need not be the side.
    pub values: Option<usize>,
    /// A reader goes on, with a warning, without what it would otherwise refuse.
    pub skips_unknown: bool,
    /// The options give the rules, or the shape of the boxes, so no title need.
    pub has_model: bool,
    pub has_boxes: bool,
    /// The parameters of the model that are maps. If there are any, a file gives those, and no grids.
    pub maps: Vec<String>,
}

impl Notation {
    pub fn values_at(&self, side: usize) -> usize {
        self.values.unwrap_or(side)
    }

    /// What grids of this shape were written in, and so what their answers are written in.
    pub fn symbols_for(&self, shape: Shape) -> Symbols {
        match self.symbols.chosen() {
            Some(_) => self.symbols.clone(),
            None => Symbols::of(shape.alphabet, shape.is_lowercase, self.values_at(shape.side)),
        }
    }
}

/// The size of a grid, and how it was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shape {
    pub side: usize,
    /// Values past 9 were written as numbers, not letters.
    pub has_numbers: bool,
    pub alphabet: Alphabet,
    pub is_lowercase: bool,
    /// The file says that it is a Latin square, and so has no boxes.
    pub is_latin: bool,
}
