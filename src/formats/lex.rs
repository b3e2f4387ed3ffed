//! Characters and words: what stands between cells, borders and comments.

use super::MAX_CHARACTERS;

/// What a spreadsheet writes between its fields.
pub(super) const DELIMITERS: [char; 3] = [',', ';', '\t'];

pub(super) fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '!' | '¦' | '+' | '\u{2500}'..='\u{257f}')
}

/// What stands between cells, in a drawing, a spreadsheet or a program's source.
pub(super) fn is_separator(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | ':' | '=' | '(' | ')' | '[' | ']' | '{' | '}' | '\u{feff}')
        || is_quote(symbol)
        || is_bar(symbol)
        || symbol.is_whitespace()
}

pub(super) fn is_quote(symbol: char) -> bool {
    matches!(symbol, '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}

/// Whether a line is a horizontal border of a board.
pub(super) fn is_border(line: &str) -> bool {
    let strokes = ["--", "==", "-+", "- +", "─", "━", "═", "–", "—"];
    line.chars().all(|symbol| is_separator(symbol) || "-.*–—".contains(symbol))
        && strokes.iter().any(|stroke| line.contains(stroke))
}

/// Dots are corners in `.---.---.`, but cells in `...─...`.
pub(super) fn is_border_without_cells(line: &str) -> bool {
    is_border(line) && !line.contains("..")
}

/// `#12` before a puzzle is its number.
pub(super) fn is_comment(line: &str) -> bool {
    let is_numbered = |rest: &str| {
        let mut words = words(rest);
        rest.starts_with(|first: char| first.is_ascii_digit())
            && words.next().is_some_and(|number| number.len() <= MAX_CHARACTERS)
            && words.any(|word| word.len() > MAX_CHARACTERS)
    };
    let line = line.trim_start();
    line.strip_prefix('#').is_some_and(|rest| !is_numbered(rest)) || line.starts_with("//")
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// The start of a text, for a message.
pub(super) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 32;
    let shown = |symbol: char| match symbol {
        '\t' => ' ',
        _ if symbol.is_control() => '\u{fffd}',
        _ => symbol,
    };
    let mut symbols = text.trim().chars();
    let start: String = symbols.by_ref().take(SHOWN).map(shown).collect();
    start + if symbols.next().is_some() { "…" } else { "" }
}

pub(super) fn is_digit_or_dot(symbol: char) -> bool {
    symbol.is_ascii_digit() || symbol == '.'
}

pub(super) fn digits_and_dots(text: &str) -> usize {
    text.bytes().filter(|&byte| is_digit_or_dot(byte.into())).count()
}

/// Whether a text has cells enough for most of a classic puzzle.
pub(super) fn is_mostly_cells(text: &str) -> bool {
    digits_and_dots(text) > 64
}

pub(super) fn has_empty_field(line: &str) -> bool {
    [",,", ";;", "\t\t"].iter().any(|two| line.contains(two))
}

/// Where a slice of `text` begins in it.
pub(super) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// Ends every line with a line feed alone.
pub(super) fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
