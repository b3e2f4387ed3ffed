//! Finds where a grid begins and ends, among lines that look much like its rows.

use std::io;

use super::cell::{CLASSIC_CELLS, Cell, are_labels, has_repeats};
use super::classify::LineKind;
use super::lookahead::Lookahead;
use super::row::Row;
use crate::formats::lex::has_empty_field;
use crate::formats::{Format, MIN_SIDE, square_side};

impl Lookahead {
    /// Whether the first row is a title, a count or the labels of the columns.
    pub fn starts_with_note(&mut self) -> io::Result<bool> {
        let first = self.row(0);
        let (width, is_doubtful) = (first.width(), first.is_doubtful);
        let is_labels = are_labels(&first.cells);
        if self.is_whole(first) || !(is_doubtful || is_labels) {
            return Ok(false);
        } else if is_labels && self.has_whole_puzzle_after_first()? {
            return Ok(true);
        } else if let Some(side) = self.side_of_grid_after_first()? {
            let first = self.row(0);
            let is_plain = first.cells.iter().all(|cell| cell.may_be_blank() || !cell.is_letter());
            if is_labels || width != side || (!is_plain && side <= 9) {
                return Ok(true);
            }
        }
        // The rows of a table say nothing about a line above it.
        let is_in_table = |row: &Row| has_empty_field(&row.text);
        let first_is_in_table = is_in_table(self.row(0));
        if first_is_in_table && self.row(0).is_spaced {
            return Ok(false);
        }
        let is_near = |row: &Row, most: usize| {
            row.width().abs_diff(width) <= most && is_in_table(row) == first_is_in_table
        };
        if width < MIN_SIDE {
            let rows = self.rows_while(0, width + 1, |_, row| is_near(row, 0))?;
            let fits = |cell: &Cell| cell.is_blank() || cell.number().is_some_and(|n| n <= width);
            let is_tiny_grid = rows.len() == width
                && rows.iter().all(|&row| self.row(row).cells.iter().all(fits))
                && (width > 1 || self.is_only_row()?);
            return Ok(!is_tiny_grid && rows.len() < 3);
        }
        // Most of a grid is a grid with a fault, which must be reported.
        let similar = self.rows_while(0, width, |_, row| is_near(row, 1))?;
        Ok(is_doubtful && 2 * similar.len() <= width)
    }

    /// A field for each of 81 cells, under a heading that numbers them.
    fn has_whole_puzzle_after_first(&mut self) -> io::Result<bool> {
        if self.row(0).width() != CLASSIC_CELLS {
            return Ok(false);
        }
        let is_puzzle =
            |cells: &[Cell]| cells.iter().all(|it| it.is_at_most(9)) && has_repeats(cells);
        let next = self.rows_of(CLASSIC_CELLS, 1, 1)?;
        Ok(next.iter().any(|&next| is_puzzle(&self.row(next).cells)))
    }

    fn is_only_row(&mut self) -> io::Result<bool> {
        let mut index = 1;
        while self.peek(index)?.is_some_and(|entry| entry.kind.is_gap()) {
            index += 1;
        }
        Ok(self.entries[0].line == 1 && self.entries.len() == index)
    }

    /// If the rows after the first make a grid by themselves, with none to spare.
    fn side_of_grid_after_first(&mut self) -> io::Result<Option<usize>> {
        let Some(&second) = self.rows(1, 1)?.first() else { return Ok(None) };
        let width = self.row(second).width();
        let mut rows = self.rows_of(width, 1, width + 1)?;
        let labels: Vec<Cell> = rows.iter().map(|&row| self.row(row).cells[0]).collect();
        let has_labels = labels.get(..width - 1).is_some_and(are_labels)
            && rows.get(width - 1).is_none_or(|&next| self.follows_gap(next));
        let side = width - usize::from(has_labels);
        rows.truncate(side + 1);
        let ends_there = rows.get(side).is_none_or(|&next| self.follows_gap(next));
        // A gap after a band or a whole grid would leave the first row among the others.
        let is_one_piece =
            rows.iter().take(side).skip(1).filter(|&&row| self.follows_gap(row)).count() != 1;
        Ok((side > 2 && rows.len() >= side && ends_there && is_one_piece).then_some(side))
    }

    /// Drops the labels of the rows, if the first rows are one short of a square and have them.
    pub fn drop_labels(&mut self) -> io::Result<()> {
        let width = self.row(0).width();
        if !matches!(self.row(0).cells[0].number(), Some(0 | 1 | 10)) || self.is_whole(self.row(0))
        {
            return Ok(());
        }
        let rows = self.rows_of(width, 0, width - 1)?;
        let labels: Vec<Cell> = rows.iter().map(|&row| self.row(row).cells[0]).collect();
        if rows.len() + 1 < width || !are_labels(&labels) {
            return Ok(());
        }
        // A grid that lacks its last row has the value that one with labels could not.
        let is_top = |cell: &Cell| cell.number() == Some(width) && !cell.is_x();
        let has_top = rows.iter().any(|&row| self.row(row).cells[1..].iter().any(is_top));
        let next = self.rows_of(width, 0, width)?.get(width - 1).copied();
        if !has_top && next.is_none_or(|next| self.follows_gap(next)) {
            for index in rows {
                if let LineKind::Row(row) = &mut self.entries[index].kind {
                    row.cells.remove(0);
                }
            }
        }
        Ok(())
    }

    /// Where the blanks are dashes, a line of them may be a row. It is, if the grid needs it.
    pub fn restore_blank_rows(&mut self) -> io::Result<()> {
        let Some(&first) = self.rows(0, 1)?.first() else { return Ok(()) };
        let side = self.row(first).width();
        let mut rows = self.rows_of(side, 0, side)?;
        let is_blank_row = |input: &Self, index: usize| match &input.entries[index].kind {
            LineKind::Border(Some(drawn)) if drawn.width() == side => {
                rows.iter().any(|&row| input.row(row).cells.contains(&drawn.cells[0]))
            }
            _ => false,
        };
        let is_in_grid = |kind: &LineKind| matches!(kind, LineKind::Row(_) | LineKind::Border(_));
        let end = self.entries.iter().take_while(|entry| is_in_grid(&entry.kind)).count();
        let blank_rows: Vec<usize> = (0..end).filter(|&index| is_blank_row(self, index)).collect();
        rows.retain(|&row| row < end);

        let above = |index: usize| rows.partition_point(|&row| row < index);
        let inner: Vec<usize> =
            blank_rows.iter().map(|&index| above(index)).filter(|above| above % side > 0).collect();
        let are_borders =
            inner.first().is_none_or(|&band| inner.iter().copied().eq((band..side).step_by(band)));
        if rows.len() + blank_rows.len() == side || (rows.len() == side && !are_borders) {
            for index in blank_rows {
                if let LineKind::Border(row) = &mut self.entries[index].kind {
                    self.entries[index].kind = row.take().map_or(LineKind::Gap, LineKind::Row);
                }
            }
        }
        Ok(())
    }

    /// Sixteen cells can be a 4x4 puzzle or a row of a 16x16 one. `whole_width` remembers a width
    /// that has proved to be a puzzle's in this input.
    pub fn starts_with_small_puzzle(
        &mut self,
        latin_order: Option<usize>,
        whole_width: &mut Option<usize>,
    ) -> io::Result<bool> {
        let width = self.row(0).width();
        let Some(side) = square_side(width) else { return Ok(false) };
        let is_settled = self.notation.side.is_some() || self.format == Some(Format::Grid);
        if side > 1 && latin_order == Some(side) {
            return Ok(true);
        } else if self.row(0).has_bars() || is_settled || latin_order == Some(width) {
            return Ok(false);
        }
        let is_whole = self.are_small_puzzles(side, *whole_width == Some(width))?;
        *whole_width = is_whole.then_some(width);
        Ok(is_whole)
    }

    /// Large values speak for rows. Repeated values, or too few lines for a grid, speak for
    /// puzzles.
    fn are_small_puzzles(&mut self, side: usize, was_whole: bool) -> io::Result<bool> {
        let (width, symbols) = (side * side, self.notation.symbols.clone());
        let is_large = |cell: &Cell| !cell.is_letter() && !cell.is_at_most(side);
        let has_large = |row: &Row| {
            row.misfits(side, &symbols) > 0
                || (symbols.chosen().is_none() && row.cells.iter().any(is_large))
        };
        let (mut rows, mut with_large, mut with_repeats, mut start) = (0, 0, 0, 0);
        while rows < width
            && let [index] = self.rows_of(width, start, 1)?[..]
        {
            with_large += usize::from(has_large(self.row(index)) || self.follows_border(index));
            with_repeats += usize::from(has_repeats(&self.row(index).cells));
            (rows, start) = (rows + 1, index + 1);
            if was_whole && with_repeats >= with_large {
                return Ok(true);
            }
        }
        Ok((rows < width && with_large == 0) || with_repeats > with_large + 1)
    }

    /// The side of the grid that starts here, and the places of the rows that belong to it.
    pub fn measure_grid(&mut self, known_side: Option<usize>) -> io::Result<(usize, Vec<usize>)> {
        let mut side = known_side.unwrap_or(self.row(0).width());
        // If the next two rows agree with each other, the first is the one at fault.
        if known_side.is_none()
            && side > 2
            && let [_, second, third] = self.rows(0, 3)?[..]
            && self.row(second).width() == self.row(third).width()
            && !self.follows_gap(second)
        {
            side = self.row(second).width();
        }
        let mut rows = self.rows(0, side)?;
        // Empty lines may stand anywhere in a grid, if it then ends at one too. Else the first ends
        // it.
        let gaps: Vec<usize> = (1..rows.len()).filter(|&row| self.follows_gap(rows[row])).collect();
        if let Some(&first_gap) = gaps.first() {
            let is_banded = gaps.iter().copied().eq((first_gap..side).step_by(first_gap))
                && side.is_multiple_of(first_gap);
            let is_whole = rows.len() == side && (is_banded || self.ends_at_gap(side)?);
            rows.truncate(if is_whole { side } else { first_gap });
        }
        Ok((side, rows))
    }

    fn ends_at_gap(&mut self, rows: usize) -> io::Result<bool> {
        Ok(self.rows(0, rows + 1)?.get(rows).is_none_or(|&next| self.follows_gap(next)))
    }
}
