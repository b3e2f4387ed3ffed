//! Why one part of a partition cannot be completed. The shortest kinds of reason are tried first.

use std::sync::Arc;

use crate::constraints::connected::cut::{self, Status};
use crate::engine::{Block, Domains, Literal, Reason, Var, ones};
use crate::lists::Lists;

const UNREACHED: usize = usize::MAX;

/// The nodes whose variables take one value.
pub(super) struct Part {
    links: Arc<Lists<usize>>,
    pub size: usize,
    /// By node.
    pub vars: Vec<Var>,
    pub value: i64,
    /// By node, or empty if they do not [`share_a_block`].
    pub contents: Vec<Var>,
    /// The bits of the contents' values, if the part needs them all.
    pub needed: Block,
    /// A node that is always in it.
    seed: Option<usize>,
    /// Scratch, by node.
    statuses: Vec<Status>,
    /// Scratch: the nodes that are on.
    sure: Vec<usize>,
    reach: Reach,
}

pub(crate) fn share_a_block(vars: &[Var], domains: &Domains) -> bool {
    vars.iter().all(|&var| domains.blocks(var) == 1 && domains.base(var) == domains.base(vars[0]))
}

impl Part {
    pub fn new(
        links: Arc<Lists<usize>>,
        size: usize,
        (vars, value): (Vec<Var>, i64),
        contents: &[Var],
        seed: Option<usize>,
        root: &Domains,
    ) -> Self {
        let contents = if share_a_block(contents, root) { contents.to_vec() } else { Vec::new() };
        let values = root.union(&contents, 0);
        let needed = if values.count_ones() as usize <= size { values } else { 0 };
        let (statuses, sure, reach) = Default::default();
        Self { links, size, vars, value, contents, needed, seed, statuses, sure, reach }
    }

    pub fn explain(&mut self, domains: &Domains, reason: &mut Reason) -> bool {
        let status = |&var: &Var| match domains.contains(var, self.value) {
            true if domains.is_fixed(var) => Status::On,
            true => Status::Open,
            false if reason.root().contains(var, self.value) => Status::Off,
            false => Status::Absent,
        };
        self.statuses.clear();
        self.statuses.extend(self.vars.iter().map(status));
        self.sure.clear();
        self.sure.extend((0..self.vars.len()).filter(|&node| self.statuses[node] == Status::On));
        if self.explain_repeat(domains, reason) {
            return true;
        } else if self.sure.len() > self.size {
            self.add_nodes(&self.sure[..=self.size], reason);
            return true;
        }
        let Some(start) = self.seed.or(self.sure.first().copied()) else {
            return self.explain_unbegun(domains, reason);
        };
        let (budget, is_barred) = (self.size - self.sure.len(), |it| it >= Status::Off);
        self.reach.search(&self.links, &self.statuses, start, budget, is_barred);
        let Reach { costs, nodes, border, .. } = &self.reach;
        if let Some(&far) = self.sure.iter().find(|&&node| costs[node] == UNREACHED) {
            // Only the border that lies on a path which is short enough keeps it away.
            let mut back = Reach::default();
            back.search(&self.links, &self.statuses, far, budget, |it| it == Status::Absent);
            let is_in_the_way = |&&node: &&usize| back.costs[node] <= budget + 1 - costs[node];
            let near: Vec<usize> =
                border.iter().filter(is_in_the_way).chain(&self.sure).copied().collect();
            let assumed = reason.assumed().map(Literal::var);
            let is_free = |node: usize| Some(node) == self.seed || Some(self.vars[node]) == assumed;
            let cut = cut::find(&self.links, &self.statuses, is_free)
                .map(|(ends, cut)| [&ends[..], &cut].concat());
            self.add_nodes(&cut.filter(|cut| cut.len() <= near.len()).unwrap_or(near), reason);
        } else if nodes.len() < self.size {
            self.add_nodes(border.iter().chain([&start]), reason);
        } else if let Some(lacking) = self.lacking(nodes, domains) {
            // At the end of its reach, a node that never had the value need not be off.
            let has_it = |node: usize| reason.root().block(self.contents[node], 0) & lacking != 0;
            let needed: Vec<_> =
                border.iter().filter(|&&it| costs[it] < budget || has_it(it)).collect();
            self.add_nodes(needed.into_iter().chain(&self.sure), reason);
            nodes.iter().for_each(|&node| reason.lacks(domains, self.contents[node], 0, lacking));
        } else {
            return false;
        }
        true
    }

    /// A node that is on has only contents that others have taken.
    fn explain_repeat(&self, domains: &Domains, reason: &mut Reason) -> bool {
        let values = |node: usize| domains.block(self.contents[node], 0);
        let mut by_size = if self.contents.is_empty() { Vec::new() } else { self.sure.clone() };
        by_size.sort_by_key(|&node| values(node).count_ones());
        let mut placed = 0;
        for (at, &node) in by_size.iter().enumerate() {
            if values(node) & !placed == 0 {
                let takes = |&&other: &&usize| {
                    values(other).is_power_of_two() && values(other) & values(node) != 0
                };
                for other in by_size[..at].iter().filter(takes).chain([&node]) {
                    self.add_nodes([other], reason);
                    reason.domain(domains, self.contents[*other]);
                }
                return true;
            }
            placed |= if values(node).is_power_of_two() { values(node) } else { 0 };
        }
        false
    }

    /// No node is on yet, and too few are left, or none with some value.
    fn explain_unbegun(&self, domains: &Domains, reason: &mut Reason) -> bool {
        let (open, off): (Vec<usize>, Vec<_>) =
            (0..self.vars.len()).partition(|&node| self.statuses[node] == Status::Open);
        if open.len() >= self.size {
            let Some(lacking) = self.lacking(&open, domains) else { return false };
            open.iter().for_each(|&node| reason.lacks(domains, self.contents[node], 0, lacking));
        }
        self.add_nodes(&off, reason);
        true
    }

    /// The bit of a value that the part needs, and that none of `nodes` has.
    fn lacking(&self, nodes: &[usize], domains: &Domains) -> Option<Block> {
        let nodes = nodes.iter().filter(|_| self.needed != 0);
        let offered = nodes.fold(0, |all, &node| all | domains.block(self.contents[node], 0));
        ones(self.needed & !offered).next().map(|bit| 1 << bit)
    }

    /// Adds that each is on, or off, as it is.
    fn add_nodes<'a>(&self, nodes: impl IntoIterator<Item = &'a usize>, reason: &mut Reason) {
        for &node in nodes {
            let is_on = Literal::Is(self.vars[node], self.value);
            reason.push(if self.statuses[node] == Status::On { is_on } else { !is_on });
        }
    }
}

/// A breadth-first search in which the nodes that are on cost nothing, and the others one each.
#[derive(Default)]
struct Reach {
    /// By node.
    costs: Vec<usize>,
    /// Those that it entered, cheapest first.
    nodes: Vec<usize>,
    /// Those that it could afford, but that were barred.
    border: Vec<usize>,
    stack: Vec<usize>,
}

impl Reach {
    fn search(
        &mut self,
        links: &Lists<usize>,
        statuses: &[Status],
        start: usize,
        budget: usize,
        is_barred: impl Fn(Status) -> bool,
    ) {
        let Self { costs, nodes, border, stack } = self;
        costs.clear();
        costs.resize(links.len(), UNREACHED);
        nodes.clear();
        border.clear();
        costs[start] = 0;
        nodes.push(start);
        let mut done = 0;
        while let Some(&first) = nodes.get(done) {
            done += 1;
            // A node that is on was spread from with the one that led to it.
            stack.extend((first == start || statuses[first] != Status::On).then_some(first));
            while let Some(node) = stack.pop() {
                for &next in &links[node] {
                    let is_on = statuses[next] == Status::On;
                    let cost = costs[node] + usize::from(!is_on);
                    if costs[next] == UNREACHED && cost <= budget {
                        costs[next] = cost;
                        if is_barred(statuses[next]) { &mut *border } else { &mut *nodes }
                            .push(next);
                        stack.extend(is_on.then_some(next));
                    }
                }
            }
        }
    }
}
