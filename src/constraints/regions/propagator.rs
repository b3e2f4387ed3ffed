//! Looks at the *part* around each node that has changed: the nodes that are known to be in its
//! region. A part has one total, must not outgrow it, and must have room to reach it.
//!
//! A step costs only the parts that it touches. So a part that is walled in from afar is found out
//! only when it next changes.

use super::Regions;
use crate::constraints::shared::{Flood, edge_status};
use crate::engine::Literal::{self, AtLeast, AtMost};
use crate::engine::{Conflict, Domains, Event, Propagator, State, Var, cost};

pub struct Growth {
    regions: Regions,
    /// Whether it has looked at every node. `None` unless it hears events, and then each call does.
    has_begun: Option<State>,
    /// The nodes to look at, and by node whether it is among them.
    pending: Vec<usize>,
    is_pending: Vec<bool>,
    /// Scratch: the part, what lies beyond it, and the edges that leave it, each with its two ends.
    part: Flood,
    beyond: Flood,
    walls: Vec<(usize, [usize; 2])>,
    exits: Vec<(usize, [usize; 2])>,
    premises: Vec<Literal>,
}

impl Regions {
    #[inline]
    fn parts(&self, edge: usize) -> Literal {
        Literal::Is(self.edges[edge], self.border)
    }

    /// Whether an edge is a border, if that is known.
    #[inline]
    fn status(&self, edge: usize, domains: &Domains) -> Option<bool> {
        edge_status(self.edges[edge], self.border, domains)
    }

    #[inline]
    fn total(&self, node: usize, domains: &Domains) -> (i64, i64) {
        (domains.min(self.totals[node]), domains.max(self.totals[node]))
    }

    /// The least and the most that some nodes weigh.
    #[inline]
    fn weight(&self, nodes: &[usize], domains: &Domains) -> (i64, i64) {
        if self.weights.is_empty() {
            return (nodes.len() as i64, nodes.len() as i64);
        }
        nodes.iter().map(|&node| self.weights[node]).fold((0, 0), |(least, most), var| {
            (least.saturating_add(domains.min(var)), most.saturating_add(domains.max(var)))
        })
    }

    fn join(&self, start: usize, part: &mut Flood, domains: &Domains) {
        part.run(
            &self.graph,
            start,
            |edge, _| self.status(edge, domains) == Some(false),
            |_| false,
        );
    }

    /// Adds why a part is together, and weighs as much as it does.
    fn add_least(&self, part: &Flood, domains: &Domains, premises: &mut Vec<Literal>) {
        premises.extend(part.tree().map(|(edge, _)| !self.parts(edge)));
        let weights = part.reached.iter().filter_map(|&node| self.weights.get(node));
        premises.extend(weights.map(|&var| AtLeast(var, domains.min(var))));
    }

    /// Adds why some nodes weigh no more than they do.
    fn add_most(&self, nodes: &[usize], domains: &Domains, premises: &mut Vec<Literal>) {
        let weights = nodes.iter().filter_map(|&node| self.weights.get(node));
        premises.extend(weights.map(|&var| AtMost(var, domains.max(var))));
    }

    /// Why the totals of two nodes differ, if their bounds show that they do.
    #[inline]
    fn gap(&self, [a, b]: [usize; 2], domains: &Domains) -> Option<[Literal; 2]> {
        let ((low, high), (least, most)) = (self.total(a, domains), self.total(b, domains));
        let (a, b) = (self.totals[a], self.totals[b]);
        match (least > high, most < low) {
            (true, _) => Some([AtMost(a, high), AtLeast(b, high + 1)]),
            (_, true) => Some([AtMost(b, most), AtLeast(a, most + 1)]),
            _ => None,
        }
    }
}

impl Growth {
    pub fn new(regions: &Regions) -> Self {
        let graph = &regions.graph;
        Self {
            has_begun: None,
            pending: Vec::new(),
            is_pending: vec![false; graph.nodes()],
            part: Flood::new(graph),
            beyond: Flood::new(graph),
            walls: Vec::new(),
            exits: Vec::new(),
            premises: Vec::new(),
            regions: regions.clone(),
        }
    }

    fn mark(&mut self, node: usize) {
        if !std::mem::replace(&mut self.is_pending[node], true) {
            self.pending.push(node);
        }
    }

    fn look_at(&mut self, node: usize, domains: &mut Domains) -> Result<(), Conflict> {
        self.regions.join(node, &mut self.part, domains);
        self.part.reached.iter().for_each(|&member| self.is_pending[member] = false);
        self.find_boundary(domains)?;
        self.bound_total(node, domains)?;
        self.share_total(domains)?;
        (0..self.exits.len()).try_for_each(|at| self.try_exit(self.exits[at], domains))?;
        self.grow(node, domains)
    }

    /// No border lies within a part.
    fn find_boundary(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { regions, part, walls, exits, premises, .. } = self;
        walls.clear();
        exits.clear();
        for &node in &part.reached {
            for &(edge, next) in &regions.graph.incident[node] {
                match (regions.status(edge, domains), part.has(next)) {
                    (Some(false), true) => {}
                    (_, true) => {
                        premises.clear();
                        premises.extend(part.path([node, next]).map(|edge| !regions.parts(edge)));
                        domains.infer(!regions.parts(edge), premises)?;
                    }
                    (Some(true), false) => walls.push((edge, [node, next])),
                    (_, false) => exits.push((edge, [node, next])),
                }
            }
        }
        Ok(())
    }

    /// Leaves in `premises` why the region weighs no more than the part, unless it takes an exit.
    fn add_walls(&mut self, domains: &Domains) {
        let Self { regions, part, walls, premises, .. } = self;
        premises.clear();
        premises.extend(walls.iter().map(|wall| regions.parts(wall.0)));
        regions.add_most(&part.reached, domains, premises);
    }

    fn bound_total(&mut self, node: usize, domains: &mut Domains) -> Result<(), Conflict> {
        let total = self.regions.totals[node];
        let (least, most) = self.regions.weight(&self.part.reached, domains);
        if self.exits.is_empty() && most < domains.max(total) {
            self.add_walls(domains);
            domains.infer(AtMost(total, most), &self.premises)?;
        }
        if least > domains.min(total) {
            self.premises.clear();
            self.regions.add_least(&self.part, domains, &mut self.premises);
            domains.infer(AtLeast(total, least), &self.premises)?;
        }
        Ok(())
    }

    /// Passes bounds up the part's tree and down again, so that each reason is one edge.
    fn share_total(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { regions, part, .. } = self;
        let upwards = part.tree().rev().map(|(edge, [parent, child])| (edge, [child, parent]));
        for (edge, [from, to]) in upwards.chain(part.tree()) {
            let ((low, high), joined) = (regions.total(from, domains), !regions.parts(edge));
            let (from, to) = (regions.totals[from], regions.totals[to]);
            domains.infer(AtLeast(to, low), &[joined, AtLeast(from, low)])?;
            domains.infer(AtMost(to, high), &[joined, AtMost(from, high)])?;
        }
        Ok(())
    }

    /// An exit is a border if the part beyond has another total, is walled off, or is too heavy.
    fn try_exit(
        &mut self,
        (edge, ends @ [node, next]): (usize, [usize; 2]),
        domains: &mut Domains,
    ) -> Result<(), Conflict> {
        let Self { regions, part, beyond, walls, premises, .. } = self;
        if let Some(gap) = regions.gap(ends, domains) {
            return domains.infer(regions.parts(edge), &gap);
        }
        regions.join(next, beyond, domains);
        if beyond.has(node) {
            // One variable is on several edges, and has just joined the two.
            return Ok(());
        }
        let [own, other] = [&*part, &*beyond].map(|it| regions.weight(&it.reached, domains).0);
        let high = regions.total(node, domains).1;
        premises.clear();
        if let Some(&(wall, [inner, outer])) = walls.iter().find(|wall| beyond.has(wall.1[1])) {
            let paths = part.path([node, inner]).chain(beyond.path([next, outer]));
            premises.extend(paths.map(|edge| !regions.parts(edge)).chain([regions.parts(wall)]));
        } else if own.saturating_add(other) > high {
            premises.push(AtMost(regions.totals[node], high));
            regions.add_least(part, domains, premises);
            regions.add_least(beyond, domains, premises);
        } else {
            return Ok(());
        }
        domains.infer(regions.parts(edge), premises)
    }

    /// A part that is too light takes its only exit, and fails if all that it can reach is too light.
    fn grow(&mut self, node: usize, domains: &mut Domains) -> Result<(), Conflict> {
        let total = self.regions.totals[node];
        let (low, most) = (domains.min(total), self.regions.weight(&self.part.reached, domains).1);
        if most >= low {
            return Ok(());
        } else if let [(only, _)] = self.exits[..] {
            self.add_walls(domains);
            self.premises.push(AtLeast(total, most + 1));
            return domains.infer(!self.regions.parts(only), &self.premises);
        }
        let (Self { regions, beyond, premises, .. }, mut room) = (self, 0i64);
        let follows = |edge, next| {
            regions.status(edge, domains) != Some(true)
                && regions.gap([node, next], domains).is_none()
        };
        let has_room = |reached| {
            room = room.saturating_add(regions.weight(&[reached], domains).1);
            room >= low
        };
        if beyond.run(&regions.graph, node, follows, has_room) {
            return Ok(());
        }
        premises.clear();
        premises.push(AtLeast(total, room + 1));
        regions.add_most(&beyond.reached, domains, premises);
        let edges = beyond.reached.iter().flat_map(|&reached| &regions.graph.incident[reached]);
        for &(edge, next) in edges.filter(|edge| !beyond.has(edge.1)) {
            match regions.status(edge, domains) {
                Some(true) => premises.push(regions.parts(edge)),
                _ => premises.extend(regions.gap([node, next], domains).into_iter().flatten()),
            }
        }
        Err(domains.fail(premises))
    }
}

impl Propagator for Growth {
    fn scope(&self) -> Vec<Var> {
        let Regions { edges, totals, weights, .. } = &self.regions;
        [&edges[..], totals, weights].concat()
    }

    fn subscribe(&mut self, domains: &mut Domains) -> bool {
        self.has_begun = Some(domains.new_state(0));
        true
    }

    fn on_event(&mut self, position: usize, _: Event, _: &mut Domains) -> bool {
        let graph = &self.regions.graph;
        match position.checked_sub(graph.ends.len()) {
            Some(past_edges) => self.mark(past_edges % graph.nodes()),
            None => graph.ends[position].into_iter().for_each(|end| self.mark(end)),
        }
        true
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        if self.has_begun.is_none_or(|state| domains.state(state) == 0) {
            (0..self.is_pending.len()).for_each(|node| self.mark(node));
            self.regions.weights.iter().try_for_each(|&var| domains.infer(AtLeast(var, 0), &[]))?;
            self.has_begun.inspect(|&state| domains.set_state(state, 1));
        }
        while let Some(node) = self.pending.pop() {
            if self.is_pending[node] {
                self.look_at(node, domains)?;
            }
        }
        Ok(())
    }

    fn cost(&self) -> u8 {
        cost::TWO_PASSES
    }
}
