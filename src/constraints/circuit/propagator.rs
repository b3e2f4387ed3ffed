//! Follows the chains that fixed nodes make, and keeps each from closing too soon: "check" and
//! "prevent" of Francis and Stuckey (Constraints, 2014).

use super::Circuit;
use crate::constraints::shared::add_bounds;
use crate::engine::{Conflict, Domains, Literal, Propagator, Reason, Var, cost};

#[derive(Clone, Copy, Default)]
struct Node {
    /// Those that are fixed.
    next: Option<usize>,
    previous: Option<usize>,
    /// It cannot name itself.
    is_needed: bool,
    is_in_chain: bool,
}

pub struct Chains {
    circuit: Circuit,
    /// Scratch.
    nodes: Vec<Node>,
}

impl Chains {
    pub fn new(circuit: Circuit) -> Self {
        Self { nodes: vec![Node::default(); circuit.next.len()], circuit }
    }

    /// That one node names another.
    fn arc(&self, from: usize, to: usize) -> Literal {
        Literal::Is(self.circuit.next[from], self.circuit.first + to as i64)
    }

    fn last(&self) -> i64 {
        self.circuit.first + self.nodes.len() as i64 - 1
    }

    /// A node that is fixed must name one. An error is two arcs into one node.
    fn read(&mut self, domains: &Domains) -> Result<(), [Literal; 2]> {
        self.nodes.fill(Node::default());
        for (from, &var) in self.circuit.next.iter().enumerate() {
            self.nodes[from].is_needed = domains.entails(!self.arc(from, from));
            let Some(to) = domains.value(var).map(|it| (it - self.circuit.first) as usize) else {
                continue;
            };
            self.nodes[from].next = Some(to);
            if let Some(other) = self.nodes[to].previous.replace(from) {
                return Err([self.arc(other, to), self.arc(from, to)]);
            }
        }
        Ok(())
    }

    /// Marks the nodes from `start` on. Returns the last, and how many of them are needed.
    fn follow(&mut self, start: usize) -> (usize, usize) {
        let (mut end, mut needed) = (start, 0);
        loop {
            self.nodes[end].is_in_chain = true;
            needed += usize::from(self.nodes[end].is_needed);
            match self.nodes[end].next.filter(|&next| next != start) {
                Some(next) => end = next,
                None => return (end, needed),
            }
        }
    }

    /// Marks just the nodes of a cycle of two or more, and says whether there is one.
    fn mark_cycle(&mut self) -> bool {
        for start in 0..self.nodes.len() {
            if self.nodes[start].previous.is_none() {
                self.follow(start);
            }
        }
        let start = self.nodes.iter().position(|node| node.is_needed && !node.is_in_chain);
        self.nodes.iter_mut().for_each(|node| node.is_in_chain = false);
        start.map(|start| self.follow(start)).is_some()
    }
}

impl Propagator for Chains {
    fn scope(&self) -> Vec<Var> {
        self.circuit.next.clone()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let (first, last) = (self.circuit.first, self.last());
        self.circuit.next.iter().try_for_each(|&var| domains.restrict(var, first, last))?;
        self.read(domains).map_err(|_| Conflict)?;
        if self.mark_cycle() {
            let mut outside = (0..self.nodes.len()).filter(|&it| !self.nodes[it].is_in_chain);
            return outside.try_for_each(|node| domains.impose(self.arc(node, node)));
        }
        let all_needed = self.nodes.iter().filter(|node| node.is_needed).count();
        for start in 0..self.nodes.len() {
            if let Node { previous: None, next: Some(_), .. } = self.nodes[start] {
                let (end, needed) = self.follow(start);
                domains.impose(!self.arc(end, end))?;
                if needed < all_needed {
                    domains.impose(!self.arc(end, start))?;
                }
            }
        }
        Ok(())
    }

    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        let (first, last) = (self.circuit.first, self.last());
        for &var in &self.circuit.next {
            let (low, high) = match (domains.min(var), domains.max(var)) {
                (_, high) if high < first => (i64::MIN, first - 1),
                (low, _) if low > last => (last + 1, i64::MAX),
                _ => continue,
            };
            add_bounds(reason, var, low, high);
            return true;
        }
        if let Err(arcs) = self.read(domains) {
            arcs.into_iter().for_each(|arc| reason.push(arc));
            return true;
        } else if !self.mark_cycle() {
            return false;
        }
        let nodes = || self.nodes.iter().enumerate();
        let left_out = nodes().filter(|(_, node)| node.is_needed && !node.is_in_chain);
        let left_out = left_out.map(|(at, _)| !self.arc(at, at));
        let is_free = |&it: &Literal| {
            reason.root().entails(it) || reason.assumed().map(Literal::var) == Some(it.var())
        };
        let Some(left_out) = left_out.max_by_key(is_free) else { return false };
        reason.push(left_out);
        let arcs = nodes()
            .filter(|it| it.1.is_in_chain)
            .filter_map(|(at, it)| Some(self.arc(at, it.next?)));
        arcs.for_each(|arc| reason.push(arc));
        true
    }

    fn cost(&self) -> u8 {
        cost::TWO_PASSES
    }
}
