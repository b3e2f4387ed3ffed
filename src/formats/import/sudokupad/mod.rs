//! Reads links in SudokuPad's own formats. `docs/sudokupad.md` says what is taken from one.
//!
//! They hold a drawing rather than rules, unless they were written here and carry their model.

mod cages;
mod drawings;
mod grid;
pub(super) mod scf;
mod zipped;

use serde_json::Value;

use super::fog::FogCalls;
use super::json::{self, Object, is_filled, label, list, unknown_keys};
use super::statements::{Statements, Written};
use super::{Import, Omissions, model};
use grid::Grid;

const KEYS: [&str; 8] =
    ["cells", "regions", "cages", "metadata", "metaData", "global", "foglight", "triggereffect"];
const HARMLESS: [&str; 7] = ["id", "cellSize", "settings", "videos", "duration", "title", "author"];
/// The rules that the conflict checker knows by name.
const SWITCHES: [(&str, &str); 2] = [("antiknight", "anti_knight()"), ("antiking", "anti_king()")];

pub(super) fn read_data(data: &str, omissions: Omissions) -> Result<Import, String> {
    read(&json::unpack(data, zipped::parse)?, omissions)
}

fn read(puzzle: &Value, mut omissions: Omissions) -> Result<Import, String> {
    let metadata = Value::from(metadata(puzzle));
    if let Some(text) = metadata["pencilmark"].as_str() {
        let shown = Some(grid::shown(puzzle)?);
        return Ok(Import { text: text.to_owned(), shown, ..Import::default() });
    }
    let is_known =
        |key: &str| [&KEYS[..], &HARMLESS, &drawings::KEYS].iter().any(|it| it.contains(&key));
    for key in unknown_keys(puzzle, is_known) {
        omissions.refuse(format!("the SudokuPad key `{key}` is unknown, and may be a rule"))?;
    }
    let mut calls = Statements::default();
    let grid = Grid::read(puzzle, &metadata, &mut calls, &mut omissions)?;
    let mut fog = FogCalls::new(&grid.board);
    fog.margin = grid.margin;
    switches(puzzle, &metadata, &mut calls, &mut omissions)?;
    cages::read(puzzle, &metadata, &grid, &mut fog, &mut calls, &mut omissions)?;
    drawings::read(puzzle, &grid, &mut calls, &mut omissions)?;
    if let Some(lights) = puzzle["foglight"].as_array() {
        fog.light(lights.iter().filter_map(|light| grid.cell(light)));
    }
    fog.read_triggers(list("triggereffect", &puzzle["triggereffect"])?, &mut omissions)?;
    if is_filled(&metadata["bgimage"]) {
        omissions.refuse("it has a background image, which may show a rule".to_owned())?;
    }
    if is_filled(&metadata["rules"]) || is_filled(&metadata["grids"]) {
        omissions.pass_over("written rules");
    }
    let words =
        ["title", "author", "rules"].map(|key| lines(metadata.get(key).unwrap_or(&puzzle[key])));
    let mut paragraphs = grid.board.paragraphs(false);
    paragraphs.extend([calls.to_string(), fog.to_string()]);
    let text = model(words.each_ref().map(String::as_str), paragraphs);
    Ok(omissions.into_import(text, grid.solution))
}

/// Older puzzles have it on cages without cells, labelled like `title: Fog`.
fn metadata(puzzle: &Value) -> Object {
    let (mut metadata, mut rules) = (Object::new(), Vec::new());
    let cages = puzzle["cages"].as_array().into_iter().flatten();
    let labels = cages.filter(|cage| !is_filled(&cage["cells"])).map(|cage| cage["value"].as_str());
    for (key, text) in labels.filter_map(|label| label?.split_once(':')) {
        match key {
            "rules" => rules.push(text.trim()),
            _ => drop(metadata.insert(key.to_owned(), text.trim().into())),
        }
    }
    metadata.insert("rules".to_owned(), rules.into());
    let stated = ["metaData", "metadata"].into_iter().filter_map(|key| puzzle[key].as_object());
    metadata.extend(stated.flatten().map(|(key, json)| (key.clone(), json.clone())));
    metadata
}

/// Text, or a list of paragraphs.
fn lines(json: &Value) -> String {
    let paragraphs = json.as_array().map_or(std::slice::from_ref(json), Vec::as_slice);
    Vec::from_iter(paragraphs.iter().map(label)).join("\n")
}

fn switches(
    puzzle: &Value,
    metadata: &Value,
    calls: &mut Statements,
    omissions: &mut Omissions,
) -> Written {
    let global = list("global", &puzzle["global"])?;
    for (name, call) in SWITCHES {
        if is_filled(&metadata[name]) || global.iter().any(|word| word == name) {
            calls.push(call)?;
        }
    }
    calls.end_paragraph();
    // Disjoint groups are there as cages too.
    let is_read = |word: &&Value| *word == "disjoint" || SWITCHES.iter().any(|it| *word == it.0);
    let mut others = global.iter().filter(|word| !is_read(word));
    others.try_for_each(|word| omissions.refuse(format!("the global rule {word} is not read")))
}
