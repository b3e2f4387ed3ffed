//! Draws the clues whose keys only an add-on knows. Without it they would not show at all.

use serde_json::{Value as Json, json};

use super::{id, push};
use crate::drawing::{Figure, Point, Shape};
use crate::formats::model_text::CellName;

#[rustfmt::skip]
const ADDED_KEYS: [&str; 14] = [
    "doublearrow", "slowthermometer", "renban", "nabner", "whispers", "entropicline", "modularline",
    "regionsumline", "zipperline", "rowindexer", "columnindexer", "boxindexer", "xsum", "skyscraper",
];

pub(super) fn add(puzzle: &mut Json, key: &str, shapes: &[Shape]) {
    for (kind, mut drawing) in
        shapes.iter().filter(|_| ADDED_KEYS.contains(&key)).flat_map(drawings)
    {
        drawing["fromConstraint"] = key.into();
        push(puzzle, kind, drawing);
    }
}

/// Each after its key. The rules of those keys draw no other figures.
fn drawings(shape: &Shape) -> Vec<(&'static str, Json)> {
    let cell = |point: &Point| id(CellName(point.row as i32, point.column as i32));
    let cells = Vec::from_iter(shape.points.iter().map(cell));
    let hex = |rgb: u32| format!("#{rgb:06X}");
    let size = f64::from(shape.size()) / 100.0;
    let (ink, paint) = shape.color.or(shape.fill).map_or((0, 0), |color| (color.ink, color.paint));
    match shape.figure {
        // A width of 1 is half a cell.
        Figure::Line => {
            vec![("line", json!({ "lines": [cells], "outlineC": hex(paint), "width": 2.0 * size }))]
        }
        Figure::Circle => {
            let (base, edge) = if shape.fill.is_some() { (paint, paint) } else { (0xffffff, ink) };
            let circle = json!({ "cells": cells, "baseC": hex(base), "outlineC": hex(edge), "width": size, "height": size });
            vec![("circle", circle)]
        }
        Figure::Shade => {
            let square = |cell| json!({ "cells": [cell], "baseC": hex(paint) + "80", "outlineC": hex(paint), "width": 1, "height": 1 });
            cells.iter().map(|cell| ("rectangle", square(cell))).collect()
        }
        Figure::Outside => {
            let (first, (down, right)) =
                (shape.points[0], shape.points[0].step_to(shape.points[1]));
            let before = cell(&Point { row: first.row - down, column: first.column - right });
            vec![(
                "text",
                json!({ "cells": [before], "value": shape.label, "fontC": hex(ink), "size": 0.7 }),
            )]
        }
        _ => Vec::new(),
    }
}
