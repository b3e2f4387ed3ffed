//! How a network's variables are arranged for people. No search reads it.

use std::fmt;
use std::sync::Arc;

use crate::engine::{Values, Var};

/// Variables in rows and columns. They come first in a solution, row by row.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub height: usize,
    pub width: usize,
    /// Row by row; `None` where the grid has a hole.
    pub cells: Vec<Option<Var>>,
    /// What each cell may take.
    pub values: Values,
}

impl Grid {
    /// The cell at a row and a column, both counted from 1.
    pub fn cell(&self, row: i64, column: i64) -> Option<Var> {
        let within = |at: i64, len: usize| (1..=len as i64).contains(&at).then(|| at as usize - 1);
        self.cells[within(row, self.height)? * self.width + within(column, self.width)?]
    }

    /// The least and the greatest value of a cell.
    pub fn bounds(&self) -> (i64, i64) {
        self.values.bounds().unwrap_or((1, 0))
    }

    pub fn vars(&self) -> impl Iterator<Item = Var> {
        self.cells.iter().flatten().copied()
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
