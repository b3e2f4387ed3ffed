//! The public way to post constraints on graphs.

use std::sync::Arc;

use super::Network;
use super::build::members;
use crate::constraints::shared::Graph;
use crate::constraints::subgraph::Form;
use crate::constraints::{Connected, Regions, Subgraph};
use crate::engine::Var;
use crate::error::{Error, Result};

/// # Graphs
///
/// Nodes are numbered from 0, and an edge has no direction. An edge that has a variable comes as that
/// and its two nodes. The variable is 1 if the edge is in use, and otherwise 0.
///
/// ```
/// use pencilmark::{Network, Solver};
///
/// let mut network = Network::new();
/// let pairs = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];
/// let edges = pairs.map(|(a, b)| (network.variable("edge", 0..=1).unwrap(), a, b));
/// network.single_loop(&edges)?;
/// // Four triangles and three squares.
/// assert_eq!(Solver::new(network).count()?.count(), 7);
/// # Ok::<(), pencilmark::Error>(())
/// ```
impl Network {
    /// Those of `vars` that take one of `values`, if any do, are joined by `edges` among
    /// themselves. An edge is two positions in `vars`.
    pub fn connected(
        &mut self,
        vars: &[Var],
        values: &[i64],
        edges: &[(usize, usize)],
    ) -> Result<()> {
        if let Some((a, b)) = edges.iter().find(|&&(a, b)| a.max(b) >= vars.len()) {
            let len = vars.len();
            return Err(Error::usage(format!("the edge ({a}, {b}) leaves the {len} variables")));
        }
        let links = Graph::new(vars.len(), edges.iter().map(|&edge| edge.into()).collect()).links();
        self.add(Connected { nodes: members(vars, values), links: Arc::new(links) })
    }

    /// The edges in use are one closed loop, which meets no node twice.
    pub fn single_loop(&mut self, edges: &[(Var, usize, usize)]) -> Result<()> {
        self.subgraph(edges, 0, Form::Loop(None))
    }

    /// The edges in use have no cycle.
    pub fn acyclic(&mut self, edges: &[(Var, usize, usize)]) -> Result<()> {
        self.subgraph(edges, 0, Form::Acyclic)
    }

    /// The edges in use are a path between the nodes of each pair. No two paths share a node.
    pub fn paths(&mut self, edges: &[(Var, usize, usize)], pairs: &[(usize, usize)]) -> Result<()> {
        let pairs: Vec<[usize; 2]> = pairs.iter().map(|&pair| pair.into()).collect();
        let mut ends = pairs.concat();
        ends.sort_unstable();
        if let Some(twice) = ends.windows(2).find(|two| two[0] == two[1]) {
            return Err(Error::usage(format!("node {} is an end twice", twice[0])));
        }
        self.subgraph(edges, ends.last().copied().unwrap_or(0), Form::Paths(pairs.into()))
    }

    /// The edges that are 1 are the borders between regions, and `sizes` has for each node the
    /// number of nodes in its region.
    pub fn region_sizes(&mut self, borders: &[(Var, usize, usize)], sizes: &[Var]) -> Result<()> {
        let (vars, graph) = self.graph_of(borders, sizes.len().saturating_sub(1))?;
        if graph.nodes() != sizes.len() {
            return Err(Error::usage(format!("{} nodes need as many sizes", graph.nodes())));
        }
        self.add(Regions::new(&graph, [&vars, sizes].concat()))
    }

    fn subgraph(&mut self, edges: &[(Var, usize, usize)], last: usize, form: Form) -> Result<()> {
        let (vars, graph) = self.graph_of(edges, last)?;
        self.add(Subgraph::new(vars, &graph, form))
    }

    /// Its nodes go at least up to `last`.
    fn graph_of(
        &self,
        edges: &[(Var, usize, usize)],
        last: usize,
    ) -> Result<(Vec<Var>, Arc<Graph>)> {
        let (vars, ends): (Vec<Var>, Vec<_>) = edges.iter().map(|&(it, a, b)| (it, [a, b])).unzip();
        self.check_owns(vars.iter().copied())?;
        let last = ends.iter().flatten().copied().fold(last, usize::max);
        if let Some(&var) = vars.iter().find(|&&var| !matches!(self.bounds(var), (0..=1, 0..=1))) {
            return Err(Error::usage(format!(
                "the edge `{}` must be 0 or 1",
                self.declared(var).name
            )));
        } else if let Some([node, _]) = ends.iter().find(|[a, b]| a == b) {
            return Err(Error::usage(format!("an edge joins node {node} to itself")));
        } else if last >= super::MAX_VARIABLES {
            return Err(Error::limit(format!("past the limit of {} nodes", super::MAX_VARIABLES)));
        }
        Ok((vars, Arc::new(Graph::new(last + 1, ends))))
    }
}
