//! Borders cut a graph into regions, and each node has the total weight of its region.
//!
//! Every border parts two regions. So the borders alone say what the regions are, and no numbering of
//! them can make one solution look like several.

mod propagator;

use std::sync::Arc;

use super::Primitive;
use super::shared::{Builder, Graph};
use crate::engine::{Propagator, Var};
use propagator::Growth;

#[derive(Clone, Debug)]
pub(crate) struct Regions {
    /// By edge. It is a border if its variable takes the value `border`.
    pub edges: Vec<Var>,
    pub border: i64,
    pub graph: Arc<Graph>,
    /// By node, as is the next. None may be negative. If there are none, each node weighs 1.
    pub weights: Vec<Var>,
    pub totals: Vec<Var>,
}

impl Regions {
    /// `vars` are the edges, which are 0 or 1, then the totals, and then any weights.
    pub fn new(graph: &Arc<Graph>, mut edges: Vec<Var>) -> Self {
        let weights = edges.split_off(graph.ends.len() + graph.nodes());
        let totals = edges.split_off(graph.ends.len());
        Self { edges, border: 1, graph: Arc::clone(graph), weights, totals }
    }
}

impl Primitive for Regions {
    fn name(&self) -> String {
        "regions".into()
    }

    fn vars(&self) -> Vec<Var> {
        [&self.edges[..], &self.totals, &self.weights].concat()
    }

    fn holds(&self, assignment: &[i64]) -> bool {
        let value = |var: &Var| assignment[var.index()];
        let is_border = |edge: usize| value(&self.edges[edge]) == self.border;
        let leaders = self.graph.components(|edge| !is_border(edge));
        let mut sums = vec![0; leaders.len()];
        for (node, &leader) in leaders.iter().enumerate() {
            sums[leader] += i128::from(self.weights.get(node).map_or(1, value));
        }
        let mut edges = self.graph.ends.iter().enumerate();
        self.weights.iter().all(|weight| value(weight) >= 0)
            && edges.all(|(edge, &[a, b])| is_border(edge) == (leaders[a] != leaders[b]))
            && self.totals.iter().zip(leaders).all(|(it, leader)| sums[leader] == value(it).into())
    }

    fn propagator(&self, _: &mut Builder) -> Box<dyn Propagator> {
        Box::new(Growth::new(self))
    }

    fn needs_bits(&self) -> Vec<Var> {
        self.edges.clone()
    }

    fn quantities(&self) -> &[Var] {
        &self.totals
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::constraints::Relation;
    use crate::constraints::tests::{Arbitrary, Maker, random_graph};
    use crate::network::Network;
    use crate::testing::{Random, pick};

    impl Arbitrary for Regions {
        fn random(maker: &mut Maker, vars: Vec<Var>) -> Self {
            let edges = vars[..vars.len().min(2)].to_vec();
            let graph = random_graph(maker.random, 2, edges.len());
            let mut by_node =
                || Vec::from_iter((0..graph.nodes()).map(|_| pick(maker.random, &vars)));
            let (totals, mut weights) = (by_node(), by_node());
            weights.retain(|_| vars.len().is_multiple_of(2));
            Self { border: maker.value(vars[0]), edges, graph, weights, totals }
        }

        fn tailored(random: &mut Random) -> Option<(Network, Relation)> {
            let (mut network, edges) = (Network::new(), random.random_range(1..=4));
            let graph = random_graph(random, 4, edges);
            let weights = if graph.nodes() < 4 && random.random() { graph.nodes() } else { 0 };
            let ranges = [(edges, 0..=1), (graph.nodes(), 1..=3), (weights, 0..=1)];
            let ranges = ranges.into_iter().flat_map(|(len, range)| vec![range; len]);
            let vars = ranges.map(|range| network.variable("x", range).unwrap()).collect();
            Some((network, Self::new(&graph, vars).into()))
        }
    }
}
