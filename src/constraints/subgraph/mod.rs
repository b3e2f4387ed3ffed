//! The edges of a graph that are in use have no cycle, are one loop, or are paths between given ends.

mod consequences;
mod forest;
mod propagator;
mod taut;

use std::sync::Arc;

use super::shared::{Builder, Declared, Graph};
use super::{Fresh, Primitive, Relation};
use crate::engine::{Propagator, Var};
use crate::error::Result;
use propagator::Trees;

#[derive(Clone, Debug)]
pub(crate) struct Subgraph {
    /// By edge. It is in use if its variable takes the value `used`.
    pub edges: Vec<Var>,
    pub used: i64,
    pub graph: Arc<Graph>,
    pub form: Form,
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Acyclic,
    /// If the graph is drawn in the plane, it has the faces on the two sides of each edge. The outer
    /// face is 0.
    Loop(Option<Arc<[[usize; 2]]>>),
    /// One between the nodes of each pair, and nothing else. No node is in two paths.
    Paths(Arc<[[usize; 2]]>),
}

impl Subgraph {
    /// On variables that are 0 or 1.
    pub fn new(edges: Vec<Var>, graph: &Arc<Graph>, form: Form) -> Self {
        Self { edges, used: 1, graph: Arc::clone(graph), form }
    }

    /// By node: the number of the pair that it is in, if any.
    pub fn pairs_by_node(&self) -> Vec<Option<usize>> {
        let mut by_node = vec![None; self.graph.nodes()];
        if let Form::Paths(pairs) = &self.form {
            pairs
                .iter()
                .zip(0..)
                .for_each(|(pair, at)| pair.iter().for_each(|&it| by_node[it] = Some(at)));
        }
        by_node
    }
}

impl Primitive for Subgraph {
    fn name(&self) -> String {
        match self.form {
            Form::Acyclic => "acyclic",
            Form::Loop(_) => "loop",
            Form::Paths(_) => "paths",
        }
        .into()
    }

    fn vars(&self) -> Vec<Var> {
        self.edges.clone()
    }

    fn holds(&self, assignment: &[i64]) -> bool {
        let Self { edges, graph, .. } = self;
        let is_used = |edge: usize| assignment[edges[edge].index()] == self.used;
        let degree = |node: usize| graph.incident[node].iter().filter(|it| is_used(it.0)).count();
        let (nodes, leaders) = (0..graph.nodes(), graph.components(is_used));
        let first_nodes = nodes.clone().filter(|&node| leaders[node] == node);
        let used = (0..edges.len()).filter(|&edge| is_used(edge)).count();
        let is_acyclic = used + first_nodes.clone().count() == graph.nodes();
        let ends = nodes.clone().filter(|&node| !matches!(degree(node), 0 | 2));
        match &self.form {
            Form::Acyclic => is_acyclic,
            Form::Loop(_) => {
                ends.count() == 0 && first_nodes.filter(|&node| degree(node) > 0).count() == 1
            }
            Form::Paths(pairs) => {
                let is_path =
                    |&[a, b]: &[usize; 2]| leaders[a] == leaders[b] && degree(a) + degree(b) == 2;
                is_acyclic && ends.count() == 2 * pairs.len() && pairs.iter().all(is_path)
            }
        }
    }

    fn propagator(&self, _: &mut Builder) -> Box<dyn Propagator> {
        Box::new(Trees::new(self))
    }

    fn consequences(&self, _: &dyn Declared, fresh: Fresh) -> Result<Vec<Relation>> {
        consequences::of(self, fresh)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand::seq::SliceRandom;

    use super::*;
    use crate::constraints::tests::{Arbitrary, Maker, random_graph};
    use crate::network::Network;
    use crate::testing::Random;

    fn random_form(random: &mut Random, graph: &Graph) -> Form {
        let mut nodes = Vec::from_iter(0..graph.nodes());
        nodes.shuffle(random);
        let pairs = nodes.as_chunks().0.iter().copied().take(random.random_range(1..=2));
        let pairs = pairs.collect();
        match random.random_range(0..3) {
            0 => Form::Acyclic,
            1 => Form::Loop(None),
            _ => Form::Paths(pairs),
        }
    }

    impl Arbitrary for Subgraph {
        fn random(maker: &mut Maker, edges: Vec<Var>) -> Self {
            let graph = random_graph(maker.random, 3, edges.len());
            let (form, used) = (random_form(maker.random, &graph), maker.value(edges[0]));
            Self { edges, used, graph, form }
        }

        fn tailored(random: &mut Random) -> Option<(Network, Relation)> {
            let mut network = Network::new();
            let edges = (0..random.random_range(3..=7)).map(|_| network.variable("e", 0..=1));
            let edges: Vec<Var> = edges.collect::<Result<_>>().ok()?;
            let graph = random_graph(random, 5, edges.len());
            Some((network, Self::new(edges, &graph, random_form(random, &graph)).into()))
        }
    }
}
