//! What a model says of its own looks: the language makes it, and pictures are made from it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::engine::{Values, Var};

pub(crate) const BLACK: Color = Color { ink: 0x1b1b1f, paint: 0x1b1b1f };
pub(crate) const GREY: Color = Color { ink: 0x85878d, paint: 0xcdced2 };
/// A line of at least this size is painted, and a thinner one inked.
const BROAD: u8 = 8;

#[derive(Debug, Default)]
pub(crate) struct Drawing {
    pub shapes: Vec<Shape>,
    /// The shapes that depend on the solution.
    pub answers: Vec<Answer>,
    /// The givens, and the other clues that do no more than confine a variable.
    pub limits: Vec<(Var, Values)>,
    /// The rules that clues were drawn by, each with the first shape that it drew.
    pub key: Vec<(String, usize)>,
    /// The text of each clue that no shape or limit shows.
    pub undrawn: Vec<String>,
    /// The rules text, in paragraphs: the doc comments of the files and the rules in use.
    pub rules: Vec<String>,
    /// Those of the `undrawn` that it does not state either.
    pub untold: Vec<String>,
    /// The rules of the `key` that it does not explain.
    pub unexplained: Vec<String>,
    pub fog: Option<Fog>,
    /// The positions of the constraints of each clue, and the shapes that show it.
    pub clues: Vec<(Range<usize>, Arc<[Shape]>)>,
    /// The first byte of each statement that is a clue, and the positions of its `shapes`.
    pub statements: Vec<(usize, Range<usize>)>,
}

/// What hides clues from whoever solves. Its cells are indexes of the grid, row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fog {
    pub height: usize,
    pub width: usize,
    /// The cells that are clear from the start, in order.
    pub lit: Vec<usize>,
    pub triggers: Vec<Trigger>,
    /// Whether a correct digit clears its cell and the eight around it, whatever it triggers.
    pub clears_around: bool,
}

/// Correct digits in all of some cells clear others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Trigger {
    pub solved: Vec<usize>,
    pub cleared: Vec<usize>,
}

impl Fog {
    /// By cell: whether it is clear. A given is solved once it has been seen or deduced. As in
    /// SudokuPad, it then counts for triggers but clears nothing around it.
    pub fn clear(
        &self,
        is_solved: impl Fn(usize) -> bool,
        is_given: impl Fn(usize) -> bool,
    ) -> Vec<bool> {
        let mut is_clear = vec![false; self.height * self.width];
        let fired = self.triggers.iter().filter(|it| it.solved.iter().all(|&at| is_solved(at)));
        fired.flat_map(|it| &it.cleared).chain(&self.lit).for_each(|&at| is_clear[at] = true);
        for at in (0..is_clear.len()).filter(|&at| self.clears_around && is_solved(at)) {
            let reach = usize::from(!is_given(at));
            let near = |at: usize, len: usize| at.saturating_sub(reach)..len.min(at + reach + 1);
            for row in near(at / self.width, self.height) {
                is_clear[row * self.width..][near(at % self.width, self.width)].fill(true);
            }
        }
        is_clear
    }
}

type Label = dyn Fn(&[i64]) -> Option<String> + Send + Sync;

#[derive(Clone)]
pub(crate) struct Answer {
    pub shape: Shape,
    pub vars: Vec<Var>,
    /// From the values of `vars` to its label, if it is drawn.
    pub label: Arc<Label>,
}

impl Answer {
    /// Its shape, if all its variables are known and it is drawn.
    pub fn under(&self, known: impl Fn(Var) -> Option<i64>) -> Option<Shape> {
        let values: Vec<i64> = self.vars.iter().map(|&var| known(var)).collect::<Option<_>>()?;
        Some(Shape { label: (self.label)(&values)?, ..self.shape.clone() })
    }
}

impl fmt::Debug for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shape.fmt(f)
    }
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
    Polygon,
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

impl Shape {
    pub fn new(figure: Figure, points: Vec<Point>) -> Self {
        Self { figure, points, color: None, fill: None, size: None, label: String::new() }
    }

    /// Its main colour, in the tone that suits it.
    pub fn rgb(&self) -> u32 {
        match self.figure {
            Figure::Line if self.size() >= BROAD => self.color.unwrap_or(GREY).paint,
            Figure::Line | Figure::Arrow => self.color.unwrap_or(GREY).ink,
            Figure::Shade => self.color.unwrap_or(GREY).paint,
            Figure::Polygon => self.fill.unwrap_or(GREY).paint,
            _ => self.color.unwrap_or(BLACK).ink,
        }
    }

    /// Its own, or else the usual one for its figure.
    pub fn size(&self) -> u8 {
        self.size.unwrap_or(match self.figure {
            Figure::Line => 18,
            Figure::Arrow => 5,
            Figure::Chevron => 24,
            Figure::Text => 36,
            _ => 80,
        })
    }
}

impl Color {
    pub fn is_dark(self) -> bool {
        self.paint.to_be_bytes().map(u32::from).iter().sum::<u32>() < 3 * 0x70
    }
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
