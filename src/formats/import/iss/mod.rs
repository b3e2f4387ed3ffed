//! Reads the constraint strings and short forms of the Interactive Sudoku Solver (ISS).
//!
//! `forms` turns every section into one constraint string, `items` parses it, `board` works out
//! the grid and the extra cells, and `writer` walks the items to write a line for each clue.

mod arguments;
mod board;
mod chaos;
mod clues;
mod encodings;
mod forms;
mod givens;
mod items;
mod layout;
mod outside;
mod writer;

use super::Import;
use crate::formats::heading;
use board::IssBoard;
pub(crate) use board::{LABELS, MAX_CELLS, MAX_VALUES, cell_id, squarest_box};
pub(crate) use clues::{MAX_COEFFICIENT, MAX_SUM_LINE_TOTAL};
use forms::Section;
pub use forms::recognises;

pub(crate) const MAX_SIDE: usize = 16;

type Result<T> = std::result::Result<T, String>;

/// A type that is not known is an error, or with `skips_unknown` a warning.
pub fn read(text: &str, skips_unknown: bool) -> Result<Import> {
    let mut warnings = Vec::new();
    let Section { constraints, side, .. } = forms::join(text)?;
    let items = items::parse(&constraints, skips_unknown, &mut warnings)?;
    let board = IssBoard::new(&items, side, &mut warnings)?;
    let words = ["title", "author", "rules"].map(|it| heading::read(text, it).unwrap_or_default());
    let clues = writer::write(&board, &items, &mut warnings)?;
    let text = super::model(words.each_ref().map(String::as_str), vec![clues]);
    Ok(Import { text, warnings, ..Import::default() })
}
