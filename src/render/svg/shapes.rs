//! Draws each shape in its layer.

use std::cmp::Reverse;

use hashbrown::HashMap;

use super::ink::Ink;
use super::outline::outline;
use super::pen::{CELL, Pen, WHITE, Xy, square, through, width_of};
use crate::drawing::{BLACK, Color, Figure, GREY, Point, Shape};
use crate::network::Grid;

/// A circle or the like of at least this size has room for the digit of its cell.
const ROOMY: u8 = 60;
const CORNER_LABEL: f32 = 15.0;
const OUTSIDE_LABEL: f32 = 28.0;

/// From the bottom up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    Shades,
    Lines,
    Bulbs,
    Borders,
    Marks,
}

pub(crate) fn layer(shape: &Shape) -> Layer {
    match shape.figure {
        Figure::Shade | Figure::Polygon => Layer::Shades,
        Figure::Line if shape.fill.is_some() => Layer::Bulbs,
        Figure::Line | Figure::Arrow => Layer::Lines,
        Figure::Circle | Figure::Square | Figure::Diamond if shape.size() >= ROOMY => Layer::Bulbs,
        Figure::Cage | Figure::Region => Layer::Borders,
        _ => Layer::Marks,
    }
}

/// Narrow shapes go over broad ones, so that both show.
pub(crate) fn depth(shape: &Shape) -> impl Ord + use<> {
    (layer(shape), Reverse(shape.size()))
}

#[derive(Default)]
pub(crate) struct Painter {
    inks: Vec<Ink>,
    labels: Vec<Ink>,
    /// The corners of the room that the shapes take.
    pub corners: Vec<Xy>,
    /// Its marks hold clues, and need leave no room for digits.
    is_board: bool,
    /// By cell: how much of its room labels have taken.
    taken: HashMap<(i32, i32), f32>,
    /// By cell: the cages around it so far.
    cages: HashMap<(i32, i32), u8>,
}

fn key(cell: Point) -> (i32, i32) {
    (cell.row as i32, cell.column as i32)
}

impl Painter {
    pub fn new(grid: &Grid) -> Self {
        Self { is_board: grid.is_drawn(), ..Self::default() }
    }

    /// What goes in the shape's own layer, and the labels, which go over every layer.
    pub fn paint(&mut self, shape: &Shape) -> [Vec<Ink>; 2] {
        self.draw(shape);
        [&mut self.inks, &mut self.labels].map(std::mem::take)
    }

    fn stroke(&mut self, path: String, rgb: u32, width: f32) {
        self.inks.push(Ink::stroke(path, rgb, width));
    }

    fn draw(&mut self, shape: &Shape) {
        let points: Vec<Xy> = shape.points.iter().map(|&point| point.into()).collect();
        let (size, rgb) = (f32::from(shape.size()) / 100.0 * CELL, shape.rgb());
        let middle = Xy::from(Point::middle(&shape.points));
        match shape.figure {
            Figure::Line => self.line(shape, &points, size),
            Figure::Arrow => self.arrow(points, rgb, size),
            Figure::Chevron => {
                let ahead = points[0].towards(points[1]) * size;
                self.stroke(head(middle + ahead * 0.3, ahead * 0.6, 0.8), WHITE, 6.0);
                self.stroke(head(middle + ahead * 0.3, ahead * 0.6, 0.8), rgb, 2.5);
            }
            Figure::Cage => self.cage(shape),
            Figure::Region => {
                self.stroke(outline(&shape.points, 0.0), rgb, 3.5);
                self.corner_label(shape, 4.0);
            }
            Figure::Shade => {
                let opacity = if self.is_board { 0.85 } else { 0.55 };
                self.inks.push(Ink::fill(outline(&shape.points, 0.0), rgb, opacity));
            }
            Figure::Circle | Figure::Square | Figure::Diamond => {
                self.labelled_mark(shape, middle, size)
            }
            Figure::Polygon => {
                points.iter().for_each(|&point| self.include(point, Xy(0.0, 0.0)));
                self.inks.push(Ink::fill(through(&points), rgb, 1.0));
            }
            Figure::Text => {
                self.include(middle, Xy(width_of(&shape.label, size), size) * 0.5);
                let size =
                    if self.is_board { size.min(CELL / width_of(&shape.label, 1.0)) } else { size };
                self.labels.push(Ink::text(middle, &shape.label, size, rgb, self.is_board));
            }
            Figure::Outside => self.outside(shape, &points),
        }
    }

    fn include(&mut self, middle: Xy, half: Xy) {
        self.corners.extend([middle - half, middle + half]);
    }

    fn line(&mut self, shape: &Shape, points: &[Xy], width: f32) {
        points.iter().for_each(|&point| self.include(point, Xy(width, width) * 0.5));
        let color = shape.color.unwrap_or(GREY);
        if let Some(fill) = shape.fill {
            self.stroke(through(points), color.ink, width + 2.5);
            self.stroke(through(points), fill.paint, width - 2.5);
        } else {
            self.stroke(through(points), shape.rgb(), width);
        }
        if !shape.label.is_empty() {
            let at = (points[0] + points[1]) * 0.5;
            self.labels.push(Ink::text(at, &shape.label, CORNER_LABEL, color.ink, true));
        }
    }

    fn arrow(&mut self, mut points: Vec<Xy>, rgb: u32, width: f32) {
        points.iter().for_each(|&point| self.include(point, Xy(CELL, CELL) * 0.25));
        points.dedup();
        let [.., before, tip] = &mut points[..] else { return };
        let ahead = before.towards(*tip);
        *tip = *tip + ahead * 6.0;
        let head = head(*tip, ahead * (8.0 + width), 0.8);
        self.stroke(through(&points) + &head, rgb, width);
    }

    /// A cage that shares a cell with an earlier one is drawn further in.
    fn cage(&mut self, shape: &Shape) {
        let around = |cell: &Point| self.cages.get(&key(*cell)).copied().unwrap_or(0);
        let used = shape.points.iter().map(around).fold(0, |all, levels| all | levels);
        let level = used.trailing_ones().min(3);
        for &cell in &shape.points {
            *self.cages.entry(key(cell)).or_default() |= 1 << level;
        }
        let path = outline(&shape.points, 5.5 + 3.5 * level as f32);
        self.inks.push(Ink::Stroke { path, rgb: shape.rgb(), width: 1.3, is_dashed: true });
        self.corner_label(shape, 3.5);
    }

    fn corner_label(&mut self, shape: &Shape, inset: f32) {
        let first = shape.points.iter().min_by_key(|&&cell| key(cell));
        let Some(&first) = first.filter(|_| !shape.label.is_empty()) else { return };
        let width = width_of(&shape.label, CORNER_LABEL);
        let taken = self.taken.entry(key(first)).or_default();
        let left = Xy::from(first) + Xy(inset + *taken - CELL / 2.0, 10.0 - CELL / 2.0);
        *taken += width + 5.0;
        let middle = left + Xy(width / 2.0, 0.0);
        self.include(middle, Xy(width / 2.0, 0.0));
        self.labels.push(Ink::text(middle, &shape.label, CORNER_LABEL, shape.rgb(), true));
    }

    fn labelled_mark(&mut self, shape: &Shape, middle: Xy, size: f32) {
        let half = size / 2.0;
        self.include(middle, Xy(half, half));
        let edge = if layer(shape) == Layer::Bulbs { 2.5 } else { 1.6 };
        self.inks.push(mark(shape, middle, half, edge));

        let words: Vec<&str> = shape.label.split_whitespace().collect();
        let per_line = if words.len() > 2 { words.len().div_ceil(2) } else { 2 };
        let lines: Vec<String> = words.chunks(per_line).map(|line| line.join(" ")).collect();
        let widest = lines.iter().map(|line| width_of(line, 1.0)).fold(0.0, f32::max);
        let tallest = size * if lines.len() > 1 { 0.38 } else { 0.7 };
        let font = (0.9 * size / widest).min(tallest).min(if self.is_board { 36.0 } else { 18.0 });
        let ink = if shape.fill.is_some_and(Color::is_dark) { WHITE } else { BLACK.ink };
        for (index, line) in lines.iter().enumerate() {
            let down = (index as f32 - (lines.len() - 1) as f32 / 2.0) * font;
            self.inks.push(Ink::text(middle + Xy(0.0, down), line, font, ink, false));
        }
    }

    /// Clues at one place stand one behind another. That of a diagonal has an arrow.
    fn outside(&mut self, shape: &Shape, points: &[Xy]) {
        let (step, rgb) = (points[1] - points[0], shape.rgb());
        let (down, right) = shape.points[0].step_to(shape.points[1]);
        let (row, column) = key(shape.points[0]);
        let taken = self.taken.entry((row - down as i32, column - right as i32)).or_default();
        let (border, ahead) = (points[0] - step * 0.5, points[0].towards(points[1]));
        let is_diagonal = down != 0.0 && right != 0.0;
        let font = if is_diagonal { 0.8 * OUTSIDE_LABEL } else { OUTSIDE_LABEL };
        let half = Xy(width_of(&shape.label, font), font) * 0.5;
        let depth = if down == 0.0 { half.0.max(12.0) } else { half.1 };
        let gap = if is_diagonal { 26.0 } else { 10.0 };
        let middle = border - ahead * (*taken + gap + depth);
        *taken += 2.0 * depth + if is_diagonal { 16.0 } else { 8.0 };
        if is_diagonal {
            let tip = border - ahead * 6.0;
            let path = through(&[tip - ahead * 15.0, tip]) + &head(tip, ahead * 6.0, 0.8);
            self.stroke(path, rgb, 2.0);
        }
        self.include(middle, half);
        self.labels.push(Ink::text(middle, &shape.label, font, rgb, false));
    }
}

/// A circle, a square or a diamond, with an outline of `width`.
fn mark(shape: &Shape, middle: Xy, half: f32, width: f32) -> Ink {
    let corners = |first: Xy| {
        let turns = std::iter::successors(Some(first), |corner| Some(corner.turned()));
        through(&turns.take(4).map(|corner| middle + corner).collect::<Vec<_>>()) + "Z"
    };
    let path = match shape.figure {
        Figure::Square => corners(Xy(half, half)),
        Figure::Diamond => corners(Xy(half, 0.0)),
        _ => {
            let arc = |to: f32| format!("A{} 0 0 0 {}", Xy(half, half), middle + Xy(to, 0.0));
            format!("M{}{}{}Z", middle - Xy(half, 0.0), arc(half), arc(-half))
        }
    };
    // A fill alone has no outline.
    let edge = shape.color.or(shape.fill.is_none().then_some(BLACK));
    let rgb = shape.fill.map_or(WHITE, |fill| fill.paint);
    Ink::Fill { path, rgb, opacity: 1.0, edge: edge.map(|color| (color.ink, width)) }
}

/// Two strokes that meet at `tip`. `spread` is half their span, as a share of their depth.
fn head(tip: Xy, depth: Xy, spread: f32) -> String {
    let (base, side) = (tip - depth, depth.turned() * spread);
    through(&[base + side, tip, base - side])
}

/// The small likeness of a shape that stands beside its rule in a key.
pub(super) fn key_symbol(pen: &mut Pen, shape: &Shape, middle: Xy, size: f32) {
    let (rgb, half) = (shape.rgb(), 0.42 * size);
    let square = square(middle, half) + "Z";
    let dash = through(&[middle - Xy(0.7 * half, 0.0), middle + Xy(0.7 * half, 0.0)]);
    match shape.figure {
        Figure::Line => pen.stroke(&dash, rgb, half, ""),
        Figure::Arrow => pen.text(middle, "→", size, rgb, ""),
        Figure::Chevron => pen.text(middle, ">", size, rgb, ""),
        Figure::Cage => pen.stroke(&square, rgb, 1.2, r#" stroke-dasharray="2 3""#),
        Figure::Region => pen.stroke(&square, rgb, 2.0, ""),
        Figure::Shade | Figure::Polygon => pen.fill(&square, rgb, ""),
        Figure::Circle | Figure::Square | Figure::Diamond => {
            pen.ink(&mark(shape, middle, half, 1.2))
        }
        Figure::Text | Figure::Outside => {
            let sample = if shape.figure == Figure::Text { &shape.label } else { "n" };
            let initial: String = sample.chars().take(1).collect();
            pen.text(middle, &initial, size, rgb, r#" font-weight="bold""#);
        }
    }
}
