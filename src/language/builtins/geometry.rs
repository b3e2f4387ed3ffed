//! Functions that find cells of the grid.

use super::{Builtin, Call, builtin};
use crate::language::diagnostic::{Result, fail};
use crate::language::value::Value;
use crate::network::SIDES;

pub(super) const ALL: &[Builtin] = &[
    builtin("cell", "row, column", 2..=2, |call| {
        call.context.geometry()?.cell(call.args[0].known()?, call.args[1].known()?)
    }),
    builtin("on_grid", "row, column", 2..=2, |call| {
        let grid = &call.context.geometry()?.grid;
        Ok(Value::Bool(grid.index(call.args[0].known()?, call.args[1].known()?).is_some()))
    }),
    builtin("is_cell", "value", 1..=1, |call| {
        let geometry = call.context.geometry.as_ref();
        Ok(Value::Bool(geometry.is_some_and(|geometry| geometry.find(&call.args[0]).is_some())))
    }),
    builtin("row", "cell", 1..=1, |call| {
        Ok(Value::number(call.context.geometry()?.position(&call.args[0])?.0))
    }),
    builtin("column", "cell", 1..=1, |call| {
        Ok(Value::number(call.context.geometry()?.position(&call.args[0])?.1))
    }),
    builtin("neighbours", "cell", 1..=1, |call| {
        call.context.geometry()?.moves(&call.args[0], &SIDES.map(|side| side.1))
    }),
    builtin("moves", "cell, steps", 2..=2, |call| {
        call.context.geometry()?.moves(&call.args[0], &steps(&call.args[1])?)
    }),
    builtin("opposite", "cell, centre", 2..=2, |call| {
        let geometry = call.context.geometry()?;
        let ((row, column), centre) =
            (geometry.position(&call.args[0])?, geometry.place(&call.args[1])?);
        let image = geometry.grid.index(centre.row - row, centre.column - column);
        Ok(image.map_or(Value::None, |at| geometry.value(at)))
    }),
    builtin("pairs_apart", "steps", 1..=1, pairs_apart),
    builtin("ray", "cell, step", 2..=2, ray),
    builtin("blocks", "height, width", 2..=2, blocks),
];

pub(super) fn step(value: &Value) -> Result<(i64, i64)> {
    match value.len() {
        Ok(2) => Ok((value.item(0).known()?, value.item(1).known()?)),
        _ => Err(value.expected("a step: a list of rows down and columns right")),
    }
}

fn steps(list: &Value) -> Result<Vec<(i64, i64)>> {
    list.items()?.map(|item| step(&item)).collect()
}

fn pairs_apart(call: Call) -> Result<Value> {
    let steps = steps(&call.args[0])?;
    call.context.pay_for_grid(3 * steps.len())?;
    let geometry = call.context.geometry()?;
    let pair = |from, step| {
        let to = geometry.moved(geometry.grid.position(from), step)?;
        Some(Value::list([geometry.value(from), geometry.value(to)]))
    };
    let starts = geometry.grid.indexes();
    Value::try_list(starts.flat_map(|from| steps.iter().filter_map(move |&step| pair(from, step))))
}

/// The cell, and those after it up to an edge or a hole.
fn ray(call: Call) -> Result<Value> {
    let geometry = call.context.geometry()?;
    let (from, step) = (geometry.position(&call.args[0])?, step(&call.args[1])?);
    if step == (0, 0) {
        fail!("a ray needs a step that moves");
    }
    let next = |&cell: &usize| geometry.moved(geometry.grid.position(cell), step);
    let ray = geometry.list(std::iter::successors(geometry.grid.index(from.0, from.1), next));
    call.made(ray)
}

/// The rectangles that tile the grid, row by row. Those that are all hole are left out.
fn blocks(call: Call) -> Result<Value> {
    call.context.pay_for_grid(1)?;
    let geometry = call.context.geometry()?;
    let (height, width) = (call.args[0].known()?, call.args[1].known()?);
    let (rows, columns) = (geometry.grid.height as i64, geometry.grid.width as i64);
    if height < 1 || width < 1 || rows % height != 0 || columns % width != 0 {
        fail!("blocks of {height}x{width} do not tile a grid of {rows}x{columns}");
    }
    let places = |rows, columns| (0..rows).flat_map(move |y| (0..columns).map(move |x| (y, x)));
    let block = |(down, right): (i64, i64)| {
        let (top, left) = (down * height + 1, right * width + 1);
        geometry
            .list(places(height, width).filter_map(|(y, x)| geometry.grid.index(top + y, left + x)))
    };
    let blocks = places(rows / height, columns / width).map(block);
    Value::try_list(blocks.filter(|block| !block.as_ref().is_ok_and(|block| block.weight() == 1)))
}
