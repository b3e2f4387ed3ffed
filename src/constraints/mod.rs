//! The primitives that every model is lowered to.

mod automaton;
mod check;
mod relation;

pub(crate) use automaton::{Automaton, Transition};
pub(crate) use relation::{Linear, Partition, Predicate, Relation, Shifted, Sign, Table, Test};
