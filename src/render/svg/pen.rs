//! Coordinates, and the SVG elements that everything is made of.

use std::fmt::{self, Write};
use std::ops::{Add, Mul, Sub};

use crate::drawing::Point;
use crate::render::html::Escaped;

/// The side of a cell, in the units of the picture.
pub(crate) const CELL: f32 = 64.0;

/// For what belongs to a solution.
pub(super) const FOUND: u32 = 0x1d5fbf;
pub(crate) const WHITE: u32 = 0xffffff;

/// The width of a character, as a share of the font's size. It errs on the wide side.
pub(super) const GLYPH: f32 = 0.58;

/// Right and down from the top left corner of the grid.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Xy(pub f32, pub f32);

impl Xy {
    pub fn length(self) -> f32 {
        (self.0 * self.0 + self.1 * self.1).sqrt()
    }

    /// A step of length 1.
    pub fn towards(self, other: Self) -> Self {
        (other - self) * (1.0 / (other - self).length().max(f32::EPSILON))
    }

    /// A quarter turn clockwise.
    pub fn turned(self) -> Self {
        Self(-self.1, self.0)
    }
}

impl From<Point> for Xy {
    fn from(point: Point) -> Self {
        Self(point.column - 0.5, point.row - 0.5) * CELL
    }
}

impl Add for Xy {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Xy {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Xy {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

impl fmt::Display for Xy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", rounded(self.0), rounded(self.1))
    }
}

pub(super) fn rounded(length: f32) -> f32 {
    // Adding zero turns -0 into 0.
    (length * 10.0).round() / 10.0 + 0.0
}

/// Path data for straight strokes through the points.
pub(super) fn through(points: &[Xy]) -> String {
    let each = points.iter().map(Xy::to_string);
    format!("M{}", each.collect::<Vec<_>>().join("L"))
}

/// Path data for a square, which is left open. `half` is half its side.
pub(super) fn square(middle: Xy, half: f32) -> String {
    let corners = [Xy(-1.0, -1.0), Xy(1.0, -1.0), Xy(1.0, 1.0), Xy(-1.0, 1.0)];
    through(&corners.map(|corner| middle + corner * half))
}

/// Where text stands if `middle` is the middle of its height. Not every viewer can centre it by itself.
pub(crate) fn baseline(middle: Xy, size: f32) -> Xy {
    middle + Xy(0.0, 0.35 * size)
}

pub(super) fn width_of(text: &str, size: f32) -> f32 {
    let glyphs = text.chars().map(|symbol| if symbol < '\u{2e80}' { GLYPH } else { 1.0 });
    glyphs.sum::<f32>() * size
}

/// Breaks text into lines of at most `width`, and inside a word only if it must.
pub(super) fn wrap(text: &str, size: f32, width: f32) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split_inclusive(' ') {
        let is_too_long = width_of(word, size) > width;
        for piece in word.split_inclusive(|_| is_too_long) {
            let last = lines.last_mut().expect("there is a first line");
            if width_of(last, size) + width_of(piece.trim_end(), size) > width {
                lines.push(piece.to_owned());
            } else {
                *last += piece;
            }
        }
    }
    lines
}

/// XML forbids two characters that HTML allows.
pub(super) fn for_xml(text: &str) -> String {
    Escaped(text).to_string().replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// Markup that is being written.
#[derive(Default)]
pub(super) struct Pen(pub String);

impl Pen {
    pub fn put(&mut self, element: fmt::Arguments) {
        let _ = writeln!(self.0, "{element}");
    }

    /// `more` holds any further attributes, each after a space.
    pub fn stroke(&mut self, path: &str, rgb: u32, width: f32, more: &str) {
        let width = rounded(width);
        self.put(format_args!(
            r##"<path d="{path}" fill="none" stroke="#{rgb:06x}" stroke-width="{width}"{more}/>"##
        ));
    }

    pub fn fill(&mut self, path: &str, rgb: u32, more: &str) {
        self.put(format_args!(r##"<path d="{path}" fill="#{rgb:06x}"{more}/>"##));
    }

    /// `at` is the middle of the text's height.
    pub fn text(&mut self, at: Xy, text: &str, size: f32, rgb: u32, more: &str) {
        let Xy(x, y) = baseline(at, size);
        let [x, y, size] = [x, y, size].map(rounded);
        self.put(format_args!(
            r##"<text x="{x}" y="{y}" font-size="{size}" fill="#{rgb:06x}"{more}>{}</text>"##,
            for_xml(text)
        ));
    }
}
