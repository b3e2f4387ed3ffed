//! How a network's variables are arranged for people. No search reads it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::drawing::{Drawing, Point};
use crate::engine::{Values, Var};

/// The steps to the cells that share a side, each with its name.
pub(crate) const SIDES: [(&str, (i64, i64)); 4] =
    [("up", (-1, 0)), ("left", (0, -1)), ("right", (0, 1)), ("down", (1, 0))];

/// Cells in rows and columns. Their variables come first in a solution, row by row.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    pub height: usize,
    pub width: usize,
    /// Row by row; `None` where the grid has a hole, and everywhere if it has no `values`.
    pub cells: Vec<Option<Var>>,
    /// What each cell may take. There are none if the cells are only places.
    pub values: Values,
    /// What the values from 0 on are called, if they are no numbers.
    pub value_names: Arc<[String]>,
    pub edges: Option<Edges>,
    /// By index: whether its board has a word there. It is empty if there is no board.
    pub is_marked: Arc<[bool]>,
    pub layers: Vec<Layer>,
}

/// A second variable on every cell, whose values have names.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub name: String,
    /// By their indexes, and in the order of the cells.
    pub vars: Range<usize>,
    pub value_names: Arc<[String]>,
}

impl Grid {
    /// Where in `cells` a row and a column are, both counted from 1, if there is a cell.
    pub fn index(&self, row: i64, column: i64) -> Option<usize> {
        let within = |at: i64, len: usize| (1..=len as i64).contains(&at).then(|| at as usize - 1);
        Some(within(row, self.height)? * self.width + within(column, self.width)?)
            .filter(|&at| self.has(at))
    }

    pub fn has(&self, at: usize) -> bool {
        self.cells[at].is_some() || self.values.runs().is_empty()
    }

    /// The indexes of all but the holes.
    pub fn indexes(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.cells.len()).filter(|&at| self.has(at))
    }

    /// The row and the column of an index.
    pub fn position(&self, at: usize) -> (i64, i64) {
        ((at / self.width) as i64 + 1, (at % self.width) as i64 + 1)
    }

    pub fn cell(&self, row: i64, column: i64) -> Option<Var> {
        self.cells[self.index(row, column)?]
    }

    /// The indexes of the cells that touch a place.
    pub fn around(&self, place: Place) -> impl Iterator<Item = usize> + Clone {
        let near = |half: i64| half.div_euclid(2)..=(half + 1).div_euclid(2);
        let cells =
            near(place.row).flat_map(move |row| near(place.column).map(move |it| (row, it)));
        cells.filter_map(|(row, column)| self.index(row, column))
    }

    /// Whether its solutions are lines and shading on a board, rather than digits in a table.
    pub fn is_drawn(&self) -> bool {
        self.is_board() || self.edges.is_some() || self.values.runs().is_empty()
    }

    pub fn is_board(&self) -> bool {
        !self.is_marked.is_empty()
    }

    /// Whether shapes show what the cells hold, in the place of digits.
    pub fn has_shapes_for_cells(&self, drawing: &Drawing) -> bool {
        !self.value_names.is_empty() && (self.edges.is_some() || !drawing.answers.is_empty())
    }

    /// The least and the greatest value of a cell.
    pub fn bounds(&self) -> (i64, i64) {
        self.values.bounds().unwrap_or((1, 0))
    }

    pub fn vars(&self) -> impl Iterator<Item = Var> {
        self.cells.iter().flatten().copied()
    }

    /// False if its cells are only places.
    pub fn has_vars(&self) -> bool {
        self.vars().next().is_some()
    }

    pub fn has_var(&self, var: Var) -> bool {
        if self.values.runs().is_empty() {
            return false;
        }
        // They are declared one after another.
        let mut cells = self.cells.iter().flatten();
        cells
            .next()
            .is_some_and(|first| (first..=cells.next_back().unwrap_or(first)).contains(&&var))
    }

    /// Where a cell or an edge is.
    pub fn place_of(&self, var: Var) -> Option<Place> {
        let of_cell = || {
            // Holes can only put it later.
            let first = var.index() - self.vars().next()?.index();
            (first..self.cells.len()).find(|&at| self.cells[at] == Some(var))
        };
        match self.has_var(var) {
            true => of_cell().map(|at| Place::of_cell(self.position(at))),
            false => self.edges.as_ref()?.place(var),
        }
    }

    /// The layer of a variable, and the index of the cell that it is on.
    pub fn layer_of(&self, var: Var) -> Option<(&Layer, usize)> {
        let layer = self.layers.iter().find(|layer| layer.vars.contains(&var.index()))?;
        Some((layer, self.indexes().nth(var.index() - layer.vars.start)?))
    }

    /// What the values of a cell, an edge or a layer are called. It is empty for any other variable.
    pub fn names_for(&self, var: Var) -> &[String] {
        match self.edges.as_ref().filter(|edges| edges.place(var).is_some()) {
            Some(edges) => &edges.value_names,
            None if !self.value_names.is_empty() && self.has_var(var) => &self.value_names,
            None => self.layer_of(var).map_or(&[], |(layer, _)| &layer.value_names),
        }
    }

    /// The places in `cells` that share a side with one.
    pub fn neighbours(&self, at: usize) -> impl Iterator<Item = usize> + use<> {
        let (row, column, width) = (at / self.width, at % self.width, self.width);
        let steps = [
            (row > 0).then(|| at - width),
            (column > 0).then(|| at - 1),
            (column + 1 < width).then_some(at + 1),
            (row + 1 < self.height).then_some(at + width),
        ];
        steps.into_iter().flatten()
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Option<Var>]> {
        self.cells.chunks(self.width)
    }

    /// Every cell, side and corner of its rectangle, row by row.
    pub fn places(&self) -> impl Iterator<Item = Place> + Clone + use<> {
        let [rows, columns] = [self.height, self.width].map(|len| 1..=2 * len as i64 + 1);
        rows.flat_map(move |row| columns.clone().map(move |column| Place { row, column }))
    }

    /// A cell that has a side, with the name of the step that crosses it.
    pub fn side(&self, place: Place) -> Option<(Place, &'static str)> {
        let from = |&(name, (down, right)): &(&'static str, (i64, i64))| {
            let cell = place.moved((-down, -right));
            cell.as_cell().and_then(|(row, column)| self.index(row, column)).map(|_| (cell, name))
        };
        SIDES.iter().rev().find_map(from)
    }
}

/// A cell, a side or a corner, in half cells: a cell has twice its row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Place {
    pub row: i64,
    pub column: i64,
}

impl Place {
    pub fn of_cell((row, column): (i64, i64)) -> Self {
        Self { row: 2 * row, column: 2 * column }
    }

    pub fn as_cell(self) -> Option<(i64, i64)> {
        (self.row % 2 == 0 && self.column % 2 == 0).then_some((self.row / 2, self.column / 2))
    }

    pub fn is_side(self) -> bool {
        (self.row + self.column) % 2 != 0
    }

    pub fn is_corner(self) -> bool {
        self.row % 2 != 0 && self.column % 2 != 0
    }

    /// By so many half cells.
    pub fn moved(self, (down, right): (i64, i64)) -> Self {
        Self { row: self.row + down, column: self.column + right }
    }

    /// The two cells on either hand of a side, which may be off the grid.
    pub fn cells(self) -> [Self; 2] {
        [-1, 1].map(|way| self.moved((way * (self.row & 1), way * (self.column & 1))))
    }

    /// The two corners of a side.
    pub fn corners(self) -> [Self; 2] {
        [-1, 1].map(|way| self.moved((way * (self.column & 1), way * (self.row & 1))))
    }
}

impl From<Place> for Point {
    fn from(place: Place) -> Self {
        Self { row: place.row as f32 / 2.0, column: place.column as f32 / 2.0 }
    }
}

/// A cell is `r1c2`, and any other place is named by the cell that it is below or to the right of.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (row, column) = ((self.row / 2).max(1), (self.column / 2).max(1));
        let way = |half: i64, [before, after]: [&'static str; 2]| match half {
            1 => before,
            _ if half % 2 == 1 => after,
            _ => "",
        };
        match (way(self.row, ["top", "bottom"]), way(self.column, ["left", "right"])) {
            ("", "") => {}
            (side, "") | ("", side) => write!(f, "the {side} side of ")?,
            (down, across) => write!(f, "the {down} {across} corner of ")?,
        }
        write!(f, "r{row}c{column}")
    }
}

/// Which sides have a variable, and what it draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EdgeKind {
    /// Every side, for a line along it.
    Edges,
    /// Each side between two cells, for a line along it.
    Borders,
    /// The same, for a line across it from one cell to the other.
    Links,
}

impl EdgeKind {
    pub const ALL: [Self; 3] = [Self::Edges, Self::Borders, Self::Links];

    /// The word that declares them, and then lists them.
    pub fn name(self) -> &'static str {
        match self {
            Self::Edges => "edges",
            Self::Borders => "borders",
            Self::Links => "links",
        }
    }

    /// Where the line of a side begins and ends.
    pub fn ends(self, side: Place) -> [Place; 2] {
        if self == Self::Links { side.cells() } else { side.corners() }
    }
}

/// Variables on the sides of cells.
#[derive(Clone, Debug)]
pub(crate) struct Edges {
    pub kind: EdgeKind,
    pub value_names: Arc<[String]>,
    /// They are declared one after another, row by row.
    pub all: Arc<[(Var, Place)]>,
}

impl Edges {
    pub fn place(&self, var: Var) -> Option<Place> {
        Some(self.all.get(var.index().checked_sub(self.all.first()?.0.index())?)?.1)
    }

    pub fn at(&self, place: Place) -> Option<Var> {
        self.all.binary_search_by_key(&place, |edge| edge.1).ok().map(|at| self.all[at].0)
    }
}

type Draw = dyn Fn(&[i64]) -> Vec<Vec<String>> + Send + Sync;

/// A model's own way to show a solution: from a value for each variable to rows of words.
#[derive(Clone)]
pub(crate) struct Picture(pub Arc<Draw>);

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Picture")
    }
}
