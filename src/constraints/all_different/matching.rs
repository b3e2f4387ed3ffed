//! All-different at domain strength: only values that some full matching uses are left.
//!
//! This is Régin's filter (AAAI 1994) on bit sets. Given one matching of variables to values, let
//! each matched value point to the other values of its variable. A variable can switch to a value
//! exactly if that value leads to an unmatched one, or back to the variable's own. The matching is
//! kept between calls and only repaired; it stays valid on backtracking, so it needs no undoing.

use super::{Clique, violator};
use crate::engine::{
    BLOCK_BITS, Block, Conflict, Domains, Propagator, Reason, Var, cost, ones, without_lowest,
};

pub struct Matching {
    members: Vec<Var>,
    blocks: usize,
    /// By member: the bit of its matched value.
    mates: Vec<usize>,
    scratch: Scratch,
}

struct Scratch {
    /// The members that are not fixed and not yet filtered.
    open: Vec<Open>,
    unmatched: Vec<usize>,
    /// The search for an augmenting path: a member, and the step that wants its value.
    steps: Vec<(usize, usize)>,
    used: Vec<Block>,
    forward: Vec<Block>,
    backward: Vec<Block>,
    /// By bit: the member matched to that value, where `used` has it.
    owners: Vec<u32>,
}

/// A member that is not fixed, with what the inner loops read of it.
#[derive(Clone, Copy)]
struct Open {
    var: Var,
    member: u32,
    mate: usize,
    /// The first block of its domain.
    first: Block,
}

impl Open {
    #[inline(always)]
    fn values(&self, domains: &Domains, block: usize) -> Block {
        if block == 0 { self.first } else { domains.block(self.var, block) }
    }
}

impl Matching {
    pub fn new(clique: &Clique, domains: &Domains) -> Self {
        let (len, blocks) = (clique.members.len(), domains.blocks(clique.members[0]));
        let scratch = Scratch {
            open: Vec::with_capacity(len),
            unmatched: Vec::with_capacity(len),
            steps: Vec::with_capacity(len),
            used: vec![0; blocks],
            forward: vec![0; blocks],
            backward: vec![0; blocks],
            owners: vec![0; blocks * BLOCK_BITS],
        };
        Self { members: clique.members.clone(), blocks, mates: vec![0; len], scratch }
    }

    /// Naked singles have run, so fixed members and their values are out of play.
    #[inline(always)]
    fn filter(&mut self, domains: &mut Domains, blocks: usize) -> Result<(), Conflict> {
        self.repair(domains, blocks)?;

        let Scratch { open, used, forward, backward, .. } = &mut self.scratch;
        let mut spare = 0;
        for block in 0..blocks {
            (forward[block], backward[block]) = (!0, !used[block]);
            spare |= open.iter().fold(0, |all, it| all | it.values(domains, block)) & !used[block];
        }
        if spare != 0 {
            self.close_backward(domains, blocks);
            self.split_off(domains, blocks)?;
        }

        while let Some(&Open { mate: pivot, .. }) = self.scratch.open.first() {
            for set in [&mut self.scratch.forward, &mut self.scratch.backward] {
                set[..blocks].fill(0);
                insert(set, pivot, blocks);
            }
            self.close_forward(domains, blocks);
            self.close_backward(domains, blocks);
            self.split_off(domains, blocks)?;
        }
        Ok(())
    }

    /// Lists the open members, and gives each a value of its own.
    #[inline(always)]
    fn repair(&mut self, domains: &Domains, blocks: usize) -> Result<(), Conflict> {
        let Scratch { open, unmatched, used, owners, .. } = &mut self.scratch;
        // Which members are fixed is unpredictable, so each is written and only then kept or not.
        open.resize(self.members.len(), Open { var: Var::new(0), member: 0, mate: 0, first: 0 });
        let mut len = 0;
        for (member, (&var, &mate)) in (0..).zip(self.members.iter().zip(&self.mates)) {
            let first = domains.block(var, 0);
            open[len] = Open { var, member, mate, first };
            let is_open =
                if blocks == 1 { without_lowest(first) != 0 } else { !domains.is_fixed(var) };
            len += usize::from(is_open);
        }
        open.truncate(len);

        used[..blocks].fill(0);
        unmatched.clear();
        for it in open.iter() {
            let (block, bit) = locate(it.mate, blocks);
            if it.values(domains, block) & !used[block] & bit != 0 {
                used[block] |= bit;
                owners[it.mate] = it.member;
            } else {
                unmatched.push(it.member as usize);
            }
        }
        if !unmatched.is_empty() {
            while let Some(member) = self.scratch.unmatched.pop() {
                self.augment(domains, member, blocks)?;
            }
            self.scratch.open.iter_mut().for_each(|it| it.mate = self.mates[it.member as usize]);
        }
        Ok(())
    }

    /// Matches `root` by a breadth-first search for a chain of members that can each give way.
    #[inline(always)]
    fn augment(&mut self, domains: &Domains, root: usize, blocks: usize) -> Result<(), Conflict> {
        let Scratch { steps, used, forward: seen, owners, .. } = &mut self.scratch;
        seen[..blocks].fill(0);
        steps.clear();
        steps.push((root, 0));
        let mut step = 0;
        let mut value = 'search: loop {
            let &(member, _) = steps.get(step).ok_or(Conflict)?;
            for block in 0..blocks {
                let fresh = domains.block(self.members[member], block) & !seen[block];
                if let Some(free) = ones(fresh & !used[block]).next() {
                    break 'search block * BLOCK_BITS + free;
                }
                seen[block] |= fresh;
                steps.extend(
                    ones(fresh).map(|bit| (owners[block * BLOCK_BITS + bit] as usize, step)),
                );
            }
            step += 1;
        };
        insert(used, value, blocks);
        loop {
            let (member, wanted_by) = steps[step];
            owners[value] = member as u32;
            value = std::mem::replace(&mut self.mates[member], value);
            if step == 0 {
                return Ok(());
            }
            step = wanted_by;
        }
    }

    /// Adds to `forward` every value that it leads to.
    #[inline(always)]
    fn close_forward(&mut self, domains: &Domains, blocks: usize) {
        let Scratch { open, used, forward, .. } = &mut self.scratch;
        grow(&mut forward[..blocks], &used[..blocks], |forward| {
            for it in open.iter() {
                let (block, bit) = locate(it.mate, blocks);
                let reached = if forward[block] & bit != 0 { !0 } else { 0 };
                (0..)
                    .zip(&mut *forward)
                    .for_each(|(at, set)| *set |= it.values(domains, at) & reached);
            }
        });
    }

    /// Adds to `backward` every matched value that leads to it, or at least those in `forward`.
    #[inline(always)]
    fn close_backward(&mut self, domains: &Domains, blocks: usize) {
        let Scratch { open, forward, backward, .. } = &mut self.scratch;
        grow(&mut backward[..blocks], &forward[..blocks], |backward| {
            for it in open.iter() {
                let leads =
                    (0..).zip(&*backward).any(|(at, set)| it.values(domains, at) & set != 0);
                let (block, bit) = locate(it.mate, blocks);
                backward[block] |= if leads { bit } else { 0 };
            }
        });
    }

    /// Confines the members whose mates are in both closures to those values, and retires them.
    #[inline(always)]
    fn split_off(&mut self, domains: &mut Domains, blocks: usize) -> Result<(), Conflict> {
        let Scratch { open, forward, backward, .. } = &mut self.scratch;
        let component = |block: usize| forward[block] & backward[block];
        let mut kept = 0;
        for index in 0..open.len() {
            let it = open[index];
            let (block, bit) = locate(it.mate, blocks);
            let is_inside = component(block) & bit != 0;
            if is_inside & (blocks > 1 || it.first & !component(0) != 0) {
                (0..blocks).try_for_each(|block| domains.keep(it.var, block, component(block)))?;
            }
            open[kept] = it;
            kept += usize::from(!is_inside);
        }
        open.truncate(kept);
        Ok(())
    }
}

/// Repeats a `pass` that only adds bits, until it adds none or the set holds all of `enough`.
#[inline(always)]
fn grow(set: &mut [Block], enough: &[Block], mut pass: impl FnMut(&mut [Block])) {
    // Each added bit raises the sum.
    let weight = |set: &[Block]| set.iter().map(|&block| block as u128).sum::<u128>();
    loop {
        let before = weight(set);
        pass(set);
        if set.iter().zip(enough).all(|(set, enough)| enough & !set == 0) || weight(set) == before {
            return;
        }
    }
}

#[inline(always)]
fn locate(bit: usize, blocks: usize) -> (usize, Block) {
    (if blocks == 1 { 0 } else { bit / BLOCK_BITS }, 1 << (bit % BLOCK_BITS))
}

#[inline(always)]
fn insert(set: &mut [Block], bit: usize, blocks: usize) {
    let (block, bit) = locate(bit, blocks);
    set[block] |= bit;
}

impl Propagator for Matching {
    fn scope(&self) -> Vec<Var> {
        self.members.clone()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        match self.blocks {
            1 => self.filter(domains, 1),
            blocks => self.filter(domains, blocks),
        }
    }

    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        violator::explain(&self.members, domains, reason)
    }

    fn cost(&self) -> u8 {
        cost::GRAPH
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
