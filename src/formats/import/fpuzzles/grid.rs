//! The `grid` key: givens, the values that cells are confined to, and regions.

use std::collections::BTreeSet;

use serde_json::Value;

use super::clue::digit;
use super::{Object, Omissions};
use crate::formats::import::board::Board;
use crate::formats::import::json::is_filled;
use crate::formats::model_text::{CellName, listed, usual_regions};

pub(crate) const MAX_SIDE: usize = 31;
const NOTES: [&str; 3] = ["centerPencilMarks", "cornerPencilMarks", "candidates"];
const COLOURS: [&str; 3] = ["c", "cArray", "highlight"];
const READ: [&str; 4] = ["value", "given", "givenPencilMarks", "region"];

/// It comes with a statement for each cell that is confined to some values.
pub(super) fn read(puzzle: &Object, omissions: &mut Omissions) -> Result<(Board, String), String> {
    let rows = puzzle.get("grid").and_then(Value::as_array).ok_or("it has no list `grid`")?;
    let side = rows.len();
    let cells: Vec<&Object> = (rows.iter().filter_map(Value::as_array))
        .filter(|row| row.len() == side)
        .flat_map(|row| row.iter().filter_map(Value::as_object))
        .collect();
    if !(1..=MAX_SIDE).contains(&side) || cells.len() != side * side {
        return Err(format!("`grid` must be a square of objects, 1 to {MAX_SIDE} wide"));
    }
    if let Some(size) = puzzle.get("size").filter(|&size| digit(size, side) != Ok(side)) {
        omissions.refuse(format!("`size` is {size}, but the grid is {side} wide"))?;
    }
    let regions = usual_regions(side).map(|region| Some(region as u64)).collect();
    let mut board = Board { regions, ..Board::new(side, side, 1..=side as i64)? };
    let mut confinements = String::new();
    for (index, fields) in cells.iter().enumerate().filter(|cell| !cell.1.is_empty()) {
        let cell = CellName::at(index, side);
        let digits = read_cell(&mut board, index, fields).map_err(|it| format!("{cell}: {it}"))?;
        confinements.extend(digits.map(|digits| format!("{cell} in [{}]\n", listed(digits))));
    }
    if let Some((region, area)) = board.areas().into_iter().find(|&(_, area)| area != side) {
        return Err(format!("the cells of `region` {region} number {area}, not {side}"));
    }
    check_other_keys(&cells, omissions)?;
    Ok((board, confinements))
}

/// Gives the digits that it is confined to, if it is.
fn read_cell(
    board: &mut Board,
    index: usize,
    fields: &Object,
) -> Result<Option<Vec<usize>>, String> {
    match fields.get("region") {
        None => {}
        Some(Value::Null) => board.regions[index] = None,
        Some(region) => {
            let number = region.as_u64().ok_or_else(|| format!("{region} is not a region"))?;
            board.regions[index] = Some(number);
        }
    }
    let filled = |key| fields.get(key).filter(|json| is_filled(json));
    if let Some(value) = filled("value").filter(|_| filled("given").is_some()) {
        board.givens[index] = Some(digit(value, board.width)? as i64);
    } else if let Some(marks) = filled("givenPencilMarks") {
        let marks = marks.as_array().ok_or("`givenPencilMarks` is not a list")?.iter();
        return marks.map(|mark| digit(mark, board.width)).collect::<Result<_, _>>().map(Some);
    }
    Ok(None)
}

pub(super) fn is_cell_key(key: &str) -> bool {
    [&READ[..], &NOTES, &COLOURS].iter().any(|keys| keys.contains(&key))
}

fn check_other_keys(cells: &[&Object], omissions: &mut Omissions) -> Result<(), String> {
    let has = |cell: &Object, key: &str| cell.get(key).is_some_and(|it| is_filled(it) && it != 0);
    if cells.iter().any(|cell| has(cell, "value") && !has(cell, "given")) {
        omissions.pass_over("digits that are not givens");
    }
    if cells.iter().any(|cell| COLOURS.iter().any(|key| has(cell, key))) {
        omissions.pass_over("colours");
    }
    let fields = cells.iter().flat_map(|cell| cell.iter());
    let unknown = fields.filter(|(key, json)| !is_cell_key(key) && is_filled(json));
    for key in unknown.map(|field| field.0).collect::<BTreeSet<_>>() {
        omissions.refuse(format!("the cell key `{}` is unknown", key.escape_debug()))?;
    }
    Ok(())
}
