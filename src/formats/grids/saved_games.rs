//! The lines in which two programs keep a game, written again as plain puzzles.

use super::cell::CLASSIC_CELLS as CELLS;
use crate::formats::lex::is_digit_or_dot;

const SIDE: usize = CELLS.isqrt();

/// `:technique:digits:cells:deleted:...`. A `+` stands before a placed digit, and a deleted
/// candidate is its digit, row and column. With any of those, the result is pencil marks.
pub(super) fn hodoku(line: &str) -> Option<String> {
    let mut fields = line.trim().strip_prefix(':')?.split(':');
    let cells = fields.nth(2)?.replace('+', "");
    (cells.len() == CELLS && cells.chars().all(is_digit_or_dot)).then_some(())?;
    let marks_of = |cell: u8| {
        (b'1'..=b'9').map(move |digit| if cell < b'1' || cell == digit { digit } else { b'.' })
    };
    let mut marks: Vec<u8> = cells.bytes().flat_map(marks_of).collect();
    let mut deleted = fields.next()?.split_whitespace().peekable();
    if deleted.peek().is_none() {
        return Some(cells);
    }
    for word in deleted {
        let place = |byte: u8| matches!(byte, b'1'..=b'9').then(|| usize::from(byte - b'1'));
        let [digit, row, column] = <[u8; 3]>::try_from(word.as_bytes()).ok()?.map(place);
        marks[(row? * SIDE + column?) * SIDE + digit?] = b'.';
    }
    String::from_utf8(marks).ok()
}

/// A line such as `version: 1`, and then for each cell its value, its notes, and 1 if it is the
/// player's, with bars between. Version 2 may double a bar.
pub fn opensudoku(data: &str) -> Option<String> {
    let (_, cells) = data.strip_prefix("version: ")?.split_once(char::is_whitespace)?;
    let fields: Vec<&str> = cells.trim().split('|').filter(|field| !field.is_empty()).collect();
    let per_cell =
        Some(fields.len() / CELLS).filter(|&len| len >= 3 && len * CELLS == fields.len())?;
    let given = |cell: &[&str]| if cell[per_cell - 1] == "0" { cell[0] } else { "0" }.to_owned();
    Some(fields.chunks(per_cell).map(given).collect())
}
