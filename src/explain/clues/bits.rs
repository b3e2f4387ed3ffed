//! A few words of bits, by value.

use std::ops::{BitAnd, BitOr, Not};

use crate::engine::{BLOCK_BITS, Block, ones};

#[derive(Clone, Copy)]
pub struct Bits<const WORDS: usize>(pub [Block; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const CAPACITY: usize = WORDS * BLOCK_BITS;
    pub const NONE: Self = Self([0; WORDS]);
    pub const ALL: Self = Self([!0; WORDS]);

    #[inline]
    pub const fn plus(mut self, bit: usize) -> Self {
        self.0[bit / BLOCK_BITS] |= 1 << (bit % BLOCK_BITS);
        self
    }

    /// Unlike `array::from_fn`, this is inlined in every build.
    #[inline(always)]
    pub fn of_words(word: impl Fn(usize) -> Block) -> Self {
        let mut words = [0; WORDS];
        words.iter_mut().enumerate().for_each(|(index, it)| *it = word(index));
        Self(words)
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, BitOr::bitor) == 0
    }

    #[inline]
    pub fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(word * BLOCK_BITS + self.0[word].trailing_zeros() as usize)
    }

    #[inline]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for (index, word) in self.0.into_iter().enumerate() {
            ones(word).for_each(|bit| visit(index * BLOCK_BITS + bit));
        }
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self::of_words(|word| self.0[word] & other.0[word])
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self::of_words(|word| self.0[word] | other.0[word])
    }
}

impl<const WORDS: usize> Not for Bits<WORDS> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self::of_words(|word| !self.0[word])
    }
}

/// Masks only lose bits, so they are the same for as long as their total is.
#[inline]
pub fn total(masks: &[Block]) -> u128 {
    masks.iter().map(|&mask| mask as u128).sum()
}
