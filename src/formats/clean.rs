//! The fast path for a batch with one clean puzzle on each line.
//!
//! It only ever accepts lines that look like one that the full reader has just understood. It
//! stops at any other line and leaves that to the full reader, so it reports no errors.

use super::grids::PENCIL_MARKS_LEN;
use super::{Shape, Symbols};

const NOT_A_CELL: u8 = u8::MAX;
/// Shorter lines could be rows of a grid.
const MIN_CELLS: usize = 36;

pub(super) struct CleanLines {
    cells: usize,
    /// The greatest value, if all are decimal digits. Arithmetic then decodes them in vectors.
    last_digit: Option<u8>,
    codes: [u8; 256],
}

impl CleanLines {
    pub fn new(shape: Shape, symbols: &Symbols, values: usize) -> Option<Self> {
        let cells = shape.side * shape.side;
        if cells < MIN_CELLS || shape.has_numbers || cells == PENCIL_MARKS_LEN {
            return None;
        }
        let mut codes = [NOT_A_CELL; 256];
        codes[usize::from(b'.')] = 0;
        for code in 1..=values {
            codes[usize::from(u8::try_from(symbols.symbol(code)?).ok().filter(u8::is_ascii)?)] =
                code as u8;
        }
        let last_digit = (symbols.chosen().is_none() && values <= 9).then_some(values as u8);
        Some(Self { cells, last_digit, codes })
    }

    /// Appends the codes of up to `most` leading lines. Returns the lines and the bytes taken.
    pub fn take(&self, text: &[u8], most: usize, codes: &mut Vec<u8>) -> (usize, usize) {
        let start = codes.len();
        codes.resize(start + most.min(text.len() / (self.cells + 1)) * self.cells, 0);
        let (mut lines, mut rest) = (0, text);
        for into in codes[start..].chunks_exact_mut(self.cells) {
            match rest.split_at_checked(self.cells) {
                Some((line, [b'\n', after @ ..] | [b'\r', b'\n', after @ ..]))
                    if self.decode(line, into) =>
                {
                    (lines, rest) = (lines + 1, after);
                }
                _ => break,
            }
        }
        codes.truncate(start + lines * self.cells);
        (lines, text.len() - rest.len())
    }

    #[inline]
    fn decode(&self, line: &[u8], into: &mut [u8]) -> bool {
        let mut greatest = 0;
        if let Some(last_digit) = self.last_digit {
            for (code, &byte) in into.iter_mut().zip(line) {
                *code = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
                greatest = greatest.max(*code);
            }
            return greatest <= last_digit;
        }
        // Zeros may be blanks here too, but not beside dots, where they could be meant as values.
        let zero_is_blank = self.codes[usize::from(b'0')] == NOT_A_CELL && !line.contains(&b'.');
        for (code, &byte) in into.iter_mut().zip(line) {
            *code = if zero_is_blank && byte == b'0' { 0 } else { self.codes[usize::from(byte)] };
            greatest = greatest.max(*code);
        }
        greatest != NOT_A_CELL
    }
}
