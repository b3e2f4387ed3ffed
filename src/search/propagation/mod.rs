//! Propagators, the fixpoint that runs them, and the vector sweep.

pub(crate) mod circuit;
mod different;
mod fixpoint;
mod halt;
mod meter;
mod primitives;
mod rules;
mod shaving;
pub(crate) mod sieve;
mod sums;
pub(crate) mod sweep;
#[cfg(test)]
mod tests;

pub(crate) use fixpoint::Fixpoint;
pub(crate) use halt::{Culprit, Halt};
pub(crate) use meter::Usages;
pub(crate) use primitives::{Leftovers, one_for_each};
pub(crate) use rules::Rule;
