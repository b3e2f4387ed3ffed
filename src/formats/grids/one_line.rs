//! Finds the whole puzzles in one line, among its identifiers, solutions and notes.

use super::cell::{CLASSIC_CELLS, has_repeats};
use super::row::{MIN_WHOLE_CELLS, Row};
use super::spreadsheet;
use crate::formats::lex::{excerpt, is_quote, is_separator, offset_in, words};
use crate::formats::rules::maps::RegionMap;
use crate::formats::{MIN_SIDE, Symbols};

/// The words that are whole puzzles, or were meant to be.
pub(super) fn whole_puzzles(text: &str, symbols: &Symbols) -> Vec<Row> {
    let ends_word = |symbol| is_separator(symbol) || matches!(symbol, '/' | '<' | '>' | '&');
    let all = text.split(ends_word).filter(|word| !word.is_empty());
    let long = all.clone().filter(|word| word.len() >= MIN_WHOLE_CELLS).map(Row::solid);
    let mut puzzles: Vec<Row> = long.filter(|row| row.looks_like_cells(symbols)).collect();
    // A hash or an identifier beside a puzzle may have few letters by chance.
    let longest = puzzles.iter().map(Row::width).max().unwrap_or(0);
    puzzles.retain(|row| row.width() == longest || row.misfits(row.side_of_whole(), symbols) == 0);
    if puzzles.is_empty() && all.clone().nth(1).is_some() {
        let is_4x4 = |row: &Row| {
            row.cells.iter().all(|cell| cell.may_be_blank() || matches!(cell.number(), Some(..=4)))
        };
        let small = all.clone().filter(|word| word.len() == 16).map(Row::solid).filter(is_4x4);
        puzzles = small.map(|row| Row { is_whole: true, ..row }).collect();
        // With more, they are the groups of a longer line.
        puzzles.truncate(if puzzles.len() > MIN_SIDE { 0 } else { MIN_SIDE });
    }
    puzzles.retain(|row| row.is_whole || row.width() >= MIN_WHOLE_CELLS);
    puzzles
}

/// Adds the puzzles that stand between those words with their cells apart.
pub(super) fn with_spaced_puzzles(text: &str, solid: Vec<Row>) -> Vec<Row> {
    // Most lines have too little beside those words for the gaps between a puzzle's cells.
    if text.len() - solid.iter().map(|row| row.text.len()).sum::<usize>() < CLASSIC_CELLS - 1 {
        return solid;
    }
    let spaced = |text: &str| {
        // A heading or an identifier may come first.
        let spare = words(text).count().checked_sub(CLASSIC_CELLS).filter(|&spare| spare <= 1);
        let start = spare.and_then(|spare| words(text).nth(spare));
        let row = start.map(|first| Row::new(&text[offset_in(text, first)..]));
        let quoted = || text.split(is_quote).find_map(spreadsheet::whole_line);
        let is_cells = |row: &Row| !row.cells.iter().any(|cell| cell.is_letter() && !cell.is_x());
        row.filter(is_cells).or_else(quoted).map(|row| Row { is_whole: true, ..row })
    };
    let (mut all, mut rest) = (Vec::new(), text);
    for row in solid {
        let (before, after) = rest.split_once(&row.text).unwrap_or(("", rest));
        all.extend(spaced(before).into_iter().chain([row]));
        rest = after;
    }
    all.extend(spaced(rest));
    all
}

/// A solution beside a puzzle is a note, and a map is its clue. Any other full grid may be a rule.
pub(super) fn without_solutions(mut puzzles: Vec<Row>) -> Result<Vec<Row>, String> {
    let is_full = |row: &Row| {
        let zeros = row.cells.iter().filter(|cell| cell.is_zero() || cell.is_x()).count();
        let has_marks = row.is_whole
            && row.words().count() == CLASSIC_CELLS
            && row.words().any(|word| word.len() > 1);
        !has_marks
            && !row.cells.iter().any(|cell| cell.is_blank())
            && (zeros == 0 || (row.width() > CLASSIC_CELLS && zeros <= row.side_of_whole()))
    };
    if puzzles.len() < 2 || puzzles.iter().all(is_full) {
        puzzles.dedup_by(|a, b| a.cells == b.cells);
        return Ok(puzzles);
    }
    for full in puzzles.iter().filter(|row| is_full(row) && RegionMap::of_text(&row.text).is_none())
    {
        let side = full.side_of_whole();
        if 2 * full.cells.chunks(side).filter(|row| has_repeats(row)).count() > side {
            let text = excerpt(&full.text);
            return Err(format!(
                "`{text}` beside the puzzle is neither a solution nor a jigsaw's map"
            ));
        }
    }
    puzzles.retain(|row| !is_full(row));
    Ok(puzzles)
}

/// The line with dots for the spaces of a field that is such a puzzle, if it has other fields.
pub(super) fn with_dots_for_spaces(line: &str) -> Option<String> {
    let ends_field = |symbol| matches!(symbol, ',' | ';' | '\t' | '"');
    let is_puzzle =
        |field: &str| field.len() == CLASSIC_CELLS && with_spaces_for_blanks(field).is_some();
    let dotted = |field: &str| match is_puzzle(field.trim_end_matches(ends_field)) {
        true => field.replace(' ', "."),
        false => field.to_owned(),
    };
    (line.len() > CLASSIC_CELLS && line.contains(' ') && line.split(ends_field).any(is_puzzle))
        .then(|| line.split_inclusive(ends_field).map(dotted).collect())
}

/// One classic puzzle, whose blanks are spaces.
pub(super) fn with_spaces_for_blanks(line: &str) -> Option<Row> {
    let quoted = line.split(is_quote).nth(1).filter(|_| line.len() > CLASSIC_CELLS);
    let text = quoted.unwrap_or(line);
    let is_cell = |byte| matches!(byte, b' ' | b'1'..=b'9');
    // A row of candidates, or of numbers, has few words or rising ones.
    let is_uneven =
        || text.trim().contains("   ") && words(text).any(|word| !word.as_bytes().is_sorted());
    (text.len() == CLASSIC_CELLS && text.bytes().all(is_cell) && is_uneven())
        .then(|| Row::solid(text))
}
