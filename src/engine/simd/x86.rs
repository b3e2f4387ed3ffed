//! AVX2, and AVX-512 on the same registers.

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::{Pod, Zeroable};

use crate::engine::{Kernel, Vector};

#[target_feature(enable = "avx2,popcnt")]
pub fn run_avx2(kernel: impl Kernel) {
    kernel.run::<Register>();
}

/// The compiler merges pairs of logical operations into one.
#[target_feature(enable = "avx2,popcnt,avx512f,avx512vl")]
pub fn run_avx512(kernel: impl Kernel) {
    kernel.run::<Register>();
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Register(__m256i);

// SAFETY: it is a transparent wrapper of a register of integers.
unsafe impl Zeroable for Register {}
// SAFETY: as above.
unsafe impl Pod for Register {}

macro_rules! intrinsic {
    ($call:expr) => {
        // SAFETY: only the two functions above use the type, and both have AVX2.
        Self(unsafe { $call })
    };
}

macro_rules! operator {
    ($trait:ident, $method:ident, $intrinsic:ident) => {
        impl $trait for Register {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                intrinsic!($intrinsic(self.0, other.0))
            }
        }
    };
}

operator!(BitAnd, bitand, _mm256_and_si256);
operator!(BitOr, bitor, _mm256_or_si256);
operator!(BitXor, bitxor, _mm256_xor_si256);

impl Vector for Register {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        intrinsic!(_mm256_set1_epi64x(word as i64))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        intrinsic!(_mm256_andnot_si256(other.0, self.0))
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        intrinsic!(_mm256_sllv_epi64(self.0, _mm256_set1_epi64x(bits.into())))
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        intrinsic!(_mm256_srlv_epi64(self.0, _mm256_set1_epi64x(bits.into())))
    }
}
