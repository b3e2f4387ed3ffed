//! The clues on the labels of chaos regions.

use super::Result;
use super::arguments::Arguments;
use super::board::LABELS;
use super::clues::{lists, on_grid};

/// ISS numbers the regions as suits its search, so a clue may only compare their labels. A table or
/// an automaton is trusted to do so.
pub(super) fn check_labels(arguments: Arguments) -> Result<()> {
    let Arguments { board, item, .. } = arguments;
    let Some(labels) = board.group(LABELS) else { return Ok(()) };
    let is_label = |arg: &&str| Some(board.cell(arg.split('_').next()?).ok()?.group == labels);
    let has = |args: &[&str], label: bool| args.iter().any(|arg| is_label(arg) == Some(label));
    let are_mixed = |args| has(args, true) && has(args, false);
    let (first, others) = (&[item.arg(0)], item.rest(1));
    let reads_number = match item.name {
        "Pair" | "PairX" | "Binary" | "BinaryX" | "Regex" | "NFA" => false,
        "AllDifferent" | "SameValues" | "Palindrome" => are_mixed(&item.args),
        "CountDistinct" => has(first, true) || are_mixed(others),
        "ChaosArrow" | "ChaosCount" => has(first, true),
        "ConnectedValues" => item.arg(0) == LABELS,
        _ => has(&item.args, true),
    };
    match reads_number {
        true => Err("it depends on the number of a chaos region, which is arbitrary".to_owned()),
        false => Ok(()),
    }
}

/// The rules take cells of the grid where ISS lists their labels.
pub(super) fn condition(arguments: Arguments) -> Result<String> {
    let Arguments { board, item, .. } = arguments;
    let labels = board.group(LABELS).ok_or("it needs `ChaosConstruction`")?;
    let cell = arguments.cell(item.arg(0))?;
    let mut arms = arguments.segments(item.rest(2))?;
    arms.retain(|arm| !arm.is_empty());
    if arms.iter().flatten().any(|cell| cell.group != labels) {
        return Err(format!("the cells after the offset must be `{LABELS}` cells"));
    }
    arms.iter_mut().flatten().for_each(|cell| cell.group = 0);
    let is_arrow = item.name == "ChaosArrow";
    let listed = match &arms[..] {
        [] => on_grid(vec![cell]).map(|_| String::new())?,
        [first, ..] if is_arrow && arms.iter().all(|arm| arm[0] == first[0]) => {
            format!(", arms = [{}]", lists(board, arms.iter().map(Vec::as_slice)))
        }
        _ if is_arrow => return Err("its arms must begin at one cell".to_owned()),
        [among] => format!(", among = [{}]", board.names(among)),
        _ => return Err("it takes one list of cells".to_owned()),
    };
    let offset = match arguments.number_or(1, 0)? {
        0 => "",
        1 => ", offset = 1",
        _ => return Err("the offset is 0 or 1".to_owned()),
    };
    let rule = if is_arrow { "chaos_arrow" } else { "chaos_count" };
    Ok(format!("{rule}({}{listed}{offset})", board.name(cell)))
}
