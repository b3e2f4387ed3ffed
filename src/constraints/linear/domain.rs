//! An equation at domain strength: every value left is part of some way to reach the total.
//!
//! This is Trick's dynamic program (Annals of Operations Research, 2003), with each layer of
//! partial sums as a bit set, so that adding a value is a shift.

use super::Linear;
use super::sum::Sum;
use crate::constraints::shared::Declared;
use crate::engine::{BLOCK_BITS, Block, Conflict, Domains, Propagator, Reason, Var, cost};
use crate::error::{Error, Result};

/// The most that an equation's number of values times its range of partial sums may be.
const MAX_WORK: u64 = 1 << 30;

/// Its values are counted from the one that makes it least, so that partial sums only grow.
struct Term {
    var: Var,
    weight: i64,
    least: i64,
}

impl Term {
    fn step(&self, value: i64) -> usize {
        usize::try_from(self.weight * value - self.least).unwrap_or(usize::MAX)
    }
}

pub struct SumDomain {
    terms: Vec<Term>,
    /// `None` if it is out of reach.
    target: Option<usize>,
    /// Scratch: by term, the partial sums that those before it can make.
    layers: Vec<Block>,
    /// Scratch: the partial sums from which the target can be reached, after a term and before it.
    viable: [Vec<Block>; 2],
    /// It explains what a weaker filter would find too.
    weaker: Sum,
}

/// The terms, and what their steps must add up to, unless they cannot.
fn normalize(linear: &Linear, declared: &dyn Declared) -> (Vec<Term>, Option<u64>) {
    let (mut target, mut reach) = (linear.bound, 0);
    let term = |&(weight, var): &(i64, Var)| {
        let (low, high) = declared.bounds(var);
        let least = (weight * low).min(weight * high);
        (target, reach) = (target - least, reach + weight.abs() * (high - low));
        Term { var, weight, least }
    };
    let terms = linear.terms.iter().map(term).collect();
    (terms, (0..=reach).contains(&target).then_some(target as u64))
}

impl SumDomain {
    /// Refuses an equation that is too large.
    pub fn check_size(linear: &Linear, declared: &dyn Declared) -> Result<()> {
        let values: u64 = linear.terms.iter().map(|term| declared.values(term.1).len()).sum();
        match normalize(linear, declared).1 {
            Some(sums) if sums.saturating_mul(values) > MAX_WORK => Err(Error::limit(format!(
                "{values} values times {sums} partial sums is past the limit of 2^30"
            ))),
            _ => Ok(()),
        }
    }

    pub fn new(linear: &Linear, declared: &dyn Declared) -> Self {
        let (terms, target) = normalize(linear, declared);
        let target = target.map(|target| target as usize);
        let blocks = target.unwrap_or(0) / BLOCK_BITS + 1;
        let layers = vec![0; (terms.len() + 1) * blocks];
        let viable = [vec![0; blocks], vec![0; blocks]];
        Self { terms, target, layers, viable, weaker: Sum::on_bounds(linear) }
    }
}

/// The blocks of a set with `step` added to each member, after those that are then empty.
fn raised(set: &[Block], step: usize) -> impl Iterator<Item = Block> {
    let (bits, below) = (step % BLOCK_BITS, [0].iter().chain(set));
    set.iter()
        .zip(below)
        .map(move |(own, below)| own << bits | below >> 1 >> (BLOCK_BITS - 1 - bits))
}

/// The blocks of a set with `step` taken from each member.
fn lowered(set: &[Block], step: usize) -> impl Iterator<Item = Block> {
    let (bits, set) = (step % BLOCK_BITS, set.get(step / BLOCK_BITS..).unwrap_or_default());
    let above = set.iter().chain(&[0]).skip(1);
    set.iter()
        .zip(above)
        .map(move |(own, above)| own >> bits | above << 1 << (BLOCK_BITS - 1 - bits))
}

impl Propagator for SumDomain {
    fn scope(&self) -> Vec<Var> {
        self.terms.iter().map(|term| term.var).collect()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let target = self.target.ok_or(Conflict)?;
        let [after, before] = &mut self.viable;
        let blocks = after.len();
        self.layers.fill(0);
        self.layers[0] = 1;
        for (index, term) in self.terms.iter().enumerate() {
            let (sums, next) = self.layers[index * blocks..][..2 * blocks].split_at_mut(blocks);
            for step in domains.values(term.var).map(|value| term.step(value)) {
                let next = next.iter_mut().skip(step / BLOCK_BITS);
                next.zip(raised(sums, step)).for_each(|(next, bits)| *next |= bits);
            }
        }
        after.fill(0);
        after[blocks - 1] = 1 << (target % BLOCK_BITS);
        for (term, sums) in self.terms.iter().zip(self.layers.chunks(blocks)).rev() {
            before.fill(0);
            domains.retain(term.var, |value| {
                let mut supports = 0;
                let starts = lowered(after, term.step(value)).zip(sums).map(|(a, b)| a & b);
                for (before, bits) in before.iter_mut().zip(starts) {
                    *before |= bits;
                    supports |= bits;
                }
                supports != 0
            })?;
            std::mem::swap(after, before);
        }
        Ok(())
    }

    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        self.weaker.explain(domains, reason)
    }

    fn cost(&self) -> u8 {
        cost::GRAPH
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
