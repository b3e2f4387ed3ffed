//! Reads the puzzles of f-puzzles. `docs/fpuzzles.md` has the meaning of each key.

mod board;
mod calls;
mod clue;
mod fog_keys;
mod other_keys;
mod rule_keys;

use serde_json::{Map, Value};

use super::lz_string::{self, LzError, MAX_UNITS};
use super::{Import, Omissions, heading};
use crate::formats::node::Node;
use board::FpuzzlesBoard;

/// How many slashes are tried as the one that was two.
const MAX_REPAIRS: usize = 64;

type Object = Map<String, Value>;

/// Whether a JSON object is a puzzle of f-puzzles. Other programs too have an object for each cell,
/// but with other keys, or with a value in every one and no mark on the givens.
pub fn recognises(fields: &[(String, Node)]) -> bool {
    let Some((_, grid)) = fields.iter().find(|field| field.0 == "grid") else { return false };
    let rows = || grid.items().iter().filter(|row| row.fields().is_empty());
    let cells = || rows().flat_map(Node::items).filter(|cell| cell.is_map()).map(Node::fields);
    let has = |cell: &[(String, Node)], key: &str| cell.iter().any(|field| field.0 == key);
    let is_foreign = || {
        cells().flatten().any(|field| !board::is_cell_key(&field.0))
            || cells().all(|cell| has(cell, "value") && !has(cell, "given"))
    };
    let has_rule = fields.iter().any(|field| rule_keys::is_rule(&field.0) || field.0 == "ruleset");
    cells().next().is_some()
        && grid.items().iter().all(|row| !row.is_map())
        && (has_rule || !is_foreign())
}

pub(super) fn read_json(text: &str, skips_unknown: bool) -> Result<Import, String> {
    let json = serde_json::from_str(text).map_err(|error| format!("in this JSON: {error}"))?;
    read(&json, skips_unknown)
}

/// Reads the compressed JSON of a link.
pub(super) fn read_data(data: &str, skips_unknown: bool) -> Result<Import, String> {
    // Some servers and chat programs collapse the `//` of a link's path.
    let repairs = data.match_indices('/').take(MAX_REPAIRS);
    let repairs = repairs.map(|(at, _)| format!("{}/{}", &data[..at], &data[at..]));
    for data in std::iter::once(data.to_owned()).chain(repairs) {
        match lz_string::decompress(&data).map(|text| serde_json::from_str(&text)) {
            Ok(Ok(json)) => return read(&json, skips_unknown),
            Err(LzError::TooLarge) => {
                return Err(format!("the link expands past the limit of {MAX_UNITS} characters"));
            }
            Ok(Err(_)) | Err(LzError::Damaged) => {}
        }
    }
    Err("the f-puzzles data is damaged or cut short; copy the whole link again".to_owned())
}

fn read(json: &Value, skips_unknown: bool) -> Result<Import, String> {
    let puzzle = json.as_object().ok_or("an f-puzzles puzzle is a JSON object")?;
    let mut omissions = Omissions::new(skips_unknown);
    let board = FpuzzlesBoard::read(puzzle, &mut omissions)?;
    let mut paragraphs = board.paragraphs(rule_keys::need_regions(puzzle));
    paragraphs.extend(rule_keys::paragraphs(puzzle, &board, &mut omissions)?);
    paragraphs.push(fog_keys::read(puzzle, board.side, &mut omissions)?.to_string());
    other_keys::check(puzzle, &mut omissions)?;

    let comments = [("Title", "title"), ("Author", "author"), ("Rules", "ruleset")];
    let mut text =
        heading(&comments.map(|(label, key)| (label, other_keys::metadata(puzzle, key))));
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    text += &paragraphs.join("\n");
    Ok(omissions.into_import(text, other_keys::solution(puzzle, board.side)))
}
