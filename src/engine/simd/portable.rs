//! For a processor that has no form of its own.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::{Pod, Zeroable};

use super::LANES;
use crate::engine::Vector;

/// Plain words, which the compiler maps to whatever vectors the target always has.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Words([u64; LANES / 64]);

// SAFETY: it is a transparent wrapper of an array of integers.
unsafe impl Zeroable for Words {}
// SAFETY: as above.
unsafe impl Pod for Words {}

macro_rules! operator {
    ($trait:ident, $method:ident) => {
        impl $trait for Words {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    };
}

operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

impl Vector for Words {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([word; LANES / 64])
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        Self(from_fn(|word| self.0[word] << bits))
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        Self(from_fn(|word| self.0[word] >> bits))
    }
}
