//! All-different at domain strength: only values that some full matching uses are left.
//!
//! This is Régin's filter (AAAI 1994) on bit sets. Given one matching of variables to values, let
//! each matched value point to the other values of its variable. A variable can switch to a value
//! exactly if that value leads to an unmatched one, or back to the variable's own. The matching is
//! kept between calls and only repaired; it stays valid on backtracking, so it needs no undoing.

use crate::compile::Clique;
use crate::network::Var;
use crate::propagate::{Propagator, cost};
use crate::store::{BLOCK_BITS, Block, Conflict, Domains, ones};

pub struct Matching {
    members: Vec<Var>,
    blocks: usize,
    /// By member: the bit of its matched value.
    mates: Vec<usize>,
    scratch: Scratch,
}

struct Scratch {
    /// The members that are not fixed and not yet filtered.
    open: Vec<usize>,
    unmatched: Vec<usize>,
    /// The search for an augmenting path: a member, and the step that wants its value.
    steps: Vec<(usize, usize)>,
    used: Vec<Block>,
    forward: Vec<Block>,
    backward: Vec<Block>,
    /// By bit: the member matched to that value, where `used` has it.
    owners: Vec<u32>,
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
        self.scratch.open.clear();
        let is_open = |&member: &usize| !domains.is_fixed(self.members[member]);
        self.scratch.open.extend((0..self.members.len()).filter(is_open));
        self.repair(domains, blocks)?;

        let Scratch { used, forward, backward, .. } = &mut self.scratch;
        (0..blocks).for_each(|block| (forward[block], backward[block]) = (!0, !used[block]));
        self.close_backward(domains, blocks);
        self.split_off(domains, blocks)?;

        while let Some(&pivot) = self.scratch.open.first() {
            for set in [&mut self.scratch.forward, &mut self.scratch.backward] {
                set[..blocks].fill(0);
                insert(set, self.mates[pivot], blocks);
            }
            self.close_forward(domains, blocks);
            self.close_backward(domains, blocks);
            self.split_off(domains, blocks)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn repair(&mut self, domains: &Domains, blocks: usize) -> Result<(), Conflict> {
        let Scratch { open, unmatched, used, owners, .. } = &mut self.scratch;
        used[..blocks].fill(0);
        unmatched.clear();
        for &member in open.iter() {
            let mate = self.mates[member];
            let (block, bit) = locate(mate, blocks);
            if domains.block(self.members[member], block) & !used[block] & bit != 0 {
                used[block] |= bit;
                owners[mate] = member as u32;
            } else {
                unmatched.push(member);
            }
        }
        while let Some(member) = self.scratch.unmatched.pop() {
            self.augment(domains, member, blocks)?;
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
        let Scratch { open, forward, .. } = &mut self.scratch;
        let mut grew = true;
        while std::mem::take(&mut grew) {
            for &member in open.iter() {
                let (block, bit) = locate(self.mates[member], blocks);
                let reached = if forward[block] & bit != 0 { !0 } else { 0 };
                for (block, set) in forward[..blocks].iter_mut().enumerate() {
                    let fresh = domains.block(self.members[member], block) & reached & !*set;
                    grew |= fresh != 0;
                    *set |= fresh;
                }
            }
        }
    }

    /// Adds to `backward` every matched value that leads to it.
    #[inline(always)]
    fn close_backward(&mut self, domains: &Domains, blocks: usize) {
        let Scratch { open, backward, .. } = &mut self.scratch;
        let mut grew = true;
        while std::mem::take(&mut grew) {
            for &member in open.iter() {
                let var = self.members[member];
                let leads =
                    (0..blocks).any(|block| domains.block(var, block) & backward[block] != 0);
                let (block, bit) = locate(self.mates[member], blocks);
                let fresh = if leads { bit & !backward[block] } else { 0 };
                grew |= fresh != 0;
                backward[block] |= fresh;
            }
        }
    }

    /// Confines the members whose mates are in both closures to those values, and retires them.
    #[inline(always)]
    fn split_off(&mut self, domains: &mut Domains, blocks: usize) -> Result<(), Conflict> {
        let Scratch { open, forward, backward, .. } = &mut self.scratch;
        let component = |block: usize| forward[block] & backward[block];
        let mut kept = 0;
        for index in 0..open.len() {
            let member = open[index];
            let (block, bit) = locate(self.mates[member], blocks);
            if component(block) & bit != 0 {
                let var = self.members[member];
                (0..blocks).try_for_each(|block| domains.keep(var, block, component(block)))?;
            } else {
                open[kept] = member;
                kept += 1;
            }
        }
        open.truncate(kept);
        Ok(())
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

    fn cost(&self) -> u8 {
        cost::GRAPH
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
