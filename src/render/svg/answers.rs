//! The shapes that show a variable's value: the model's own, and those of edges.

use super::pen::FOUND;
use crate::drawing::{Color, Drawing, Figure, Point, Shape};
use crate::engine::Var;
use crate::network::{EdgeKind, Grid, Network, Place};

const INK: Option<Color> = Some(Color { ink: FOUND, paint: FOUND });
const UNDER_DIGITS: Option<Color> = Some(Color { ink: 0xf2b063, paint: 0xf2b063 });
/// Up to this value an edge has so many lines. Beyond it, it has one with a label.
const MAX_LINES: i64 = 3;
/// A page holds a shape for each assignment of an answer's variables, if there are so few.
const MAX_ASSIGNMENTS: u64 = 64;

/// The values that a shape waits for.
pub(crate) type Condition = Vec<(Var, i64)>;

/// The shapes of the values that are `known`. Unless all are, those that draw nothing get a note.
pub fn under(grid: &Grid, drawing: &Drawing, known: &dyn Fn(Var) -> Option<i64>) -> Vec<Shape> {
    let mut shapes =
        Vec::from_iter(drawing.answers.iter().filter_map(|answer| answer.under(known)));
    let is_partial = drawn_variables(grid, drawing).any(|(var, _)| known(var).is_none());
    let taken = taken(drawing.shapes.iter().chain(&shapes));
    for (var, place) in drawn_variables(grid, drawing) {
        let value = known(var).filter(|&value| is_partial || place.is_side() && value != 0);
        let value = value.filter(|_| place.is_side() || !taken.contains(&place));
        shapes.extend(value.into_iter().flat_map(|value| of_value(grid, place, value)));
    }
    shapes
}

/// Every shape that some values could have.
pub fn all(network: &Network, grid: &Grid, drawing: &Drawing) -> Vec<(Shape, Condition)> {
    let mut all = Vec::new();
    for answer in &drawing.answers {
        for condition in assignments(network, &answer.vars) {
            let known = |var| condition.iter().find(|it| it.0 == var).map(|it| it.1);
            all.extend(answer.under(known).map(|shape| (shape, condition)));
        }
    }
    let shown = hashbrown::HashSet::<_>::from_iter(all.iter().map(|it| it.1.clone()));
    let taken = taken(&drawing.shapes);
    for (var, place) in drawn_variables(grid, drawing) {
        for condition in assignments(network, &[var]) {
            if place.is_side() || !taken.contains(&place) && !shown.contains(&condition) {
                let shapes = of_value(grid, place, condition[0].1).into_iter();
                all.extend(shapes.map(|shape| (shape, condition.clone())));
            }
        }
    }
    all
}

/// The cells and edges that have shapes rather than digits.
pub fn drawn_variables(grid: &Grid, drawing: &Drawing) -> impl Iterator<Item = (Var, Place)> {
    let cells =
        grid.indexes().filter_map(|at| Some((grid.cells[at]?, Place::of_cell(grid.position(at)))));
    let is_drawn = grid.has_shapes_for_cells(drawing);
    cells
        .filter(move |_| is_drawn)
        .chain(grid.edges.iter().flat_map(|edges| edges.all.iter().copied()))
}

fn assignments(network: &Network, vars: &[Var]) -> Vec<Condition> {
    let count =
        vars.iter().fold(1u64, |count, &var| count.saturating_mul(network.values(var).len()));
    let extend = |so_far: Vec<Condition>, &var: &Var| {
        let longer = |value| so_far.iter().map(move |it| [&it[..], &[(var, value)]].concat());
        network.values(var).iter().flat_map(longer).collect()
    };
    if count > MAX_ASSIGNMENTS { Vec::new() } else { vars.iter().fold(vec![Vec::new()], extend) }
}

/// The cells that have something in their middle.
fn taken<'s>(shapes: impl IntoIterator<Item = &'s Shape>) -> hashbrown::HashSet<Place> {
    let middles = shapes
        .into_iter()
        .filter(|it| it.figure != Figure::Region)
        .map(|it| Point::middle(&it.points));
    middles.map(|it| Place::of_cell((it.row.round() as i64, it.column.round() as i64))).collect()
}

/// The lines of an edge, or else the note that nothing is drawn: a cross on an edge, a dot in a cell.
fn of_value(grid: &Grid, place: Place, value: i64) -> Vec<Shape> {
    let note = |label: &str| Shape {
        color: INK,
        label: label.into(),
        ..Shape::new(Figure::Text, vec![place.into()])
    };
    let Some(edges) = grid.edges.as_ref().filter(|_| place.is_side()) else {
        return vec![note("•")];
    };
    let ends = edges.kind.ends(place).map(Point::from);
    let (down, right) = ends[0].step_to(ends[1]);
    let lines = if (0..=MAX_LINES).contains(&value) { value } else { 1 };
    let line = |at: i64| {
        let aside = 0.1 * (2 * at + 1 - lines) as f32;
        let points =
            ends.map(|it| Point { row: it.row + aside * right, column: it.column + aside * down });
        let label = if lines == value { String::new() } else { value.to_string() };
        let size = if edges.kind == EdgeKind::Borders || lines > 1 { 7 } else { 9 };
        let color = if grid.layers.is_empty() { INK } else { UNDER_DIGITS };
        Shape { color, size: Some(size), label, ..Shape::new(Figure::Line, points.into()) }
    };
    if lines == 0 { vec![note("×")] } else { (0..lines).map(line).collect() }
}
