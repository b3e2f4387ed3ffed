//! The clues on listed cells: marks, lines, cages and counts.
//!
//! A shipped rule refuses some lists that ISS takes, such as one that repeats a cell or is too
//! short to say anything. Those are spelt out, or give no condition.

use super::Result;
use super::arguments::{Arguments, number};
use super::board::{CellId, IssBoard, LABELS};
use crate::formats::model_text::{as_listed, listed, unique};

pub(crate) const MAX_COEFFICIENT: i32 = 100;
pub(crate) const MAX_SUM_LINE_TOTAL: i32 = 30;

/// Conditions that must all hold.
pub(super) fn conditions(arguments: Arguments) -> Result<Vec<String>> {
    let Arguments { board, item, .. } = arguments;
    let call = |rule: &str, before: &str, cells: &[CellId], after: &str| {
        vec![format!("{rule}({before}{}{after})", board.names(cells))]
    };
    let line = |rule: &str, least: usize, cells: Vec<CellId>, after: &str| {
        if cells.len() < least { Vec::new() } else { call(rule, "", &cells, after) }
    };
    let clued = |rule: &str, clue: String| Ok(call(rule, &(clue + ", "), &arguments.cells(1)?, ""));
    let digits =
        || arguments.values(item.arg(0).split('_')).map(|all| format!("[{}]", listed(all)));
    let all = || arguments.cells(0);
    let never = || vec!["false".to_owned()];
    Ok(match item.name {
        "WhiteDot" => marks(arguments, "white_dot")?,
        "BlackDot" => marks(arguments, "black_dot")?,
        "X" => marks(arguments, "x_mark")?,
        "V" => marks(arguments, "v_mark")?,
        "GreaterThan" => marks(arguments, "greater_than")?,
        "Thermo" | "Renban" if has_repeats(&all()?) => never(),
        "Thermo" => line("thermo", 2, all()?, ""),
        "Whisper" => {
            let gap = number(item.arg(0)).ok();
            let cells = arguments.cells(gap.is_some().into())?;
            match gap.unwrap_or(5) {
                ..=0 => Vec::new(),
                gap if gap as usize == board.digits().div_ceil(2) => line("whisper", 2, cells, ""),
                gap => line("whisper", 2, cells, &format!(", gap = {gap}")),
            }
        }
        "Renban" => line("renban", 2, all()?, ""),
        "Modular" => match (arguments.number(0)?, arguments.cells(1)?) {
            (..=0, _) => return Err("the modulus must be at least 1".to_owned()),
            (1, _) => Vec::new(),
            (3, cells) => line("modular", 2, cells, ""),
            (modulus, cells) => line("modular", 2, cells, &format!(", modulus = {modulus}")),
        },
        "Entropic" if board.values != (1..=9) => return Err("it needs the values 1-9".to_owned()),
        "Entropic" => line("entropic", 2, all()?, ""),
        "Palindrome" => line("palindrome", 2, all()?, ""),
        "Between" => line("between", 3, all()?, ""),
        "Lockout" => match (arguments.number(0)?, arguments.cells(1)?) {
            (..=0, cells) if cells.first() == cells.last() => Vec::new(),
            (_, cells) if cells.len() == 1 => never(),
            (gap, cells) => call("lockout", "", &cells, &format!(", gap = {}", gap.max(1))),
        },
        "AllDifferent" => line("distinct", 2, unique(&all()?), ""),
        "Cage" => match (arguments.number_or(0, 0)?, arguments.cells(1)?) {
            (0, cells) => call("cage", "none, ", &unique(&cells), ""),
            (total, cells) if has_repeats(&cells) => vec![format!(
                "cage(none, {}) and sum({}) == {total}",
                board.names(&unique(&cells)),
                board.names(&cells)
            )],
            (total, cells) => call("cage", &format!("{total}, "), &cells, ""),
        },
        "Sum" => vec![weighted_sum(arguments)?],
        "Arrow" => match &all()?[..] {
            [circle, shaft @ ..] if shaft.is_empty() || shaft.contains(circle) => {
                vec![format!("{} == sum([{}])", board.name(*circle), board.names(shaft))]
            }
            cells => call("arrow", "", cells, ""),
        },
        "DoubleArrow" => match &all()?[..] {
            [_] => return Err("it needs two ends".to_owned()),
            ends @ [_, _] => vec![format!("sum({}) == 0", board.names(ends))],
            cells => call("double_arrow", "", cells, ""),
        },
        "PillArrow" => pill_arrow(arguments)?,
        "Zipper" => line("zipper", 3, all()?, ""),
        "EqualSum" => equal_sums(board, arguments.segments(&item.args)?.iter().map(Vec::as_slice)),
        "RegionSumLine" => region_sum_line(board, &all()?)?,
        "SumLine" => vec![sum_line(arguments)?],
        "Lunchbox" => return clued("lunchbox", arguments.number(0)?.to_string()),
        "RellikCage" => match (arguments.number(0)?, arguments.cells(1)?) {
            // To ISS, no digits at all are a choice too.
            (0, _) => never(),
            (total, cells) => call("anti_cage", &format!("{total}, "), &unique(&cells), ""),
        },
        "EqualityCage" => match unique(&all()?) {
            cells if cells.len() % 2 == 0 => call("equality_cage", "", &cells, ""),
            _ => return Err("it needs an even number of cells".to_owned()),
        },
        "Quad" => quad(arguments)?,
        "ContainAtLeast" => return clued("contains_at_least", digits()?),
        "ContainExact" => return clued("contains_exactly", digits()?),
        "LookAndSay" => match item.arg(0) {
            clue if clue.len() % 2 == 0 && clue.bytes().all(|byte| byte.is_ascii_digit()) => {
                return clued("look_and_say", format!("\"{clue}\""));
            }
            _ => return Err("the clue is pairs of digits: a count and a value".to_owned()),
        },
        "CountingCircles" => call("counting_circles", "", &all()?, ""),
        "CountDistinct" => call("count_distinct", "", &at_least(2, all()?)?, ""),
        "SameValues" => same_values(arguments)?,
        "Indexing" => match (item.arg(0), on_grid(arguments.cells(1)?)?) {
            ("C", cells) => call("column_indexer", "", &cells, ""),
            ("R", cells) => call("row_indexer", "", &cells, ""),
            _ => return Err("it indexes by `C` or by `R`".to_owned()),
        },
        "ValueIndexing" => call("value_indexer", "", &at_least(3, all()?)?, ""),
        "ConnectedValues" => {
            vec![connected_values(arguments, &arguments.values(item.arg(1).split('_'))?)?]
        }
        name => return Err(format!("internal error: `{name}` is not a clue")),
    })
}

fn has_repeats(cells: &[CellId]) -> bool {
    unique(cells).len() < cells.len()
}

fn at_least(count: usize, cells: Vec<CellId>) -> Result<Vec<CellId>> {
    if cells.len() >= count { Ok(cells) } else { Err(format!("it needs at least {count} cells")) }
}

pub(super) fn on_grid(cells: Vec<CellId>) -> Result<Vec<CellId>> {
    let all_are = cells.iter().all(|cell| cell.group == 0);
    if all_are { Ok(cells) } else { Err("it needs cells of the main grid".to_owned()) }
}

pub(super) fn lists<'c>(board: &IssBoard, lists: impl Iterator<Item = &'c [CellId]>) -> String {
    listed(lists.map(|cells| format!("[{}]", board.names(cells))))
}

/// A mark for every two of the cells that share a side.
fn marks(arguments: Arguments, rule: &str) -> Result<Vec<String>> {
    let (board, cells) = (arguments.board, unique(&arguments.cells(0)?));
    let mut marks = Vec::new();
    for (index, &a) in cells.iter().enumerate() {
        let sides = [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|step| board.moved(a, step));
        let beside = cells[index + 1..].iter().filter(|&&b| sides.contains(&Some(b)));
        marks.extend(beside.map(|&b| format!("{rule}({})", board.names(&[a, b]))));
    }
    if marks.is_empty() { Err("no two of its cells share a side".to_owned()) } else { Ok(marks) }
}

fn weighted_sum(arguments: Arguments) -> Result<String> {
    let (board, cells) = (arguments.board, arguments.cells(1)?);
    let Some((total, weights)) = arguments.item.arg(0).split_once("_=_") else {
        return Ok(format!("sum({}) == {}", board.names(&cells), arguments.number(0)?));
    };
    let weights = weights.split('_').map(number).collect::<Result<Vec<_>>>()?;
    let allowed = -MAX_COEFFICIENT..=MAX_COEFFICIENT;
    if weights.len() != cells.len() || !weights.iter().all(|weight| allowed.contains(weight)) {
        return Err(format!("each cell needs a coefficient within ±{MAX_COEFFICIENT}"));
    }
    let mut text = String::new();
    for (weight, cell) in weights.into_iter().zip(cells) {
        text += match (text.is_empty(), weight < 0) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        text.extend((weight.abs() != 1).then(|| format!("{} * ", weight.abs())));
        text += &board.name(cell);
    }
    Ok(format!("{text} == {}", number(total)?))
}

fn pill_arrow(arguments: Arguments) -> Result<Vec<String>> {
    let (board, len) = (arguments.board, arguments.number(0)?);
    if !(2..=3).contains(&len) {
        return Err("a pill has 2 or 3 cells".to_owned());
    }
    let mut cells = at_least(len as usize, arguments.cells(1)?)?;
    let (pill, shaft) = cells.split_at_mut(len as usize);
    pill.sort_unstable();
    let follows = |pair: &[CellId]| {
        [(0, 1), (1, 0), (1, 1)].iter().any(|&step| board.moved(pair[0], step) == Some(pair[1]))
    };
    if !pill.windows(2).all(follows) {
        return Err("the cells of a pill run right, down, or down and right".to_owned());
    }
    let is_usual = !shaft.is_empty() && !pill.iter().any(|cell| shaft.contains(cell));
    if is_usual && *board.values.end() <= 9 {
        return Ok(vec![format!("pill_arrow([{}], {})", board.names(pill), board.names(shaft))]);
    }
    let places = &["100 * ", "10 * ", ""][3 - pill.len()..];
    let terms =
        places.iter().zip(&*pill).map(|(place, &cell)| format!("{place}{}", board.name(cell)));
    let limits = pill[1..].iter().map(|&cell| format!(" and {} <= 9", board.name(cell)));
    let (number, limits) = (terms.collect::<Vec<_>>().join(" + "), limits.collect::<String>());
    Ok(vec![format!("{number} == sum([{}]){limits}", board.names(shaft))])
}

fn equal_sums<'c>(
    board: &IssBoard,
    parts: impl Iterator<Item = &'c [CellId]> + Clone,
) -> Vec<String> {
    let parts = parts.filter(|part| !part.is_empty());
    let has_two = parts.clone().nth(1).is_some();
    has_two.then(|| format!("equal_sums({})", lists(board, parts))).into_iter().collect()
}

fn sum_line(arguments: Arguments) -> Result<String> {
    let (board, total) = (arguments.board, arguments.number(0)?);
    let (cells, is_loop) = match arguments.item.rest(1) {
        [ids @ .., "LOOP"] => (arguments.list(ids)?, true),
        ids => (arguments.list(ids)?, false),
    };
    let least = i32::from(is_loop);
    if !(least..=MAX_SUM_LINE_TOTAL).contains(&total) {
        return Err(format!("the total must be from {least} to {MAX_SUM_LINE_TOTAL}"));
    }
    let (names, joined) = (board.names(&cells), if is_loop { ", loop = true" } else { "" });
    // To ISS, a line of zeros splits into no runs at all. Of loops, that goes only for a total of
    // 1.
    let allows_zeros = board.values.contains(&0) && (!is_loop || total == 1);
    let zeros = if allows_zeros { format!(" or sum({names}) == 0") } else { String::new() };
    Ok(format!("sum_line({total}, {names}{joined}{}){zeros}", as_listed(&cells)))
}

fn region_sum_line(board: &IssBoard, cells: &[CellId]) -> Result<Vec<String>> {
    if board.group(LABELS).is_some() {
        return Err("it cannot follow the regions of a chaos construction".to_owned());
    }
    let region = |cell: &CellId| match board.boxes {
        _ if cell.group > 0 => None,
        Some((height, width)) => {
            Some((cell.index / board.width / height, cell.index % board.width / width))
        }
        None => (0..).zip(&board.jigsaws).find_map(|(at, pieces)| Some((at, pieces[cell.index]?))),
    };
    let parts = cells.chunk_by(|a, b| region(a) == region(b));
    // The rule leaves out cells that are in no region, but here they make parts too.
    let is_usual = board.jigsaws.len() <= 1 && cells.iter().all(|cell| region(cell).is_some());
    Ok(if is_usual && cells.len() > 1 {
        vec![format!("region_sum_line({}{})", board.names(cells), as_listed(cells))]
    } else {
        equal_sums(board, parts)
    })
}

fn quad(arguments: Arguments) -> Result<Vec<String>> {
    let Arguments { board, item, .. } = arguments;
    let corner = arguments.cell(item.arg(0))?;
    let square = [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().map(|step| board.moved(corner, step));
    let square: Vec<CellId> = square.collect::<Option<_>>().ok_or("no 2x2 square starts there")?;
    let digits = arguments.values(item.rest(1).iter().copied())?;
    Ok(vec![if corner.group == 0 && (1..=4).contains(&digits.len()) {
        format!("quadruple({}, {})", board.name(corner), listed(digits))
    } else {
        format!("contains_at_least([{}], {})", listed(digits), board.names(&square))
    }])
}

fn same_values(arguments: Arguments) -> Result<Vec<String>> {
    let (board, cells) = (arguments.board, arguments.cells(1)?);
    let parts = usize::try_from(arguments.number(0)?).ok();
    let parts = parts.filter(|&parts| cells.len().is_multiple_of(parts));
    Ok(match cells.len() / parts.ok_or("its cells do not split into that many equal parts")? {
        len if len == cells.len() => Vec::new(),
        1 => vec![format!("same_digits({})", board.names(&cells))],
        len => vec![format!("same_digits({})", lists(board, cells.chunks(len)))],
    })
}

fn connected_values(arguments: Arguments, digits: &[usize]) -> Result<String> {
    let Arguments { board, item, .. } = arguments;
    item.takes_at_most(3)?;
    let group = &board.groups[board.group(item.arg(0)).ok_or("there is no such group of cells")?];
    let mut text = format!("connected_area([{}], {}", listed(digits), group.name);
    text.extend((group.width != board.width).then(|| format!(", width = {}", group.width)));
    if !item.arg(2).is_empty() {
        text += &format!(", size = {}", arguments.number(2)?);
    }
    Ok(text + ")")
}
