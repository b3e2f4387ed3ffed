//! All-different at bounds strength: if `k` variables lie within `k` consecutive values, no other
//! variable's least or greatest value is among those. Holes in domains are neither seen nor made.
//!
//! This is the quadratic form of Puget's filter (AAAI 1998).

use super::{Clique, violator};
use crate::engine::{Conflict, Domains, Propagator, Reason, Var, cost};

pub struct Bounds {
    members: Vec<Var>,
    /// Scratch: each member's near end and far end, by rising far end.
    spans: Vec<(i64, i64, Var)>,
    /// Scratch: the near ends, each once.
    starts: Vec<i64>,
}

impl Bounds {
    pub fn new(clique: &Clique) -> Self {
        let (members, len) = (clique.members.clone(), clique.members.len());
        Self { members, spans: Vec::with_capacity(len), starts: Vec::with_capacity(len) }
    }

    /// Raises least values. With all values negated, that lowers the greatest.
    fn push(&mut self, domains: &mut Domains, is_negated: bool) -> Result<(), Conflict> {
        self.spans.clear();
        self.spans.extend(self.members.iter().map(|&var| match is_negated {
            false => (domains.min(var), domains.max(var), var),
            true => (-domains.max(var), -domains.min(var), var),
        }));
        self.spans.sort_unstable_by_key(|span| span.1);
        self.starts.clear();
        self.starts.extend(self.spans.iter().map(|span| span.0));
        self.starts.sort_unstable();
        self.starts.dedup();

        for &start in &self.starts {
            // The members so far use every value from `start` up to, but not including, `free`.
            let (mut free, mut count) = (start, 0);
            for &(near, far, var) in self.spans.iter().filter(|span| span.0 >= start) {
                if near < free && is_negated {
                    domains.restrict(var, i64::MIN, -free)?;
                } else if near < free {
                    domains.restrict(var, free, i64::MAX)?;
                }
                count += 1;
                if start + count > far {
                    free = far + 1;
                }
            }
        }
        Ok(())
    }
}

impl Propagator for Bounds {
    fn scope(&self) -> Vec<Var> {
        self.members.clone()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.push(domains, false)?;
        self.push(domains, true)
    }

    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        violator::explain(&self.members, domains, reason)
    }

    fn cost(&self) -> u8 {
        cost::QUADRATIC
    }
}
