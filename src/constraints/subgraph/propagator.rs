//! Follows the trees that the edges in use make, and rules out the edges that would close a cycle
//! too soon or join the wrong ends (Caseau and Laburthe, ICLP 1997). The reason is the path between.
//!
//! A step costs only the nodes beside the edges that it set, however large the graph is.

use std::sync::Arc;

use super::forest::Forest;
use super::{Form, Subgraph};
use crate::constraints::shared::{Flood, edge_status};
use crate::engine::{Conflict, Domains, Event, Literal, Propagator, State, Var, cost};

pub struct Trees {
    subgraph: Subgraph,
    pairs_by_node: Vec<Option<usize>>,
    forest: Forest,
    /// How many edges of the forest still stand, or -1 before the first call. `None` unless it hears
    /// events, and then each call starts afresh.
    standing: Option<State>,
    /// The edges to look at.
    pending: Vec<usize>,
    /// An edge that could last be used, since a loop needs one.
    support: usize,
    /// Scratch.
    flood: Flood,
    premises: Vec<Literal>,
    is_on_path: Vec<bool>,
}

impl Subgraph {
    #[inline]
    fn uses(&self, edge: usize) -> Literal {
        Literal::Is(self.edges[edge], self.used)
    }

    /// Whether an edge is in use, if that is known.
    #[inline]
    fn status(&self, edge: usize, domains: &Domains) -> Option<bool> {
        edge_status(self.edges[edge], self.used, domains)
    }
}

impl Trees {
    pub fn new(subgraph: &Subgraph) -> Self {
        let (pairs_by_node, edges) = (subgraph.pairs_by_node(), subgraph.edges.len());
        let terminals = pairs_by_node.iter().zip(0..).map(|(pair, node)| pair.map(|_| node));
        Self {
            forest: Forest::new(terminals.collect(), edges),
            pairs_by_node,
            standing: None,
            pending: Vec::new(),
            support: 0,
            flood: Flood::new(&subgraph.graph),
            premises: Vec::new(),
            is_on_path: vec![false; edges],
            subgraph: subgraph.clone(),
        }
    }

    fn settle(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let graph = Arc::clone(&self.subgraph.graph);
        for at in 0..self.pending.len() {
            let edge = self.pending[at];
            if !matches!(self.subgraph.form, Form::Acyclic) {
                graph.ends[edge].into_iter().try_for_each(|end| self.fit_degree(end, domains))?;
            }
            let leaders = graph.ends[edge].map(|end| self.forest.leader(end));
            if self.subgraph.status(edge, domains) == Some(true) && self.clash(leaders).is_none() {
                let Self { subgraph, forest, pending, .. } = self;
                let is_open = |&edge: &usize| subgraph.status(edge, domains).is_none();
                forest.join(edge, leaders, |node| {
                    pending.extend(graph.incident[node].iter().map(|it| it.0).filter(is_open))
                });
            }
        }
        for at in 0..self.pending.len() {
            self.rule_out(self.pending[at], domains)?;
        }
        self.support_loop(domains)
    }

    /// A node has one edge if a path ends there, and otherwise none or two.
    fn fit_degree(&mut self, node: usize, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { subgraph, premises, .. } = self;
        let edges = subgraph.graph.incident[node].iter().map(|it| it.0);
        let (mut used, mut open) = (0, 0);
        for status in edges.clone().map(|edge| subgraph.status(edge, domains)) {
            used += usize::from(status == Some(true));
            open += usize::from(status.is_none());
        }
        let full = if self.pairs_by_node[node].is_some() { 1 } else { 2 };
        let is_full = used >= full;
        let (fails, uses_open) = match (is_full, used + 1 == full, open) {
            (true, _, _) if used > full || open > 0 => (used > full, false),
            (false, true, 0 | 1) => (open == 0, true),
            (false, false, 1) => (false, false),
            _ => return Ok(()),
        };
        premises.clear();
        premises.extend(edges.clone().filter_map(|edge| match subgraph.status(edge, domains)? {
            true => Some(subgraph.uses(edge)),
            false => (!is_full).then(|| !subgraph.uses(edge)),
        }));
        if fails {
            return Err(domains.fail(premises));
        }
        for edge in edges {
            if subgraph.status(edge, domains).is_none() {
                let uses = subgraph.uses(edge);
                domains.infer(if uses_open { uses } else { !uses }, premises)?;
            }
        }
        Ok(())
    }

    /// Why two trees cannot be joined, if so: they are one, or hold the ends of different paths.
    fn clash(&self, [a, b]: [usize; 2]) -> Option<Clash> {
        if a == b {
            return Some(Clash::Cycle);
        }
        let terminals = [self.forest.terminal(a)?, self.forest.terminal(b)?];
        let [one, other] = terminals.map(|node| self.pairs_by_node[node]);
        (one != other).then_some(Clash::Terminals(terminals))
    }

    fn rule_out(&mut self, edge: usize, domains: &mut Domains) -> Result<(), Conflict> {
        let (status, ends) = (self.subgraph.status(edge, domains), self.subgraph.graph.ends[edge]);
        if status == Some(false) || self.forest.has(edge) {
            return Ok(());
        }
        let Some(clash) = self.clash(ends.map(|end| self.forest.leader(end))) else {
            return Ok(());
        };
        self.premises.clear();
        match clash {
            Clash::Terminals(terminals) => {
                (0..2).for_each(|it| self.add_path([ends[it], terminals[it]]))
            }
            Clash::Cycle => self.add_path(ends),
        }
        if let Form::Loop(_) = self.subgraph.form {
            return self.close_loop(edge, domains);
        }
        domains.infer(!self.subgraph.uses(edge), &self.premises)
    }

    fn add_path(&mut self, ends: [usize; 2]) {
        let Self { subgraph, forest, flood, premises, .. } = self;
        flood.run(&subgraph.graph, ends[0], |edge, _| forest.has(edge), |node| node == ends[1]);
        premises.extend(flood.path(ends).map(|edge| subgraph.uses(edge)));
    }

    /// An edge may close the path that was last found only if there is no other.
    fn close_loop(&mut self, edge: usize, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { subgraph, forest, flood, premises, is_on_path, .. } = self;
        let cycle = || flood.path(subgraph.graph.ends[edge]).chain([edge]);
        cycle().for_each(|edge| is_on_path[edge] = true);
        let outcome = if let Some(other) = forest.edges().find(|&other| !is_on_path[other]) {
            premises.push(subgraph.uses(other));
            domains.infer(!subgraph.uses(edge), premises)
        } else if subgraph.status(edge, domains) == Some(true) {
            premises.push(subgraph.uses(edge));
            let mut others = (0..is_on_path.len()).filter(|&other| !is_on_path[other]);
            others.try_for_each(|other| domains.infer(!subgraph.uses(other), premises))
        } else {
            Ok(())
        };
        cycle().for_each(|edge| is_on_path[edge] = false);
        outcome
    }

    fn support_loop(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { subgraph, support, premises, .. } = self;
        let Form::Loop(_) = subgraph.form else { return Ok(()) };
        let mut edges = (*support..subgraph.edges.len()).chain(0..*support);
        if let Some(edge) = edges.find(|&edge| subgraph.status(edge, domains) != Some(false)) {
            *support = edge;
            return Ok(());
        }
        premises.clear();
        premises.extend((0..subgraph.edges.len()).map(|edge| !subgraph.uses(edge)));
        Err(domains.fail(premises))
    }
}

enum Clash {
    Cycle,
    Terminals([usize; 2]),
}

impl Propagator for Trees {
    fn scope(&self) -> Vec<Var> {
        self.subgraph.edges.clone()
    }

    fn subscribe(&mut self, domains: &mut Domains) -> bool {
        self.standing = Some(domains.new_state(-1));
        true
    }

    fn on_event(&mut self, edge: usize, _: Event, _: &mut Domains) -> bool {
        self.pending.push(edge);
        true
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let standing = self.standing.map_or(-1, |state| domains.state(state));
        self.forest.truncate(standing.max(0) as usize);
        if standing < 0 {
            self.pending.splice(.., 0..self.subgraph.edges.len());
            // A terminal may have no edge at all.
            let graph = Arc::clone(&self.subgraph.graph);
            let mut isolated = (0..graph.nodes()).filter(|&node| graph.incident[node].is_empty());
            isolated.try_for_each(|node| self.fit_degree(node, domains))?;
        }
        let outcome = self.settle(domains);
        self.pending.clear();
        let len = self.forest.edges().len() as i64;
        if let Some(state) = self.standing.filter(|_| outcome.is_ok() && len != standing) {
            domains.set_state(state, len);
        }
        outcome
    }

    fn cost(&self) -> u8 {
        cost::TWO_PASSES
    }
}
