//! The keys that are rules, and the calls that they become.

use serde_json::Value;

use super::calls::{Calls, Form};
use super::clue::DrawnClue;
use super::{Object, Omissions, fog_keys};
use crate::formats::import::board::Board;
use crate::formats::import::json::{is_filled, list};

/// Each key, with its form and its rule.
pub(crate) const CLUES: &[(&str, Form, &str)] = &[
    ("extraregion", Form::Area, "extra_region"),
    ("odd", Form::Marked, "odd"),
    ("even", Form::Marked, "even"),
    ("minimum", Form::Marked, "minimum"),
    ("maximum", Form::Marked, "maximum"),
    ("killercage", Form::Cage, "cage"),
    ("cage", Form::RootCage, "cage"),
    ("littlekillersum", Form::LittleKiller, "little_killer"),
    ("arrow", Form::Arrow, "arrow"),
    ("doublearrow", Form::Path(3), "double_arrow"),
    ("thermometer", Form::Path(2), "thermo"),
    ("slowthermometer", Form::Path(2), "slow_thermo"),
    ("palindrome", Form::Path(2), "palindrome"),
    ("betweenline", Form::Path(3), "between"),
    ("lockout", Form::Path(2), "lockout"),
    ("renban", Form::Strand, "renban"),
    ("nabner", Form::Strand, "nabner"),
    ("whispers", Form::Whisper, "whisper"),
    ("entropicline", Form::Path(2), "entropic"),
    ("modularline", Form::Path(2), "modular"),
    ("regionsumline", Form::RegionPath, "region_sum_line"),
    ("zipperline", Form::Path(3), "zipper"),
    ("clone", Form::Clone, "clone"),
    ("quadruple", Form::Quadruple, "quadruple"),
    ("rowindexer", Form::Area, "row_indexer"),
    ("columnindexer", Form::Area, "column_indexer"),
    ("boxindexer", Form::Area, "box_indexer"),
    ("sandwichsum", Form::Outside, "sandwich"),
    ("xsum", Form::Outside, "x_sum"),
    ("skyscraper", Form::Outside, "skyscraper"),
    ("difference", Form::Dot("difference"), "white_dot"),
    ("ratio", Form::Dot("ratio"), "black_dot"),
    ("xv", Form::Xv, ""),
];

/// Rules for the whole grid. They come after the marks, which some read, so one pass is enough.
pub(crate) const SWITCHES: &[(&str, &str)] = &[
    ("diagonal+", "rising_diagonal"),
    ("diagonal-", "falling_diagonal"),
    ("antiknight", "anti_knight"),
    ("antiking", "anti_king"),
    ("disjointgroups", "disjoint_groups"),
    ("nonconsecutive", "non_consecutive"),
];
pub(crate) const NEGATIVES: &[(&str, &str)] =
    &[("ratio", "all_black_dots_given"), ("xv", "all_xv_given")];
const ABOUT_REGIONS: [&str; 3] = ["regionsumline", "boxindexer", "disjointgroups"];

pub(super) fn is_rule(key: &str) -> bool {
    key == "negative"
        || CLUES.iter().any(|clue| clue.0 == key)
        || SWITCHES.iter().any(|switch| switch.0 == key)
}

pub(super) fn need_regions(puzzle: &Object) -> bool {
    ABOUT_REGIONS.iter().any(|key| puzzle.get(*key).is_some_and(is_filled))
}

/// The calls of each key, a line each.
pub(super) fn paragraphs(
    puzzle: &Object,
    board: &Board,
    omissions: &mut Omissions,
) -> Result<Vec<String>, String> {
    let filled = |key: &str| puzzle.get(key).filter(|json| is_filled(json));
    let is_idle = |key: &str| ABOUT_REGIONS.contains(&key) && !board.has_regions();
    for key in ABOUT_REGIONS.iter().filter(|key| is_idle(key) && filled(key).is_some()) {
        omissions.refuse(format!("`{key}` needs regions, and the grid has none"))?;
    }
    let present = |key: &str| filled(key).filter(|_| !is_idle(key));
    let mut paragraphs = Vec::new();
    for &(key, form, rule) in CLUES {
        let Some(items) = present(key) else { continue };
        let mut calls = Calls::new(rule);
        for (number, json) in (1..).zip(list(key, items)?) {
            let placed = |cause| format!("`{key}` {number}: {cause}");
            calls.add(form, DrawnClue { json, side: board.width }).map_err(placed)?;
            calls.problems.drain(..).try_for_each(|problem| omissions.refuse(placed(problem)))?;
        }
        paragraphs.push(calls.finish()?);
    }
    let mut whole_grid = String::new();
    for (key, rule) in SWITCHES {
        match present(key) {
            Some(Value::Bool(_)) => whole_grid += &format!("{rule}()\n"),
            Some(other) => return Err(format!("`{key}` is {other}, not true or false")),
            None => {}
        }
    }
    for word in present("negative").map_or(Ok(&[][..]), |json| list("negative", json))? {
        match NEGATIVES.iter().find(|negative| word == negative.0) {
            Some((_, rule)) => whole_grid += &format!("{rule}()\n"),
            None if word == fog_keys::NO_LIGHTS => {}
            None => omissions.refuse(format!("the word {word} in `negative` is unknown"))?,
        }
    }
    paragraphs.push(whole_grid);
    Ok(paragraphs)
}
