//! Writes the parts of a model file that are laid out like the grid.

use std::fmt::{Display, Write};

/// A call whose argument has a word for each cell, each `width` wide.
pub(crate) fn map(
    rule: &str,
    words: impl Iterator<Item = impl Display>,
    side: usize,
    width: usize,
) -> String {
    let mut call = format!("{rule}(\"\"\"");
    for (index, word) in words.enumerate() {
        let gap = if index % side == 0 { "\n  " } else { " " };
        let _ = write!(call, "{gap}{word:>width$}");
    }
    call + "\n\"\"\")\n"
}

/// A call of `givens`, or nothing if every cell is open.
pub(crate) fn givens(values: &[Option<i64>], side: usize) -> String {
    let word = |value: &Option<i64>| value.map_or(".".to_owned(), |value| value.to_string());
    let widest = values.iter().filter(|value| value.is_some()).map(|value| word(value).len()).max();
    widest.map(|width| map("givens", values.iter().map(word), side, width)).unwrap_or_default()
}

/// The rows and columns of the boxes that `sudoku` has by default. A prime side has its rows.
pub(crate) fn usual_box(side: usize) -> (usize, usize) {
    let height = (1..=side.isqrt()).rfind(|&height| side.is_multiple_of(height)).unwrap_or(1);
    (height, side / height)
}
