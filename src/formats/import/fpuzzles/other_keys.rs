//! The keys that are not rules: the harmless ones, those that only a person can read, and the
//! unknown.

use serde_json::Value;

use super::calls::digital_root;
use super::clue::digit;
use super::{Object, Omissions, fog_keys, rule_keys};
use crate::formats::import::fog::is_light;
use crate::formats::import::json::is_filled;
use crate::formats::vocabulary::Role;

const HARMLESS: [&str; 10] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "successMessage",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
];
const DRAWINGS: [&str; 5] = ["line", "text", "circle", "rectangle", "cage"];
/// A drawing with one of these shows a rule that has a key of its own.
const MARKERS: [&str; 2] = ["fromConstraint", "isLLConstraint"];
/// SudokuPad takes a cage labelled `title: ...` as the title, and likewise for these.
const CAGE_METADATA: [&str; 6] = ["title", "author", "rules", "solution", "msgcorrect", "source"];

/// The text under `key`, or on the cage that stands in for it.
pub(super) fn metadata<'a>(puzzle: &'a Object, key: &str) -> &'a str {
    let on_cage = || {
        let cages = ["cage", "killercage"].map(|key| puzzle.get(key).and_then(Value::as_array));
        let mut labels = cages.into_iter().flatten().flatten().filter_map(cage_metadata);
        labels.find(|(name, _)| key.starts_with(name)).map(|(_, text)| text)
    };
    puzzle.get(key).and_then(Value::as_str).or_else(on_cage).unwrap_or_default().trim()
}

fn cage_metadata(cage: &Value) -> Option<(&str, &str)> {
    cage["value"].as_str()?.split_once(':').filter(|(name, _)| CAGE_METADATA.contains(name))
}

/// Anything in it that is no digit of the grid leaves its cell open.
pub(super) fn solution(puzzle: &Object, side: usize) -> Option<Vec<Option<i64>>> {
    let cells: Vec<Value> = match puzzle.get("solution") {
        Some(Value::Array(cells)) => cells.clone(),
        _ => metadata(puzzle, "solution").chars().map(|cell| cell.to_string().into()).collect(),
    };
    let value = |cell| digit(cell, side).ok().map(|digit| digit as i64);
    (cells.len() == side * side).then(|| cells.iter().map(value).collect())
}

pub(super) fn check(puzzle: &Object, omissions: &mut Omissions) -> Result<(), String> {
    let is_known = |key: &str| {
        [&HARMLESS[..], &DRAWINGS, &fog_keys::KEYS].iter().any(|keys| keys.contains(&key))
            || rule_keys::is_rule(key)
    };
    let is_note = |key: &str, json: &Value| {
        !json.is_array() && matches!(Role::of(key), Role::Harmless | Role::Title)
    };
    for (key, json) in puzzle {
        if !is_known(key) && is_filled(json) && !is_note(key, json) {
            let key = key.escape_debug();
            omissions.refuse(format!("the f-puzzles key `{key}` is unknown, and may be a rule"))?;
        }
    }
    if !metadata(puzzle, "ruleset").is_empty() {
        omissions.pass_over("written rules");
    }
    let items = |key| puzzle.get(key).and_then(Value::as_array).into_iter().flatten();
    if DRAWINGS.iter().any(|&key| items(key).any(|item| is_decoration(key, item))) {
        omissions.pass_over("decoration");
    }
    Ok(())
}

fn is_decoration(key: &str, item: &Value) -> bool {
    let is_marked = MARKERS.iter().any(|marker| is_filled(&item[marker]));
    let is_fog = item["value"].as_str().is_some_and(|label| label == "FOW" || is_light(label));
    let is_read = is_fog || cage_metadata(item).is_some() || digital_root(item).is_some();
    !(is_marked || (key == "cage" && is_read))
}
