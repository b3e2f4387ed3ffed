//! What a model says of its own looks: the language makes it, and pictures are made from it.

use crate::engine::{Values, Var};

#[derive(Debug, Default)]
pub(crate) struct Drawing {
    pub shapes: Vec<Shape>,
    /// The givens, and the other clues that do no more than confine a variable.
    pub limits: Vec<(Var, Values)>,
    /// The rules that clues were drawn by, each with the first shape that it drew.
    pub key: Vec<(String, usize)>,
    /// The text of each clue that no shape or limit shows.
    pub undrawn: Vec<String>,
}

/// Cells have whole rows and columns, from 1. A point may lie between them, or off the grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Point {
    pub row: f32,
    pub column: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Figure {
    Line,
    Arrow,
    Chevron,
    Cage,
    Region,
    Shade,
    Circle,
    Square,
    Diamond,
    Text,
    Outside,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shape {
    pub figure: Figure,
    /// At least one, and at least two for a figure that has a direction.
    pub points: Vec<Point>,
    pub color: Option<Color>,
    pub fill: Option<Color>,
    /// In hundredths of a cell.
    pub size: Option<u8>,
    pub label: String,
}

/// Two tones, as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Color {
    /// For text and thin strokes.
    pub ink: u32,
    /// For what digits are written over.
    pub paint: u32,
}

impl Point {
    pub fn middle(points: &[Self]) -> Self {
        let mean = |of: fn(&Self) -> f32| points.iter().map(of).sum::<f32>() / points.len() as f32;
        Self { row: mean(|point| point.row), column: mean(|point| point.column) }
    }

    /// Rows down and columns right.
    pub fn step_to(self, other: Self) -> (f32, f32) {
        (other.row - self.row, other.column - self.column)
    }
}
