//! One part of a partition: the nodes whose variables take a certain value.
//!
//! It makes the deductions of the filter on that part alone, one write at a time, so that each
//! write has a [reason](super::reason).

use std::sync::Arc;

use crate::constraints::connected::cut::Status;
use crate::engine::{Block, Conflict, Domains, Propagator, Reason, Var, cost, without_lowest};
use crate::lists::Lists;

pub(super) const UNREACHED: usize = usize::MAX;

pub(crate) struct Part {
    pub(super) links: Arc<Lists<usize>>,
    pub(super) size: usize,
    /// By node: it is in the part if this takes `value`.
    pub(super) vars: Vec<Var>,
    pub(super) value: i64,
    /// By node, or empty. They have one block and one frame.
    pub(super) contents: Vec<Var>,
    /// The bits of the contents' values, if the part needs them all.
    pub(super) needed: Block,
    /// The node that it grows from, if that is always in it. Each node then has a part of its own.
    pub(super) seed: Option<usize>,
    /// Scratch, by node.
    pub(super) statuses: Vec<Status>,
    /// Scratch: the nodes that are on.
    pub(super) sure: Vec<usize>,
    pub(super) reach: Reach,
}

/// A breadth-first search in which the nodes that are on cost nothing, and the others one each.
#[derive(Default)]
pub(super) struct Reach {
    /// By node.
    pub costs: Vec<usize>,
    /// Those that it entered, cheapest first.
    pub nodes: Vec<usize>,
    /// Those that it could afford, but that were barred.
    pub border: Vec<usize>,
    stack: Vec<usize>,
}

impl Reach {
    pub fn search(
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

impl Part {
    /// Contents that do not [`fit`](Self::fits) are left out.
    pub fn new(
        links: Arc<Lists<usize>>,
        size: usize,
        (vars, value): (Vec<Var>, i64),
        contents: &[Var],
        seed: Option<usize>,
        root: &Domains,
    ) -> Self {
        let contents = if Self::fits(contents, root) { contents.to_vec() } else { Vec::new() };
        let values = root.union(&contents, 0);
        let needed = if values.count_ones() as usize <= size { values } else { 0 };
        let (statuses, sure, reach) = Default::default();
        Self { links, size, vars, value, contents, needed, seed, statuses, sure, reach }
    }

    pub fn fits(contents: &[Var], root: &Domains) -> bool {
        contents
            .iter()
            .all(|&var| root.blocks(var) == 1 && root.base(var) == root.base(contents[0]))
    }

    /// Fills in `statuses` and `sure`.
    #[inline]
    pub(super) fn read(&mut self, domains: &Domains) {
        let status = |&var: &Var| match domains.contains(var, self.value) {
            true if domains.is_fixed(var) => Status::On,
            true => Status::Open,
            false => Status::Off,
        };
        self.statuses.clear();
        self.statuses.extend(self.vars.iter().map(status));
        self.sure.clear();
        self.sure.extend((0..self.vars.len()).filter(|&node| self.statuses[node] == Status::On));
    }

    /// Naked singles among the contents. It says whether it wrote anything.
    fn keep_contents_apart(&self, domains: &mut Domains) -> Result<bool, Conflict> {
        let (mark, mut placed) = (domains.trail().len(), 0);
        for values in self.sure.iter().map(|&node| domains.block(self.contents[node], 0)) {
            let value = if without_lowest(values) == 0 { values } else { 0 };
            if placed & value != 0 {
                return Err(Conflict);
            }
            placed |= value;
        }
        for &node in self.reach.nodes.iter().filter(|_| placed != 0) {
            let values = domains.block(self.contents[node], 0);
            match self.statuses[node] {
                Status::On if without_lowest(values) != 0 => {
                    domains.keep(self.contents[node], 0, !placed)?
                }
                Status::Open if values & !placed == 0 => {
                    domains.remove(self.vars[node], self.value)?
                }
                _ => {}
            }
        }
        Ok(domains.trail().len() > mark)
    }

    /// Hidden singles among the contents that are in reach.
    fn place_contents(&self, domains: &mut Domains) -> Result<(), Conflict> {
        let (mut once, mut twice) = (0, 0);
        for values in self.reach.nodes.iter().map(|&node| domains.block(self.contents[node], 0)) {
            (once, twice) = (once | values, twice | once & values);
        }
        if self.needed & !once != 0 {
            return Err(Conflict);
        }
        for &node in self.reach.nodes.iter().filter(|_| self.needed & !twice != 0) {
            let hidden = domains.block(self.contents[node], 0) & self.needed & !twice;
            if hidden != 0 {
                domains.assign(self.vars[node], self.value)?;
                domains.keep(self.contents[node], 0, hidden & hidden.wrapping_neg())?;
            }
        }
        Ok(())
    }
}

impl Propagator for Part {
    fn scope(&self) -> Vec<Var> {
        [&self.vars[..], &self.contents].concat()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Some(seed) = self.seed else { return Ok(()) };
        // The part of an earlier neighbour that is in it is the same, and reaches as far.
        let is_on = |node: usize| domains.value(self.vars[node]) == Some(self.value);
        if self.links[seed].iter().any(|&next| next < seed && is_on(next)) {
            return Ok(());
        }
        self.read(domains);
        let budget = self.size.checked_sub(self.sure.len()).ok_or(Conflict)?;
        self.reach.search(&self.links, &self.statuses, seed, budget, |it| it == Status::Off);
        let Self { vars, value, statuses, reach: Reach { costs, nodes, .. }, .. } = &*self;
        if nodes.len() < self.size || self.sure.iter().any(|&node| costs[node] == UNREACHED) {
            return Err(Conflict);
        }
        for node in 0..vars.len() {
            if statuses[node] == Status::Open && costs[node] == UNREACHED {
                domains.remove(vars[node], *value)?;
            }
        }
        if !self.contents.is_empty() && self.keep_contents_apart(domains)? {
            return Ok(());
        }
        // With no node to spare it takes them all, and with one way to grow it takes that.
        let is_way_out = |&&node: &&usize| costs[node] == 1 && statuses[node] == Status::Open;
        let mut ways_out = nodes.iter().filter(is_way_out);
        if nodes.len() == self.size {
            nodes.iter().try_for_each(|&node| domains.assign(vars[node], *value))?;
        } else if let (Some(&only), None) = (ways_out.next(), ways_out.next()) {
            domains.assign(vars[only], *value)?;
        }
        if self.contents.is_empty() { Ok(()) } else { self.place_contents(domains) }
    }

    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        self.explain_failure(domains, reason)
    }

    fn cost(&self) -> u8 {
        cost::SUBSETS
    }
}
