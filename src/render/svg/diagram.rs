//! The board with all that its rules draw, and no digits.

use super::answers::{self, Condition};
use super::ink::Ink;
use super::outline::outline;
use super::pen::{CELL, Pen, WHITE, Xy, through};
use super::shapes::{Layer, Painter, depth, layer};
use crate::drawing::{BLACK, Drawing, Point, Shape};
use crate::engine::Var;
use crate::error::{Error, Result};
use crate::network::{EdgeKind, Grid, Network, Place};

/// Around all that is drawn.
pub(super) const PADDING: f32 = 6.0;
const GRID_LINES: u32 = 0x8e9097;
/// What every piece of text and every stroke inherits.
pub(super) const STYLE: &str = "font-family=\"Helvetica, Arial, sans-serif\" \
    text-anchor=\"middle\" stroke-linecap=\"round\" stroke-linejoin=\"round\"";

pub(crate) struct Diagram {
    /// One `<g>`, for a white background. It has no ids or classes, so a page may hold many.
    pub markup: String,
    /// Left, top, width and height. The grid's top left corner is at 0, 0.
    pub view_box: [f32; 4],
    /// Each cell that takes digits, with its centre, row by row.
    pub centres: Vec<(Var, Xy)>,
    /// The cells and edges that shapes stand for.
    pub drawn: Vec<(Var, Xy)>,
    /// By the number in its `data-answer`: what each hidden group waits for.
    pub conditions: Vec<Condition>,
    pub borders: Vec<Border>,
    pub drawing: Drawing,
}

impl Diagram {
    /// It has the shapes of the values that are `known`, or else those of all values, hidden.
    pub fn new(
        network: &Network,
        drawing: Drawing,
        known: Option<&dyn Fn(Var) -> Option<i64>>,
    ) -> Result<Self> {
        let grid =
            network.grid().ok_or_else(|| Error::unsuitable("the model has no grid to draw"))?;
        let point = |at: usize| Point::from(Place::of_cell(grid.position(at)));
        let (found, conditions): (Vec<Shape>, Vec<Condition>) = match known {
            Some(known) => (answers::under(grid, &drawing, known), Vec::new()),
            None => answers::all(network, grid, &drawing).into_iter().unzip(),
        };

        let is_hidden = |at| at < conditions.len();
        let answers = (0..found.len()).map(|at| is_hidden(at).then_some(Group::Answer(at)));
        let mut clues = vec![None; drawing.shapes.len()];
        for (start, shapes) in &drawing.statements {
            clues[shapes.clone()].fill(Some(Group::Clue(*start)));
        }
        let mut shapes =
            Vec::from_iter(drawing.shapes.iter().zip(clues).chain(found.iter().zip(answers)));
        shapes.sort_by_key(|(shape, _)| depth(shape));
        let first_over_lines = if grid.is_drawn() { Layer::Lines } else { Layer::Borders };
        let (under, over) =
            shapes.split_at(shapes.partition_point(|it| layer(it.0) < first_over_lines));

        let (mut painter, mut pens) = (Painter::new(grid), <[Pen; 2]>::default());
        pens[0].fill(&outline(&points(grid, grid.indexes()), 0.0), WHITE, "");
        under.iter().for_each(|&(shape, group)| write(&mut pens, painter.paint(shape), group));
        ruling(grid).iter().for_each(|ink| pens[0].ink(ink));
        over.iter().for_each(|&(shape, group)| write(&mut pens, painter.paint(shape), group));

        let far = Xy(grid.width as f32, grid.height as f32) * CELL;
        let (low, high) = painter.corners.iter().fold((Xy(0.0, 0.0), far), |(low, high), at| {
            (Xy(low.0.min(at.0), low.1.min(at.1)), Xy(high.0.max(at.0), high.1.max(at.1)))
        });
        let (left, top) = ((low.0 - PADDING).floor(), (low.1 - PADDING).floor());
        let view_box =
            [left, top, (high.0 + PADDING).ceil() - left, (high.1 + PADDING).ceil() - top];
        let [Pen(shapes), Pen(labels)] = pens;
        let with_digits = grid.indexes().filter(|_| !grid.has_shapes_for_cells(&drawing));
        let centres =
            Vec::from_iter(with_digits.filter_map(|at| Some((grid.cells[at]?, point(at).into()))));
        let drawn = answers::drawn_variables(grid, &drawing)
            .map(|it| (it.0, Point::from(it.1).into()))
            .collect();
        Ok(Self {
            markup: format!("<g {STYLE}>\n{shapes}{labels}</g>\n"),
            view_box,
            borders: borders(network, &centres),
            centres,
            drawn,
            conditions,
            drawing,
        })
    }
}

/// What a script knows a shape by.
#[derive(Clone, Copy)]
enum Group {
    /// Its place in the `conditions`.
    Answer(usize),
    /// The first byte of its statement.
    Clue(usize),
}

fn write(pens: &mut [Pen; 2], inks: [Vec<Ink>; 2], group: Option<Group>) {
    for (pen, inks) in pens.iter_mut().zip(inks).filter(|(_, inks)| !inks.is_empty()) {
        pen.0.extend(group.map(|group| match group {
            Group::Answer(at) => format!("<g data-answer=\"{at}\" display=\"none\">"),
            Group::Clue(start) => format!("<g data-clue=\"{start}\">"),
        }));
        inks.iter().for_each(|ink| pen.ink(ink));
        pen.0.extend(group.map(|_| "</g>"));
    }
}

pub(crate) fn points(grid: &Grid, cells: impl Iterator<Item = usize>) -> Vec<Point> {
    cells.map(|at| Place::of_cell(grid.position(at)).into()).collect()
}

/// The lines between cells, and then the rim. A grid whose sides are to be drawn has only dots, and
/// one whose borders are has dashes.
pub(crate) fn ruling(grid: &Grid) -> Vec<Ink> {
    let kind = grid.edges.as_ref().map(|edges| edges.kind);
    if kind == Some(EdgeKind::Edges) {
        let corners =
            grid.places().filter(|&it| it.is_corner() && grid.around(it).next().is_some());
        let dots: String = corners.map(|it| through(&[Point::from(it).into(); 2])).collect();
        return vec![Ink::stroke(dots, BLACK.ink, 7.0)];
    }
    let (cells, is_dashed) = (points(grid, grid.indexes()), kind == Some(EdgeKind::Borders));
    let lines = Ink::Stroke { path: grid_lines(&cells), rgb: GRID_LINES, width: 1.0, is_dashed };
    vec![lines, Ink::stroke(outline(&cells, 0.0), BLACK.ink, 3.5)]
}

/// The top and left side of each cell. The border of the grid has the rest.
pub(crate) fn grid_lines(cells: &[Point]) -> String {
    let sides = |&cell: &Point| {
        let corner = Xy::from(cell) - Xy(CELL, CELL) * 0.5;
        through(&[corner + Xy(0.0, CELL), corner, corner + Xy(CELL, 0.0)])
    };
    cells.iter().map(sides).collect()
}

/// The side between two cells whose regions the solver must find, as in a chaos construction. It is
/// drawn if their labels differ.
pub(crate) struct Border {
    pub labels: [Var; 2],
    /// Path data.
    pub path: String,
}

/// By variable: the label of its part, in the first partition that holds it.
pub(crate) fn labels(network: &Network) -> Vec<Option<Var>> {
    let mut labels = vec![None; network.len()];
    for constraint in network.constraints() {
        if let Some(partition) = constraint.relation.as_partition() {
            let has_contents = !partition.contents.is_empty();
            let cells = if has_contents { &partition.contents } else { &partition.labels };
            for (cell, &label) in cells.iter().zip(&partition.labels) {
                labels[cell.index()].get_or_insert(label);
            }
        }
    }
    labels
}

/// `centres` has each cell, row by row.
fn borders(network: &Network, centres: &[(Var, Xy)]) -> Vec<Border> {
    let labels = labels(network);
    let labelled = centres.iter().filter_map(|&(var, at)| Some((labels[var.index()]?, at)));
    let labelled: Vec<(Var, Xy)> = labelled.collect();
    let mut borders = Vec::new();
    for (index, &(label, at)) in labelled.iter().enumerate() {
        let corner = at + Xy(CELL, CELL) * 0.5;
        for (step, side) in [(Xy(CELL, 0.0), Xy(0.0, CELL)), (Xy(0.0, CELL), Xy(CELL, 0.0))] {
            if let Some(next) = labelled[index..].iter().find(|next| next.1 == at + step) {
                let path = through(&[corner - side, corner]);
                borders.push(Border { labels: [label, next.0], path });
            }
        }
    }
    borders
}
