//! Pencil marks: the candidates of each cell, at fixed places or as one word.

use std::io;

use super::cell::{Cell, has_repeats};
use super::lookahead::Lookahead;
use super::row::Row;
use crate::formats::parsed::{Content, Parsed};
use crate::formats::{Grid, MAX_CHARACTERS, MIN_SIDE, Marks, Shape, Symbols, square_side};

/// For each cell, the codes of its candidates.
type CellMarks = Vec<Vec<u8>>;

impl Lookahead {
    /// Takes the marks that start here, if any do. Rows of marks at fixed places look like whole
    /// puzzles, so they are sought only if `may_be_rows`.
    pub fn take_marks(&mut self, may_be_rows: bool) -> io::Result<Option<Parsed>> {
        let (first, symbols) = (self.row(0), &self.notation.symbols.clone());
        let (line, has_numbers) = (self.entries[0].line, first.text.contains('/'));
        let on_one_line =
            whole_at_places(first, symbols).or_else(|| whole_in_words(first, symbols));
        let mut found = on_one_line.map(|cells| (cells, 1));
        if found.is_none() && may_be_rows {
            found = self.rows_at_places(symbols)?;
        }
        if found.is_none() {
            found = self.rows_in_words(symbols)?;
        }
        let fits = |(cells, _): &(CellMarks, usize)| {
            self.notation.side.is_none_or(|side| side * side == cells.len())
        };
        Ok(found.filter(fits).map(|(cells, entries)| {
            let shape = Shape { side: cells.len().isqrt(), has_numbers, ..Shape::default() };
            let content = Content::Grid(Grid::Marks(Marks { shape, cells, line }));
            Parsed { line, content, rules: self.take(entries) }
        }))
    }

    fn rows_at_places(&mut self, symbols: &Symbols) -> io::Result<Option<(CellMarks, usize)>> {
        let (width, side) = (self.row(0).width(), self.row(0).width().isqrt());
        let read =
            |row: &Row| at_places(&row.cells, side, symbols).filter(|_| row.width() == width);
        let has_marks = |cells: CellMarks| 2 * cells.concat().len() >= side;
        if side * side != width || side < MIN_SIDE || !read(self.row(0)).is_some_and(has_marks) {
            return Ok(None);
        }
        let rows = self.rows_while(0, side, |_, row| read(row).is_some())?;
        // As puzzles, these would have a value twice in a column.
        let is_no_puzzle = |&index: &usize| {
            has_repeats(&self.row(index).cells) || self.row(index).words().count() == side
        };
        let cells = rows.iter().filter_map(|&index| read(self.row(index))).flatten().collect();
        Ok((rows.len() == side && rows.iter().any(is_no_puzzle))
            .then(|| (cells, rows[side - 1] + 1)))
    }

    fn rows_in_words(&mut self, symbols: &Symbols) -> io::Result<Option<(CellMarks, usize)>> {
        let side = self.row(0).words().count();
        let read = |row: &Row| in_words(row, side, symbols).filter(|cells| cells.len() == side);
        let is_mostly_filled = |cells: CellMarks| 3 * count(&cells, 0..1) <= side;
        if !(MIN_SIDE..=MAX_CHARACTERS).contains(&side)
            || !read(self.row(0)).is_some_and(is_mostly_filled)
        {
            return Ok(None);
        }
        let rows = self.rows_while(0, side, |_, row| read(row).is_some())?;
        let cells: CellMarks =
            rows.iter().filter_map(|&index| read(self.row(index))).flatten().collect();
        // In a large grid, `12` is one number unless other words cannot be.
        let is_no_number =
            |word: &str| word.len() > 2 || (word.len() == 2 && word.parse::<u8>().is_err());
        let is_marks = rows.len() == side
            && count(&cells, 2..usize::MAX) > count(&cells, 0..1)
            && (side <= 9 || rows.iter().any(|&index| self.row(index).words().any(is_no_number)));
        Ok(is_marks.then(|| (cells, rows[side - 1] + 1)))
    }
}

/// How many cells have so many candidates.
fn count(cells: &CellMarks, candidates: std::ops::Range<usize>) -> usize {
    cells.iter().filter(|cell| candidates.contains(&cell.len())).count()
}

/// With as many marks as this needs, the line could not be a larger puzzle that has a solution.
fn whole_at_places(row: &Row, symbols: &Symbols) -> Option<CellMarks> {
    let side = (row.width() as f64).cbrt().round() as usize;
    let is_cube = side >= MIN_SIDE && side.pow(3) == row.width();
    let cells = is_cube.then(|| at_places(&row.cells, side, symbols))??;
    (cells.iter().map(Vec::len).sum::<usize>() >= side * (side - 1)).then_some(cells)
}

fn whole_in_words(row: &Row, symbols: &Symbols) -> Option<CellMarks> {
    let words = row.words().count();
    let side = square_side(words).filter(|&side| side >= MIN_SIDE)?;
    let is_no_number = |word: &str| word.len() > 1 && word.parse().is_ok_and(|n: usize| n > words);
    let has_marks =
        row.text.contains('/') || row.words().any(|word| is_no_number(word) || word.len() > 2);
    let is_small_row =
        side <= 9 && row.words().any(|word| word.len() > 1) && words > MAX_CHARACTERS;
    let cells = (has_marks || is_small_row).then(|| in_words(row, side, symbols))??;
    (count(&cells, 0..1) == 0).then_some(cells)
}

/// Each cell has a place for each value, which holds its symbol or a blank.
fn at_places(places: &[Cell], side: usize, symbols: &Symbols) -> Option<CellMarks> {
    let is_in_place = |(place, own): (&Cell, usize)| {
        place.code(symbols).map_or(place.may_be_blank(), |code| code == own)
    };
    let marks =
        |cell: &[Cell]| cell.iter().filter_map(|it| Some(it.code(symbols)? as u8)).collect();
    let are_marks = places.iter().zip((1..=side).cycle()).all(is_in_place);
    are_marks.then(|| places.chunks(side).map(marks).collect())
}

/// Each word lists its cell's values in rising order: as symbols, or as numbers between slashes.
fn in_words(row: &Row, side: usize, symbols: &Symbols) -> Option<CellMarks> {
    let has_numbers = row.text.contains('/');
    let marks = |word: &str| {
        // An `.sdx` file has `u` before a digit that the player placed.
        let word =
            word.strip_prefix('u').filter(|digit| side == 9 && digit.len() == 1).unwrap_or(word);
        // Forum posts star the cells of a pattern.
        let unstarred = word.strip_prefix('*').or(word.strip_suffix('*'));
        let word = unstarred.filter(|rest| side == 9 && !rest.is_empty()).unwrap_or(word);
        let codes: Vec<usize> = match Cell::of_word(word) {
            Some(cell) if cell.is_blank() => Vec::new(),
            _ if has_numbers => word.split('/').map(|n| n.parse().ok()).collect::<Option<_>>()?,
            _ => word.chars().map(|symbol| symbols.code(symbol)).collect::<Option<_>>()?,
        };
        let is_valid =
            codes.is_sorted_by(|a, b| a < b) && codes.iter().all(|code| (1..=side).contains(code));
        is_valid.then(|| codes.into_iter().map(|code| code as u8).collect())
    };
    row.words().map(marks).collect()
}
