//! The vector sweep: singles and intersections on hundreds of independent sets of domains at once.
//!
//! A lane is one bit of a vector and a candidate is one vector, so a 256-bit instruction works on
//! 256 searches and no bit is wasted on padding.

mod kernel;
mod plan;

pub(crate) use kernel::sweep;
pub(crate) use plan::{MAX_VALUES, Plan, Reach, SPARE_BITS};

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
                let $values = other.clamp(1, $crate::search::propagation::sweep::MAX_VALUES);
                $body
            }
        }
    };
}
pub(crate) use unrolled;
