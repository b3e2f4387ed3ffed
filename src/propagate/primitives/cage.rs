//! A sum of variables that all differ, filtered by the sets of values that add up to it.

use crate::compile::Compiled;
use crate::network::{Linear, Sign, Var};
use crate::propagate::{Propagator, cost};
use crate::store::{Block, Conflict, Domains, ones, without_lowest};

/// With more sets than this, bounds are cheaper and nearly as strong.
const MAX_SETS: usize = 600;
/// Steps that listing the sets may take.
const MAX_LISTING_STEPS: usize = 50_000;

pub struct Cage {
    vars: Vec<Var>,
    sets: Vec<Block>,
}

impl Cage {
    /// `None` if the sum is of another kind, or has too many sets.
    pub fn new(linear: &Linear, compiled: &Compiled, domains: &Domains) -> Option<Self> {
        let &(weight, first) = linear.terms.first()?;
        let vars: Vec<Var> = linear.terms.iter().map(|term| term.1).collect();
        let differs_from_earlier = |(index, &var): (usize, &Var)| {
            vars[..index].iter().all(|&other| compiled.must_differ(var, other))
        };
        let is_cage = linear.sign == Sign::Equal
            && linear.terms.iter().all(|term| term.0 == weight)
            && linear.bound % weight == 0
            && domains.blocks(first) == 1
            && vars.iter().enumerate().all(differs_from_earlier);
        is_cage.then_some(())?;
        let total_of_bits = linear.bound / weight - domains.base(first) * vars.len() as i64;
        let mut listing = Listing { sets: Vec::new(), steps: 0 };
        listing.extend(0, domains.union(&vars, 0), vars.len(), total_of_bits)?;
        Some(Self { vars, sets: listing.sets })
    }
}

struct Listing {
    sets: Vec<Block>,
    steps: usize,
}

impl Listing {
    /// Lists each way to add to `chosen` so many of the `free` bits, with positions that total `left`.
    fn extend(&mut self, chosen: Block, mut free: Block, count: usize, left: i64) -> Option<()> {
        self.steps += 1;
        if count == 0 && left == 0 {
            self.sets.push(chosen);
        }
        while count > 0 && free.count_ones() as usize >= count {
            let least: usize = ones(free).take(count).sum();
            if least as i64 > left || ((count * free.ilog2() as usize) as i64) < left {
                break;
            }
            let bit = free.trailing_zeros();
            free = without_lowest(free);
            self.extend(chosen | 1 << bit, free, count - 1, left - i64::from(bit))?;
        }
        (self.steps < MAX_LISTING_STEPS && self.sets.len() <= MAX_SETS).then_some(())
    }
}

impl Propagator for Cage {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let (mut once, mut twice, mut placed) = (0, 0, 0);
        for values in self.vars.iter().map(|&var| domains.block(var, 0)) {
            twice |= once & values;
            once |= values;
            placed |= if without_lowest(values) == 0 { values } else { 0 };
        }
        let (mut usable, mut needed) = (0, !0);
        for &set in &self.sets {
            if set & !once == 0
                && placed & !set == 0
                && self.vars.iter().all(|&var| domains.block(var, 0) & set != 0)
            {
                usable |= set;
                needed &= set;
            }
        }
        let hidden = needed & once & !twice;
        for &var in &self.vars {
            let forced = domains.block(var, 0) & hidden;
            if without_lowest(forced) != 0 {
                return Err(Conflict);
            }
            domains.keep(var, 0, usable & if forced != 0 { forced } else { !0 })?;
        }
        Ok(())
    }

    fn cost(&self) -> u8 {
        cost::TWO_PASSES
    }
}
