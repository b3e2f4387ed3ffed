//! The characters that stand for values.

use std::sync::Arc;

use super::lex::is_separator;
use super::{MAX_CHARACTERS, MAX_SIDE};
use crate::error::{Error, Result};

const DIGITS_AND_LETTERS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The runs of symbols that are recognised without being named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Alphabet {
    /// `1` to `9` and then letters, or numbers from 1.
    #[default]
    FromOne,
    FromZero,
    Letters,
}

impl Alphabet {
    /// Its first symbol, as a digit in base 36.
    pub(super) fn first(self) -> usize {
        match self {
            Self::FromOne => 1,
            Self::FromZero => 0,
            Self::Letters => 10,
        }
    }
}

/// A symbol for each value, in order. By default `1` to `9` and then `A` to `Z`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Symbols {
    chosen: Option<Arc<[char]>>,
    /// Where values are written as numbers, each is one less than it is in the model.
    pub counts_from_zero: bool,
}

impl Symbols {
    pub fn new(digits: &str) -> Result<Self> {
        let chosen: Vec<char> = digits.chars().collect();
        if !(1..=MAX_SIDE).contains(&chosen.len()) {
            return Err(Error::usage(format!("there must be 1 to {MAX_SIDE} digits")));
        }
        for (index, &symbol) in chosen.iter().enumerate() {
            if chosen[..index].contains(&symbol) {
                return Err(Error::usage(format!("`{symbol}` stands for two values")));
            } else if is_separator(symbol) || symbol.is_control() || ".#-/".contains(symbol) {
                let cause = "cannot be a digit, as it has another meaning in a grid";
                return Err(Error::usage(format!("{symbol:?} {cause}")));
            }
        }
        Ok(Self { chosen: Some(chosen.into()), counts_from_zero: false })
    }

    pub(super) fn of(alphabet: Alphabet, is_lowercase: bool, values: usize) -> Self {
        let is_default = alphabet == Alphabet::FromOne && !is_lowercase;
        let run = DIGITS_AND_LETTERS[alphabet.first()..].get(..values);
        let cased = |symbol: char| if is_lowercase { symbol.to_ascii_lowercase() } else { symbol };
        Self {
            chosen: (run.filter(|_| !is_default && values <= MAX_CHARACTERS))
                .map(|run| run.chars().map(cased).collect()),
            counts_from_zero: alphabet == Alphabet::FromZero,
        }
    }

    /// The symbols, unless they are the default ones.
    pub fn chosen(&self) -> Option<&[char]> {
        self.chosen.as_deref()
    }

    pub fn len(&self) -> usize {
        self.chosen().map_or(MAX_CHARACTERS, <[char]>::len)
    }

    /// The symbol of a value, counted from 1.
    pub fn symbol(&self, code: usize) -> Option<char> {
        let index = code.checked_sub(1)?;
        match self.chosen() {
            Some(chosen) => chosen.get(index).copied(),
            None => DIGITS_AND_LETTERS.as_bytes().get(code).map(|&byte| byte.into()),
        }
    }

    /// Which value a symbol stands for in either case, counted from 1.
    pub(super) fn code(&self, symbol: char) -> Option<usize> {
        let Some(chosen) = self.chosen() else {
            return symbol.to_digit(36).filter(|&digit| digit > 0).map(|digit| digit as usize);
        };
        let in_other_case = || chosen.iter().position(|known| known.eq_ignore_ascii_case(&symbol));
        chosen.iter().position(|&known| known == symbol).or_else(in_other_case).map(|at| at + 1)
    }
}
