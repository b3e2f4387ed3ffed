//! The keys and cages by which SudokuPad puts a puzzle of f-puzzles under fog.

use serde_json::Value;

use super::clue::DrawnClue;
use super::{Object, Omissions};
use crate::formats::import::board::Board;
use crate::formats::import::fog::FogCalls;
use crate::formats::import::json::{is_filled, list};

pub(super) const KEYS: [&str; 3] = ["fogofwar", "foglight", "triggereffect"];
/// The word in `negative` for fog that needs no light.
pub(super) const NO_LIGHTS: &str = "foglight";

pub(super) fn read<'a>(
    puzzle: &Object,
    board: &'a Board,
    omissions: &mut Omissions,
) -> Result<FogCalls<'a>, String> {
    let side = board.width;
    let filled = |key| puzzle.get(key).filter(|json| is_filled(json));
    let items = |key| puzzle.get(key).and_then(Value::as_array).into_iter().flatten();
    let cells = |key| filled(key).map(|json| DrawnClue { json, side }.list(json, key)).transpose();
    let mut fog = FogCalls::new(board);
    cells("fogofwar")?.into_iter().flatten().for_each(|cell| fog.lamp(cell));
    cells("foglight")?.into_iter().for_each(|cells| fog.light(cells));
    if items("negative").any(|word| word == NO_LIGHTS) {
        fog.light([]);
    }
    for json in items("cage").chain(items("killercage")) {
        let cage = DrawnClue { json, side };
        match (&*cage.label(), &cage.cells("cells").unwrap_or_default()[..]) {
            ("FOW", &[cell]) => fog.lamp(cell),
            (label, cells) => drop(fog.read_cage(label, cells)),
        }
    }
    if let Some(triggers) = filled("triggereffect") {
        fog.read_triggers(list("triggereffect", triggers)?, omissions)?;
    }
    Ok(fog)
}
