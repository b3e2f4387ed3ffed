//! Cages, which may be killer cages, hidden groups of cells that differ, fog lights or drawings.

use serde_json::Value;

use super::grid::Grid;
use crate::formats::import::Omissions;
use crate::formats::import::cosmetics::{Cosmetics, Paint};
use crate::formats::import::fog::FogCalls;
use crate::formats::import::json::{is_filled, label, list};
use crate::formats::import::statements::{Statements, Written};
use crate::formats::model_text::{CellName, unique};

pub(super) fn read(
    puzzle: &Value,
    metadata: &Value,
    grid: &Grid,
    fog: &mut FogCalls,
    calls: &mut Statements,
    omissions: &mut Omissions,
) -> Written {
    // SudokuMaker marks each of its killer cages as `unique`. The oldest links mark none.
    let marks_killers = label(&puzzle["id"]).starts_with("sxsm_")
        || label(&metadata["source"]).starts_with("Sudoku Maker");
    let (board, mut drawn, mut is_assumed) = (&grid.board, 0, false);
    for cage in list("cages", &puzzle["cages"])? {
        let cells = list("cells", &cage["cells"])?.iter().map(|cell| grid.cell(cell));
        let cells: Vec<CellName> =
            cells.collect::<Option<_>>().ok_or("a cage lists what is no cell")?;
        let (cells, label) = (unique(&cells), label(&cage["value"]));
        if fog.read_cage(&label, &cells) || cells.is_empty() {
            continue;
        }
        let total = label.parse::<u32>().ok();
        let is_hidden = is_filled(&cage["hidden"])
            || ["rowcol", "disjoint"].iter().any(|it| cage["type"] == *it);
        let is_plain = cage["style"].is_null() || cage["style"] == "killer";
        let assumes =
            cage["unique"].is_null() && total.is_some() && is_plain && !is_hidden && !marks_killers;
        let differ = cage["unique"] == true || assumes;
        let is_inside = cells.iter().all(|&cell| board.has(cell));
        let is_line = |of: fn(&CellName) -> i32| cells.iter().all(|cell| of(cell) == of(&cells[0]));
        is_assumed |= assumes;
        if differ && is_inside && (total.is_some() || label.is_empty()) {
            match (total, is_hidden, is_plain) {
                (Some(_), ..) | (_, false, true) => calls.cage(total, &cells),
                (_, false, false) => calls.call_on("extra_region", &cells, 2),
                _ if board.is_latin && (is_line(|it| it.0) || is_line(|it| it.1)) => Ok(()),
                _ => calls.call_on("distinct", &cells, 2),
            }?;
        } else if differ || !is_hidden || !label.is_empty() {
            drawn += 1;
            let ink = Paint::of(cage.get("outlineC").unwrap_or(&"black".into()));
            let cells = Vec::from_iter(cells.into_iter().filter(|&cell| board.has(cell)));
            Cosmetics { board, statements: calls }.cage(&cells, &ink, &label)?;
        }
    }
    calls.end_paragraph();
    if is_assumed {
        omissions.warn(
            "a cage with a total is taken to be a killer cage, though it does not say so".into(),
        );
    }
    omissions.refuse_drawings(drawn, "cages that are no killer cages")
}
