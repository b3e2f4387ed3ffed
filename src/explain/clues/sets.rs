//! A family of sets of up to nine values, with a bit for each set.

use super::bits::Bits;
use crate::engine::{BLOCK_BITS, Block};

pub const MAX_VALUES: usize = 9;
/// Values from this one up choose a word, and those below it a bit.
const FIRST_OF_WORDS: usize = BLOCK_BITS.ilog2() as usize;
const MAX_TOTAL: usize = MAX_VALUES * (MAX_VALUES - 1) / 2;

pub type Sets = Bits<{ 1 << (MAX_VALUES - FIRST_OF_WORDS) }>;

/// By value: the sets that have it. By total: those whose values, counted from 0, add up to it.
static TABLES: ([Sets; MAX_VALUES], [Sets; MAX_TOTAL + 1]) = {
    let (mut having, mut adding_up) = ([Sets::NONE; MAX_VALUES], [Sets::NONE; MAX_TOTAL + 1]);
    let mut set = 0;
    while set < 1 << MAX_VALUES {
        let (mut value, mut total) = (0, 0);
        while value < MAX_VALUES {
            if set >> value & 1 == 1 {
                having[value] = having[value].plus(set);
                total += value;
            }
            value += 1;
        }
        adding_up[total] = adding_up[total].plus(set);
        set += 1;
    }
    (having, adding_up)
};

impl Sets {
    #[inline]
    pub fn adding_up_to(total: usize) -> Self {
        TABLES.1[total]
    }

    #[inline]
    pub fn all_have(self, value: usize) -> bool {
        (self & !TABLES.0[value]).is_empty()
    }

    /// Each set that lacks the value, with it put in.
    #[inline]
    pub fn with(self, value: usize) -> Self {
        (self & !TABLES.0[value]).flipped(value, |word, by| word << by)
    }

    /// Each set that has the value, with it taken out.
    #[inline]
    pub fn without(self, value: usize) -> Self {
        (self & TABLES.0[value]).flipped(value, |word, by| word >> by)
    }

    #[inline]
    fn flipped(self, value: usize, shift: impl Fn(Block, usize) -> Block) -> Self {
        let Self(words) = self;
        match value.checked_sub(FIRST_OF_WORDS) {
            None => Self::of_words(|word| shift(words[word], 1 << value)),
            Some(bit) => Self::of_words(|word| words[(word ^ 1 << bit) % words.len()]),
        }
    }
}
