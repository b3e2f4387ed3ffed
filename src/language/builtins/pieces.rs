//! Functions that list the ways to lay a shape on the grid.

use std::collections::BTreeSet;

use super::{Builtin, Call, builtin};
use crate::formats::map;
use crate::language::diagnostic::{Result, fail};
use crate::language::value::Value;

pub(super) const ALL: &[Builtin] = &[
    builtin("placements", "shape, cells", 2..=2, placements),
    builtin("rectangles", "cell, obstacles, area", 2..=3, rectangles),
    builtin("squares", "side", 1..=1, squares),
];

/// Every turn and mirror image of a shape, wherever it fits among some cells.
fn placements(call: Call) -> Result<Value> {
    let rows = map::rows(call.args[0].text()?);
    let filled = (0..).zip(&rows).flat_map(|(row, words)| {
        (0..).zip(words).filter(|it| *it.1 != ".").map(move |(column, _)| (row, column))
    });
    let shape: Vec<(i64, i64)> = filled.collect();
    if shape.is_empty() {
        fail!("a shape is a map with a dot for each cell that it lacks, and this has only dots");
    }
    let image = |motion: u8| {
        let moved = shape.iter().map(|&(row, column)| {
            let (row, column) = if motion & 1 == 0 { (row, column) } else { (column, row) };
            (
                if motion & 2 == 0 { row } else { -row },
                if motion & 4 == 0 { column } else { -column },
            )
        });
        let moved = BTreeSet::from_iter(moved);
        let (top, left) = *moved.first().expect("it has a cell");
        Vec::from_iter(moved.into_iter().map(|(row, column)| (row - top, column - left)))
    };
    let images = BTreeSet::from_iter((0..8).map(image));
    call.context
        .pay((images.len() * shape.len()).saturating_mul(call.args[1].weight() as usize))?;
    let geometry = call.context.geometry()?;
    let room = BTreeSet::from_iter(call.args[1].leaves(|cell| geometry.index(cell))?);
    let laid = |first: usize, steps: &[(i64, i64)]| {
        let cell = |&step| {
            geometry.moved(geometry.grid.position(first), step).filter(|it| room.contains(it))
        };
        Some(geometry.list(steps.iter().map(cell).collect::<Option<Vec<_>>>()?.into_iter()))
    };
    Value::try_list(
        room.iter().flat_map(|&first| images.iter().filter_map(move |it| laid(first, it))),
    )
}

/// The rectangles around a cell that have no hole and no obstacle but that cell.
fn rectangles(call: Call) -> Result<Value> {
    let geometry = call.context.geometry()?;
    let (grid, (row, column)) = (&geometry.grid, geometry.position(&call.args[0])?);
    let obstacles =
        hashbrown::HashSet::<_>::from_iter(call.args[1].leaves(|it| geometry.position(it))?);
    let area =
        call.args.get(2).filter(|it| !matches!(it, Value::None)).map(Value::known).transpose()?;
    let is_free = |at @ (down, across)| {
        grid.index(down, across).is_some() && (at == (row, column) || !obstacles.contains(&at))
    };
    let reach = |way: i64, is_free: &dyn Fn(i64) -> bool| {
        (1..area.unwrap_or(i64::MAX)).take_while(|steps| is_free(way * steps)).count() as i64
    };
    // By row within reach: how far it is free to the left and to the right.
    let [up, down] = [-1, 1].map(|way| reach(way, &|by| is_free((row + by, column))));
    let widths = |row| [-1, 1].map(|way| reach(way, &|by| is_free((row, column + by))));
    let widths = Vec::from_iter((row - up..=row + down).map(widths));
    let spans = (0..=up).flat_map(|top| (up..=up + down).map(move |bottom| top..=bottom));
    let boxes = spans.flat_map(|span| {
        let rows = &widths[*span.start() as usize..=*span.end() as usize];
        let [left, right] = [0, 1].map(|side| rows.iter().map(|it| it[side]).min().unwrap_or(0));
        let (top, height) = (row - up + span.start(), rows.len() as i64);
        let fitting =
            (1..=left + right + 1).filter(move |it| area.is_none_or(|area| it * height == area));
        fitting.flat_map(move |width| {
            let firsts = column - left.min(width - 1)..=column.min(column + right + 1 - width);
            firsts.map(move |first| (top..top + height, first..first + width))
        })
    });
    let mut found = Vec::new();
    for (rows, columns) in boxes {
        let geometry = call.context.geometry()?;
        let cells =
            rows.flat_map(|row| columns.clone().filter_map(move |it| geometry.grid.index(row, it)));
        let rectangle = geometry.list(cells)?;
        call.context.pay(rectangle.weight())?;
        found.push(rectangle);
    }
    Value::list(found)
}

/// Each square of cells of a side, row by row.
fn squares(call: Call) -> Result<Value> {
    let side @ 1.. = call.args[0].known()? else { fail!("the side must be at least 1") };
    call.context.pay_for_grid(side.saturating_mul(side).try_into().unwrap_or(usize::MAX))?;
    let geometry = call.context.geometry()?;
    let square = |first: usize| {
        let steps = (0..side).flat_map(|down| (0..side).map(move |right| (down, right)));
        let cells = steps.map(|step| geometry.moved(geometry.grid.position(first), step));
        Some(geometry.list(cells.collect::<Option<Vec<_>>>()?.into_iter()))
    };
    Value::try_list(geometry.grid.indexes().filter_map(square))
}
