//! Random instances of the primitives. Each says in its own folder how to make one.

use super::{Random, pick};
use crate::constraints::tests::Maker;
use crate::constraints::{Partition, Relation};
use crate::engine::Var;
use crate::network::Network;

/// A partition with variables of its own. Those of a random network seldom suit one, since its
/// labels count from 1.
pub fn random_partition(random: &mut Random) -> (Network, Relation) {
    let shapes = [(1, 3), (2, 1), (2, 2), (2, 2), (2, 3), (3, 1), (3, 2)];
    let (parts, size) = pick(random, &shapes);
    let (mut network, nodes) = (Network::new(), parts * size);
    let mut declare = |count: usize, values: std::ops::RangeInclusive<i64>| -> Vec<Var> {
        (0..count).map(|_| network.variable("v", values.clone()).unwrap()).collect()
    };
    let labels = declare(nodes, 1..=parts as i64);
    let (len, spare) =
        (if nodes > 4 { 0 } else { pick(random, &[0, nodes]) }, pick(random, &[0, 1]));
    let contents = declare(len, 0..=size as i64 - 1 + spare);
    let links = Maker { random, network: &network }.links(nodes);
    (network, Relation::Partition(Partition { parts, links, labels, contents }))
}
