//! Bit-sliced searches. A lane is one bit of a vector and a candidate is one vector, so each
//! instruction works on hundreds of nodes.
//!
//! [`BatchLanes`] gives each lane a puzzle, of a network with all-different constraints alone.
//! [`SubtreeLanes`] gives each an open node of one puzzle, with any constraints.

mod batch;
mod subtrees;

pub(crate) use batch::BatchLanes;
pub(super) use subtrees::SubtreeLanes;
