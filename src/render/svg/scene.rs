//! The board with all that its rules draw, and no digits.

use std::cmp::Reverse;

use super::outline::outline;
use super::pen::{BLACK, CELL, Pen, WHITE, Xy, through};
use super::shapes::{Layer, Painter, layer, size};
use super::walls::{Wall, walls};
use crate::engine::Var;
use crate::error::{Error, Result};
use crate::network::{Drawing, Network, Point, Shape};

/// Around all that is drawn.
const PADDING: f32 = 6.0;
const GRID_LINES: u32 = 0x8e9097;
/// What every piece of text and every stroke inherits.
pub(super) const STYLE: &str = "font-family=\"Helvetica, Arial, sans-serif\" \
    text-anchor=\"middle\" stroke-linecap=\"round\" stroke-linejoin=\"round\"";

pub(crate) struct Scene {
    /// One `<g>`, for a white background. It has no ids or classes, so a page may hold many.
    pub markup: String,
    /// Left, top, width and height. The grid's top left corner is at 0, 0.
    pub view_box: [f32; 4],
    /// Each cell with its centre, row by row.
    pub centres: Vec<(Var, [f32; 2])>,
    pub walls: Vec<Wall>,
    /// Its `undrawn` clues belong in a caption.
    pub drawing: Drawing,
}

impl Scene {
    /// The model is evaluated once more for this, so any loaded network will do.
    pub fn new(network: &Network) -> Result<Self> {
        let grid =
            network.grid().ok_or_else(|| Error::unsuitable("the model has no grid to draw"))?;
        let drawing = network.drawing()?;
        let place = |at: usize| Point {
            row: (at / grid.width + 1) as f32,
            column: (at % grid.width + 1) as f32,
        };
        let present = grid.cells.iter().enumerate();
        let (vars, cells): (Vec<Var>, Vec<Point>) =
            present.filter_map(|(at, cell)| Some(((*cell)?, place(at)))).unzip();

        // Narrow shapes go over broad ones, so that both show.
        let mut shapes: Vec<&Shape> = drawing.shapes.iter().collect();
        shapes.sort_by_key(|shape| (layer(shape), Reverse(size(shape))));
        let (under, over) =
            shapes.split_at(shapes.partition_point(|it| layer(it) < Layer::Borders));

        let (mut painter, border) = (Painter::default(), outline(&cells, 0.0));
        painter.pen.fill(&border, WHITE, "");
        under.iter().for_each(|shape| painter.draw(shape));
        painter.pen.stroke(&grid_lines(&cells), GRID_LINES, 1.0, "");
        painter.pen.stroke(&border, BLACK.ink, 3.5, "");
        over.iter().for_each(|shape| painter.draw(shape));

        let far = Xy(grid.width as f32, grid.height as f32) * CELL;
        let (low, high) = painter.reached.iter().fold((Xy(0.0, 0.0), far), |(low, high), at| {
            (Xy(low.0.min(at.0), low.1.min(at.1)), Xy(high.0.max(at.0), high.1.max(at.1)))
        });
        let (left, top) = ((low.0 - PADDING).floor(), (low.1 - PADDING).floor());
        let view_box =
            [left, top, (high.0 + PADDING).ceil() - left, (high.1 + PADDING).ceil() - top];
        let Painter { pen: Pen(shapes), labels: Pen(labels), .. } = painter;
        let centres = cells.into_iter().map(Xy::from).map(|Xy(x, y)| [x, y]);
        let centres: Vec<_> = vars.into_iter().zip(centres).collect();
        Ok(Self {
            markup: format!("<g {STYLE}>\n{shapes}{labels}</g>\n"),
            view_box,
            walls: walls(network, &centres),
            centres,
            drawing,
        })
    }
}

/// The top and left side of each cell. The border of the grid has the rest.
fn grid_lines(cells: &[Point]) -> String {
    let sides = |&cell: &Point| {
        let corner = Xy::from(cell) - Xy(CELL, CELL) * 0.5;
        through(&[corner + Xy(0.0, CELL), corner, corner + Xy(CELL, 0.0)])
    };
    cells.iter().map(sides).collect()
}
