//! Works out which symbols a puzzle is written in, and so which value each cell is given.

use super::cell::Cell;
use crate::formats::model_text::CellName;
use crate::formats::symbols::Alphabet;
use crate::formats::{Notation, Shape};

/// The numbers of A and X, as digits in base 36.
const A: usize = 10;
const X: usize = 33;

/// How a puzzle was written. The next is taken to be written alike, if it can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Style {
    pub shape: Shape,
    pub blank: char,
}

/// The cell at fault, and the cause.
pub(super) type CellError = (usize, String);

/// What occurs in a puzzle. `x` is counted apart, as it may be a blank.
#[derive(Default)]
struct Stats {
    blank: Option<Cell>,
    zeros: usize,
    x: Option<char>,
    /// The greatest digit or number, and the greatest letter with A as 10.
    top_number: usize,
    top_letter: usize,
    has_numbers: bool,
    has_lowercase: bool,
    has_uppercase: bool,
}

impl Stats {
    fn of(cells: &[Cell]) -> Self {
        let mut stats = Self::default();
        for &cell in cells {
            let number = cell.number().unwrap_or(0);
            match cell {
                Cell::Symbol('0') => stats.zeros += 1,
                Cell::Symbol('1'..='9') => stats.top_number = stats.top_number.max(number),
                Cell::Symbol(x @ ('x' | 'X')) => stats.x = stats.x.max(Some(x)),
                Cell::Symbol(letter) if letter.is_ascii_alphabetic() => {
                    stats.top_letter = stats.top_letter.max(number);
                    stats.has_lowercase |= letter.is_lowercase();
                    stats.has_uppercase |= letter.is_uppercase();
                }
                Cell::Number(_) => {
                    (stats.top_number, stats.has_numbers) = (stats.top_number.max(number), true);
                }
                _ => stats.blank = stats.blank.or(cell.is_blank().then_some(cell)),
            }
        }
        stats
    }

    fn top(&self) -> usize {
        self.top_number.max(self.top_letter)
    }
}

pub(super) struct Decoder<'a> {
    pub notation: &'a Notation,
    pub side: usize,
    pub is_latin: bool,
    pub previous: Option<Style>,
}

impl Decoder<'_> {
    pub fn decode(&self, cells: &[Cell]) -> Result<(Style, Vec<u8>), CellError> {
        let (side, values) = (self.side, self.notation.values_at(self.side));
        let plain = Shape { side, is_latin: self.is_latin, ..Shape::default() };
        if self.notation.symbols.chosen().is_some() {
            return self.decode_chosen(cells, plain);
        }
        let stats = Stats::of(cells);
        let previous = self.previous.filter(|previous| previous.shape.side == side);
        let has_room_for_x = values + if stats.top_number > 0 { 0 } else { A - 1 } >= X;
        let x_is_blank =
            !has_room_for_x || stats.has_numbers || (stats.x == Some('x') && stats.has_uppercase);
        let x_as_blank = stats.x.filter(|_| x_is_blank).map(Cell::Symbol);
        let blank = stats.blank.or(x_as_blank);
        let alphabet = self.alphabet(cells, &stats, blank, previous.map(|p| p.shape.alphabet))?;

        let zero_is_blank = alphabet != Alphabet::FromZero;
        // Among other blanks, an `x` was meant as something else.
        let takes_x = x_is_blank && stats.blank.is_none() && (stats.zeros == 0 || !zero_is_blank);
        let code = |cell: Cell| match cell.number() {
            Some(0) if zero_is_blank => Some(0),
            Some(X) if x_is_blank && cell.is_x() => takes_x.then_some(0),
            Some(number) => {
                number.checked_sub(alphabet.first()).filter(|&at| at < values).map(|at| at + 1)
            }
            None => cell.is_blank().then_some(0),
        };
        let codes = self.codes(cells, code)?;
        let is_lowercase = match (stats.has_lowercase, stats.has_uppercase) {
            (false, false) => previous.is_some_and(|previous| previous.shape.is_lowercase),
            (_, has_uppercase) => !has_uppercase,
        };
        let blank = match blank {
            Some(Cell::Symbol(blank)) => blank,
            None if stats.zeros > 0 && zero_is_blank => '0',
            _ => '.',
        };
        let shape = Shape { has_numbers: stats.has_numbers, alphabet, is_lowercase, ..plain };
        Ok((Style { shape, blank }, codes))
    }

    fn alphabet(
        &self,
        cells: &[Cell],
        stats: &Stats,
        blank: Option<Cell>,
        previous: Option<Alphabet>,
    ) -> Result<Alphabet, CellError> {
        let (side, values) = (self.side, self.notation.values_at(self.side));
        let lacks_top = stats.top() < values;
        let has_only_letters = stats.top_number == 0 && stats.top_letter < values + A;
        let are_zeros_apart = || {
            let is_apart =
                |line: &mut dyn Iterator<Item = &Cell>| line.filter(|c| c.is_zero()).count() < 2;
            (0..side).all(|at| {
                is_apart(&mut cells[at * side..][..side].iter())
                    && is_apart(&mut cells[at..].iter().step_by(side))
            })
        };
        let ambiguous = |blank: Cell| {
            let first = cells.iter().position(|cell| cell.is_zero()).unwrap_or(0);
            let blank =
                if blank == Cell::Hole { "empty cells".to_owned() } else { format!("`{blank}`") };
            let advice = "if 0 is a value or a blank, say so with --digits";
            Err((first, format!("both {blank} and `0` appear; {advice}")))
        };
        match (blank, previous) {
            (Some(_), Some(Alphabet::FromZero)) if lacks_top => Ok(Alphabet::FromZero),
            (_, _) if self.is_latin && lacks_top && are_zeros_apart() => Ok(Alphabet::FromZero),
            (Some(blank), _) if stats.zeros > 0 => {
                match (lacks_top && are_zeros_apart(), side > 9) {
                    (true, true) => Ok(Alphabet::FromZero),
                    (true, false) => ambiguous(blank),
                    (false, true) if lacks_top || are_zeros_apart() => ambiguous(blank),
                    (false, _) => Ok(Alphabet::FromOne),
                }
            }
            (_, Some(Alphabet::FromOne)) if stats.top() <= values => Ok(Alphabet::FromOne),
            (_, Some(Alphabet::Letters)) if has_only_letters => Ok(Alphabet::Letters),
            (None, _) if side > 9 && stats.zeros == side && lacks_top && are_zeros_apart() => {
                Ok(Alphabet::FromZero)
            }
            _ if has_only_letters && stats.top_letter > 0 => Ok(Alphabet::Letters),
            _ => Ok(Alphabet::FromOne),
        }
    }

    fn decode_chosen(&self, cells: &[Cell], shape: Shape) -> Result<(Style, Vec<u8>), CellError> {
        let values = self.notation.values_at(self.side);
        let codes = self.codes(cells, |cell| {
            let named = cell.code(&self.notation.symbols);
            named.or(cell.may_be_blank().then_some(0)).filter(|&code| code <= values)
        })?;
        let blank = match cells.iter().zip(&codes).find(|(_, code)| **code == 0) {
            Some((&Cell::Symbol(blank), _)) => blank,
            _ => '.',
        };
        Ok((Style { shape, blank }, codes))
    }

    fn codes(
        &self,
        cells: &[Cell],
        code: impl Fn(Cell) -> Option<usize>,
    ) -> Result<Vec<u8>, CellError> {
        let mut codes = Vec::with_capacity(cells.len());
        for (index, &cell) in cells.iter().enumerate() {
            let Some(code) = code(cell) else {
                let name = CellName::at(index, self.side);
                let values = self.notation.values_at(self.side);
                let is_word = matches!(cell, Cell::Symbol(symbol) if symbol.is_alphabetic());
                let hint = if is_word { "; --digits names other symbols" } else { "" };
                let cause = format!("is not one of the {values} values of this grid{hint}");
                return Err((index, format!("`{cell}` at {name} {cause}")));
            };
            codes.push(code as u8);
        }
        Ok(codes)
    }
}
