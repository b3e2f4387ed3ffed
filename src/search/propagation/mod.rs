//! The fixpoint that runs propagators, the named rules that choose them, and shaving.

mod fixpoint;
mod halt;
mod meter;
mod rules;
mod shaving;
#[cfg(test)]
mod tests;

pub(crate) use fixpoint::Fixpoint;
pub(crate) use halt::{Culprit, Halt};
pub(crate) use meter::Usages;
pub(crate) use rules::Rule;
