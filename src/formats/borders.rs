//! The lines that people draw around and between cells.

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
pub(crate) fn is_border(line: &str) -> bool {
    line.chars().all(|symbol| is_separator(symbol) || "-.*–—".contains(symbol))
        && ["--", "==", "-+", "- +", "─", "━", "═", "–", "—"]
            .iter()
            .any(|stroke| line.contains(stroke))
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

/// Whether a text has digits and dots enough for most of a classic puzzle.
pub(super) fn is_mostly_cells(text: &str) -> bool {
    text.bytes().filter(|byte| matches!(byte, b'.' | b'0'..=b'9')).count() > 64
}
