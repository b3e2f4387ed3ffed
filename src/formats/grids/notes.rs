//! Text that has the look of cells and is only a note, and text that is more than the note it
//! seems.

use super::cell::CLASSIC_CELLS;
use super::spreadsheet;
use crate::formats::lex::{digits_and_dots, excerpt, words};

/// A checksum, a move that Simple Sudoku saved, or headings such as `r1c1,r1c2,...`.
pub(super) fn only_looks_like_cells(line: &str) -> bool {
    let (line, all) = (line.trim(), words(line));
    let is_checksum = matches!(line.len(), 32 | 40)
        && line.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
        && line.contains(char::is_alphabetic);
    let is_move = line.strip_prefix(['I', 'E']).is_some_and(|digits| {
        matches!(digits.len(), 3 | 5 | 6) && digits.bytes().all(|byte| byte.is_ascii_digit())
    });
    let is_name = |word: &str| word.len() > 1 && word.starts_with(char::is_alphabetic);
    let is_numbered = |word: &&str| word.ends_with(|last: char| last.is_ascii_digit());
    is_checksum
        || is_move
        || (all.clone().all(is_name) && all.filter(is_numbered).count() >= CLASSIC_CELLS)
}

/// Why text is more than a note: to pass over it would lose a puzzle. `text` is the
/// line without its comment.
pub(super) fn not_a_note(line: &str, text: &str) -> Option<String> {
    let (text, shown) = (text.trim(), excerpt(text));
    let digits = digits_and_dots(text);
    if let Some(field) = spreadsheet::odd_field(line) {
        Some(format!("`{}` in this row of a table is not a cell", excerpt(&field)))
    } else if has_rounded_number(text) {
        Some(format!(
            "`{shown}` was rounded by a spreadsheet, which took the puzzle for a number and lost \
             its digits; import the column as text"
        ))
    } else {
        (digits >= CLASSIC_CELLS && 3 * digits > text.len())
            .then(|| format!("`{shown}` may hold a puzzle, but in no form that is known"))
    }
}

/// Such as `8.00005E+77`. With no sign, the power must be about that of a classic puzzle.
pub(super) fn has_rounded_number(text: &str) -> bool {
    let is_rounded = |word: &str| {
        let Some((number, power)) = word.split_once(['E', 'e']) else { return false };
        let is_signed = power.starts_with('+');
        let has_point = word.find('.') == Some(1) && number.len() >= "1.23".len();
        let powers = if is_signed { 16..=u16::MAX } else { 60..=80 };
        (is_signed || (has_point && number.parse::<f64>().is_ok()))
            && power.parse().is_ok_and(|power| powers.contains(&power))
    };
    text.split([',', ';', '\t', ' ', '"']).any(is_rounded)
}
