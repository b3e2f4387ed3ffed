//! Why one part of a partition cannot be completed. The shortest kinds of reason are tried first.

use super::part::{Part, Reach, UNREACHED};
use crate::constraints::connected::cut::{self, Status};
use crate::engine::{Block, Domains, Literal, Reason, ones};

impl Part {
    pub(super) fn explain_failure(&mut self, domains: &Domains, reason: &mut Reason) -> bool {
        self.read(domains);
        for (status, &var) in self.statuses.iter_mut().zip(&self.vars) {
            if *status == Status::Off && !reason.root().contains(var, self.value) {
                *status = Status::Absent;
            }
        }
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
