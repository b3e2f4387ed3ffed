//! The base64 form of lz-string, in which other tools keep a puzzle in a link.
//!
//! It is LZW over UTF-16 units. Each code names an earlier phrase, and defines a new one: the
//! phrase before it, and one more unit. So every phrase is a range of the output.
//!
//! The output can grow as the square of the input, so a limit on a link's length does not bound
//! it. That is why the `lz-str` crate only compresses: it cannot be stopped part way.

use std::ops::Range;

/// The most UTF-16 units that data may expand to. A 31x31 puzzle needs a twentieth of it.
pub(crate) const MAX_UNITS: usize = 1 << 22;

/// The codes that are not phrases: a new unit of 8 or 16 bits follows, or the data ends.
const NARROW_UNIT: usize = 0;
const WIDE_UNIT: usize = 1;
const END: usize = 2;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum LzError {
    Damaged,
    TooLarge,
}

/// `None` if the text is too long to be decompressed.
pub(crate) fn compress(text: &str) -> Option<String> {
    let fits = text.encode_utf16().count() <= MAX_UNITS;
    fits.then(|| lz_str::compress_to_base64(text).trim_end_matches('=').to_owned())
}

pub(super) fn decompress(data: &str) -> Result<String, LzError> {
    let mut bits = LowFirstBits { digits: data.bytes(), waiting: 0, len: 0 };
    let mut units: Vec<u16> = Vec::with_capacity(MAX_UNITS.min(data.len() * 4));
    let mut phrases: Vec<Range<usize>> = vec![0..0; END + 1];
    let mut previous: Option<Range<usize>> = None;
    loop {
        let start = units.len();
        let highest_code = phrases.len() - usize::from(previous.is_none());
        let code = bits.take(highest_code.ilog2() + 1)?;
        if code == END {
            return text_of(&units).ok_or(LzError::Damaged);
        }
        let is_new_unit = matches!(code, NARROW_UNIT | WIDE_UNIT);
        if is_new_unit {
            units.push(bits.take(if code == WIDE_UNIT { 16 } else { 8 })? as u16);
            phrases.push(start..start + 1);
        }
        phrases.extend(previous.map(|phrase| phrase.start..phrase.end + 1));
        if !is_new_unit {
            // The newest phrase ends with its own first unit, which is not written until now.
            let Range { start: first, end } = *phrases.get(code).ok_or(LzError::Damaged)?;
            units.extend_from_within(first..end - 1);
            units.push(units[end - 1]);
        }
        if units.len() > MAX_UNITS {
            return Err(LzError::TooLarge);
        }
        previous = Some(start..units.len());
    }
}

fn text_of(units: &[u16]) -> Option<String> {
    match units.iter().fold(0, |all, unit| all | unit) {
        0..128 => String::from_utf8(units.iter().map(|&unit| unit as u8).collect()).ok(),
        _ => String::from_utf16(units).ok(),
    }
}

/// Digits give their highest bit first, and numbers take their lowest first.
struct LowFirstBits<'a> {
    digits: std::str::Bytes<'a>,
    waiting: u64,
    len: u32,
}

impl LowFirstBits<'_> {
    fn take(&mut self, count: u32) -> Result<usize, LzError> {
        while self.len < count {
            let digit = self.digits.next().and_then(digit_value).ok_or(LzError::Damaged)?;
            self.waiting |= u64::from(digit.reverse_bits() >> 2) << self.len;
            self.len += 6;
        }
        let number = self.waiting & ((1 << count) - 1);
        (self.waiting, self.len) = (self.waiting >> count, self.len - count);
        Ok(number as usize)
    }
}

/// Passing through a web form turns `+` into a space, and the form for URIs has `-` for `/`.
fn digit_value(digit: u8) -> Option<u8> {
    match digit {
        b'+' | b' ' => Some(62),
        b'/' | b'-' => Some(63),
        _ => super::base64_digit(digit),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_units_and_phrases_that_end_in_themselves_are_read() {
        assert_eq!(decompress("IY1gECXhJhOZA==="), Ok("aaaaaaaaaa é→ aaaa".to_owned()));
        assert_eq!(decompress("IY1gECXh"), Err(LzError::Damaged));
    }

    #[test]
    fn expansion_is_capped() {
        let mut bits = Vec::new();
        let mut put = |number: usize, len| bits.extend((0..len).map(|at| number >> at & 1));
        put(NARROW_UNIT, 2);
        put(usize::from(b'a'), 8);
        // Each code is the newest phrase, which is one unit longer than the last.
        (4..4000_usize).for_each(|code| put(code, code.ilog2() + 1));
        let digit = |bits: &[usize]| bits.iter().fold(0, |digit, &bit| 2 * digit + bit as u8);
        let symbol = |digit| (0..=127).find(|&symbol| digit_value(symbol) == Some(digit)).unwrap();
        let data: String = bits.chunks(6).map(digit).map(symbol).map(char::from).collect();
        assert_eq!(decompress(&data), Err(LzError::TooLarge));
    }
}
