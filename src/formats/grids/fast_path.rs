//! The fast path for a batch with one clean puzzle on each line.
//!
//! It only ever accepts lines that look like one that the full reader has just understood. It
//! stops at any other line and leaves that to the full reader, so it reports no errors.

use super::decode::Style;
use crate::formats::Notation;
use crate::formats::rules::maps::is_map;
use crate::formats::symbols::Alphabet;

const NOT_A_CELL: u8 = u8::MAX;
/// Shorter lines could be rows of a grid.
const MIN_CELLS: usize = 36;
/// Lines of these lengths could be the pencil marks of a smaller grid.
const CUBES: [usize; 2] = [64, 729];

pub(super) struct FastPath {
    cells: usize,
    blank: u8,
    /// The greatest value, if all are decimal digits. Arithmetic then decodes them in vectors.
    last_digit: Option<u8>,
    codes: [u8; 256],
    /// In a line without blanks, zeros may be the blanks.
    needs_blank: bool,
}

impl FastPath {
    pub fn new(Style { shape, blank }: Style, notation: &Notation) -> Option<Self> {
        let (cells, values) = (shape.side * shape.side, notation.values_at(shape.side));
        let is_plain = !shape.has_numbers && !shape.is_latin && !CUBES.contains(&cells);
        if cells < MIN_CELLS || !is_plain || (blank.is_alphabetic() && values > 9) {
            return None;
        }
        let ascii = |symbol: char| u8::try_from(symbol).ok().filter(u8::is_ascii);
        let (symbols, blank) = (notation.symbols_for(shape), ascii(blank)?);
        let mut codes = [NOT_A_CELL; 256];
        codes[usize::from(blank)] = 0;
        for code in 1..=values {
            codes[usize::from(ascii(symbols.symbol(code)?)?)] = code as u8;
        }
        let last_digit = (symbols.chosen().is_none() && values <= 9).then_some(values as u8);
        let needs_blank = shape.alphabet == Alphabet::FromZero;
        Some(Self { cells, blank, last_digit, codes, needs_blank })
    }

    /// The bytes of two lines, with the longer ending.
    pub fn pair_bytes(&self) -> usize {
        2 * (self.cells + 2)
    }

    /// Appends the codes of up to `most` leading lines. Returns the lines and the bytes taken. The
    /// last clean line is left, as what follows it may be its clues.
    pub fn take(&self, text: &[u8], most: usize, codes: &mut Vec<u8>) -> (usize, usize) {
        let start = codes.len();
        codes.resize(start + (most + 1).min(text.len() / (self.cells + 1)) * self.cells, 0);
        let (mut lines, mut last, mut rest) = (0_usize, text, text);
        for into in codes[start..].chunks_exact_mut(self.cells) {
            let Some(after) = self.read(rest, into) else { break };
            (lines, last, rest) = (lines + 1, rest, after);
        }
        let lines = lines.saturating_sub(1);
        codes.truncate(start + lines * self.cells);
        (lines, text.len() - last.len())
    }

    /// The codes of the line that the text begins with, or of the whole text.
    pub fn first(&self, text: &[u8]) -> Option<Vec<u8>> {
        let mut codes = vec![0; self.cells];
        let is_whole = text.len() == self.cells && self.decode(text, &mut codes);
        (is_whole || self.read(text, &mut codes).is_some()).then_some(codes)
    }

    /// Returns what follows the line.
    #[inline(always)]
    fn read<'a>(&self, text: &'a [u8], into: &mut [u8]) -> Option<&'a [u8]> {
        match text.split_at_checked(self.cells)? {
            (line, [b'\n', after @ ..] | [b'\r', b'\n', after @ ..]) => {
                self.decode(line, into).then_some(after)
            }
            _ => None,
        }
    }

    /// A line of blanks alone is left too, as it may be a border.
    #[inline(always)]
    fn decode(&self, line: &[u8], into: &mut [u8]) -> bool {
        let mut greatest = 0;
        if self.last_digit.is_some() {
            for (code, &byte) in into.iter_mut().zip(line) {
                // All that lies below `1` wraps round to a large code.
                let digit = byte.wrapping_sub(b'1').saturating_add(1);
                *code = if byte == self.blank { 0 } else { digit };
                greatest = greatest.max(*code);
            }
        } else {
            for (code, &byte) in into.iter_mut().zip(line) {
                *code = self.codes[usize::from(byte)];
                greatest = greatest.max(*code);
            }
        }
        // Most puzzles show a blank in their first cells, which one vector holds.
        let starts_open = line[..16].iter().fold(false, |any, &byte| any | (byte == self.blank));
        (1..=self.last_digit.unwrap_or(NOT_A_CELL - 1)).contains(&greatest)
            && (starts_open || self.is_puzzle(line))
    }

    #[cold]
    fn is_puzzle(&self, line: &[u8]) -> bool {
        line.contains(&self.blank) || !(self.needs_blank || is_map(line))
    }
}
