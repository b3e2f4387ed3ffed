//! Packs a puzzle into a row of words, and reads a solution out of one.

use crate::constraints::all_different::sweep::{Plan, unrolled};
use crate::engine::{LaneDomains, PITCH};
use crate::presolve::Compiled;

const WORD_BITS: usize = u64::BITS as usize;

pub(super) struct Packer {
    /// The row of the network without givens.
    blank: Vec<u64>,
    /// By place in a word, and by given's code: the candidates that it rules out.
    ruled_out: Vec<[u64; 256]>,
    /// What that table was made for.
    reading: Option<(i64, Option<u8>)>,
}

impl Packer {
    pub fn new(compiled: &Compiled, plan: &Plan) -> Self {
        let mut blank = vec![!0; plan.words];
        for (var, values) in compiled.network.restrictions() {
            let at = usize::from(plan.cells[plan.cell_of[var.index()]]);
            for bit in (0..plan.values).filter(|&bit| !values.contains(plan.base + bit as i64)) {
                blank[at / PITCH] &= !(1 << (at % PITCH + bit));
            }
        }
        Self { blank, ruled_out: Vec::new(), reading: None }
    }

    /// Makes code 1 stand for `lowest`, and `denied` plus a code for any other value.
    pub fn read_as(&mut self, plan: &Plan, lowest: i64, denied: Option<u8>) {
        if self.reading.replace((lowest, denied)) == self.reading {
            return;
        }
        let all = u64::MAX >> (WORD_BITS - plan.values);
        let mut first = [0; 256];
        for (value, ruled_out) in (lowest..).zip(&mut first[1..]) {
            let bit = u32::try_from(value - plan.base).ok().and_then(|bit| 1u64.checked_shl(bit));
            *ruled_out = all & !bit.unwrap_or(0);
        }
        let (givens, denials) = first.split_at_mut(denied.map_or(256, usize::from));
        denials.iter_mut().zip(givens).for_each(|(denial, given)| *denial = all & !*given);
        let shifted = |place: usize| first.map(|bits| bits << (place * plan.values));
        self.ruled_out = (0..WORD_BITS / plan.values).map(shifted).collect();
    }

    /// Puts a puzzle's row in a lane.
    #[inline]
    pub fn pack(&self, plan: &Plan, codes: &[u8], store: &mut LaneDomains, lane: usize) {
        unrolled!(plan.values, |values| {
            let by_place = &self.ruled_out[..WORD_BITS / values];
            let ruled_out = |codes: &[u8]| {
                let each = by_place.iter().zip(codes).map(|(bits, &code)| bits[usize::from(code)]);
                each.fold(0, |word, bits| word | bits)
            };
            let whole = codes.chunks_exact(WORD_BITS / values);
            let (filled, mut last) = (whole.len(), ruled_out(whole.remainder()));
            store.set_row(
                lane,
                self.blank.iter().zip(whole).map(|(blank, codes)| blank & !ruled_out(codes)),
            );
            for (word, blank) in self.blank.iter().enumerate().skip(filled) {
                *store.word_mut(lane, word) = blank & !std::mem::take(&mut last);
            }
        });
    }
}

/// Writes which value each cell of a solved row has, counting from 0, in the order of a solution.
#[inline]
pub(super) fn unpack(plan: &Plan, row: &[u64], offsets: &mut [u8]) {
    unrolled!(plan.values, |values| {
        let read = |cells: &mut [u8], word: u64| {
            for (place, cell) in cells.iter_mut().enumerate() {
                *cell = (word >> (place * values)).trailing_zeros() as u8;
            }
        };
        let mut whole = offsets.chunks_exact_mut(WORD_BITS / values);
        let last = row.get(whole.len()).copied();
        whole.by_ref().zip(row).for_each(|(cells, &word)| read(cells, word));
        read(whole.into_remainder(), last.unwrap_or(0));
    });
}
