//! Reads the arguments of a `draw` statement.

use super::Evaluator;
use crate::drawing::{Color, Figure, Point, Shape};
use crate::language::diagnostic::{Diagnostic, Result, fail};
use crate::language::syntax::{Argument, Name};
use crate::language::term::Term;
use crate::language::value::Value;
use crate::named::unknown;
use crate::network::Grid;

/// Each with the options that it takes.
const FIGURES: [(&str, Figure, &[&str]); 12] = [
    ("line", Figure::Line, &["color", "fill", "size", "label"]),
    ("arrow", Figure::Arrow, &["color", "size"]),
    ("chevron", Figure::Chevron, &["color", "size"]),
    ("cage", Figure::Cage, &["color", "label"]),
    ("region", Figure::Region, &["color", "label"]),
    ("shade", Figure::Shade, &["color"]),
    ("circle", Figure::Circle, &["color", "fill", "size", "label"]),
    ("square", Figure::Square, &["color", "fill", "size", "label"]),
    ("diamond", Figure::Diamond, &["color", "fill", "size", "label"]),
    ("polygon", Figure::Polygon, &["fill"]),
    ("text", Figure::Text, &["color", "size", "label"]),
    ("outside", Figure::Outside, &["color", "label"]),
];

const COLORS: [(&str, u32, u32); 12] = [
    ("black", 0x1b1b1f, 0x1b1b1f),
    ("grey", 0x85878d, 0xcdced2),
    ("white", 0xffffff, 0xffffff),
    ("red", 0xc93a3a, 0xf4a3a0),
    ("orange", 0xc96a12, 0xfbc48b),
    ("yellow", 0xa38600, 0xf5e07a),
    ("green", 0x2c8a3e, 0x94dd9b),
    ("teal", 0x13868a, 0x86d8d4),
    ("blue", 0x2f74c9, 0xa3cdf7),
    ("purple", 0x8347bd, 0xd5b0f2),
    ("pink", 0xc7458f, 0xf9bfdf),
    ("brown", 0x85593a, 0xd2b59b),
];

/// How many cells beyond the grid a point may lie.
const MARGIN: i64 = 20;

impl Evaluator<'_> {
    /// It comes with its label if that is a number that depends on the solution.
    pub(super) fn shape(
        &mut self,
        name: &Name,
        arguments: &[Argument],
    ) -> Result<(Shape, Option<Term>)> {
        let Some(&(_, figure, options)) = FIGURES.iter().find(|it| *it.0 == *name.text) else {
            let known = FIGURES.iter().map(|it| it.0);
            return Err(name.unknown("shape", known));
        };
        let (mut shape, mut places, mut number) =
            (Shape::new(figure, Vec::new()), Vec::new(), None);
        for Argument { name, value: expression } in arguments {
            let value = self.evaluate(expression)?;
            self.pay(value.weight())?;
            match name {
                None => places.push(value),
                Some(name) if options.contains(&&*name.text) => {
                    let value = match (&*name.text, value) {
                        ("label", Value::Term(term)) if term.constant().is_none() => {
                            number = Some(term);
                            Value::Text("?".into())
                        }
                        (_, known) => known,
                    };
                    set(&mut shape, &name.text, &value).map_err(|it| it.at(expression.span))?;
                }
                Some(name) => return Err(name.unknown("option", options.iter().copied())),
            }
        }
        // As in a call of a rule, one list stands for its items.
        if let [only] = &places[..]
            && only.is_list()
            && coordinates(only).is_none()
        {
            let items = only.items()?.collect();
            places = items;
        }
        if let ([only], Figure::Line) = (&places[..], figure)
            && let Some(side) = self.context.geometry()?.locate(only).filter(|it| it.is_side())
        {
            places = side.corners().map(Value::Place).into();
        }
        shape.points = places.iter().map(|place| self.point(place)).collect::<Result<_>>()?;
        check(&shape, &name.text, self.drawn_grid()?).map(|()| (shape, number))
    }

    fn drawn_grid(&self) -> Result<&Grid> {
        self.context.network.grid().ok_or_else(|| Diagnostic::new("there is no grid to draw on"))
    }

    /// A cell, a row and a column, or the middle of a list of places.
    fn point(&self, place: &Value) -> Result<Point> {
        let grid = self.drawn_grid()?;
        if let Some(place) = self.context.geometry()?.locate(place) {
            return Ok(place.into());
        } else if let Some((row, column)) = coordinates(place) {
            let is_near = |at: i64, len: usize| (1 - MARGIN..=len as i64 + MARGIN).contains(&at);
            if !is_near(row, grid.height) || !is_near(column, grid.width) {
                fail!("[{row}, {column}] is more than {MARGIN} cells off the grid");
            }
            return Ok(Point { row: row as f32, column: column as f32 });
        } else if !place.len().is_ok_and(|len| len > 0) {
            return Err(place.expected(
                "a place: a cell, an edge, a corner, `[row, column]` or a list of places",
            ));
        }
        let points = place.items()?.map(|item| self.point(&item));
        Ok(Point::middle(&points.collect::<Result<Vec<_>>>()?))
    }
}

fn coordinates(place: &Value) -> Option<(i64, i64)> {
    place.len().ok().filter(|&len| len == 2)?;
    place.item(0).known().ok().zip(place.item(1).known().ok())
}

fn set(shape: &mut Shape, option: &str, value: &Value) -> Result<()> {
    match (option, value) {
        (_, Value::None) => {}
        ("color", _) => shape.color = Some(color(value.text()?)?),
        ("fill", _) => shape.fill = Some(color(value.text()?)?),
        ("size", _) => match value.known()? {
            size @ 1..=100 => shape.size = Some(size as u8),
            size => fail!("a size is 1 to 100 hundredths of a cell, not {size}"),
        },
        _ => {
            let words = value.leaves(|word| Ok(word.clone()))?;
            shape.label.clear();
            Value::write_all(&words, " ", &mut shape.label)
                .ok_or_else(|| value.expected("a label that is known before solving"))?;
        }
    }
    Ok(())
}

fn color(name: &str) -> Result<Color> {
    if let Some(digits) = name.strip_prefix('#') {
        return match u32::from_str_radix(digits, 16) {
            Ok(tone) if digits.len() == 6 && !digits.starts_with('+') => {
                Ok(Color { ink: tone, paint: tone })
            }
            _ => fail!("a colour has six hexadecimal digits, such as \"#2f74c9\""),
        };
    }
    let named = COLORS.iter().find(|it| it.0 == name).map(|&(_, ink, paint)| Color { ink, paint });
    Ok(named.ok_or_else(|| unknown("colour", name, COLORS.iter().map(|it| it.0)))?)
}

fn check(Shape { figure, points, label, .. }: &Shape, name: &str, grid: &Grid) -> Result<()> {
    use Figure::{Arrow, Cage, Chevron, Line, Outside, Polygon, Region, Shade, Text};
    let is_whole = |point: &Point| point.row.fract() == 0.0 && point.column.fract() == 0.0;
    match figure {
        _ if points.is_empty() => fail!("`{name}` needs a place"),
        Line | Arrow | Chevron | Outside if points.iter().all(|&point| point == points[0]) => {
            fail!("`{name}` needs at least two different places")
        }
        Polygon if points.len() < 3 => fail!("a polygon needs at least three places"),
        Chevron if points.len() > 2 => fail!("a chevron stands between two places"),
        Text | Outside if label.is_empty() => fail!("`{name}` needs a `label`"),
        Cage | Region | Shade | Outside if !points.iter().all(is_whole) => {
            fail!("`{name}` takes whole cells")
        }
        Outside => {
            let (down, right) = points[0].step_to(points[1]);
            let (row, column) = (points[0].row - down, points[0].column - right);
            if down.abs().max(right.abs()) != 1.0
                || points.windows(2).any(|pair| pair[0].step_to(pair[1]) != (down, right))
                || grid.index(row as i64, column as i64).is_some()
            {
                fail!("`outside` needs a straight line of cells that begins at an edge");
            }
            Ok(())
        }
        _ => Ok(()),
    }
}
