//! Decodes the packed arguments: bit strings, pair keys, patterns and automata.

use std::fmt::Write;
use std::ops::RangeInclusive;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use percent_encoding::percent_decode_str;

use super::Result;
use crate::formats::import::base64_digit;

/// Text that is safe inside a comment.
pub(super) fn label(encoded: &str) -> String {
    let breaks_line = |symbol: char| symbol.is_control() || symbol.is_whitespace();
    percent_decode_str(encoded).decode_utf8_lossy().replace(breaks_line, " ").trim().to_owned()
}

fn digits(text: &str) -> Result<Vec<u8>> {
    let digit = |byte: u8| match byte {
        b'-' => Some(62),
        b'_' => Some(63),
        _ => base64_digit(byte),
    };
    let digits: Option<_> = text.bytes().map(digit).collect();
    digits.ok_or_else(|| "its packed argument is not base64url".to_owned())
}

/// The positions of the ones, where each digit gives six bits, lowest first.
pub(super) fn ones(text: &str) -> Result<Vec<usize>> {
    let digits = digits(text)?;
    Ok((0..6 * digits.len()).filter(|at| digits[at / 6] >> (at % 6) & 1 == 1).collect())
}

/// The pairs that a key allows, in order.
pub(super) fn pairs(key: &str, values: &RangeInclusive<usize>) -> Result<Vec<(usize, usize)>> {
    let (low, count) = (*values.start(), values.clone().count());
    let allowed = ones(key)?.into_iter().filter(|&at| at < count * count);
    Ok(allowed.map(|at| (low + at / count, low + at % count)).collect())
}

/// A pattern is base64url, or in old strings percent-encoded.
pub(super) fn pattern(encoded: &str) -> Result<String> {
    let checked = |bytes: Vec<u8>| {
        let text: String = String::from_utf8(bytes).ok()?.split_whitespace().collect();
        let is_syntax =
            |symbol: char| symbol.is_ascii_alphanumeric() || ".[]^-()|*+?{},".contains(symbol);
        text.chars().all(is_syntax).then_some(text)
    };
    let unpacked = URL_SAFE_NO_PAD.decode(encoded.trim_end_matches('=')).ok().and_then(checked);
    let found = unpacked.or_else(|| checked(percent_decode_str(encoded).collect()));
    found.ok_or_else(|| "its pattern has a character that means nothing".to_owned())
}

/// Reads whole bytes of base64url, highest bit first.
struct HighFirstBits {
    digits: Vec<u8>,
    next: usize,
}

impl HighFirstBits {
    fn left(&self) -> usize {
        6 * self.digits.len() / 8 * 8 - self.next
    }

    fn take(&mut self, count: usize) -> Result<usize> {
        if count > self.left() {
            return Err("its automaton is cut short".to_owned());
        }
        self.next += count;
        let bit = |at: usize| usize::from(self.digits[at / 6] >> (5 - at % 6) & 1);
        Ok((self.next - count..self.next).fold(0, |number, at| 2 * number + bit(at)))
    }
}

/// The lines of the language's text for a packed automaton. States are numbered from 1.
pub(super) fn machine(encoded: &str, values: &RangeInclusive<usize>) -> Result<String> {
    if encoded.is_empty() {
        return Ok("  start:\n".to_owned());
    }
    let mut bits = HighFirstBits { digits: digits(encoded)?, next: 0 };
    let has_masks = match bits.take(2)? {
        layout @ (0 | 1) => layout == 1,
        _ => return Err("its automaton has a layout that is not known".to_owned()),
    };
    let (state_bits, symbols) = (bits.take(4)? + 1, bits.take(4)? + 1);
    let (starts, others) = (bits.take(state_bits)?, bits.take(state_bits)?);
    let mut accepting: Vec<usize> = (starts..starts + others).collect();
    for state in (0..starts).rev() {
        accepting.extend((bits.take(1)? == 1).then_some(state));
    }
    accepting.sort_unstable();
    let spell = |state: usize| format!(" {}", state + 1);
    let mut text = format!(
        "  start:{}\n  accept:{}\n",
        (0..starts).map(spell).collect::<String>(),
        accepting.into_iter().map(spell).collect::<String>()
    );

    let heading_bits = if has_masks { symbols } else { bits.take(4)? };
    let symbol_bits = symbols.next_power_of_two().ilog2() as usize;
    let (mut state, mut moves) = (0, Vec::new());
    while heading_bits > 0 && bits.left() >= heading_bits {
        let heading = bits.take(heading_bits)?;
        for at in 0..if has_masks { symbols } else { heading } {
            if !has_masks || heading >> at & 1 == 1 {
                let symbol = if has_masks { at } else { bits.take(symbol_bits)? };
                moves.push((bits.take(state_bits)? + 1, values.start() + symbol));
            }
        }
        state += 1;
        write_moves(&mut text, state, &mut moves, *values.end());
        moves.clear();
    }
    Ok(text)
}

/// A move is a target and a value. The value after the highest stands between segments.
fn write_moves(text: &mut String, state: usize, moves: &mut Vec<(usize, usize)>, highest: usize) {
    moves.retain(|&(_, value)| value <= highest + 1);
    moves.sort_unstable();
    let mut digits = itoa::Buffer::new();
    for (index, alike) in moves.chunk_by(|a, b| a.0 == b.0).enumerate() {
        let _ = if index == 0 { write!(text, "  {state}:") } else { text.write_char(',') };
        for run in alike.chunk_by(|a, b| a.1 + 1 == b.1 && b.1 <= highest) {
            let first = run[0].1;
            text.extend([" ", if first > highest { "none" } else { digits.format(first) }]);
            if let [_, .., last] = run {
                text.extend(["..", digits.format(last.1)]);
            }
        }
        text.extend([" -> ", digits.format(alike[0].0)]);
    }
    text.extend((!moves.is_empty()).then_some('\n'));
}
