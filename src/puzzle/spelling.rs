//! How the values of one network are written.

use crate::error::{Error, Result};
use crate::formats::Symbols;
use crate::network::{Grid, Network};

/// A character for each value from `lowest` on, or none if values are written as numbers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spelling {
    lowest: i64,
    /// What is taken from a value before it is written as a number.
    shift: i64,
    symbols: Vec<char>,
    /// The symbols as bytes, if all are ASCII.
    ascii: Option<[u8; 128]>,
    /// Each value of the grid has the byte after that of the one before.
    is_consecutive: bool,
}

impl Spelling {
    pub fn numbers() -> Self {
        Self::default()
    }

    /// Numbers for the cells of a grid, which count from 0 if the input did.
    pub fn numbers_like(symbols: &Symbols) -> Self {
        Self { shift: symbols.counts_from_zero.into(), ..Self::numbers() }
    }

    /// Characters for the cells of a grid, if there are enough of them.
    pub fn characters(network: &Network, symbols: &Symbols) -> Result<Self> {
        let bounds = network.grid().map(Grid::bounds);
        let (lowest, symbols): (i64, Vec<char>) = match (symbols.chosen(), bounds) {
            (Some(chosen), Some((low, high))) if high.abs_diff(low) + 1 == chosen.len() as u64 => {
                (low, chosen.to_vec())
            }
            (Some(chosen), Some((low, high))) => {
                return Err(Error::usage(format!(
                    "--digits has {} symbols, but the grid has the values {low}..{high}",
                    chosen.len()
                )));
            }
            (Some(_), None) => {
                return Err(Error::usage(
                    "--digits names the values of a grid, and this model has none",
                ));
            }
            (None, Some((0.., high))) if high <= symbols.len() as i64 => (
                0,
                std::iter::once('0').chain((1..).map_while(|code| symbols.symbol(code))).collect(),
            ),
            _ => return Ok(Self::numbers_like(symbols)),
        };
        let byte = |index: usize| symbols.get(index).map_or(0, |&symbol| symbol as u8);
        let ascii = symbols.iter().all(char::is_ascii).then(|| std::array::from_fn(byte));
        let used = bounds.map_or(&[][..], |(low, high)| {
            &symbols[(low - lowest) as usize..=(high - lowest) as usize]
        });
        let is_consecutive = used.is_sorted_by(|&a, &b| a as u32 + 1 == b as u32);
        Ok(Self { lowest, shift: 0, symbols, ascii, is_consecutive })
    }

    pub fn is_characters(&self) -> bool {
        !self.symbols.is_empty()
    }

    /// A value, or a dot for a variable that is open.
    pub fn word(&self, value: Option<i64>) -> String {
        match value {
            None => ".".to_owned(),
            Some(value) if self.is_characters() => {
                self.symbols[(value - self.lowest) as usize].to_string()
            }
            Some(value) => (value - self.shift).to_string(),
        }
    }

    /// From an offset above `lowest` to the byte of that value, if every value is one byte.
    #[inline]
    pub fn bytes_from(&self, lowest: i64) -> Option<impl Fn(u8) -> u8 + '_> {
        let bytes = self.ascii.as_ref()?.get(usize::try_from(lowest - self.lowest).ok()?..)?;
        let (bytes, is_consecutive) = (bytes.first_chunk::<64>()?, self.is_consecutive);
        // A sum runs in vectors, and a look-up does not.
        let first = bytes[0];
        Some(move |offset: u8| match is_consecutive {
            true => first.wrapping_add(offset),
            false => bytes[usize::from(offset) % bytes.len()],
        })
    }

    /// From a value to its byte, if every value is one byte.
    #[inline]
    pub fn bytes(&self) -> Option<impl Fn(i64) -> u8 + '_> {
        self.ascii
            .as_ref()
            .map(|bytes| move |value: i64| bytes[(value - self.lowest) as usize % bytes.len()])
    }
}
