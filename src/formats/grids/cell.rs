//! What is written in one cell, before it is known which value that stands for.

use std::fmt;

use crate::formats::Symbols;

pub(super) const CLASSIC_CELLS: usize = 81;

/// Each is an open cell, unless it was named as a digit. So are `0` and `x`, if they are no value.
const BLANKS: [char; 7] = ['.', '_', '*', '-', '?', '·', '•'];
/// How programs write a cell that holds nothing.
const HOLES: [&str; 5] = ["-1", "None", "null", "nan", "NA"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    Symbol(char),
    /// At least 10.
    Number(usize),
    /// An empty field, a space or `-1`: open, whatever the symbols are.
    Hole,
}

impl Cell {
    /// `None` if the word is more than one cell.
    pub fn of_word(word: &str) -> Option<Self> {
        let mut symbols = word.chars();
        let Some(first) = symbols.next().filter(|_| !HOLES.contains(&word)) else {
            return Some(Self::Hole);
        };
        let is_blank = || BLANKS.contains(&first) || first.eq_ignore_ascii_case(&'x');
        if symbols.as_str().is_empty() || (is_blank() && symbols.all(|other| other == first)) {
            return Some(Self::Symbol(first));
        }
        let is_number = word.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| Self::of_number(word.parse().unwrap_or(usize::MAX)))
    }

    /// A whole number as numerical programs print it: `5.`, `5.0` or `5.00e+00`.
    pub fn of_decimal(word: &str) -> Option<Self> {
        let is_decimal =
            word.starts_with(|first: char| first.is_ascii_digit()) && word.contains('.');
        let number =
            word.parse().ok().filter(|number: &f64| is_decimal && number.fract() == 0.0)?;
        Some(Self::of_number(number as usize))
    }

    fn of_number(number: usize) -> Self {
        if number < 10 { Self::Symbol((b'0' + number as u8).into()) } else { Self::Number(number) }
    }

    /// Whether it is open in every alphabet that is recognised.
    pub fn is_blank(self) -> bool {
        matches!(self, Self::Symbol(symbol) if BLANKS.contains(&symbol)) || self == Self::Hole
    }

    pub fn is_zero(self) -> bool {
        self == Self::Symbol('0')
    }

    pub fn is_x(self) -> bool {
        matches!(self, Self::Symbol('x' | 'X'))
    }

    pub fn may_be_blank(self) -> bool {
        self.is_blank() || self.is_zero() || self.is_x()
    }

    /// Whether a 9x9 grid could hold it.
    pub fn is_small(self) -> bool {
        self.may_be_blank() || self.number().is_some_and(|number| number <= 9)
    }

    pub fn is_letter(self) -> bool {
        matches!(self, Self::Symbol(symbol) if symbol.is_ascii_alphabetic())
    }

    /// Which of the symbols it is, from 1.
    pub fn code(self, symbols: &Symbols) -> Option<usize> {
        if let Self::Symbol(symbol) = self { symbols.code(symbol) } else { None }
    }

    /// A cell with no number passes too.
    pub fn is_at_most(self, side: usize) -> bool {
        self.number().is_none_or(|number| number <= side)
    }

    /// Its number, with A as 10.
    pub fn number(self) -> Option<usize> {
        match self {
            Self::Symbol(symbol) => symbol.to_digit(36).map(|digit| digit as usize),
            Self::Number(number) => Some(number),
            Self::Hole => None,
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Symbol(symbol) if symbol.is_control() => write!(f, "{}", symbol.escape_debug()),
            Self::Symbol(symbol) => write!(f, "{symbol}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Hole => Ok(()),
        }
    }
}

/// Whether the cells count up from 0, 1 or A, as the labels of rows and columns do. A row of
/// letters may leave out I.
pub(super) fn are_labels(cells: &[Cell]) -> bool {
    const H: usize = 17;
    let numbers: Option<Vec<usize>> = cells.iter().map(|cell| cell.number()).collect();
    numbers.is_some_and(|numbers| {
        let follows = |pair: &[usize]| pair[1] - 1 == pair[0] || pair == [H, H + 2];
        matches!(numbers[..], [0 | 1 | 10, _, _, _, ..])
            && numbers.windows(2).all(|pair| pair[1] > 0 && follows(pair))
    })
}

/// Whether two of the cells hold the same value.
pub(super) fn has_repeats(cells: &[Cell]) -> bool {
    let filled = cells.iter().filter(|cell| !cell.may_be_blank());
    let mut seen = 0_u128;
    filled.filter_map(|cell| cell.number()).filter(|&number| number < 128).any(|number| {
        let before = seen;
        seen |= 1 << number;
        seen == before
    })
}
