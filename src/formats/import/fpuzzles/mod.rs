//! Reads the puzzles of f-puzzles. `docs/fpuzzles.md` has the meaning of each key.

mod calls;
mod clue;
mod fog_keys;
mod grid;
mod other_keys;
mod rule_keys;

use serde_json::Value;

use super::json::Object;
use super::{Import, Omissions, model};
use crate::formats::node::Node;
pub(crate) use calls::Form;
pub(crate) use grid::MAX_SIDE;
pub(crate) use rule_keys::{CLUES, NEGATIVES, SWITCHES};

/// Whether a JSON object is a puzzle of f-puzzles. Other programs too have an object for each cell,
/// but with other keys, or with a value in every one and no mark on the givens.
pub fn recognises(fields: &[(String, Node)]) -> bool {
    let Some((_, grid)) = fields.iter().find(|field| field.0 == "grid") else { return false };
    let rows = || grid.items().iter().filter(|row| row.fields().is_empty());
    let cells = || rows().flat_map(Node::items).filter(|cell| cell.is_map()).map(Node::fields);
    let has = |cell: &[(String, Node)], key: &str| cell.iter().any(|field| field.0 == key);
    let is_foreign = || {
        cells().flatten().any(|field| !grid::is_cell_key(&field.0))
            || cells().all(|cell| has(cell, "value") && !has(cell, "given"))
    };
    let has_rule = fields.iter().any(|field| rule_keys::is_rule(&field.0) || field.0 == "ruleset");
    cells().next().is_some()
        && grid.items().iter().all(|row| !row.is_map())
        && (has_rule || !is_foreign())
}

pub(super) fn read(json: &Value, mut omissions: Omissions) -> Result<Import, String> {
    let puzzle = json.as_object().ok_or("an f-puzzles puzzle is a JSON object")?;
    let (board, confinements) = grid::read(puzzle, &mut omissions)?;
    let mut paragraphs = board.paragraphs(rule_keys::need_regions(puzzle));
    paragraphs.push(confinements);
    paragraphs.extend(rule_keys::paragraphs(puzzle, &board, &mut omissions)?);
    paragraphs.push(fog_keys::read(puzzle, &board, &mut omissions)?.to_string());
    other_keys::check(puzzle, &mut omissions)?;
    let words = ["title", "author", "ruleset"].map(|key| other_keys::metadata(puzzle, key));
    Ok(omissions.into_import(model(words, paragraphs), other_keys::solution(puzzle, board.width)))
}
