//! Functions that find the sides and corners of cells.

use super::geometry::step;
use super::{Builtin, Call, builtin};
use crate::language::diagnostic::{Result, fail};
use crate::language::value::Value;
use crate::network::{EdgeKind, Place, SIDES};

pub(super) const ALL: &[Builtin] = &[
    builtin("sides", "place", 1..=1, |call| {
        let geometry = call.context.geometry()?;
        let place = geometry.edge_kind().and_then(|_| geometry.place(&call.args[0]))?;
        if place.is_side() {
            fail!("expected a cell or a corner, found an edge");
        }
        Value::list(SIDES.iter().filter_map(|side| geometry.edge(place.moved(side.1)).cloned()))
    }),
    builtin("side", "place, step", 2..=2, |call| {
        let (place, step) = start(&call)?;
        side(&call, place.moved(step))
    }),
    builtin("side_between", "a, b", 2..=2, |call| {
        let geometry = call.context.geometry()?;
        let (a, b) = (geometry.position(&call.args[0])?, geometry.position(&call.args[1])?);
        if a.0.abs_diff(b.0) + a.1.abs_diff(b.1) != 1 {
            fail!("r{}c{} and r{}c{} share no side", a.0, a.1, b.0, b.1);
        }
        let side = Place { row: a.0 + b.0, column: a.1 + b.1 };
        Ok(geometry.edge(side).cloned().unwrap_or(Value::Place(side)))
    }),
    builtin("along", "place, step", 2..=2, |call| {
        let ((place, (down, right)), geometry) = (start(&call)?, call.context.geometry()?);
        let sides = (0..).map(|at| place.moved((down * (2 * at + 1), right * (2 * at + 1))));
        let edges = Value::list(sides.map_while(|side| geometry.edge(side).cloned()));
        call.made(edges)
    }),
    builtin("around", "place", 1..=1, |call| {
        let geometry = call.context.geometry()?;
        geometry.list(geometry.grid.around(geometry.place(&call.args[0])?))
    }),
    builtin("towards", "place, step", 2..=2, |call| {
        let geometry = call.context.geometry()?;
        let (place, (down, right)) = (geometry.place(&call.args[0])?, step(&call.args[1])?);
        let moved = place.moved((down.signum(), right.signum()));
        Ok(match (geometry.grid.around(moved).next(), moved.as_cell()) {
            (None, _) => Value::None,
            (Some(cell), Some(_)) => geometry.value(cell),
            _ => geometry.edge(moved).cloned().unwrap_or(Value::Place(moved)),
        })
    }),
];

/// The cell or the corner of the first argument, and the one step of the second.
fn start(call: &Call) -> Result<(Place, (i64, i64))> {
    let geometry = call.context.geometry()?;
    let (place, step) = (geometry.place(&call.args[0])?, step(&call.args[1])?);
    geometry.edge_kind()?;
    if place.is_side() {
        fail!("expected a cell or a corner, found an edge");
    } else if !SIDES.iter().any(|side| side.1 == step) {
        fail!("the step must be `up`, `down`, `left` or `right`");
    }
    Ok((place, step))
}

/// No line leaves the grid, and a border runs all around it.
fn side(call: &Call, place: Place) -> Result<Value> {
    let geometry = call.context.geometry()?;
    let is_rim =
        geometry.edge_kind()? == EdgeKind::Borders && geometry.grid.around(place).count() > 0;
    Ok(geometry.edge(place).cloned().unwrap_or(Value::Bool(is_rim)))
}
