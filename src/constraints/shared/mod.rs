//! What primitives are told of their network, and the parts that their forms are built from.

mod bounds;
mod builder;
mod cnf;
mod conjunction;
mod context;
mod gates;
mod graph;
mod matrix;
mod slicer;
mod total;

pub(crate) use bounds::{add_bounds, add_order, free_bounds};
pub(crate) use builder::{Builder, Strength};
#[cfg(test)]
pub(crate) use cnf::MAX_PAIRWISE;
pub(crate) use cnf::{Encoder, FALSE, Formula, Literal, TRUE, grouped};
pub(crate) use conjunction::Conjunction;
pub(crate) use context::{Declared, Labels, PeerGroup, Presolved};
pub(crate) use gates::{GateBuilder, Gates, Layer, SCRATCH_PLANES};
pub(crate) use graph::{Flood, Graph, edge_status};
pub(crate) use matrix::{Matrix, MatrixFilter, MatrixStage, Unary, carve, once_and_twice};
pub(crate) use slicer::{Confine, Slicer, Supports, find};
pub(crate) use total::explain_gap;
