//! Reads the puzzles of SudokuMaker. `docs/sudokumaker.md` has the meaning of each constraint.

mod cells;
mod cosmetics;
mod fog;
mod grid;
mod groups;
mod kinds;
mod lines;
mod mark;
mod marks;
mod outside;
mod part;
mod strands;
mod writer;

use serde_json::Value;

use super::json::{is_filled, label, list, unknown_keys};
use super::{Import, Omissions, model};
use kinds::{CUSTOM, Kind};
use mark::Mark;
use part::Part;
use writer::Writer;

/// The version of a document is 1.x, and this is the latest x whose changes are known.
const LATEST_MINOR: u32 = 6;
/// Each may look at all the others.
const MAX_CONSTRAINTS: usize = 1000;
const KEYS: [&str; 7] = ["name", "author", "comment", "cells", "constraints", "messages", "export"];

/// Whether an object with these keys is a document of SudokuMaker.
pub fn recognises(has: impl Fn(&str) -> bool) -> bool {
    has("formatVersion") && (has("puzzle") || has("sudoku"))
}

pub(super) fn read(document: &Value, mut omissions: Omissions) -> Result<Import, String> {
    let minor = minor_version(&document["formatVersion"], &mut omissions)?;
    let puzzle = document.get("puzzle").unwrap_or(&document["sudoku"]);
    for key in unknown_keys(puzzle, |key| KEYS.contains(&key) || grid::KEYS.contains(&key)) {
        omissions.refuse(format!("the SudokuMaker key `{key}` is unknown, and may be a rule"))?;
    }
    let constraints = in_use(list("constraints", &puzzle["constraints"])?, &mut omissions)?;
    let board = grid::read(puzzle, &constraints, minor, &mut omissions)?;
    let mut writer = Writer::new(&board, minor);
    for &(kind, json) in &constraints {
        let marks = Mark::all_of(Part { json, board: &board });
        writer.marks.extend(marks.map_err(|cause| format!("{}: {cause}", kind.title(json)))?);
    }
    for &(kind, json) in &constraints {
        let placed = |cause| format!("{}: {cause}", kind.title(json));
        kind.write(&mut writer, json).map_err(placed)?;
        writer.problems.drain(..).try_for_each(|problem| omissions.refuse(placed(problem)))?;
    }
    fog::finish(&mut writer)?;
    let words = ["name", "author", "comment"].map(|key| label(&puzzle[key]));
    if !words[2].is_empty() {
        omissions.pass_over("written rules");
    }
    if writer.has_decoration {
        omissions.pass_over("decoration");
    }
    let mut paragraphs = board.paragraphs(writer.needs_regions);
    paragraphs.extend([writer.calls.to_string(), writer.fog.to_string()]);
    Ok(omissions.into_import(model(words.each_ref().map(String::as_str), paragraphs), None))
}

fn minor_version(version: &Value, omissions: &mut Omissions) -> Result<u32, String> {
    let minor = || version.as_str()?.strip_prefix("1.")?.split('.').next()?.parse().ok();
    let minor = minor().ok_or_else(|| format!("the SudokuMaker version {version} is unknown"))?;
    if minor > LATEST_MINOR {
        omissions.warn(format!("the SudokuMaker version {version} is read as 1.{LATEST_MINOR}"));
    }
    Ok(minor)
}

/// The constraints that are switched on and can be read.
fn in_use<'a>(
    constraints: &'a [Value],
    omissions: &mut Omissions,
) -> Result<Vec<(&'static Kind, &'a Value)>, String> {
    if constraints.len() > MAX_CONSTRAINTS {
        return Err(format!("the puzzle is past the limit of {MAX_CONSTRAINTS} constraints"));
    }
    let (mut in_use, mut custom) = (Vec::new(), Vec::new());
    for json in constraints.iter().filter(|json| !is_filled(&json["disabled"])) {
        let number = json["type"].as_u64();
        let number = number.ok_or_else(|| format!("{} is no type of constraint", json["type"]))?;
        match Kind::numbered(number) {
            None if number == CUSTOM => {
                let name = Some(&json["name"]).filter(|name| is_filled(name));
                custom.push(format!("{:?}", label(name.unwrap_or(&json["definition"]["name"]))));
            }
            None => omissions.refuse(format!("the constraint of type {number} is unknown"))?,
            // Setters do this to draw one thing and mean another.
            Some(kind) if kind.is_rule() && is_filled(&json["solverIgnored"]) => {
                let title = kind.title(json);
                omissions.warn(format!("{title} is disabled for the solver, so it is left out"));
                omissions.pass_over("constraints that are disabled for the solver");
            }
            Some(kind) => in_use.push((kind, json)),
        }
    }
    // They are named together, since a user who goes on must write each as a rule.
    if !custom.is_empty() {
        let names = custom.join(", ");
        omissions
            .refuse(format!("a custom constraint is JavaScript, which is never run: {names}"))?;
    }
    Ok(in_use)
}
