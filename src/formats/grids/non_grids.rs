//! Rows that make no grid, and would otherwise be reported as faulty puzzles of their own.

use std::io;

use super::cell::{Cell, has_repeats};
use super::lookahead::Lookahead;
use super::row::Row;
use crate::formats::lex::DELIMITERS;
use crate::formats::rules::looks_like_clue;
use crate::formats::{LineError, MAX_SIDE, MIN_SIDE, square_side};

/// So many rows of one width are a grid, rather than puzzles with the same fault.
const MIN_OVERSIZE_ROWS: usize = 10;
/// A line of more characters is nearer to an 11x11 puzzle than to a row.
const MAX_OVERSIZE_CHARACTERS: usize = 119;

impl Lookahead {
    /// Takes the grid that starts here, if it is past the limit.
    pub fn take_oversize(&mut self) -> io::Result<Option<LineError>> {
        let (first, line) = (self.row(0), self.entries[0].line);
        if 2 * first.width() <= MAX_SIDE || first.text.len() <= MAX_SIDE {
            return Ok(None);
        }
        let width = span(first);
        let is_large = |cell: &Cell| matches!(*cell, Cell::Number(it) if it > width.isqrt());
        let is_row = match square_side(width) {
            Some(_) => first.cells.iter().any(is_large),
            None => first.is_spaced || width <= MAX_OVERSIZE_CHARACTERS,
        };
        let is_alike = |_: &Self, row: &Row| (width * 9 / 10..=width).contains(&span(row));
        if width <= MAX_SIDE
            || !is_row
            || self.rows_while(0, MIN_OVERSIZE_ROWS, is_alike)?.len() < MIN_OVERSIZE_ROWS
        {
            return Ok(None);
        }
        for _ in 0..width {
            let [row] = self.rows_while(0, 1, is_alike)?[..] else { break };
            self.take(row + 1);
        }
        Ok(Some((line, too_wide(width))))
    }
}

/// Its width, with the open cells that a spreadsheet leaves empty.
fn span(row: &Row) -> usize {
    row.width().max(row.text.trim_end_matches(DELIMITERS).split(DELIMITERS).count())
}

/// Whether faulty rows under a grid of this side are lists of numbers or part of a map, rather than
/// another puzzle with a fault.
pub(super) fn are_lists(rows: &[&Row], side: usize) -> bool {
    let is_like_row = |row: &&&Row| {
        let fits = row.cells.iter().all(|cell| cell.is_at_most(side));
        fits && row.width().abs_diff(side) <= 1
    };
    let width = rows[0].width();
    let is_ragged = rows.iter().filter(|row| row.width() != width).count() > 1;
    let is_of_map = |row: &&Row| {
        has_repeats(&row.cells) && !row.cells.iter().any(|cell| cell.is_blank() || cell.is_zero())
    };
    if rows.len() >= MIN_SIDE && rows.iter().all(is_of_map) {
        return true;
    }
    looks_like_clue(&rows[0].text)
        && 2 * width < side * side
        && 2 * rows.iter().filter(is_like_row).count() < rows.len()
        && (is_ragged || 2 * rows.len() < width)
}

pub(super) fn too_wide(side: usize) -> String {
    format!("the grid is {side} wide, which is past the limit of {MAX_SIDE}x{MAX_SIDE}")
}
