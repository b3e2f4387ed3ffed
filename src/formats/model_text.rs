//! Writes the parts of a model file that importers and setters share.

use std::borrow::Cow;
use std::fmt::{self, Display, Write};
use std::hash::Hash;
use std::str::FromStr;

use hashbrown::HashSet;

/// A row and a column, from 1, which is written as `r1c2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CellName(pub i32, pub i32);

impl CellName {
    /// `index` counts row by row, from 0.
    pub fn at(index: usize, width: usize) -> Self {
        Self((index / width + 1) as i32, (index % width + 1) as i32)
    }

    /// The numbers in what follows the `r` of a name.
    pub fn numbers<T: FromStr>(after_r: &str) -> Option<(T, T)> {
        let (row, column) = after_r.split_once(['c', 'C'])?;
        Some((row.parse().ok()?, column.parse().ok()?))
    }

    pub fn is_within(self, side: usize) -> bool {
        self.is_on(side, side)
    }

    pub fn is_on(self, height: usize, width: usize) -> bool {
        (1..=height as i32).contains(&self.0) && (1..=width as i32).contains(&self.1)
    }
}

impl Display for CellName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.0, self.1)
    }
}

/// The items with commas between them.
pub(crate) fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// Each once, since the shipped rules refuse a list that repeats a cell.
pub(crate) fn unique<T: Copy + Eq + Hash>(cells: &[T]) -> Vec<T> {
    let mut seen = HashSet::with_capacity(cells.len());
    cells.iter().copied().filter(|&cell| seen.insert(cell)).collect()
}

/// The rules count the first cell of a closed line once, unless they are given this argument.
pub(super) fn as_listed<T: Eq>(line: &[T]) -> &'static str {
    if line.len() > 2 && line.first() == line.last() { ", as_listed = true" } else { "" }
}

/// A call whose argument has a word for each cell, each `width` wide.
pub(crate) fn map(
    rule: &str,
    words: impl Iterator<Item = impl Display>,
    side: usize,
    width: usize,
) -> String {
    map_with(rule, words, side, width, "")
}

/// The `options` follow the map, each after a comma.
pub(super) fn map_with(
    rule: &str,
    words: impl Iterator<Item = impl Display>,
    side: usize,
    width: usize,
    options: &str,
) -> String {
    let mut call = format!("{rule}(\"\"\"");
    for (index, word) in words.enumerate() {
        let gap = if index % side == 0 { "\n  " } else { " " };
        let _ = write!(call, "{gap}{word:>width$}");
    }
    call + "\n\"\"\"" + options + ")\n"
}

/// Text as a model file has it, which nothing inside it can end or turn into an expression.
pub(super) fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|symbol| match symbol {
        '"' | '\\' | '{' | '}' => format!("\\{symbol}"),
        _ if symbol.is_control() => " ".to_owned(),
        _ => symbol.to_string(),
    });
    format!("\"{}\"", String::from_iter(escaped))
}

/// A call of `givens`, or nothing if every cell is open.
pub(crate) fn givens(values: &[Option<i64>], side: usize) -> String {
    let word = |value: &Option<i64>| value.map_or(Cow::from("."), |it| it.to_string().into());
    let widest = values.iter().filter(|value| value.is_some()).map(|value| word(value).len()).max();
    widest.map(|width| map("givens", values.iter().map(word), side, width)).unwrap_or_default()
}

/// The rows and columns of the boxes that `sudoku` has by default. A prime side has its rows.
pub(crate) fn usual_box(side: usize) -> (usize, usize) {
    let height = (1..=side.isqrt()).rfind(|&height| side.is_multiple_of(height)).unwrap_or(1);
    (height, side / height)
}

/// Which of those boxes each cell is in, row by row.
pub(super) fn usual_regions(side: usize) -> impl Iterator<Item = usize> {
    let (height, width) = usual_box(side);
    (0..side * side).map(move |at| at / side / height * height + at % side / width)
}
