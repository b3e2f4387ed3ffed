//! The clues that stand outside the grid.

use super::Result;
use super::arguments::Arguments;
use super::board::IssBoard;

/// Each condition, after the place where its clue stands.
pub(super) fn conditions(arguments: Arguments) -> Result<Vec<(String, String)>> {
    let Arguments { board, item, shift } = arguments;
    let rule = match item.name {
        _ if shift.is_some() => return Err("it cannot stand inside `Replicate`".to_owned()),
        "LittleKiller" => return little_killer(arguments).map(|clue| vec![clue]),
        "Sandwich" => {
            item.takes_at_most(2)?;
            let (line, len) = line(board, item.arg(1))?;
            // Unless the line has every digit, its crusts are whichever are lowest and highest.
            let rule = if len == board.digits() && len > 1 { "sandwich" } else { "lunchbox" };
            let condition = format!("{rule}({}, {line})", arguments.number(0)?);
            return Ok(vec![(line, condition)]);
        }
        "XSum" => "x_sum",
        "Skyscraper" => "skyscraper",
        "HiddenSkyscraper" => "hidden_skyscraper",
        "NumberedRoom" => "numbered_room",
        _ => {
            check_ranks(board)?;
            "full_rank"
        }
    };
    item.takes_at_most(3)?;
    let options = if rule == "full_rank" && board.allows_rank_ties { ", ties = true" } else { "" };
    let (line, _) = line(board, item.arg(0))?;
    let ends = [(1, line.clone()), (2, format!("reverse({line})"))];
    let clue = |(index, line)| {
        let condition = format!("{rule}({}, {line}{options})", arguments.number(index)?);
        Ok((line, condition))
    };
    ends.into_iter().filter(|(index, _)| !item.arg(*index).is_empty()).map(clue).collect()
}

pub(super) fn check_ranks(board: &IssBoard) -> Result<()> {
    if board.height != board.width || board.digits() != board.width {
        return Err("ranks need a square grid with as many values as its side".to_owned());
    }
    Ok(())
}

/// How the model writes a line such as `R3`, and its length.
fn line(board: &IssBoard, id: &str) -> Result<(String, usize)> {
    let found = || {
        let (kind, number) = id.split_at_checked(1)?;
        let (list, count, len) = match kind {
            "R" | "r" => ("rows", board.height, board.width),
            "C" | "c" => ("columns", board.width, board.height),
            _ => return None,
        };
        let number = number.parse().ok().filter(|number| (1..=count).contains(number))?;
        Some((format!("{list}[{number}]"), len))
    };
    found().ok_or_else(|| format!("`{}` is not a row or a column", id.escape_debug()))
}

fn little_killer(arguments: Arguments) -> Result<(String, String)> {
    let Arguments { board, item, .. } = arguments;
    item.takes_at_most(2)?;
    let first = board.cell(item.arg(1))?;
    let (row, column) = (first.index / board.width, first.index % board.width);
    let (is_bottom, is_right) = (row + 1 == board.height, column + 1 == board.width);
    let step = match (first.group, row, column) {
        (0, _, 0) => "[1, 1]",
        (0, 0, _) => "[1, -1]",
        (0, ..) if is_right && !is_bottom => "[-1, -1]",
        (0, ..) if is_bottom && !is_right => "[-1, 1]",
        _ => return Err(format!("no diagonal starts at `{}`", item.arg(1))),
    };
    let first = board.name(first);
    let condition = format!("little_killer({}, {first}, {step})", arguments.number(0)?);
    Ok((first, condition))
}
