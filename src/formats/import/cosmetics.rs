//! Writes what another tool only draws as `draw` statements, as near as our shapes come to it.

use serde_json::Value;

use super::board::Board;
use super::statements::{Statements, Written, named};
use crate::formats::model_text::{CellName, listed, quoted, unique};

/// How many cells beyond the grid `draw` can reach.
const MARGIN: f64 = 19.0;
/// A place is the middle of at most so many cells, so it is found to this part of one.
const PARTS: i32 = 4;
const WHITE: &str = "\"#ffffff\"";

/// In cells, from the top left corner of the grid.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub down: f64,
    pub right: f64,
}

/// A rectangle, or the rounded shape within it.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub centre: Point,
    pub width: f64,
    pub height: f64,
    /// Clockwise, in degrees.
    pub angle: f64,
}

impl Frame {
    /// The point that is so far from its centre before it is turned.
    pub fn at(self, down: f64, right: f64) -> Point {
        let (sin, cos) = self.angle.to_radians().sin_cos();
        Point {
            down: self.centre.down + right * sin + down * cos,
            right: self.centre.right + right * cos - down * sin,
        }
    }
}

/// A colour of CSS as `draw` takes it, laid over white. It is `None` if it cannot be seen.
#[derive(Clone, Default)]
pub(super) struct Paint(Option<String>);

impl Paint {
    pub fn of(json: &Value) -> Self {
        let name =
            json.as_str().map(str::trim).filter(|it| !["", "none", "transparent"].contains(it));
        Self(name.and_then(|name| match channels(name) {
            Some([.., ..=5]) => None,
            Some([red, green, blue, alpha]) => {
                let [red, green, blue] =
                    [red, green, blue].map(|it| 255 - (255 - it) * alpha / 255);
                Some(format!("\"#{red:02x}{green:02x}{blue:02x}\""))
            }
            None if name == "white" => Some(WHITE.to_owned()),
            None => Some(quoted(if name == "black" { name } else { "grey" })),
        }))
    }

    /// Whether it leaves a mark on white paper.
    pub fn shows(&self) -> bool {
        self.0.as_ref().is_some_and(|paint| paint != WHITE)
    }

    fn option(&self, name: &str) -> String {
        named(name, self.0.as_ref())
    }
}

/// Red, green, blue and opacity, from `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`.
fn channels(name: &str) -> Option<[u32; 4]> {
    let digits: Vec<u32> =
        name.strip_prefix('#')?.chars().map(|it| it.to_digit(16)).collect::<Option<_>>()?;
    let mut channels: Vec<u32> = match digits.len() {
        3 | 4 => digits.iter().map(|digit| 17 * digit).collect(),
        6 | 8 => digits.chunks(2).map(|pair| 16 * pair[0] + pair[1]).collect(),
        _ => return None,
    };
    channels.resize(4, 255);
    channels.try_into().ok()
}

/// Each method leaves out a shape that cannot be seen, or that `draw` has nothing like.
pub(super) struct Cosmetics<'a> {
    pub board: &'a Board,
    pub statements: &'a mut Statements,
}

impl Cosmetics<'_> {
    /// `figure` is a line or an arrow.
    pub fn path(&mut self, figure: &str, points: &[Point], ink: &Paint, width: f64) -> Written {
        match ink.0 {
            Some(_) => self.draw(figure, points, 2, ink.option("color") + &size(width)),
            None => Ok(()),
        }
    }

    pub fn cage(&mut self, cells: &[CellName], ink: &Paint, label: &str) -> Written {
        if cells.is_empty() || (ink.0.is_none() && label.is_empty()) {
            return Ok(());
        }
        let label = named("label", (!label.is_empty()).then(|| quoted(label)));
        self.statements.call("draw cage", listed(unique(cells)) + &ink.option("color") + &label)
    }

    pub fn text(&mut self, centre: Point, ink: &Paint, height: f64, label: &str) -> Written {
        if label.is_empty() {
            return Ok(());
        }
        let options = ink.option("color") + &size(height) + &named("label", Some(quoted(label)));
        self.draw("text", &[centre], 1, options)
    }

    pub fn rectangle(&mut self, frame: Frame, fill: &Paint, outline: &Paint) -> Written {
        let Frame { width, height, angle, .. } = frame;
        let turn = angle.rem_euclid(90.0);
        if width == height && width <= 1.05 && (turn == 0.0 || turn == 45.0) {
            let (figure, span) =
                if turn == 0.0 { ("square", width) } else { ("diamond", width * 1.4) };
            return self.mark(figure, &[frame.centre], span, fill, outline);
        }
        let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)];
        let corners =
            corners.map(|(down, right)| frame.at(down * height / 2.0, right * width / 2.0));
        if fill.0.is_some() {
            self.draw("polygon", &corners[..4], 3, fill.option("fill"))?;
        }
        self.path("line", &corners, outline, 0.03)
    }

    /// A long one becomes a pill.
    pub fn rounded(&mut self, frame: Frame, fill: &Paint, outline: &Paint) -> Written {
        let span = frame.width.min(frame.height);
        let [down, right] = [frame.height, frame.width].map(|length| (length - span) / 2.0);
        if span > 1.05 {
            Ok(())
        } else if down + right < 0.2 {
            self.mark("circle", &[frame.centre], span, fill, outline)
        } else {
            let fill = Paint(fill.0.clone().or(outline.0.as_ref().map(|_| WHITE.to_owned())));
            self.mark(
                "line",
                &[frame.at(-down, -right), frame.at(down, right)],
                span,
                &fill,
                outline,
            )
        }
    }

    fn mark(
        &mut self,
        figure: &str,
        at: &[Point],
        span: f64,
        fill: &Paint,
        outline: &Paint,
    ) -> Written {
        match fill.option("fill") + &outline.option("color") {
            paints if paints.is_empty() || span <= 0.0 => Ok(()),
            paints => self.draw(figure, at, at.len(), paints + &size(span)),
        }
    }

    fn draw(&mut self, figure: &str, points: &[Point], least: usize, options: String) -> Written {
        let is_near = |at: f64, len: usize| (-MARGIN..=len as f64 + MARGIN).contains(&at);
        let Board { height, width, .. } = *self.board;
        if !points.iter().all(|it| is_near(it.down, height) && is_near(it.right, width)) {
            return Ok(());
        }
        let parts = |at: f64| ((at + 0.5) * f64::from(PARTS)).round() as i32;
        let turns = turns(points.iter().map(|point| (parts(point.down), parts(point.right))));
        if turns.len() < least {
            return Ok(());
        }
        let places = listed(turns.into_iter().map(|turn| self.place(turn)));
        self.statements.push(format_args!("draw {figure}({places}{options})"))
    }

    /// A row and a column, in parts of a cell, as the fewest cells whose middle they are.
    fn place(&self, (row, column): (i32, i32)) -> String {
        let fits = |step: &i32| row % step == 0 && column % step == 0;
        let step = [PARTS, PARTS / 2].into_iter().find(fits).unwrap_or(1);
        let cell = |nudge: i32| {
            let [row, column] = [row, column].map(|at| (at + nudge * step).div_euclid(PARTS));
            let name = CellName(row, column);
            if self.board.has(name) { name.to_string() } else { format!("[{row}, {column}]") }
        };
        if step == PARTS { cell(0) } else { format!("[{}]", listed((0..PARTS / step).map(cell))) }
    }
}

/// A path without the points at which it stands still or goes straight on.
fn turns(path: impl Iterator<Item = (i32, i32)>) -> Vec<(i32, i32)> {
    let mut turns: Vec<(i32, i32)> = Vec::new();
    for next in path {
        if let [.., from, last] = turns[..] {
            let (came, goes) =
                ((last.0 - from.0, last.1 - from.1), (next.0 - last.0, next.1 - last.1));
            if came.0 * goes.1 == came.1 * goes.0 && came.0 * goes.0 + came.1 * goes.1 > 0 {
                turns.pop();
            }
        }
        turns.extend(Some(next).filter(|next| turns.last() != Some(next)));
    }
    turns
}

fn size(cells: f64) -> String {
    named("size", Some(((100.0 * cells).round() as i64).clamp(1, 100)))
}
