//! The part that one node is in, by the variables of its [pairs](super::pairs).
//!
//! It makes the deductions of the filter, one write at a time so that each has a reason. There is
//! one for every node, so sets of nodes are single numbers.

use std::sync::Arc;

use super::reason::Part;
use crate::engine::{
    Block, Conflict, Domains, Propagator, Reason, Var, cost, ones_u64, without_lowest,
};
use crate::lists::Lists;

pub(super) type Nodes = u128;

/// The bits of a pair's variable.
pub(super) const IS_SAME: Block = 0b01;
pub(super) const IS_APART: Block = 0b10;

#[inline(always)]
fn members(nodes: Nodes) -> impl Iterator<Item = usize> {
    ones_u64(nodes as u64).chain(ones_u64((nodes >> 64) as u64).map(|node| node + 64))
}

/// The links, by the difference of their ends, with the lower ends. A grid has two such.
pub(super) struct Shifts(Vec<(u32, Nodes)>);

impl Shifts {
    pub fn new(links: &Lists<usize>) -> Self {
        let mut lower_ends = vec![0; links.len()];
        for (node, others) in links.iter().enumerate() {
            others
                .iter()
                .filter(|&&it| it > node)
                .for_each(|it| lower_ends[it - node] |= 1 << node);
        }
        Self((0..).zip(lower_ends).filter(|shift| shift.1 != 0).collect())
    }

    #[inline(always)]
    fn beside(&self, nodes: Nodes) -> Nodes {
        self.0.iter().fold(0, |all, &(by, lower)| all | (nodes & lower) << by | nodes >> by & lower)
    }

    /// With all that they reach through `free` ones.
    #[inline(always)]
    fn spread(&self, mut nodes: Nodes, free: Nodes) -> Nodes {
        while free & !nodes != 0
            && let more @ 1.. = self.beside(nodes) & free & !nodes
        {
            nodes |= more;
        }
        nodes
    }
}

pub(super) struct SeededPart {
    pub seed: usize,
    pub part: Part,
    pub shifts: Arc<Shifts>,
}

impl SeededPart {
    #[inline(always)]
    fn keep(&self, nodes: Nodes, bit: Block, domains: &mut Domains) -> Result<(), Conflict> {
        members(nodes).try_for_each(|node| domains.keep(self.part.vars[node], 0, bit))
    }

    /// Naked singles among the contents in reach, or else hidden ones.
    fn place_contents(
        &self,
        on: Nodes,
        open: Nodes,
        domains: &mut Domains,
    ) -> Result<(), Conflict> {
        let Part { contents, needed, .. } = &self.part;
        let (mut placed, mut once, mut twice, mut shut_out) = (0, 0, 0, 0);
        for values in members(on).map(|node| domains.block(contents[node], 0)) {
            let value = if without_lowest(values) == 0 { values } else { 0 };
            if placed & value != 0 {
                return Err(Conflict);
            }
            (placed, once, twice) = (placed | value, once | values, twice | once & values);
        }
        for node in members(open) {
            let values = domains.block(contents[node], 0);
            (once, twice) = (once | values, twice | once & values);
            shut_out |= Nodes::from(values & !placed == 0) << node;
        }
        if needed & !once != 0 {
            return Err(Conflict);
        }
        self.keep(shut_out, IS_APART, domains)?;
        for var in members(on).map(|node| contents[node]) {
            if !domains.is_fixed(var) {
                domains.keep(var, 0, !placed)?;
            }
        }
        let hidden = needed & !twice & !placed;
        for node in members(if hidden != 0 { on | open } else { 0 }) {
            if let values @ 1.. = domains.block(contents[node], 0) & hidden {
                self.keep(1 << node, IS_SAME, domains)?;
                domains.keep(contents[node], 0, values & values.wrapping_neg())?;
            }
        }
        Ok(())
    }
}

impl Propagator for SeededPart {
    fn scope(&self) -> Vec<Var> {
        [&self.part.vars[..], &self.part.contents].concat()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { seed, part: Part { vars, size, contents, .. }, shifts } = &*self;
        // The part of an earlier neighbour that is in it is the same, and reaches as far.
        let earlier = shifts.beside(1 << seed) & ((1 << seed) - 1);
        if members(earlier).any(|node| domains.block(vars[node], 0) == IS_SAME) {
            return Ok(());
        }
        let (mut may, mut may_not) = (0, 0);
        for (chunk, shift) in vars.chunks(64).zip([0, 64]) {
            let bits = chunk.iter().rev().map(|&var| domains.block(var, 0) as u64);
            let words =
                bits.fold((0, 0), |all, bits| (all.0 << 1 | bits & 1, all.1 << 1 | bits >> 1));
            may |= Nodes::from(words.0) << shift;
            may_not |= Nodes::from(words.1) << shift;
        }
        let (on, open) = (may & !may_not, may & may_not);
        let budget = size.checked_sub(on.count_ones() as usize).ok_or(Conflict)?;
        let mut reached = shifts.spread(1 << seed, on);
        let ways_out = shifts.beside(reached) & open;
        for _ in 0..budget {
            reached = shifts.spread(reached | shifts.beside(reached) & open, on);
        }
        let room = reached.count_ones() as usize;
        if room < *size || on & !reached != 0 {
            return Err(Conflict);
        }
        self.keep(open & !reached, IS_APART, domains)?;
        // With no node to spare it takes them all, and with one way to grow it takes that.
        if room == *size {
            self.keep(open & reached, IS_SAME, domains)?;
        } else if ways_out.is_power_of_two() {
            self.keep(ways_out, IS_SAME, domains)?;
        }
        if contents.is_empty() { Ok(()) } else { self.place_contents(on, open & reached, domains) }
    }

    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        self.part.explain(domains, reason)
    }

    fn cost(&self) -> u8 {
        cost::QUADRATIC
    }
}
