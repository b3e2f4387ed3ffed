//! Shapes as the drawings of f-puzzles, which state no rule.

use serde_json::{Value as Json, json};

use super::{id, push};
use crate::drawing::{BLACK, Figure, Point, Shape};
use crate::formats::export::needs;
use crate::formats::model_text::{CellName, unique};

/// The keys that only an add-on knows. Without it their clues show only if they are also drawn.
#[rustfmt::skip]
pub(super) const ADDED_KEYS: [&str; 15] = [
    "doublearrow", "slowthermometer", "renban", "nabner", "whispers", "entropicline", "modularline",
    "regionsumline", "zipperline", "rowindexer", "columnindexer", "boxindexer", "xsum", "skyscraper",
    "lockout",
];

/// The size of text, in cells, that f-puzzles calls 1.
const TEXT_SIZE: f64 = 0.78;

/// Adds a shape, unless it has no form. The `key` is that of the clue that it shows.
pub(super) fn add(puzzle: &mut Json, side: usize, shape: &Shape, key: Option<&str>) -> Option<()> {
    for (kind, mut drawing) in drawings(shape, side)? {
        key.inspect(|&key| drawing["fromConstraint"] = key.into());
        push(puzzle, kind, drawing);
    }
    Some(())
}

/// Each after its key.
fn drawings(shape: &Shape, side: usize) -> Option<Vec<(&'static str, Json)>> {
    let Shape { points, color, fill, label, .. } = shape;
    let hex = |rgb: u32| format!("#{rgb:06X}");
    let (rgb, size) = (hex(shape.rgb()), f64::from(shape.size()) / 100.0);
    let cell = |&point| around(point, side).filter(|cells| cells.len() == 1)?.pop();
    let cells = || points.iter().map(cell).collect::<Option<Vec<_>>>();
    let text = |at: Point, size: f64| {
        let size = (size / TEXT_SIZE * 100.0).round() / 100.0;
        Some((
            "text",
            json!({ "cells": around(at, side)?, "value": label, "fontC": rgb, "size": size }),
        ))
    };
    Some(match shape.figure {
        Figure::Line if fill.is_none() => {
            // A width of 1 is half a cell.
            let line = json!({ "lines": [cells()?], "outlineC": rgb, "width": 2.0 * size });
            let mut label = text(Point::middle(&points[..2]), 0.25).filter(|_| !label.is_empty());
            label.iter_mut().for_each(|label| label.1["fontC"] = hex(BLACK.ink).into());
            [("line", line)].into_iter().chain(label).collect()
        }
        Figure::Circle | Figure::Square | Figure::Diamond => {
            let base = hex(fill.map_or(0xffffff, |fill| fill.paint));
            let is_diamond = shape.figure == Figure::Diamond;
            let size = if is_diamond { (size * 71.0).round() / 100.0 } else { size };
            let mark = json!({
                "cells": around(Point::middle(points), side)?, "width": size, "height": size,
                "baseC": base, "outlineC": if color.is_none() && fill.is_some() { &base } else { &rgb },
                "value": label, "fontC": if fill.is_some_and(|it| it.is_dark()) { "#FFFFFF" } else { "#000000" },
                "angle": if is_diamond { 45 } else { 0 },
            });
            vec![(if shape.figure == Figure::Circle { "circle" } else { "rectangle" }, mark)]
        }
        Figure::Shade => {
            let tint = format!("{rgb}80");
            let square = |cell| json!({ "cells": [cell], "baseC": tint, "outlineC": tint, "width": 1, "height": 1 });
            cells()?.into_iter().map(|cell| ("rectangle", square(cell))).collect()
        }
        Figure::Cage => {
            // Other labels may be taken for a rule, a title or a light in the fog.
            needs(
                !label.contains(':')
                    && !["DR", "FO"].iter().any(|it| label.to_uppercase().trim().starts_with(it)),
            )?;
            vec![(
                "cage",
                json!({ "cells": cells()?, "value": label, "outlineC": rgb, "fontC": rgb }),
            )]
        }
        Figure::Text => vec![text(Point::middle(points), size)?],
        Figure::Outside => {
            let (first, (down, right)) = (points[0], points[0].step_to(points[1]));
            needs(down == 0.0 || right == 0.0)?;
            vec![text(Point { row: first.row - down, column: first.column - right }, 0.5)?]
        }
        _ => return None,
    })
}

/// The cells whose middle a point is. They may be one step off the grid.
fn around(Point { row, column }: Point, side: usize) -> Option<Vec<String>> {
    let is_near = |at: f32| (2.0 * at).fract() == 0.0 && (0.0..=side as f32 + 1.0).contains(&at);
    needs(is_near(row) && is_near(column))?;
    let [rows, columns] = [row, column].map(|at| [at.floor() as i32, at.ceil() as i32]);
    let cells = rows.map(|row| columns.map(|column| CellName(row, column)));
    Some(unique(cells.as_flattened()).into_iter().map(id).collect())
}
