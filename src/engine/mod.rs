//! What every constraint and search is written in: domains, propagators, their queue, and vectors.

#[cfg(debug_assertions)]
mod audited;
mod planes;
mod propagator;
mod queue;
mod simd;
mod store;
mod values;
mod var;
mod vector;

pub(crate) use planes::{At, LaneDomains, PITCH, Planes, union};
pub use propagator::Propagator;
pub(crate) use propagator::cost;
pub(crate) use queue::Queue;
pub(crate) use simd::Simd;
pub(crate) use store::{BLOCK_BITS, Block, Frame, ones, ones_u64, without_lowest};
pub use store::{Conflict, Domains};
pub(crate) use values::Values;
pub use var::Var;
pub(crate) use vector::{Kernel, Vector};

/// In a debug build, the result panics if it touches a variable that it did not declare.
pub(crate) fn audited(propagator: Box<dyn Propagator>) -> Box<dyn Propagator> {
    #[cfg(debug_assertions)]
    let propagator = Box::new(audited::Audited::new(propagator));
    propagator
}
