//! The cells that a shape lies on, and which of them must be clear for it to be seen.

use crate::drawing::{Figure, Point, Shape};
use crate::network::Grid;

/// A point that is this near to a side is on it.
const MARGIN: f32 = 0.01;

pub struct Drawn {
    pub figure: Figure,
    /// Indexes of the grid. Those of a line are in its order.
    pub cells: Vec<usize>,
}

/// Sets of cells, of each of which one must be clear.
#[derive(Clone, Default)]
pub struct Sight(Vec<Vec<usize>>);

impl Drawn {
    /// `None` for what fog does not hide: a region, and all that is off the grid.
    pub fn new(shape: &Shape, grid: &Grid) -> Option<Self> {
        let mut drawn = Self { figure: shape.figure, cells: Vec::new() };
        let middle = [Point::middle(&shape.points)];
        for point in if drawn.is_mark() { &middle } else { &shape.points[..] } {
            let near = |at: f32| (at - MARGIN).round() as i64..=(at + MARGIN).round() as i64;
            let around =
                near(point.row).flat_map(|row| near(point.column).map(move |it| (row, it)));
            drawn.cells.extend(around.filter_map(|(row, column)| grid.index(row, column)));
        }
        let is_open = matches!(shape.figure, Figure::Region | Figure::Outside);
        (!is_open && !drawn.cells.is_empty()).then_some(drawn)
    }

    /// Such as a dot or a bulb.
    pub fn is_mark(&self) -> bool {
        use Figure::{Chevron, Circle, Diamond, Square, Text};
        matches!(self.figure, Chevron | Circle | Diamond | Square | Text)
    }

    pub fn sight(&self) -> Sight {
        if self.is_mark() {
            Sight::of_mark(self.cells.clone())
        } else {
            Sight::of_all(self.cells.clone())
        }
    }

    /// Those of its cells into which it is seen to run on, from a clear one.
    pub fn entered(&self, is_clear: &[bool], grid: &Grid) -> impl Iterator<Item = usize> {
        let is_own = move |&at: &usize| is_clear[at] && self.cells.contains(&at);
        self.cells.iter().copied().filter(move |&at| grid.neighbours(at).any(|it| is_own(&it)))
    }

    /// Whether a cage shows its total, and ends one step into the fog as it has nowhere else to go.
    /// A cell `is_known` if it is clear, or has been entered by some cage.
    pub fn is_closed_in(&self, is_clear: &[bool], is_known: &[bool], grid: &Grid) -> bool {
        let is_shut =
            |at: usize| !grid.has(at) || is_clear[at] || is_known[at] && !self.cells.contains(&at);
        let is_an_end = |at: usize| {
            self.entered(is_clear, grid).any(|it| it == at) && grid.neighbours(at).all(is_shut)
        };
        self.cells.iter().min().is_some_and(|&first| is_clear[first])
            && self.cells.iter().all(|&at| is_clear[at] || is_an_end(at))
    }

    /// Whether it is seen to lead straight from one of two clear cells to the other.
    pub fn joins(&self, a: usize, b: usize, grid: &Grid) -> bool {
        match self.figure {
            Figure::Line | Figure::Arrow => {
                self.cells.windows(2).any(|it| it == [a, b] || it == [b, a])
            }
            Figure::Cage => {
                [a, b].iter().all(|it| self.cells.contains(it))
                    && grid.neighbours(a).any(|it| it == b)
            }
            _ => false,
        }
    }
}

impl Sight {
    pub fn of_all(cells: impl IntoIterator<Item = usize>) -> Self {
        Self(cells.into_iter().map(|cell| vec![cell]).collect())
    }

    /// What is on the side between two cells shows from either.
    pub fn of_mark(cells: Vec<usize>) -> Self {
        if cells.len() == 2 { Self(vec![cells]) } else { Self::of_all(cells) }
    }

    pub fn add(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_clear(&self, is_clear: &[bool]) -> bool {
        self.0.iter().all(|any| any.iter().any(|&at| is_clear[at]))
    }
}
