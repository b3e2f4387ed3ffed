//! Splits one line of text into cells.

use super::cell::{Cell, has_repeats};
use crate::formats::lex::{excerpt, is_bar, words};
use crate::formats::{MAX_CHARACTERS, MAX_SIDE, Symbols};

/// A word this long is too long for a row, so it is a whole puzzle, and its neighbours are notes.
pub(super) const MIN_WHOLE_CELLS: usize = MAX_CHARACTERS + 1;

/// A row of a grid, or a whole puzzle on one line.
#[derive(Clone, Debug)]
pub struct Row {
    pub text: String,
    pub cells: Vec<Cell>,
    /// Cells are words with gaps between them, rather than single characters.
    pub is_spaced: bool,
    /// It could as well be a title, a date or a number. The lines around it decide.
    pub is_doubtful: bool,
    /// It is known to be a puzzle of its own.
    pub is_whole: bool,
}

impl Row {
    pub fn new(text: &str) -> Self {
        let spaced = spaced_cells(text);
        let is_spaced = spaced.is_some();
        let cells =
            spaced.unwrap_or_else(|| words(text).flat_map(str::chars).map(Cell::Symbol).collect());
        Self { text: text.to_owned(), cells, is_spaced, is_doubtful: false, is_whole: false }
    }

    /// A character is a cell, and a space an open one.
    pub fn solid(text: &str) -> Self {
        let cell = |symbol| if symbol == ' ' { Cell::Hole } else { Cell::Symbol(symbol) };
        let mut cells = Vec::with_capacity(text.len());
        cells.extend(text.chars().map(cell));
        Self { text: text.to_owned(), cells, is_spaced: false, is_doubtful: false, is_whole: false }
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        words(&self.text)
    }

    pub fn has_bars(&self) -> bool {
        self.text.contains(is_bar)
    }

    /// Whether it is too wide to be part of a grid.
    pub fn is_too_wide(&self, symbols: &Symbols) -> bool {
        let widest = if self.is_spaced { MAX_SIDE } else { symbols.len().max(MAX_CHARACTERS) };
        self.is_whole || self.width() > widest
    }

    /// How many of its cells are letters or signs that no grid of this side has.
    pub fn misfits(&self, side: usize, symbols: &Symbols) -> usize {
        let is_digit = |cell: &Cell| !cell.is_letter() && cell.number().is_some_and(|n| n > 0);
        let greatest = if self.cells.iter().any(is_digit) { side } else { side + 9 };
        let fits = |cell: &&Cell| match (**cell, symbols.chosen()) {
            (Cell::Symbol('0'..='9') | Cell::Number(_), _) => true,
            (cell, _) if cell.may_be_blank() => true,
            (Cell::Symbol(symbol), Some(_)) => symbols.code(symbol).is_some(),
            (cell, _) => cell.number().is_some_and(|number| number <= greatest),
        };
        self.width() - self.cells.iter().filter(fits).count()
    }

    /// The side of the grid, if this is all of it.
    pub fn side_of_whole(&self) -> usize {
        (self.width() as f64).sqrt().round() as usize
    }

    /// Its [`misfits`](Self::misfits) at the side that its width suggests.
    pub fn own_misfits(&self, symbols: &Symbols) -> usize {
        let may_be_whole =
            self.is_too_wide(symbols) || (self.is_spaced && self.width() >= MIN_WHOLE_CELLS);
        self.misfits(if may_be_whole { self.side_of_whole() } else { self.width() }, symbols)
    }

    /// Whether all but a few symbols fit, or the rest are blanks and only the alphabet is strange.
    pub fn looks_like_cells(&self, symbols: &Symbols) -> bool {
        let count = |test: fn(&Cell) -> bool| self.cells.iter().filter(|cell| test(cell)).count();
        let is_text = || {
            count(|cell| matches!(cell, Cell::Symbol('a'..='w' | 'y' | 'z'))) > 1
                && count(|cell| matches!(cell, Cell::Symbol('A'..='Z'))) > 0
        };
        let misfits = self.own_misfits(symbols);
        if misfits == 0 {
            return symbols.chosen().is_some() || !is_text();
        }
        let is_mostly_right =
            misfits * if self.is_too_wide(symbols) { 8 } else { 4 } <= self.width();
        !is_text() && (is_mostly_right || 3 * count(|cell| cell.is_blank()) >= self.width())
    }
}

/// `12 0 8` is three numbers, but `120 800` and `1.|.4` are characters in groups.
fn spaced_cells(text: &str) -> Option<Vec<Cell>> {
    let (mut count, mut singles, mut longest) = (0, 0, 0);
    for len in words(text).map(|word| word.chars().count()) {
        (count, singles, longest) = (count + 1, singles + usize::from(len == 1), longest.max(len));
    }
    let is_padded = (longest == 2 && count > 9) || (longest == 3 && count >= MAX_SIDE);
    if count > 1 && (2 * singles > count || is_padded) {
        words(text).map(Cell::of_word).collect()
    } else if count >= 4 {
        // No row in groups has a minus before a digit, or a decimal point in every group.
        let is_number = |word: &str| word.parse::<i8>().is_ok() || word.starts_with(['N', 'n']);
        let has_holes = words(text).any(|word| Cell::of_word(word) == Some(Cell::Hole));
        match has_holes && words(text).all(is_number) {
            true => words(text).map(Cell::of_word).collect(),
            false => words(text).map(Cell::of_decimal).collect(),
        }
    } else {
        None
    }
}

/// The cells of the rows; or the row at fault, and the cause.
pub(super) fn join(rows: &[&Row], side: usize) -> Result<Vec<Cell>, (usize, String)> {
    if let ([only], 2..) = (rows, side) {
        let (text, width) = (excerpt(&only.text), only.width());
        let cause = "is neither a whole puzzle nor a row of a grid";
        let side = width.isqrt();
        let too_great = only.cells.iter().find(|it| !it.may_be_blank() && !it.is_at_most(side));
        let hint = too_great.filter(|_| side * side == width && side >= 4);
        let hint = hint.map_or(String::new(), |it| format!("; a {side}x{side} grid has no `{it}`"));
        Err((0, format!("`{text}` has {width} cells, and {cause}{hint}")))
    } else if let Some(odd) = rows.iter().position(|row| row.width() != side) {
        let (row, width) = (odd + 1, rows[odd].width());
        Err((odd, format!("row {row} has {width} cells, but the grid is {side} wide")))
    } else if rows.len() < side {
        Err((0, format!("the grid is {side} wide, but has only {} rows", rows.len())))
    } else if side >= 18
        && rows.iter().all(|row| row.cells.iter().all(|cell| cell.is_small()))
        && rows.iter().any(|row| has_repeats(&row.cells))
    {
        Err((0, format!("the grid is {side} wide, but looks like smaller ones side by side")))
    } else {
        Ok(rows.iter().flat_map(|row| &row.cells).copied().collect())
    }
}
