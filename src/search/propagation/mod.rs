//! The fixpoint that runs propagators, the named rules that choose them, and shaving.

mod fixpoint;
mod meter;
mod reasons;
mod rules;
mod shaving;
#[cfg(test)]
mod tests;

pub(crate) use fixpoint::{Culprit, Fixpoint, Halt};
pub(crate) use meter::Usages;
pub(crate) use reasons::{Kind, Reasons};
pub(crate) use rules::Rule;
pub(super) use shaving::Shaver;
