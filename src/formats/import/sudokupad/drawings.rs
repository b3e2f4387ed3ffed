//! Lines, arrows and shapes. Any that can be seen may be a rule.

use serde_json::Value;

use super::grid::Grid;
use crate::formats::import::Omissions;
use crate::formats::import::cosmetics::{Cosmetics, Frame, Paint, Point};
use crate::formats::import::json::{label, list};
use crate::formats::import::statements::{Statements, Written};

/// From the lowest layer up.
pub(super) const KEYS: [&str; 4] = ["underlays", "lines", "arrows", "overlays"];
/// The pixels of a cell, in which lines and text are measured.
const CELL: f64 = 64.0;
const USUAL_FONT: f64 = 20.0;

pub(super) fn read(
    puzzle: &Value,
    grid: &Grid,
    calls: &mut Statements,
    omissions: &mut Omissions,
) -> Written {
    for key in KEYS {
        let parts =
            Vec::from_iter(list(key, &puzzle[key])?.iter().filter(|part| may_be_rule(part)));
        omissions.refuse_drawings(parts.len(), key)?;
        for part in parts {
            let mut cosmetics = Cosmetics { board: &grid.board, statements: calls };
            match key {
                "lines" => path("line", part, grid, &mut cosmetics),
                "arrows" => path("arrow", part, grid, &mut cosmetics),
                _ => shape(part, grid, &mut cosmetics),
            }?;
        }
        calls.end_paragraph();
    }
    Ok(())
}

/// Converters draw the grid itself with lines, and give the picture its size with blank shapes.
fn may_be_rule(part: &Value) -> bool {
    let paints = ["color", "backgroundColor", "borderColor", "fill", "stroke"];
    let shows = paints.iter().any(|&key| Paint::of(&part[key]).shows());
    let has_own_ink = part.get("wayPoints").is_some() && part.get("color").is_none();
    part["target"] != "cell-grids" && (shows || has_own_ink || !label(&part["text"]).is_empty())
}

fn point(json: &Value, grid: &Grid) -> Option<Point> {
    let (down, right) = (json[0].as_f64()?, json[1].as_f64()?);
    Some(Point { down: down - f64::from(grid.margin.0), right: right - f64::from(grid.margin.1) })
}

fn path(figure: &str, part: &Value, grid: &Grid, cosmetics: &mut Cosmetics) -> Written {
    let points = list("wayPoints", &part["wayPoints"])?.iter().filter_map(|json| point(json, grid));
    let width = part["thickness"].as_f64().unwrap_or(2.0) / CELL;
    cosmetics.path(figure, &Vec::from_iter(points), &Paint::of(&part["color"]), width)
}

fn shape(part: &Value, grid: &Grid, cosmetics: &mut Cosmetics) -> Written {
    let Some(centre) = point(&part["center"], grid) else { return Ok(()) };
    let [width, height, angle] =
        ["width", "height", "angle"].map(|key| part[key].as_f64().unwrap_or(0.0));
    let [fill, outline] = ["backgroundColor", "borderColor"].map(|key| Paint::of(&part[key]));
    match (Frame { centre, width, height, angle }, part["rounded"] == true) {
        (frame, true) => cosmetics.rounded(frame, &fill, &outline),
        (frame, false) => cosmetics.rectangle(frame, &fill, &outline),
    }?;
    let ink = Paint::of(part.get("textColor").unwrap_or(&part["color"]));
    let size = (part["fontSize"].as_f64().unwrap_or(USUAL_FONT) + 4.0) / CELL;
    cosmetics.text(centre, &ink, size, &label(&part["text"]))
}
