//! Decides which value each variable's first bit stands for.
//!
//! Variables that must differ share a frame, so that a value is the same bit in all of them and
//! all-different reasoning is word arithmetic.

use petgraph::unionfind::UnionFind;

use crate::engine::{Frame, Var};
use crate::network::Network;

/// A shared frame may always be this wide, and otherwise twice as wide as its widest variable.
const FREE_WIDTH: u64 = 1024;

pub(super) fn assign(network: &Network) -> Vec<Frame> {
    let mut components = UnionFind::<usize>::new(network.len());
    for vars in network.constraints().iter().filter_map(|it| it.relation.as_distinct()) {
        for pair in vars.windows(2) {
            components.union(pair[0].index(), pair[1].index());
        }
    }
    let leaders = components.into_labeling();

    let mut spans = vec![(i64::MAX, i64::MIN, 0); network.len()];
    for var in network.vars() {
        let (low, high) = network.bounds(var);
        let (least, greatest, widest) = &mut spans[leaders[var.index()]];
        *least = low.min(*least);
        *greatest = high.max(*greatest);
        *widest = high.abs_diff(low).max(*widest);
    }

    let frame = |var: Var| {
        let (least, greatest, widest) = spans[leaders[var.index()]];
        let aligned = greatest.abs_diff(least) < FREE_WIDTH.max(2 * widest);
        let (base, top) = if aligned { (least, greatest) } else { network.bounds(var) };
        Frame::bits(base, top.abs_diff(base) as usize + 1, aligned)
    };
    network.vars().map(frame).collect()
}
