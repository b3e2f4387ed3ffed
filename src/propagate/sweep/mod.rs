//! The vector sweep: singles and intersections on hundreds of independent sets of domains at once.
//!
//! A lane is one bit of a vector and a candidate is one vector, so a 256-bit instruction works on
//! 256 searches and no bit is wasted on padding.

mod board;
mod kernel;
mod plan;
mod simd;
mod vector;

pub(crate) use board::{At, Board, PITCH, Planes, union};
pub(crate) use kernel::sweep;
pub(crate) use plan::{MAX_VALUES, Plan, Reach, SPARE_BITS};
pub(crate) use simd::Simd;
pub(crate) use vector::{Kernel, Vector};

/// Evaluates the body with the number of values as a constant, for the common domain sizes, so
/// that its loops unroll into registers. Other sizes run the same code with real loops.
macro_rules! unrolled {
    ($count:expr, |$values:ident| $body:expr) => {
        match $count {
            9 => {
                let $values = 9usize;
                $body
            }
            12 => {
                let $values = 12usize;
                $body
            }
            16 => {
                let $values = 16usize;
                $body
            }
            other => {
                let $values = other.clamp(1, $crate::propagate::sweep::MAX_VALUES);
                $body
            }
        }
    };
}
pub(crate) use unrolled;
