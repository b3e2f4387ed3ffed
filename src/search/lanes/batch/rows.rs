//! Packs a puzzle into a row of words, and reads a solution out of one.

use crate::constraints::all_different::sweep::{Plan, unrolled};
use crate::engine::{LaneDomains, PITCH};
use crate::presolve::Compiled;

const WORD_BITS: usize = u64::BITS as usize;

pub(super) struct Packer {
    /// The row of the network without givens.
    blank: Vec<u64>,
    /// By given's code: the candidates that it rules out.
    ruled_out: [u32; 256],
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
        Self { blank, ruled_out: [0; 256] }
    }

    /// Makes code 1 stand for `lowest`.
    pub fn count_from(&mut self, plan: &Plan, lowest: i64) {
        let all = u32::MAX >> (u32::BITS as usize - plan.values);
        for (value, ruled_out) in (lowest..).zip(&mut self.ruled_out[1..]) {
            let bit = u32::try_from(value - plan.base).ok().and_then(|bit| 1u32.checked_shl(bit));
            *ruled_out = all & !bit.unwrap_or(0);
        }
    }

    /// Makes `first` plus a code rule out what that code leaves.
    pub fn deny_from(&mut self, plan: &Plan, first: u8) {
        let all = u32::MAX >> (u32::BITS as usize - plan.values);
        let (givens, denials) = self.ruled_out.split_at_mut(first.into());
        denials.iter_mut().zip(givens).for_each(|(denial, given)| *denial = all & !*given);
    }

    /// Puts a puzzle's row in a lane.
    #[inline]
    pub fn pack(&self, plan: &Plan, codes: &[u8], store: &mut LaneDomains, lane: usize) {
        unrolled!(plan.values, |values| {
            let ruled_out = |codes: &[u8]| {
                let each = codes.iter().map(|&code| u64::from(self.ruled_out[usize::from(code)]));
                each.enumerate().fold(0, |word, (place, bits)| word | bits << (place * values))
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

/// Writes the value of each cell of a solved row, in the order of a solution.
#[inline]
pub(super) fn unpack(plan: &Plan, row: &[u64], solution: &mut [i64]) {
    unrolled!(plan.values, |values| {
        let read = |cells: &mut [i64], word: u64| {
            for (place, cell) in cells.iter_mut().enumerate() {
                *cell = plan.base + i64::from((word >> (place * values)).trailing_zeros());
            }
        };
        let mut whole = solution.chunks_exact_mut(WORD_BITS / values);
        let last = row.get(whole.len()).copied();
        whole.by_ref().zip(row).for_each(|(cells, &word)| read(cells, word));
        read(whole.into_remainder(), last.unwrap_or(0));
    });
}
