//! The vectors of each instruction set, and the choice among them at run time.
//!
//! This is the only `unsafe` code in the library. It rests on two facts: a [`Simd`] names an
//! instruction set only after the processor has reported it, and the vector types of that set are
//! private, so a kernel meets them only through [`Simd::run`].
#![allow(unsafe_code)]

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::{Pod, Zeroable};

use super::{Kernel, Vector};
use crate::error::{Error, Result};

/// The variable that caps the instruction set.
const CAP_VARIABLE: &str = "PENCILMARK_SIMD";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Portable,
    Portable256,
    #[cfg(test)]
    Portable512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Simd(Level);

impl Simd {
    /// The widest that the processor has and `PENCILMARK_SIMD` allows.
    pub fn detect() -> Result<Self> {
        let cap = std::env::var_os(CAP_VARIABLE).unwrap_or_default();
        let widest = match &*cap.to_string_lossy() {
            "" | "avx512" => 512,
            "avx2" => 256,
            "portable" => 128,
            other => {
                return Err(Error::usage(format!(
                    "{CAP_VARIABLE} is `{other}`; it must be avx512, avx2 or portable"
                )));
            }
        };
        Ok(Self::accelerated().find(|simd| simd.lanes() <= widest).unwrap_or(Self(Level::Portable)))
    }

    /// Widest first.
    fn accelerated() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let found = [
            is_x86_feature_detected!("avx512f").then_some(Self(Level::Avx512)),
            is_x86_feature_detected!("avx2").then_some(Self(Level::Avx2)),
        ];
        #[cfg(not(target_arch = "x86_64"))]
        let found = [None];
        found.into_iter().flatten()
    }

    /// The portable form at every width, and all that the processor has.
    #[cfg(test)]
    pub fn every() -> impl Iterator<Item = Self> {
        let portable = [Level::Portable, Level::Portable256, Level::Portable512];
        portable.into_iter().map(Self).chain(Self::accelerated())
    }

    /// For a search whose order depends on the number of lanes.
    pub fn with_256_lanes(self) -> Self {
        let fitting = Self::accelerated().find(|simd| simd.lanes() == 256);
        fitting.filter(|_| self.name() != "portable").unwrap_or(Self(Level::Portable256))
    }

    pub fn name(self) -> &'static str {
        self.describe().0
    }

    pub fn lanes(self) -> usize {
        self.describe().1
    }

    fn describe(self) -> (&'static str, usize) {
        match self.0 {
            Level::Portable => ("portable", 128),
            Level::Portable256 => ("portable", 256),
            #[cfg(test)]
            Level::Portable512 => ("portable", 512),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => ("avx2", 256),
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => ("avx512", 512),
        }
    }

    #[inline]
    pub fn run(self, kernel: impl Kernel) {
        match self.0 {
            Level::Portable => run_portable::<2>(kernel),
            Level::Portable256 => run_portable::<4>(kernel),
            #[cfg(test)]
            Level::Portable512 => run_portable::<8>(kernel),
            // SAFETY: `accelerated` makes this level only if the processor has AVX2.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { x86::run_avx2(kernel) },
            // SAFETY: `accelerated` makes this level only if the processor has AVX-512F.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { x86::run_avx512(kernel) },
        }
    }

    /// As `run`, after [`with_256_lanes`](Self::with_256_lanes). No other width is compiled.
    #[inline]
    pub fn run_256(self, kernel: impl Kernel) {
        match self.0 {
            // SAFETY: `accelerated` makes this level only if the processor has AVX2.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { x86::run_avx2(kernel) },
            _ => run_portable::<4>(kernel),
        }
    }
}

/// For code that is written for lanes, where one is enough.
impl Vector for u64 {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        word
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        self << bits
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        self >> bits
    }
}

#[inline(never)]
fn run_portable<const WORDS: usize>(kernel: impl Kernel) {
    kernel.run::<Portable<WORDS>>();
}

/// Plain words, which the compiler maps to whatever vectors the target always has.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Portable<const WORDS: usize>([u64; WORDS]);

// SAFETY: it is a transparent wrapper of an array of integers.
unsafe impl<const WORDS: usize> Zeroable for Portable<WORDS> {}
// SAFETY: as above.
unsafe impl<const WORDS: usize> Pod for Portable<WORDS> {}

macro_rules! portable_operator {
    ($trait:ident, $method:ident) => {
        impl<const WORDS: usize> $trait for Portable<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    };
}

portable_operator!(BitAnd, bitand);
portable_operator!(BitOr, bitor);
portable_operator!(BitXor, bitxor);

impl<const WORDS: usize> Vector for Portable<WORDS> {
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([word; WORDS])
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

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::{BitAnd, BitOr, BitXor, Kernel, Pod, Vector, Zeroable};

    /// Calls an intrinsic of the vector type that is being defined.
    macro_rules! intrinsic {
        ($call:expr) => {
            // SAFETY: only `$run` uses the type, and it is called only if the processor has the
            // feature.
            Self(unsafe { $call })
        };
    }

    macro_rules! operator {
        ($vector:ident, $trait:ident, $method:ident, $intrinsic:ident) => {
            impl $trait for $vector {
                type Output = Self;

                #[inline(always)]
                fn $method(self, other: Self) -> Self {
                    intrinsic!($intrinsic(self.0, other.0))
                }
            }
        };
    }

    macro_rules! vector {
        (
            $run:ident, $feature:literal, $vector:ident($register:ty), $splat:ident,
            $and:ident, $or:ident, $xor:ident, $and_not:ident, $up:ident, $down:ident
        ) => {
            #[target_feature(enable = $feature)]
            pub fn $run(kernel: impl Kernel) {
                kernel.run::<$vector>();
            }

            #[derive(Clone, Copy)]
            #[repr(transparent)]
            struct $vector($register);

            // SAFETY: it is a transparent wrapper of a register of integers.
            unsafe impl Zeroable for $vector {}
            // SAFETY: as above.
            unsafe impl Pod for $vector {}

            operator!($vector, BitAnd, bitand, $and);
            operator!($vector, BitOr, bitor, $or);
            operator!($vector, BitXor, bitxor, $xor);

            impl Vector for $vector {
                #[inline(always)]
                fn splat(word: u64) -> Self {
                    intrinsic!($splat(word as i64))
                }

                #[inline(always)]
                fn without(self, other: Self) -> Self {
                    intrinsic!($and_not(other.0, self.0))
                }

                #[inline(always)]
                fn up(self, bits: u32) -> Self {
                    intrinsic!($up(self.0, $splat(bits.into())))
                }

                #[inline(always)]
                fn down(self, bits: u32) -> Self {
                    intrinsic!($down(self.0, $splat(bits.into())))
                }
            }
        };
    }

    vector! {
        run_avx2, "avx2", Avx2(__m256i), _mm256_set1_epi64x,
        _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256, _mm256_andnot_si256,
        _mm256_sllv_epi64, _mm256_srlv_epi64
    }

    vector! {
        run_avx512, "avx512f", Avx512(__m512i), _mm512_set1_epi64,
        _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512, _mm512_andnot_si512,
        _mm512_sllv_epi64, _mm512_srlv_epi64
    }
}
