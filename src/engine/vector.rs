//! What code for lanes is written in, whatever the instruction set.

use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::Pod;

/// A register of 64-bit words. Each bit belongs to one lane.
pub(crate) trait Vector:
    Pod + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn splat(word: u64) -> Self;
    /// Shifts each word towards its high end.
    fn up(self, bits: u32) -> Self;
    /// Shifts each word towards its low end.
    fn down(self, bits: u32) -> Self;

    /// `self & !other`
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & (other ^ Self::all())
    }

    #[inline(always)]
    fn none() -> Self {
        Self::splat(0)
    }

    #[inline(always)]
    fn all() -> Self {
        Self::splat(!0)
    }

    /// The lanes before `len`. Lanes are dealt to the words in turn.
    #[inline(always)]
    fn first(len: usize) -> Self {
        let mut lanes = [Self::none()];
        for (word, bits) in bytemuck::cast_slice_mut::<_, u64>(&mut lanes).iter_mut().enumerate() {
            *bits = !u64::MAX
                .unbounded_shl(len.saturating_sub(word).div_ceil(size_of::<Self>() / 8) as u32);
        }
        lanes[0]
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.words().iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.words().iter().map(|word| word.count_ones()).sum()
    }

    /// Visits the lanes that are set.
    #[inline(always)]
    fn for_each(self, mut visit: impl FnMut(usize)) {
        for (word, mut bits) in self.words().iter().copied().enumerate() {
            while bits != 0 {
                visit(word + bits.trailing_zeros() as usize * self.words().len());
                bits &= bits - 1;
            }
        }
    }
}

/// Code written once for every instruction set.
///
/// `run` and all that it calls must be `#[inline(always)]`, or they are compiled without the
/// chosen instructions.
pub(crate) trait Kernel {
    fn run<V: Vector>(self);
}
