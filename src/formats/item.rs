//! What a reader hands out.

use super::graph::Graph;
use super::import::Import;
use super::notation::Shape;

/// Successive puzzles of one shape.
#[derive(Clone, Debug)]
pub(crate) struct Batch {
    pub shape: Shape,
    /// For each cell of each puzzle: which value it is given, from 1, or 0 if it is open.
    pub codes: Vec<u8>,
    /// Where the first puzzle begins.
    pub line: usize,
}

impl Batch {
    pub fn cells(&self) -> usize {
        self.shape.side * self.shape.side
    }

    pub fn len(&self) -> usize {
        self.codes.len() / self.cells()
    }
}

/// A puzzle that lists the candidates of each cell.
#[derive(Clone, Debug)]
pub(crate) struct Marks {
    pub shape: Shape,
    /// For each cell: its codes, as in a [`Batch`], rising.
    pub cells: Vec<Vec<u8>>,
    pub line: usize,
}

/// The cells of one puzzle.
#[derive(Clone, Debug)]
pub(crate) enum Grid {
    Givens(Batch),
    Marks(Marks),
}

impl Grid {
    pub fn shape(&self) -> Shape {
        let (Self::Givens(Batch { shape, .. }) | Self::Marks(Marks { shape, .. })) = self;
        *shape
    }

    pub(super) fn shape_mut(&mut self) -> &mut Shape {
        let (Self::Givens(Batch { shape, .. }) | Self::Marks(Marks { shape, .. })) = self;
        shape
    }

    pub fn line(&self) -> usize {
        let (Self::Givens(Batch { line, .. }) | Self::Marks(Marks { line, .. })) = self;
        *line
    }
}

/// A grid that needs a model of its own, for its pencil marks or for its rules.
#[derive(Clone, Debug)]
pub(crate) struct Variant {
    pub grid: Grid,
    /// The rows and columns of a box, unless they are the usual ones.
    pub boxes: Option<(usize, usize)>,
    /// Of rules of the library, one on each line.
    pub calls: String,
}

impl Variant {
    /// Its marks, if they are all that it has.
    pub fn only_marks(&self) -> Option<&Marks> {
        let Grid::Marks(marks) = &self.grid else { return None };
        (self.boxes.is_none() && self.calls.is_empty()).then_some(marks)
    }
}

#[derive(Debug)]
pub(crate) enum Item {
    Grids(Batch),
    Variant(Variant),
    /// The text of a model file.
    Model(Vec<u8>),
    FlatZinc(Vec<u8>),
    /// A typed board: some of the maps of the model, each as its name and its quoted text.
    Maps(Vec<(String, String)>),
    Import(Import),
    Graph(Graph),
    /// One puzzle that cannot be read: its line, and the cause.
    Malformed(usize, String),
}
