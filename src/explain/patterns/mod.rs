//! The techniques that people spot without assuming anything. Each reads the marks and offers
//! every instance of itself to the findings.

pub(super) mod alternating;
pub(super) mod intersections;
mod sets;
pub(super) mod singles;
pub(super) mod subsets;
pub(super) mod uniqueness;
pub(super) mod wings;
pub(super) mod x_chains;
