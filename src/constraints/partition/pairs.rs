//! A partition without labels: every two nodes have a variable that says whether they are in one part.

use std::sync::Arc;

use super::Partition;
use super::reason::Part;
use super::seeded::{IS_APART, IS_SAME, Nodes, SeededPart, Shifts};
use crate::engine::{Conflict, Domains, Event, Literal, Propagator, State, Var, cost, ones_u64};

/// The values of the variable of two nodes. They are the second one's label, if the first's is 1.
pub(crate) const SAME: i64 = 1;
pub(crate) const APART: i64 = 2;

const WORD: usize = u64::BITS as usize;

#[derive(Clone, Debug)]
pub(crate) struct Pairs {
    pub partition: Partition,
    /// By two nodes, in either order. All are declared with both values, so they share a frame.
    pub vars: Arc<Vec<Vec<Var>>>,
}

impl Pairs {
    pub const MAX_NODES: usize = Nodes::BITS as usize;

    /// A part for each node, and transitivity.
    pub fn propagators(&self, domains: &Domains) -> Vec<Box<dyn Propagator>> {
        let Partition { parts, links, contents, .. } = &self.partition;
        let (size, shifts) = (links.len() / parts, Arc::new(Shifts::new(links)));
        let part = |(seed, row): (usize, &Vec<Var>)| {
            let tests = (row.clone(), SAME);
            let part = Part::new(Arc::clone(links), size, tests, contents, Some(seed), domains);
            Box::new(SeededPart { seed, part, shifts: Arc::clone(&shifts) }) as _
        };
        let transitivity = Box::new(Transitivity::new(Arc::clone(&self.vars))) as _;
        self.vars.iter().enumerate().map(part).chain([transitivity]).collect()
    }

    /// Gives the partition's labels the values that a solution's pairs call for.
    pub fn label(&self, assignment: &mut [i64]) {
        let (labels, mut used) = (&self.partition.labels, 0);
        for (node, row) in self.vars.iter().enumerate() {
            let mate = row[..node].iter().position(|var| assignment[var.index()] == SAME);
            used += i64::from(mate.is_none());
            assignment[labels[node].index()] =
                mate.map_or(used, |it| assignment[labels[it].index()]);
        }
    }
}

struct Transitivity {
    vars: Arc<Vec<Vec<Var>>>,
    /// By position in the scope.
    pairs: Vec<(usize, usize)>,
    /// By node: the others that are known to be in its part, as bits.
    mates: Vec<Vec<State>>,
    /// The positions that have been fixed, though a conflict may have undone that since.
    pending: Vec<usize>,
}

impl Transitivity {
    fn new(vars: Arc<Vec<Vec<Var>>>) -> Self {
        let pairs = (0..vars.len()).flat_map(|b| (0..b).map(move |a| (a, b))).collect();
        Self { vars, pairs, mates: Vec::new(), pending: Vec::new() }
    }

    /// `a` and `b` are in one part, so `other` is to `b` whatever it is to `a`.
    #[inline]
    fn carry(
        &self,
        (a, b): (usize, usize),
        other: usize,
        domains: &mut Domains,
    ) -> Result<(), Conflict> {
        let (from, to) = (self.vars[a][other], self.vars[b][other]);
        let known = domains.block(from, 0);
        if domains.block(to, 0) & !known == 0 {
            return Ok(());
        }
        let (value, other) = if known == IS_SAME { (SAME, APART) } else { (APART, SAME) };
        let premises = [Literal::Is(self.vars[a][b], SAME), Literal::Is(from, value)];
        domains.infer(Literal::IsNot(to, other), &premises)
    }
}

impl Propagator for Transitivity {
    fn scope(&self) -> Vec<Var> {
        let selves = self.vars.iter().enumerate().map(|(node, row)| row[node]);
        self.pairs.iter().map(|&(a, b)| self.vars[a][b]).chain(selves.take(1)).collect()
    }

    fn subscribe(&mut self, domains: &mut Domains) -> bool {
        let words = self.vars.len().div_ceil(WORD);
        let none = |_| (0..words).map(|_| domains.new_state(0)).collect();
        self.mates = (0..self.vars.len()).map(none).collect();
        true
    }

    fn on_event(&mut self, position: usize, _: Event, _: &mut Domains) -> bool {
        self.pending.extend(Some(position).filter(|&at| at < self.pairs.len()));
        true
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        while let Some((a, b)) = self.pending.pop().map(|position| self.pairs[position]) {
            let known = domains.block(self.vars[a][b], 0);
            for (node, other) in
                [(a, b), (b, a)].into_iter().filter(|_| known != IS_SAME | IS_APART)
            {
                if known == IS_SAME {
                    let state = self.mates[node][other / WORD];
                    domains.set_state(state, domains.state(state) | 1 << (other % WORD));
                    (0..self.vars.len())
                        .try_for_each(|third| self.carry((node, other), third, domains))?;
                    continue;
                }
                for (word, &state) in self.mates[node].iter().enumerate() {
                    let mut mates =
                        ones_u64(domains.state(state) as u64).map(|bit| word * WORD + bit);
                    mates.try_for_each(|mate| self.carry((node, mate), other, domains))?;
                }
            }
        }
        Ok(())
    }

    fn cost(&self) -> u8 {
        cost::PAIR
    }
}
