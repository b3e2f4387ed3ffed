//! Naked subsets: `k` variables of a clique with at most `k` values take them from the rest.
//! Hidden subsets: `k` values of a house with at most `k` places own those places.

use super::hall::BitMatrix;
use super::{Clique, violator};
use crate::engine::{BLOCK_BITS, Block, Conflict, Domains, Propagator, Reason, Var, cost, ones};

pub struct Subsets {
    members: Vec<Var>,
    cap: usize,
    /// By block: the values that the clique must place, if it is a house.
    needed: Option<Vec<Block>>,
    /// There are more members than values.
    overfull: bool,
    /// Scratch: the members that are not fixed, and the values that are not placed.
    open: Vec<Var>,
    unplaced: Vec<i64>,
    values_of_members: BitMatrix,
    places_of_values: BitMatrix,
}

impl Subsets {
    pub fn new(clique: &Clique, cap: usize, domains: &Domains) -> Self {
        let (len, blocks) = (clique.members.len(), domains.blocks(clique.members[0]));
        let (cap, housed) = (cap.min(len), if clique.is_house() { len } else { 0 });
        Self {
            members: clique.members.clone(),
            cap,
            needed: clique.is_house().then(|| domains.masks(clique.members[0], &clique.values)),
            overfull: clique.values.len() < len as u64,
            open: Vec::with_capacity(len),
            unplaced: Vec::with_capacity(housed),
            values_of_members: BitMatrix::new(len, blocks * BLOCK_BITS, cap),
            places_of_values: BitMatrix::new(housed, housed, cap),
        }
    }

    /// Says whether it removed anything.
    fn naked(&mut self, domains: &mut Domains, cap: usize) -> Result<bool, Conflict> {
        let matrix = &mut self.values_of_members;
        matrix.reset(self.open.len());
        for (row, &var) in self.open.iter().enumerate() {
            (0..).zip(matrix.row(row)).for_each(|(block, bits)| *bits = domains.block(var, block));
        }
        if !matrix.prune(cap, domains)? {
            return Ok(false);
        }
        for (row, &var) in self.open.iter().enumerate() {
            (0..).zip(matrix.row(row)).try_for_each(|(at, bits)| domains.keep(var, at, *bits))?;
        }
        Ok(true)
    }

    fn hidden(&mut self, domains: &mut Domains, cap: usize) -> Result<(), Conflict> {
        let Some(needed) = &self.needed else { return Ok(()) };
        self.unplaced.clear();
        for (block, &needed) in needed.iter().enumerate() {
            if domains.union(&self.members, block) != needed {
                return Err(Conflict);
            }
            let bits = ones(domains.union(&self.open, block));
            self.unplaced.extend(bits.map(|bit| domains.value_of(self.members[0], block, bit)));
        }
        let matrix = &mut self.places_of_values;
        matrix.reset(self.unplaced.len());
        for (row, &value) in self.unplaced.iter().enumerate() {
            let places = (0..).zip(&self.open).filter(|&(_, &var)| domains.contains(var, value));
            places.for_each(|(place, _)| matrix.insert(row, place));
        }
        if matrix.prune(cap, domains)? {
            for (row, &value) in self.unplaced.iter().enumerate() {
                let mut lost = (0..).zip(&self.open).filter(|&(at, _)| !matrix.contains(row, at));
                lost.try_for_each(|(_, &var)| domains.remove(var, value))?;
            }
        }
        Ok(())
    }
}

impl Propagator for Subsets {
    fn scope(&self) -> Vec<Var> {
        self.members.clone()
    }

    /// Naked singles have run, so fixed members and their values are out of play.
    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        if self.overfull {
            return Err(Conflict);
        }
        self.open.clear();
        self.open.extend(self.members.iter().filter(|&&var| !domains.is_fixed(var)));
        // In a house, what a naked subset leaves is a hidden one, so the smaller of the two will
        // do.
        let largest = if self.needed.is_some() { self.open.len() / 2 } else { self.open.len() };
        let cap = self.cap.min(largest.max(1));
        if self.naked(domains, cap)? { Ok(()) } else { self.hidden(domains, cap) }
    }

    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        violator::explain(&self.members, domains, reason)
    }

    fn cost(&self) -> u8 {
        cost::SUBSETS
    }
}
