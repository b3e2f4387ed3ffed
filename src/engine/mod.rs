//! What every constraint and search is written in: domains, propagators and their reasons, the
//! queue, and vectors.

#[cfg(debug_assertions)]
mod audited;
mod explain;
mod literal;
mod planes;
mod propagator;
mod queue;
mod reason;
mod simd;
mod store;
mod values;
mod var;
mod vector;

pub use literal::Literal;
pub(crate) use planes::{At, LaneDomains, PITCH, Planes, union};
pub use propagator::Propagator;
pub(crate) use propagator::cost;
pub(crate) use queue::Queue;
pub use reason::Reason;
pub(crate) use simd::{LANES, Simd, prefetch};
pub(crate) use store::{BLOCK_BITS, Block, Change, Frame, History, ones, ones_u64, without_lowest};
pub use store::{Conflict, Domains, Event, State};
pub(crate) use values::Values;
pub use var::Var;
pub(crate) use vector::{Kernel, Vector};

/// In a debug build, the result panics if it touches a variable that it did not declare.
pub(crate) fn audited(propagator: Box<dyn Propagator>) -> Box<dyn Propagator> {
    #[cfg(debug_assertions)]
    let propagator = Box::new(audited::Audited::new(propagator));
    propagator
}
