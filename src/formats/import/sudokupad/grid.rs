//! The cells, the regions and the solution.

use std::collections::BTreeSet;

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
        let (margin, height, width) = playing_area(&shown, &regions);
        let is_latin = !is_filled(&metadata["norowcol"]);
        let board = Board { is_latin, ..Board::new(height, width, 1..=height.max(width) as i64)? };
        let mut grid = Self { board, margin, solution: None };
        grid.read_solution(&shown, &label(&metadata["solution"]), omissions);
        grid.read_givens(&shown, omissions)?;
        for (number, region) in (0..).zip(&regions) {
            grid.add_region(region, number, calls, omissions)?;
        }
        check_cells(puzzle, omissions).map(|()| grid)
    }

    /// A link does not say what its digits are, but its solution shows them.
    fn read_solution(&mut self, shown: &Shown, symbols: &str, omissions: &mut Omissions) {
        let is_whole = symbols.chars().count() == shown.words.len();
        if !is_whole && !symbols.is_empty() {
            omissions.warn("its solution is not one symbol for each cell, and is not used".into());
        }
        let is_inside = |at: usize| self.board.has(self.moved(CellName::at(at, shown.width)));
        let inside = symbols.chars().enumerate().filter(|&(at, _)| is_whole && is_inside(at));
        let solution = Vec::from_iter(inside.map(|(_, symbol)| symbol.to_digit(10).map(i64::from)));
        let side = *self.board.digits.end();
        // With more of them than rows, a 0 stands for a cell that is left open.
        let zeros = solution.iter().filter(|&&digit| digit == Some(0)).count() as i64;
        let is_given_zero = |(at, word): (usize, &String)| word == "0" && is_inside(at);
        let has_zero =
            (1..=side).contains(&zeros) || shown.words.iter().enumerate().any(is_given_zero);
        let lowest = i64::from(!has_zero);
        let highest = solution.iter().flatten().fold(lowest + side - 1, |a, &b| a.max(b));
        if (lowest, highest) != (1, side) || self.board.height != self.board.width {
            omissions.warn(format!("the digits are taken to be {lowest} to {highest}"));
        }
        self.board.digits = lowest..=highest;
        let digits = solution.into_iter().map(|digit| digit.filter(|&digit| digit >= lowest));
        self.solution = is_whole.then(|| digits.collect());
    }

    fn read_givens(&mut self, shown: &Shown, omissions: &mut Omissions) -> Written {
        for (at, word) in shown.words.iter().enumerate().filter(|it| !it.1.is_empty()) {
            let written = CellName::at(at, shown.width);
            let cell = self.moved(written);
            match word.parse().ok().filter(|digit| self.board.digits.contains(digit)) {
                Some(digit) if self.board.has(cell) => {
                    let at = self.board.index(cell);
                    self.board.givens[at] = Some(digit);
                }
                _ => omissions
                    .refuse(format!("the {word:?} in {written} is no digit of the grid"))?,
            }
        }
        Ok(())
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

fn check_cells(puzzle: &Value, omissions: &mut Omissions) -> Written {
    if cells(puzzle).any(|cell| MARKS.iter().any(|&key| is_filled(&cell[key]))) {
        omissions.pass_over("pencil marks");
    }
    let is_known = |key: &str| ["value", "given"].contains(&key) || MARKS.contains(&key);
    let unknown = BTreeSet::from_iter(cells(puzzle).flat_map(|it| unknown_keys(it, is_known)));
    unknown.iter().try_for_each(|key| omissions.refuse(format!("the cell key `{key}` is unknown")))
}
