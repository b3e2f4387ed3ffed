//! An undirected graph whose edges have variables, and breadth-first search in it.

use crate::engine::{Domains, Var};
use crate::lists::Lists;

/// Whether an edge's variable takes `value`, if that is known.
#[inline]
pub(crate) fn edge_status(var: Var, value: i64, domains: &Domains) -> Option<bool> {
    if domains.contains(var, value) { domains.is_fixed(var).then_some(true) } else { Some(false) }
}

#[derive(Debug)]
pub(crate) struct Graph {
    /// By edge. They are two different nodes.
    pub ends: Vec<[usize; 2]>,
    /// By node: its edges, each with the node at the other end.
    pub incident: Lists<(usize, usize)>,
}

impl Graph {
    pub fn new(nodes: usize, ends: Vec<[usize; 2]>) -> Self {
        let halves = ends.iter().zip(0..).flat_map(|(&[a, b], at)| [(a, (at, b)), (b, (at, a))]);
        Self { incident: Lists::grouped(nodes, halves), ends }
    }

    pub fn nodes(&self) -> usize {
        self.incident.len()
    }

    /// By node: its neighbours.
    pub fn links(&self) -> Lists<usize> {
        self.incident.iter().map(|edges| edges.iter().map(|edge| edge.1)).collect()
    }

    /// By edge: the others that share a node with it.
    pub fn line_graph(&self) -> Lists<usize> {
        let beside = |(ends, edge): (&[usize; 2], usize)| {
            let at_ends = ends.map(|end| &self.incident[end]).into_iter().flatten();
            at_ends.map(|other| other.0).filter(move |&other| other != edge)
        };
        self.ends.iter().zip(0..).map(beside).collect()
    }

    /// For plain checks: by node, the least node that the edges in use join it to.
    pub fn components(&self, is_used: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut least = vec![usize::MAX; self.nodes()];
        for first in 0..self.nodes() {
            let mut frontier = vec![first];
            while let Some(node) = frontier.pop() {
                if least[node] == usize::MAX {
                    least[node] = first;
                    let used = self.incident[node].iter().filter(|edge| is_used(edge.0));
                    frontier.extend(used.map(|edge| edge.1));
                }
            }
        }
        least
    }
}

/// A breadth-first search that costs only as much as it reaches.
pub(crate) struct Flood {
    /// The nodes that it reached, nearest first.
    pub reached: Vec<usize>,
    /// By node, if it was reached: its place in `reached`.
    places: Vec<usize>,
    /// Beside `reached`: the edge that led there, and the place of the node that it came from.
    steps: Vec<(usize, usize)>,
}

impl Flood {
    pub fn new(graph: &Graph) -> Self {
        Self { reached: Vec::new(), places: vec![0; graph.nodes()], steps: Vec::new() }
    }

    /// Takes each edge to a new node that it `follows`, until it `is_done` with a node that it has
    /// reached. Says whether it was.
    #[inline]
    pub fn run(
        &mut self,
        graph: &Graph,
        start: usize,
        follows: impl Fn(usize, usize) -> bool,
        mut is_done: impl FnMut(usize) -> bool,
    ) -> bool {
        self.reached.clear();
        self.steps.clear();
        self.reach(start, (0, 0));
        let mut place = 0;
        while let Some(&node) = self.reached.get(place) {
            if is_done(node) {
                return true;
            }
            for &(edge, next) in &graph.incident[node] {
                if !self.has(next) && follows(edge, next) {
                    self.reach(next, (edge, place));
                }
            }
            place += 1;
        }
        false
    }

    #[inline]
    fn reach(&mut self, node: usize, step: (usize, usize)) {
        self.places[node] = self.reached.len();
        self.reached.push(node);
        self.steps.push(step);
    }

    #[inline]
    pub fn has(&self, node: usize) -> bool {
        self.reached.get(self.places[node]) == Some(&node)
    }

    /// Each edge that it took, with the node that it left and the one that it reached.
    pub fn tree(&self) -> impl DoubleEndedIterator<Item = (usize, [usize; 2])> + Clone {
        let steps = self.steps.iter().zip(&self.reached).skip(1);
        steps.map(|(&(edge, from), &to)| (edge, [self.reached[from], to]))
    }

    /// The edges of its tree between two nodes that it reached.
    pub fn path(&self, ends: [usize; 2]) -> impl Iterator<Item = usize> {
        let mut places = ends.map(|node| self.places[node]);
        std::iter::from_fn(move || {
            let further = usize::from(places[1] > places[0]);
            let (edge, from) = self.steps[places[further]];
            (places[0] != places[1]).then(|| places[further] = from).map(|()| edge)
        })
    }
}
