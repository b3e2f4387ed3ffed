//! Blocks of lines that are no square grid of values: a samurai, or a map of regions.
//!
//! Their lines would be taken for rows or notes one by one, so they are sought in the raw text.

use std::io;

use super::cell::{CLASSIC_CELLS, Cell};
use super::row::Row;
use crate::formats::import::samurai::{self, SIDE};
use crate::formats::lex::{DELIMITERS, is_border_without_cells, is_separator};
use crate::formats::lines::Lines;
use crate::formats::rules::maps::{RegionMap, is_map, labels};
use crate::formats::{MAX_CHARACTERS, MIN_SIDE, csv};

/// The cells in the first row of a samurai.
const FIRST_ROW: usize = 18;

/// Takes the samurai that begins with the line `first`, if one does.
pub(super) fn take_samurai(first: &str, lines: &mut Lines) -> io::Result<Option<Vec<u8>>> {
    if first.len() < FIRST_ROW {
        return Ok(None);
    }
    let symbols = first.chars().filter(|&symbol| !is_separator(symbol)).count();
    let may_be_row =
        (FIRST_ROW..=3 * SIDE).contains(&symbols) || first.matches(DELIMITERS).count() == SIDE - 1;
    if symbols > 4 * CLASSIC_CELLS {
        return Ok(places(&Row::new(first).cells, 0..SIDE * SIDE)
            .filter(|codes| codes.iter().any(|&code| code > 0)));
    }
    let Some(mut codes) = may_be_row.then(|| samurai_row(first, 0)).flatten() else {
        return Ok(None);
    };
    let is_whole = take_rows(lines, SIDE - 1, |line, row| {
        samurai_row(line, row + 1).map(|more| codes.extend(more)).is_some()
            && (row + 2 < SIDE || codes.iter().any(|&code| code > 0))
    })?;
    Ok(is_whole.then_some(codes))
}

fn samurai_row(line: &str, row: usize) -> Option<Vec<u8>> {
    let divides = |&&it: &&u8| line.bytes().filter(|&byte| byte == it).count() == SIDE - 1;
    let cells = match csv::DELIMITERS[..3].iter().find(divides) {
        Some(&delimiter) => {
            let fields = csv::split(line, delimiter)?;
            fields.iter().map(|field| Cell::of_word(field.trim())).collect::<Option<_>>()?
        }
        None => Row::new(line).cells,
    };
    places(&cells, row * SIDE..(row + 1) * SIDE)
}

/// The code of each of these places. The holes may be left out, or have any sign but a value.
fn places(cells: &[Cell], places: std::ops::Range<usize>) -> Option<Vec<u8>> {
    let has_holes = cells.len() > places.clone().filter(|&it| samurai::is_cell(it)).count();
    let mut cells = cells.iter().copied();
    let code = |place| {
        let cell = match samurai::is_cell(place) {
            true => cells.next()?,
            false => has_holes.then(|| cells.next()).flatten().unwrap_or(Cell::Hole),
        };
        match samurai::is_cell(place) {
            _ if cell.may_be_blank() => Some(0),
            true => cell.number().filter(|&number| number <= 9).map(|number| number as u8),
            false => cell.number().is_none().then_some(0),
        }
    };
    places.map(code).collect::<Option<_>>().filter(|_| cells.next().is_none())
}

/// Takes the map whose first row is the line `first`, if it is one.
pub(super) fn take_map(
    first: &str,
    follows_row: bool,
    lines: &mut Lines,
) -> io::Result<Option<RegionMap>> {
    let symbols = || first.bytes().filter(u8::is_ascii_alphanumeric);
    let is_pair = |(a, b): (u8, u8)| a == b && !(follows_row && b"0xX".contains(&a));
    // Neither the last row of a grid nor a word after it may wait for more lines.
    let is_promising =
        symbols().zip(symbols().skip(1)).any(is_pair) || (!follows_row && lines.is_ready());
    let has_blanks = || {
        first.contains(['.', '_', '*'])
            || first.split(' ').any(|it| it.starts_with('-') || it.contains("--"))
    };
    if !is_promising || symbols().count() > 2 * MAX_CHARACTERS || has_blanks() {
        return Ok(None);
    }
    let mut all: Vec<String> = labels(first).into_iter().map(str::to_owned).collect();
    let side = all.len();
    if !(MIN_SIDE..=MAX_CHARACTERS).contains(&side) {
        return Ok(None);
    }
    let is_whole = take_rows(lines, side - 1, |line, row| {
        all.extend(labels(line).into_iter().map(str::to_owned));
        let has_blanks = all.iter().filter(|label| *label == "0").count() > side;
        all.len() == (row + 2) * side && !has_blanks && (row + 2 < side || is_map(&all))
    })?;
    Ok(is_whole.then(|| RegionMap::new(all)))
}

/// Takes the next `count` rows, if `fits` agrees to each. Empty lines and borders are no rows.
fn take_rows(
    lines: &mut Lines,
    count: usize,
    mut fits: impl FnMut(&str, usize) -> bool,
) -> io::Result<bool> {
    let is_row = |line: &str| !line.trim().is_empty() && !is_border_without_cells(line);
    let mut rows = 0;
    lines.peek_past(|line| {
        let goes_on = !is_row(line) || fits(line, rows);
        rows += usize::from(goes_on && is_row(line));
        goes_on && rows < count
    })?;
    let is_whole = rows == count;
    while is_whole
        && rows > 0
        && let Some(line) = lines.next()?
    {
        rows -= usize::from(is_row(&String::from_utf8_lossy(line)));
    }
    Ok(is_whole)
}
