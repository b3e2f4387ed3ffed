//! Runs the plain checks on many assignments, quickly enough to keep up with the vector search.

use std::sync::Arc;

use super::Network;
use crate::engine::Var;
use crate::lists::Lists;

/// A network's checks, with the two commonest kinds laid out flat.
pub(crate) struct Checker {
    network: Arc<Network>,
    /// By variable: its values as bits, where all values lie in one word from `lowest`.
    allowed: Vec<u64>,
    lowest: i64,
    cliques: Lists<Var>,
    /// The constraints that are in neither of those.
    others: Vec<usize>,
    /// Scratch, by variable: the bit of its value.
    bits: Vec<u64>,
}

impl Checker {
    pub fn new(network: Arc<Network>) -> Self {
        let lowest = network.vars().map(|var| network.bounds(var).0).min().unwrap_or(0);
        let as_bits = |var: Var| {
            let in_word = network.values(var).within(lowest, lowest + i64::from(u64::BITS) - 1);
            in_word.iter().fold(0, |bits, value| bits | 1 << (value - lowest))
        };
        let (mut cliques, mut others) = (Lists::default(), Vec::new());
        for (index, constraint) in network.constraints().iter().enumerate() {
            match constraint.relation.as_distinct() {
                Some(vars) => cliques.push(vars.iter().copied()),
                None => others.push(index),
            }
        }
        let allowed = network.vars().map(as_bits).collect();
        Self { bits: vec![0; network.len()], network, allowed, lowest, cliques, others }
    }

    pub fn network(&self) -> &Network {
        &self.network
    }

    /// Names the first domain or constraint that a full assignment breaks.
    pub fn fault(&mut self, assignment: &[i64]) -> Option<String> {
        if self.surely_holds(assignment) { None } else { self.network.fault(assignment) }
    }

    /// False may only mean that some value lies outside the word.
    fn surely_holds(&mut self, assignment: &[i64]) -> bool {
        let (mut offsets, mut wrong) = (0, 0);
        for ((bit, value), allowed) in self.bits.iter_mut().zip(assignment).zip(&self.allowed) {
            let offset = value.wrapping_sub(self.lowest) as u64;
            *bit = 1 << (offset % 64);
            offsets |= offset;
            wrong |= *bit & !allowed;
        }
        for clique in self.cliques.iter() {
            let mut seen = 0;
            for bit in clique.iter().map(|var| self.bits[var.index()]) {
                wrong |= seen & bit;
                seen |= bit;
            }
        }
        let constraints = self.network.constraints();
        offsets < 64
            && wrong == 0
            && self.others.iter().all(|&index| constraints[index].relation.holds(assignment))
    }
}
