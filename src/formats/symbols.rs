//! The characters that stand for values.

use std::sync::Arc;

use crate::error::{Error, Result};

const DEFAULT: &str = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// Each is an open cell, unless it was named as a digit.
const BLANKS: [char; 4] = ['.', '0', '_', '*'];
/// The widest grid that is read.
pub(crate) const MAX_SIDE: usize = 100;

/// A symbol for each value, in order. By default `1` to `9` and then `A` to `Z`, in either case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Symbols {
    chosen: Option<Arc<[char]>>,
}

impl Symbols {
    pub fn new(digits: &str) -> Result<Self> {
        let chosen: Vec<char> = digits.chars().collect();
        if !(1..=MAX_SIDE).contains(&chosen.len()) {
            return Err(Error::new(format!("there must be 1 to {MAX_SIDE} digits")));
        }
        for (index, &symbol) in chosen.iter().enumerate() {
            if chosen[..index].contains(&symbol) {
                return Err(Error::new(format!("`{symbol}` stands for two values")));
            } else if super::row::is_separator(symbol)
                || symbol.is_control()
                || ".#-=".contains(symbol)
            {
                return Err(Error::new(format!(
                    "{symbol:?} cannot be a digit, as it has another meaning in a grid"
                )));
            }
        }
        Ok(Self { chosen: Some(chosen.into()) })
    }

    /// The symbols, if the user chose them.
    pub fn chosen(&self) -> Option<&[char]> {
        self.chosen.as_deref()
    }

    pub fn len(&self) -> usize {
        self.chosen().map_or(DEFAULT.len(), <[char]>::len)
    }

    /// The symbol of a value, counted from 1.
    pub fn symbol(&self, code: usize) -> Option<char> {
        let index = code.checked_sub(1)?;
        self.chosen()
            .map_or_else(|| DEFAULT.chars().nth(index), |chosen| chosen.get(index).copied())
    }

    /// Which value a symbol or a number stands for, counted from 1; or 0 for an open cell.
    pub fn code(&self, word: &str) -> Option<usize> {
        let mut letters = word.chars();
        let first = letters.next()?;
        if let (Some(chosen), "") = (self.chosen(), letters.as_str()) {
            let exact = chosen.iter().position(|&symbol| symbol == first);
            let found = exact
                .or_else(|| chosen.iter().position(|symbol| symbol.eq_ignore_ascii_case(&first)));
            return found.map(|index| index + 1).or(BLANKS.contains(&first).then_some(0));
        }
        if BLANKS.contains(&first) && letters.clone().all(|letter| letter == first) {
            Some(0)
        } else if letters.as_str().is_empty() {
            first.to_digit(36).map(|digit| digit as usize)
        } else if self.chosen.is_none() && word.bytes().all(|byte| byte.is_ascii_digit()) {
            Some(word.parse().unwrap_or(usize::MAX))
        } else {
            None
        }
    }
}
