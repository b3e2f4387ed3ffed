//! Boards in which an open cell is a space, so that a symbol's column says which cell it is in.

use super::cell::{Cell, are_labels};
use crate::formats::MIN_SIDE;
use crate::formats::lex::{is_bar, is_quote};

/// The most columns of text from one cell to the next.
const MAX_PITCH: usize = 4;

/// The cells of the board that has these lines as its rows. `None` if they are no such board.
pub(super) fn read(lines: &[&str]) -> Option<Result<Vec<Cell>, String>> {
    let symbols = |line: &&str| unquoted(line).replace("||", "|").chars().collect();
    let rows: Vec<Vec<char>> = lines.iter().map(symbols).collect();
    if let Some(cells) = under_labels(&rows) {
        return Some(Ok(cells));
    }
    let bars = |row: &[char]| (0..row.len()).filter(|&at| is_bar(row[at])).collect::<Vec<_>>();
    let (side, first_bars) = (rows.len(), bars(rows.first()?));
    if side < MIN_SIDE || rows.iter().any(|row| bars(row) != first_bars) {
        return None;
    }
    let layouts = if first_bars.is_empty() { unruled(side) } else { ruled(side, &first_bars) };
    let is_square = first_bars.is_empty() && rows.iter().all(|row| row.len() == side);
    let mut readings: Vec<(usize, Vec<Cell>)> = (layouts.iter())
        .filter_map(|columns| Some((columns[0], cells_at(&rows, columns)?)))
        .filter(|(_, cells)| is_square || has_inner_holes(cells, side))
        .filter(|(_, cells)| is_puzzle(cells, side, first_bars.is_empty()))
        .collect();
    // An empty first column is likelier than an indent with an empty last one.
    if first_bars.is_empty() && readings.iter().any(|(indent, _)| *indent == 0) {
        readings.retain(|(indent, _)| *indent == 0);
    }
    let (_, cells) = readings.pop()?;
    Some(if readings.iter().all(|other| other.1 == cells) {
        Ok(cells)
    } else {
        Err("it is not clear which spaces are open cells; write `0` or `.` in them".to_owned())
    })
}

/// The labels of the columns, where the rows have labels too, say where the cells are.
fn under_labels(rows: &[Vec<char>]) -> Option<Vec<Cell>> {
    let (heading, rows) = rows.split_first()?;
    let columns: Vec<usize> =
        (0..heading.len()).filter(|&at| heading[at].is_alphanumeric()).collect();
    let margin = rows.first()?.iter().position(|symbol| !symbol.is_whitespace())?;
    let across: Vec<Cell> = columns.iter().map(|&at| Cell::Symbol(heading[at])).collect();
    let down: Vec<Cell> =
        rows.iter().map(|row| row.get(margin).copied().map(Cell::Symbol)).collect::<Option<_>>()?;
    (across.len() == down.len() && are_labels(&across) && are_labels(&down) && margin < columns[0])
        .then_some(())?;
    let all = cells_at(rows, &[&[margin], &columns[..]].concat())?;
    Some(all.chunks(columns.len() + 1).flat_map(|row| &row[1..]).copied().collect())
}

/// Rows in a program's source are in quotes.
fn unquoted(line: &str) -> &str {
    line.split(is_quote).nth(1).unwrap_or(line)
}

/// The columns of the cells, for each way to space them evenly or in groups.
fn unruled(side: usize) -> Vec<Vec<usize>> {
    const MAX_INDENT: usize = 16;
    let group =
        (side.isqrt()..=side).find(|&group| group * group >= side && side.is_multiple_of(group));
    let mut layouts = Vec::new();
    for (indent, pitch) in (0..=MAX_INDENT).flat_map(|i| (1..=MAX_PITCH).map(move |p| (i, p))) {
        for gap in 0..=pitch.min(2) {
            let column = |cell: usize| indent + cell * pitch + cell / group.unwrap_or(side) * gap;
            layouts.push((0..side).map(column).collect());
        }
    }
    layouts
}

/// The same between bars, which the first and the last box may have on both sides.
fn ruled(side: usize, bars: &[usize]) -> Vec<Vec<usize>> {
    let mut layouts = Vec::new();
    for (is_open_left, is_open_right) in
        [(true, true), (false, false), (true, false), (false, true)]
    {
        let boxes = bars.len() - 1 + usize::from(is_open_left) + usize::from(is_open_right);
        if boxes < 2 || !side.is_multiple_of(boxes) {
            continue;
        }
        for (pitch, margin) in (1..=MAX_PITCH).flat_map(|p| (0..=p).map(move |m| (p, m))) {
            let span = (side / boxes - 1) * pitch + 1;
            let first = bars[0].checked_sub(margin + span).filter(|_| is_open_left);
            let others = bars[..bars.len() - usize::from(!is_open_right)].iter();
            let starts = first.into_iter().chain(others.map(|bar| bar + 1 + margin));
            let columns: Vec<usize> =
                starts.flat_map(|at| (at..at + span).step_by(pitch)).collect();
            // Some boards have a margin on one side of each bar only.
            let fits = |pair: &[usize]| {
                (span + margin..=span + 2 * margin).contains(&(pair[1] - pair[0] - 1))
            };
            if columns.len() == side && bars.windows(2).all(fits) {
                layouts.push(columns);
            }
        }
    }
    layouts
}

/// `None` if any symbol is in none of these columns.
fn cells_at(rows: &[Vec<char>], columns: &[usize]) -> Option<Vec<Cell>> {
    let is_symbol = |symbol: &&char| !symbol.is_whitespace() && !is_bar(**symbol);
    let mut cells = Vec::new();
    for row in rows {
        let symbols = columns.iter().map(|&column| row.get(column).filter(is_symbol));
        if symbols.clone().flatten().count() != row.iter().filter(is_symbol).count() {
            return None;
        }
        cells.extend(
            symbols.map(|symbol| symbol.map_or(Cell::Hole, |&symbol| Cell::Symbol(symbol))),
        );
    }
    Some(cells)
}

/// Rows that have only lost their last cells are a fault, not a puzzle.
fn has_inner_holes(cells: &[Cell], side: usize) -> bool {
    let has_one =
        |row: &[Cell]| row.windows(2).any(|pair| pair[0] == Cell::Hole && pair[1] != Cell::Hole);
    cells.chunks(side).filter(|row| has_one(row)).count() > 1
}

/// With no bars, only the values show that the number of rows is right.
fn is_puzzle(cells: &[Cell], side: usize, is_unruled: bool) -> bool {
    let greatest = cells.iter().filter_map(|cell| cell.number()).max().unwrap_or(0);
    let is_lettered = cells.iter().all(|&cell| cell == Cell::Hole || cell.is_letter());
    cells.iter().all(|&cell| cell == Cell::Hole || cell.number().is_some())
        && (!is_unruled
            || greatest == side + if is_lettered { 9 } else { 0 }
            || side == 9
            || (side, greatest) == (16, 15))
}
