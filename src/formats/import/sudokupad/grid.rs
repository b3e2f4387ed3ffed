//! The cells, the regions and the solution.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde_json::Value;

use crate::formats::import::board::Board;
use crate::formats::import::json::{is_filled, label, list, unknown_keys};
use crate::formats::import::statements::{Statements, Written};
use crate::formats::import::{Omissions, Shown};
use crate::formats::model_text::{CellName, unique};

const MARKS: [&str; 2] = ["pencilMarks", "centremarks"];

pub(super) struct Grid {
    pub board: Board,
    /// The rows and columns before those of the regions. Some puzzles have their outside clues there.
    pub margin: (i32, i32),
    pub solution: Option<Vec<Option<i64>>>,
}

/// The whole rectangle of cells, with what is written in each.
pub(super) fn shown(puzzle: &Value) -> Result<Shown, String> {
    let rows = list("cells", &puzzle["cells"])?;
    let width = rows.first().and_then(Value::as_array).map_or(0, Vec::len);
    if width == 0 || rows.iter().any(|row| row.as_array().is_none_or(|row| row.len() != width)) {
        return Err("`cells` must be a list of rows of one length".to_owned());
    }
    Ok(Shown {
        height: rows.len(),
        width,
        words: cells(puzzle).map(|it| label(&it["value"])).collect(),
    })
}

fn cells(puzzle: &Value) -> impl Iterator<Item = &Value> {
    puzzle["cells"].as_array().into_iter().flatten().filter_map(Value::as_array).flatten()
}

/// A row and a column, from 0.
fn named(json: &Value) -> Option<CellName> {
    let place = |at: usize| json[at].as_i64().and_then(|it| i16::try_from(it).ok()).map(i32::from);
    Some(CellName(place(0)? + 1, place(1)? + 1))
}

impl Grid {
    pub fn read(
        puzzle: &Value,
        metadata: &Value,
        calls: &mut Statements,
        omissions: &mut Omissions,
    ) -> Result<Self, String> {
        let shown = shown(puzzle)?;
        let regions = list("regions", &puzzle["regions"])?.iter().filter_map(Value::as_array);
        let is_shown = |cell: &CellName| cell.is_on(shown.height, shown.width);
        let regions =
            regions.map(|it| unique(&Vec::from_iter(it.iter().filter_map(named).filter(is_shown))));
        let regions = Vec::from_iter(regions.filter(|region| !region.is_empty()));
        let solution = Vec::from_iter(label(&metadata["solution"]).chars().map(String::from));
        let has_solution = solution.len() == shown.words.len();
        if !has_solution && !solution.is_empty() {
            omissions.warn("its solution is not one symbol for each cell, and is not used".into());
        }

        let (margin, height, width) = playing_area(&shown, &regions);
        let inner = |at: usize| {
            let CellName(row, column) = CellName::at(at, shown.width);
            CellName(row - margin.0, column - margin.1).is_on(height, width)
        };
        let digits_in = |words: &[String]| -> Vec<Option<i64>> {
            let words = words.iter().enumerate().filter(|&(at, _)| inner(at));
            words.map(|(_, word)| word.parse::<u8>().ok().map(i64::from)).collect()
        };
        for (at, word) in shown.words.iter().enumerate().filter(|it| !it.1.is_empty()) {
            if !inner(at) || word.parse::<u8>().is_err() {
                let cell = CellName::at(at, shown.width);
                omissions
                    .refuse(format!("the {word:?} in {cell} is no digit inside the regions"))?;
            }
        }
        let givens = digits_in(&shown.words);
        let mut solution = has_solution.then(|| digits_in(&solution));
        let digits =
            digits(height.max(width) as i64, &givens, solution.as_deref().unwrap_or_default());
        if digits != (1..=height as i64) || height != width {
            omissions.warn(format!(
                "the digits are taken to be {} to {}",
                digits.start(),
                digits.end()
            ));
        }
        solution
            .iter_mut()
            .flatten()
            .for_each(|cell| *cell = cell.filter(|it| digits.contains(it)));

        let is_latin = !is_filled(&metadata["norowcol"]);
        let board = Board { givens, is_latin, ..Board::new(height, width, digits)? };
        let mut grid = Self { board, margin, solution };
        regions
            .iter()
            .zip(0..)
            .try_for_each(|(it, number)| grid.add_region(it, number, calls, omissions))?;
        check_cells(puzzle, omissions).map(|()| grid)
    }

    /// As the board names it, on which it need not be.
    pub fn cell(&self, json: &Value) -> Option<CellName> {
        named(json).map(|cell| self.moved(cell))
    }

    fn moved(&self, CellName(row, column): CellName) -> CellName {
        CellName(row - self.margin.0, column - self.margin.1)
    }

    fn add_region(
        &mut self,
        cells: &[CellName],
        number: u64,
        calls: &mut Statements,
        omissions: &mut Omissions,
    ) -> Written {
        let cells = Vec::from_iter(cells.iter().map(|&cell| self.moved(cell)));
        let board = &mut self.board;
        if cells.len() == board.regions.len() {
            // It is the outline of the grid.
        } else if cells.len() > board.digit_count() {
            omissions.refuse(format!(
                "the region at {} has more cells than there are digits",
                cells[0]
            ))?;
        } else if cells.iter().any(|&cell| board.region(cell).is_some()) {
            calls.call_on("extra_region", &cells, 2)?;
        } else {
            for cell in cells {
                let at = board.index(cell);
                board.regions[at] = Some(number);
            }
        }
        Ok(())
    }
}

/// The margin and the sides of the Sudoku that the regions make, or else of the whole rectangle.
fn playing_area(shown: &Shown, regions: &[Vec<CellName>]) -> ((i32, i32), usize, usize) {
    let (cells, side) = (unique(&regions.concat()), regions.len());
    let margin = cells.iter().min().map_or((0, 0), |first| (first.0 - 1, first.1 - 1));
    let is_inside =
        |cell: &CellName| CellName(cell.0 - margin.0, cell.1 - margin.1).is_within(side);
    match side > 1 && cells.len() == side * side && cells.iter().all(is_inside) {
        true => (margin, side, side),
        false => ((0, 0), shown.height, shown.width),
    }
}

/// A link does not say what they are. Some solutions have a 0 for a cell that is left open.
fn digits(side: i64, givens: &[Option<i64>], solution: &[Option<i64>]) -> RangeInclusive<i64> {
    let highest = givens.iter().chain(solution).flatten().copied().max().unwrap_or(0);
    let zeros = solution.iter().filter(|&&digit| digit == Some(0)).count() as i64;
    let lowest = i64::from(!(givens.contains(&Some(0)) || (1..=side).contains(&zeros)));
    lowest..=highest.max(lowest + side - 1)
}

fn check_cells(puzzle: &Value, omissions: &mut Omissions) -> Written {
    if cells(puzzle).any(|cell| MARKS.iter().any(|&key| is_filled(&cell[key]))) {
        omissions.pass_over("pencil marks");
    }
    let is_known = |key: &str| ["value", "given"].contains(&key) || MARKS.contains(&key);
    let unknown = BTreeSet::from_iter(cells(puzzle).flat_map(|it| unknown_keys(it, is_known)));
    unknown.iter().try_for_each(|key| omissions.refuse(format!("the cell key `{key}` is unknown")))
}
