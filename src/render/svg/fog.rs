//! Fog, as its setter sees it.

use super::diagram::points;
use super::ink::Ink;
use super::outline::outline;
use super::pen::Pen;
use crate::drawing::{Color, Drawing, Figure, Shape};
use crate::network::Grid;

/// The ink is thin enough for the setter to see what lies under it, and then looks like the paint.
const FOG: Color = Color { ink: 0x3c4658, paint: 0xc8cbd0 };
const OPACITY: f32 = 0.28;

/// A shade over the cells that a solver cannot see at first, unless there are none.
pub(crate) fn shade(grid: &Grid, drawing: &Drawing) -> Option<Shape> {
    let is_clear = drawing.fog.as_ref()?.clear(|_| false, |_| false);
    let cells = points(grid, grid.indexes().filter(|&at| !is_clear[at]));
    (!cells.is_empty()).then(|| Shape { color: Some(FOG), ..Shape::new(Figure::Shade, cells) })
}

/// The markup of that shade, which goes over all else.
pub(crate) fn veil(shade: &Shape) -> String {
    let mut pen = Pen::default();
    pen.ink(&Ink::fill(outline(&shade.points, 0.0), FOG.ink, OPACITY));
    pen.0
}
