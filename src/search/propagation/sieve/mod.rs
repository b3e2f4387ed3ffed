//! Deductions that are written once, as `and` and `or` on a matrix of candidates.
//!
//! An entry is a vector with a bit for each lane, so the same code serves a circuit and, with one
//! lane, a propagator.

mod partition;
mod variety;

use crate::constraints::Relation;
use crate::engine::{Values, Var, Vector};
use crate::network::Network;
pub(crate) use partition::Numbering;
use partition::Regions;

pub(crate) struct Sieve {
    /// Variables with the values that each has an entry for. They can take no others.
    blocks: [(Vec<Var>, Vec<i64>); 2],
    kind: Kind,
}

enum Kind {
    Partition(Regions),
    Variety,
}

impl Sieve {
    /// `None` for a relation that has no sieve.
    pub fn new(relation: &Relation, network: &Network, numbering: Numbering) -> Option<Self> {
        let with_all_values = |vars: &[Var]| {
            let values = Values::union(vars.iter().map(|&var| network.values(var)));
            (vars.to_vec(), values.iter().collect())
        };
        Some(match relation {
            Relation::Partition(partition) => Self {
                blocks: [
                    (partition.labels.clone(), (1..=partition.parts as i64).collect()),
                    with_all_values(&partition.contents),
                ],
                kind: Kind::Partition(Regions::new(partition, numbering)),
            },
            Relation::Variety { vars, total } => Self {
                blocks: [with_all_values(vars), (vec![*total], (0..=vars.len() as i64).collect())],
                kind: Kind::Variety,
            },
            _ => return None,
        })
    }

    /// The rows of the matrix, in order.
    pub fn rows(&self) -> impl Iterator<Item = (Var, &[i64])> {
        self.blocks.iter().flat_map(|(vars, values)| vars.iter().map(|&var| (var, &values[..])))
    }

    pub fn entries(&self) -> usize {
        self.blocks.iter().map(|(vars, values)| vars.len() * values.len()).sum()
    }

    /// The length of the memory that a run needs. It begins with the matrix.
    pub fn memory(&self) -> usize {
        let [(vars, values), (_, others)] = &self.blocks;
        self.entries() + 6 * (vars.len() + values.len() + others.len() + 1)
    }

    pub fn cost(&self) -> usize {
        match self.kind {
            Kind::Partition(_) => self.entries() * (4 + 2 * self.blocks[0].1.len()),
            Kind::Variety => 4 * self.entries(),
        }
    }

    /// Narrows the matrix in the lanes that are alive, and returns those that still are.
    #[inline(always)]
    pub fn run<V: Vector>(&self, memory: &mut [V], alive: V) -> V {
        let [(vars, values), (_, others)] = &self.blocks;
        let (matrix, scratch) = memory.split_at_mut(self.entries());
        let (first, second) = matrix.split_at_mut(vars.len() * values.len());
        let mut alive = match &self.kind {
            Kind::Partition(regions) => regions.run(first, second, others.len(), scratch, alive),
            Kind::Variety => variety::run(first, values.len(), second, scratch, alive),
        };
        for (block, width) in [(first, values.len()), (second, others.len())] {
            for row in block.chunks_exact(width.max(1)) {
                alive = alive & once_and_twice(row).0;
            }
        }
        alive
    }
}

/// The lanes in which at least one, and at least two, of the entries are set.
#[inline(always)]
fn once_and_twice<V: Vector>(entries: &[V]) -> (V, V) {
    let (mut once, mut twice) = (V::none(), V::none());
    for &entry in entries {
        (once, twice) = (once | entry, twice | once & entry);
    }
    (once, twice)
}

/// A number for each lane: entry `k` has the lanes in which it is at least `k`.
struct Unary<'a, V>(&'a mut [V]);

impl<'a, V: Vector> Unary<'a, V> {
    #[inline(always)]
    fn zero(at_least: &'a mut [V]) -> Self {
        at_least.fill(V::none());
        at_least[0] = V::all();
        Self(at_least)
    }

    #[inline(always)]
    fn add_one(&mut self, lanes: V) {
        for k in (1..self.0.len()).rev() {
            self.0[k] = self.0[k] | self.0[k - 1] & lanes;
        }
    }

    #[inline(always)]
    fn at_least(&self, k: usize) -> V {
        self.0[k]
    }
}

/// Takes the next `len` entries of some scratch.
#[inline(always)]
fn carve<'a, V>(scratch: &mut &'a mut [V], len: usize) -> &'a mut [V] {
    scratch.split_off_mut(..len).expect("`Sieve::memory` leaves room")
}
