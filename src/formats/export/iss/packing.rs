//! Packs the keys of pairs and the moves of automata, as `import::iss::encodings` unpacks them.

use std::ops::RangeInclusive;

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use crate::constraints::{Automaton, Transition};

/// The header has four bits for the width of a state, less one, and four for that of a count.
const MAX_STATE_BITS: u32 = 16;
const MAX_COUNT_BITS: u32 = 15;

/// A bit for each pair of values, and six to a digit, lowest first.
pub(super) fn key(values: &RangeInclusive<i64>, allows: impl Fn(i64, i64) -> bool) -> String {
    let pairs = values.clone().flat_map(|a| values.clone().map(move |b| (a, b)));
    let bits = Vec::from_iter(pairs.map(|(a, b)| usize::from(allows(a, b))));
    let digit = |bits: &[usize]| bits.iter().rfold(0, |digit, bit| 2 * digit + bit);
    bits.chunks(6).map(|bits| char::from(URL_SAFE.as_str().as_bytes()[digit(bits)])).collect()
}

/// State 0 starts and state 1 accepts. Those of the inner layers follow. No layer may be empty.
pub(super) fn automaton(automaton: &Automaton, values: &RangeInclusive<i64>) -> Option<String> {
    let mut moves: Vec<Vec<(i64, usize)>> = vec![Vec::new(); 2];
    let mut first = 0;
    for (at, layer) in automaton.layers.iter().enumerate() {
        let (next, is_last) = (moves.len(), at + 1 == automaton.layers.len());
        for step in layer.iter().filter(|step| values.contains(&step.value)) {
            let target = if is_last { 1 } else { next + step.to as usize };
            moves[first + step.from as usize].push((step.value - values.start(), target));
        }
        let added = Transition::targets(layer).last().filter(|_| !is_last).map_or(0, |it| it + 1);
        moves.resize(next + added as usize, Vec::new());
        first = next;
    }
    let width = |greatest: usize| usize::BITS - greatest.leading_zeros();
    let last_symbol = (values.end() - values.start()) as usize;
    let (state_bits, count_bits) =
        (width(moves.len() - 1), width(moves.iter().map(Vec::len).max()?));
    if state_bits > MAX_STATE_BITS || count_bits > MAX_COUNT_BITS {
        return None;
    }

    let mut bits = Vec::new();
    let mut put =
        |number: usize, len: u32| bits.extend((0..len).rev().map(|at| (number >> at & 1) as u8));
    // The layout that lists moves, its sizes, one start, one other state that accepts, and not that start.
    let header =
        [(0, 2), (state_bits as usize - 1, 4), (last_symbol, 4), (1, state_bits), (1, state_bits)];
    header
        .into_iter()
        .chain([(0, 1), (count_bits as usize, 4)])
        .for_each(|(number, len)| put(number, len));
    for own in &moves {
        put(own.len(), count_bits);
        for &(symbol, target) in own {
            put(symbol as usize, width(last_symbol));
            put(target, state_bits);
        }
    }
    bits.resize(bits.len().next_multiple_of(8), 0);
    let bytes = bits.chunks(8).map(|bits| bits.iter().fold(0, |byte, bit| 2 * byte + bit));
    Some(URL_SAFE_NO_PAD.encode(Vec::from_iter(bytes)))
}
