//! Splits one line of text into cells.

use super::MAX_SIDE;

/// A first word at least this long is a whole puzzle, and what follows it is a note.
const MIN_ANNOTATED_LEN: usize = 36;

pub(super) fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || is_bar(symbol) || symbol == ','
}

fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '+' | '\u{2500}'..='\u{257f}')
}

/// Whether a line is a horizontal border of a board.
pub(crate) fn is_border(line: &str) -> bool {
    ["--", "==", "-+", "─", "━", "═"].iter().any(|stroke| line.contains(stroke))
        && line.chars().all(|symbol| is_separator(symbol) || "-=.:'*".contains(symbol))
}

/// A row of a grid, or a whole puzzle on one line.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    text: String,
    /// Cells are words with gaps between them, rather than single characters.
    pub is_spaced: bool,
    /// The number of cells.
    pub width: usize,
}

impl Row {
    pub fn new(line: &str) -> Self {
        let line = line.split('#').next().unwrap_or_default().trim();
        let first = line.split(|symbol: char| is_separator(symbol) || ":;".contains(symbol)).next();
        let text = first.filter(|word| word.len() >= MIN_ANNOTATED_LEN).unwrap_or(line).to_owned();

        // `12 0 8` is three numbers, but `120 800` and `1.|.4` are characters in groups.
        let lengths = words(&text).map(|word| word.chars().count());
        let (count, shortest, longest) = lengths
            .fold((0, usize::MAX, 0), |(n, min, max), len| (n + 1, min.min(len), max.max(len)));
        let is_padded = (longest == 2 && count > 9) || (longest == 3 && count >= MAX_SIDE);
        let is_spaced = count > 1 && (shortest == 1 || is_padded);
        let mut row = Self { text, is_spaced, width: 0 };
        row.width = row.cells().count();
        row
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        let is_spaced = self.is_spaced;
        words(&self.text).flat_map(move |word| word.split_inclusive(move |_| !is_spaced))
    }

    pub fn has_bars(&self) -> bool {
        self.text.contains(is_bar)
    }

    /// The start of the text, for a message.
    pub fn excerpt(&self) -> String {
        excerpt(&self.text)
    }
}

pub(super) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 24;
    let shown = text
        .chars()
        .take(SHOWN)
        .map(|symbol| if symbol.is_control() { '\u{fffd}' } else { symbol });
    shown.chain(text.chars().nth(SHOWN).map(|_| '…')).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}
