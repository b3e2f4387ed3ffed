//! The vectors of each instruction set, and the choice among them at run time.
//!
//! This is the only `unsafe` code in the library. It rests on two facts: a [`Simd`] names an
//! instruction set only after the processor has reported it, and the vector types of that set are
//! private, so a kernel meets them only through [`Simd::run`].
#![allow(unsafe_code)]

#[cfg(not(target_feature = "simd128"))]
mod portable;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::{Kernel, Vector};
use crate::error::{Error, Result};

/// The bits of a vector. They are as many on every processor, so no result depends on which it is.
pub(crate) const LANES: usize = 256;

/// The variable that caps the instruction set.
const CAP_VARIABLE: &str = "PENCILMARK_SIMD";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    /// It gains from three-way logic and twice the registers. Planes of 512 bits would be far
    /// too large for the first-level cache.
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Simd(Level);

impl Simd {
    /// The best that the processor has and `PENCILMARK_SIMD` allows.
    pub fn detect() -> Result<Self> {
        let cap = std::env::var_os(CAP_VARIABLE).unwrap_or_default();
        let allowed: &[&str] = match &*cap.to_string_lossy() {
            "" | "avx512" => &["avx512", "avx2"],
            "avx2" => &["avx2"],
            "portable" => &[],
            other => {
                return Err(Error::usage(format!(
                    "{CAP_VARIABLE} is `{other}`; it must be avx512, avx2 or portable"
                )));
            }
        };
        let best = Self::accelerated().find(|simd| allowed.contains(&simd.name()));
        Ok(best.unwrap_or(Self(Level::Portable)))
    }

    /// Best first.
    fn accelerated() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let found = {
            let has_avx2 = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
            let has_avx512 =
                is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vl");
            [
                (has_avx2 && has_avx512).then_some(Self(Level::Avx512)),
                has_avx2.then_some(Self(Level::Avx2)),
            ]
        };
        #[cfg(not(target_arch = "x86_64"))]
        let found = [None];
        found.into_iter().flatten()
    }

    /// The portable form, and all that the processor has.
    #[cfg(test)]
    pub fn every() -> impl Iterator<Item = Self> {
        std::iter::once(Self(Level::Portable)).chain(Self::accelerated())
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Level::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => "avx512",
        }
    }

    #[inline]
    pub fn run(self, kernel: impl Kernel) {
        match self.0 {
            Level::Portable => run_portable(kernel),
            // SAFETY: `accelerated` makes this level only if the processor has those features.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { x86::run_avx2(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { x86::run_avx512(kernel) },
        }
    }
}

/// Asks for memory that will soon be read, where the processor can be asked.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    // SAFETY: every x86-64 has the instruction, and it does nothing with an address that is bad.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch(address.cast(), std::arch::x86_64::_MM_HINT_T0)
    };
    let _ = address;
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
fn run_portable(kernel: impl Kernel) {
    #[cfg(target_feature = "simd128")]
    kernel.run::<wasm::Pair>();
    #[cfg(not(target_feature = "simd128"))]
    kernel.run::<portable::Words>();
}
