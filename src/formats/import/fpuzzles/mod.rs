//! Reads the puzzles of f-puzzles. `docs/fpuzzles.md` has the meaning of each key.

mod board;
mod calls;
mod clues;
mod item;
mod leftovers;

use serde_json::{Map, Value};

use super::lz_string::{self, Fault, MAX_UNITS};
use super::{Import, heading};
use crate::formats::json::Json;
use board::Board;

/// How many slashes are tried as the one that was two.
const MAX_REPAIRS: usize = 64;

type Object = Map<String, Value>;

/// Whether JSON is a puzzle of f-puzzles, whose cells are objects, rather than a plain grid.
pub(in crate::formats) fn recognises(json: Json) -> bool {
    let first_cell = || {
        let (_, grid) = json.fields()?.into_iter().find(|(key, _)| key == "grid")?;
        grid.items()?.first()?.items()?.first().copied()
    };
    first_cell().is_some_and(Json::is_object)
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
            Err(Fault::TooLarge) => {
                return Err(format!("the link expands past the limit of {MAX_UNITS} characters"));
            }
            Ok(Err(_)) | Err(Fault::Damaged) => {}
        }
    }
    Err("the f-puzzles data is damaged or cut short; copy the whole link again".to_owned())
}

fn read(json: &Value, skips_unknown: bool) -> Result<Import, String> {
    let puzzle = json.as_object().ok_or("an f-puzzles puzzle is a JSON object")?;
    let mut warnings = Vec::new();
    let board = Board::read(puzzle, &mut warnings)?;
    let mut paragraphs = board.paragraphs(clues::need_regions(puzzle));
    paragraphs.extend(clues::paragraphs(puzzle, &board, &mut warnings)?);
    leftovers::check(puzzle, skips_unknown, &mut warnings)?;

    let comments = [("Title", "title"), ("Author", "author"), ("Rules", "ruleset")];
    let mut text = heading(&comments.map(|(label, key)| (label, leftovers::metadata(puzzle, key))));
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    text += &paragraphs.join("\n");
    Ok(Import { text, warnings })
}
