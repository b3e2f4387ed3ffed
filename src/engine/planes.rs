//! The domains of all lanes, in either of two layouts.
//!
//! As *rows*, each lane's domains are a few packed words that scalar code can copy and edit. As
//! *planes*, each candidate is one vector with a bit for each lane, so one instruction acts on
//! every lane. Transposing 64 by 64 blocks of bits in place turns each layout into the other.

use super::simd::{LANES, Simd};
use super::{Kernel, Vector};

/// The position of a plane.
pub(crate) type At = u16;

/// There is room for any [`At`] plus a block, so indexing by one needs no bounds check. Pages
/// that a network does not use are never touched.
pub(crate) type Planes<V> = [V; PLANES];
const PLANES: usize = At::MAX as usize + 1 + BLOCK;

const BLOCK: usize = u64::BITS as usize;
/// Planes from one block to the next. The gap keeps a row's words in different cache sets.
pub(crate) const PITCH: usize = BLOCK + 1;

const ALIGNMENT: usize = 64;
const WORDS_PER_PLANE: usize = LANES / BLOCK;

/// As rows, one word of each lane, and then the gap.
type Block = [u64; PITCH * WORDS_PER_PLANE];

pub(crate) struct LaneDomains {
    simd: Simd,
    /// Words in a row.
    pub words: usize,
    memory: Vec<u64>,
    /// Where the aligned part of `memory` begins.
    start: usize,
}

impl LaneDomains {
    pub fn new(simd: Simd, words: usize) -> Self {
        let memory = vec![0u64; PLANES * WORDS_PER_PLANE + ALIGNMENT];
        let start = memory.as_ptr().addr().wrapping_neg() % ALIGNMENT / size_of::<u64>();
        Self { simd, words, memory, start }
    }

    pub fn simd(&self) -> Simd {
        self.simd
    }

    #[inline(always)]
    pub fn planes<V: Vector>(&mut self) -> &mut Planes<V> {
        let words = &mut self.memory[self.start..][..PLANES * WORDS_PER_PLANE];
        bytemuck::cast_slice_mut(words).try_into().expect("the length is that of `Planes`")
    }

    #[inline(always)]
    fn blocks(&self) -> &[Block] {
        self.memory[self.start..][..self.words * PITCH * WORDS_PER_PLANE].as_chunks().0
    }

    #[inline(always)]
    fn blocks_mut(&mut self) -> &mut [Block] {
        self.memory[self.start..][..self.words * PITCH * WORDS_PER_PLANE].as_chunks_mut().0
    }

    #[inline(always)]
    pub fn word(&self, lane: usize, word: usize) -> u64 {
        self.memory[self.start + lane + word * PITCH * WORDS_PER_PLANE]
    }

    #[inline(always)]
    pub fn word_mut(&mut self, lane: usize, word: usize) -> &mut u64 {
        &mut self.memory[self.start + lane + word * PITCH * WORDS_PER_PLANE]
    }

    #[inline(always)]
    pub fn row(&self, lane: usize) -> impl ExactSizeIterator<Item = u64> + '_ {
        self.blocks().iter().map(move |block| block[lane % LANES])
    }

    #[inline(always)]
    pub fn set_row(&mut self, lane: usize, row: impl Iterator<Item = u64>) {
        self.blocks_mut().iter_mut().zip(row).for_each(|(block, bits)| block[lane % LANES] = bits);
    }

    pub fn copy_row(&mut self, from: usize, to: usize) {
        (0..self.words).for_each(|word| *self.word_mut(to, word) = self.word(from, word));
    }

    #[inline(always)]
    pub fn last_word(&self, lane: usize) -> u64 {
        self.word(lane, self.words - 1)
    }

    /// Turns rows into planes, or back.
    pub fn transpose(&mut self) {
        self.simd.run(Transpose(self));
    }
}

struct Transpose<'a>(&'a mut LaneDomains);

impl Kernel for Transpose<'_> {
    /// Six rounds of exchanges, three at a time on eight vectors that stay in registers.
    #[inline(always)]
    fn run<V: Vector>(self) {
        let words = self.0.words;
        for block in self.0.planes::<V>().chunks_exact_mut(PITCH).take(words) {
            for first in 0..8 {
                exchange_eight(block, first, 8);
            }
            for first in 0..8 {
                exchange_eight(block, 8 * first, 1);
            }
        }
    }
}

#[inline(always)]
fn exchange_eight<V: Vector>(block: &mut [V], first: usize, step: usize) {
    let mut held = [V::none(); 8];
    for (index, vector) in held.iter_mut().enumerate() {
        *vector = block[first + index * step];
    }
    exchange(&mut held, 4, step);
    exchange(&mut held, 2, step);
    exchange(&mut held, 1, step);
    for (index, &vector) in held.iter().enumerate() {
        block[first + index * step] = vector;
    }
}

/// Swaps the off-diagonal quarters of every square of bits that is `2 * gap * step` wide.
#[inline(always)]
fn exchange<V: Vector>(held: &mut [V; 8], gap: usize, step: usize) {
    let shift = (gap * step) as u32;
    let low_halves = V::splat(u64::MAX / ((1 << shift) + 1));
    for pair in 0..4 {
        let top = pair / gap * 2 * gap + pair % gap;
        let (a, b) = (held[top], held[top + gap]);
        held[top] = a & low_halves | b.up(shift).without(low_halves);
        held[top + gap] = a.down(shift) & low_halves | b.without(low_halves);
    }
}

/// The lanes that are set in any of some planes.
#[inline(always)]
pub(crate) fn union<V: Vector>(planes: &Planes<V>, of: &[At]) -> V {
    let mut union = V::none();
    for &at in of {
        union = union | planes[usize::from(at)];
    }
    union
}
