//! The size of the grid, its digits, its cells and its regions.

use std::collections::BTreeSet;

use serde_json::Value;

use super::kinds::{Kind, REGIONS, ROWS_AND_COLUMNS};
use crate::formats::import::Omissions;
use crate::formats::import::board::Board;
use crate::formats::import::json::{is_filled, list, unknown_keys};
use crate::formats::model_text::CellName;

pub(super) const KEYS: [&str; 6] = ["type", "size", "width", "height", "minDigit", "maxDigit"];
const CELL_KEYS: [&str; 5] = ["value", "given", "candidates", "cornerPencilMarks", "colors"];
/// That of a side or of the highest digit, wherever it is not given.
const USUAL: u32 = 9;

pub(super) fn read(
    puzzle: &Value,
    constraints: &[(&Kind, &Value)],
    minor: u32,
    omissions: &mut Omissions,
) -> Result<Board, String> {
    let of_type = |number| constraints.iter().filter(move |it| it.0.number == number);
    let mut board = empty_board(puzzle)?;
    board.is_latin |= of_type(ROWS_AND_COLUMNS).next().is_some();
    read_cells(puzzle, &mut board, minor, omissions)?;
    for (index, (_, json)) in of_type(REGIONS).enumerate() {
        match index {
            0 => board.regions = regions(&json["regions"], board.regions.len())?,
            _ => omissions.refuse("there is a second set of regions".to_owned())?,
        }
    }
    Ok(board)
}

fn empty_board(puzzle: &Value) -> Result<Board, String> {
    let number = |key: &str, default: u32| match &puzzle[key] {
        Value::Null => Ok(default),
        json => (json.as_u64().and_then(|number| number.try_into().ok()))
            .ok_or_else(|| format!("`{key}` is {json}, which is not a whole number")),
    };
    let is_sudoku = match &puzzle["type"] {
        kind if kind.is_null() || kind == "sudoku" => true,
        kind if kind == "custom" => false,
        kind => return Err(format!("the puzzle type {kind} is unknown")),
    };
    let side = if is_sudoku { number("size", number("width", USUAL)?)? } else { USUAL };
    let (height, width) = (number("height", side)?, number("width", side)?);
    let (lowest, highest) = (number("minDigit", 1)?, number("maxDigit", side)?);
    if is_sudoku && [height, width, lowest, highest] != [side, side, 1, side] {
        return Err(format!(
            "a puzzle of the type \"sudoku\" is square, with the digits 1 to {side}"
        ));
    }
    let board = Board::new(height as usize, width as usize, lowest.into()..=highest.into())?;
    Ok(Board { is_latin: is_sudoku, ..board })
}

fn read_cells(
    puzzle: &Value,
    board: &mut Board,
    minor: u32,
    omissions: &mut Omissions,
) -> Result<(), String> {
    let (cells, Board { height, width, .. }) = (list("cells", &puzzle["cells"])?, &*board);
    if cells.len() != height * width {
        return Err(format!("the grid is {height}x{width}, but `cells` lists {}", cells.len()));
    }
    // The first version had no digit 0, and wrote that for an empty cell.
    let has_digit = |cell: &Value| !(cell["value"].is_null() || minor == 0 && cell["value"] == 0);
    let is_given = |cell: &Value| is_filled(&cell["given"]);
    for (at, cell) in cells.iter().enumerate().filter(|it| has_digit(it.1) && is_given(it.1)) {
        let (name, value) = (CellName::at(at, board.width), &cell["value"]);
        let digit = value.as_i64().filter(|digit| board.digits.contains(digit));
        board.givens[at] = Some(digit.ok_or(format!("{name}: {value} is no digit of the grid"))?);
    }
    let unknown = cells.iter().flat_map(|cell| unknown_keys(cell, |key| CELL_KEYS.contains(&key)));
    for key in unknown.collect::<BTreeSet<_>>() {
        omissions.refuse(format!("the cell key `{key}` is unknown"))?;
    }
    // The rest are the setter's notes, unless solvers are to be shown them.
    let is_shown = |key| is_filled(&puzzle["export"]["sudokuPad"][key]);
    if is_shown("showDigits") && cells.iter().any(|cell| has_digit(cell) && !is_given(cell)) {
        omissions.pass_over("digits that are not givens");
    }
    if is_shown("showColorMarks") && cells.iter().any(|cell| is_filled(&cell["colors"])) {
        omissions.pass_over("colours");
    }
    Ok(())
}

fn regions(json: &Value, cells: usize) -> Result<Vec<Option<u64>>, String> {
    let region = |json: &Value| json.as_u64().map(Some).or((json == -1).then_some(None));
    let regions: Option<Vec<_>> = list("regions", json)?.iter().map(region).collect();
    let regions = regions.filter(|regions| regions.len() == cells);
    regions.ok_or_else(|| "`regions` must have a number for each cell, from -1".to_owned())
}
