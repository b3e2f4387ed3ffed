//! All domains in one flat bit set, and the trail that undoes changes to them.
//!
//! Block `i` is the first block of variable `i`, so a domain that fits one block is reached
//! without a lookup. The further blocks of wider domains follow all the first ones.

#[cfg(debug_assertions)]
mod access;
#[cfg(test)]
mod tests;
mod values;

pub(crate) use fixedbitset::Block;
use fixedbitset::FixedBitSet;

use super::Var;
use crate::stop::{Alarm, Stopped};

pub(crate) const BLOCK_BITS: usize = Block::BITS as usize;

/// The positions of a block's set bits, lowest first.
#[inline]
pub(crate) fn ones(mut block: Block) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        (block != 0).then(|| {
            let lowest = block.trailing_zeros() as usize;
            block &= block - 1;
            lowest
        })
    })
}

/// [`ones`], for a word that has 64 bits even where a block has 32.
#[inline(always)]
pub(crate) fn ones_u64(word: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

/// A block without its lowest set bit.
#[inline]
pub(crate) fn without_lowest(block: Block) -> Block {
    block & block.wrapping_sub(1)
}

/// The proof that the current domains hold no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict;

/// The values that a variable's bits stand for: `base`, `base + 1`, and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub base: i64,
    pub width: usize,
    /// False if the variable's peers lie too far apart to share a frame.
    pub aligned: bool,
}

/// One write, as the trail remembers it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub var: Var,
    /// Which of the variable's blocks.
    pub block: u16,
    /// Whether this write left the variable with one value.
    pub fixed: bool,
    pub before: Block,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    base: i64,
    blocks: u32,
    second_block: u32,
}

/// The values that each variable may still take.
///
/// Domains only shrink, and are never empty: a write that would empty one is refused with a
/// [`Conflict`]. The search undoes writes when it backtracks.
#[derive(Clone, Debug)]
pub struct Domains {
    bits: FixedBitSet,
    slots: Vec<Slot>,
    trail: Vec<Change>,
    refused: Option<Var>,
    pub(crate) alarm: Alarm,
    #[cfg(debug_assertions)]
    pub(crate) access: access::Access,
}

impl Domains {
    /// Every variable starts with all the values of its frame.
    pub(crate) fn new(frames: &[Frame]) -> Self {
        let mut end = frames.len();
        let slot = |frame: &Frame| {
            let blocks = frame.width.div_ceil(BLOCK_BITS);
            let second_block = end as u32;
            end += blocks - 1;
            Slot { base: frame.base, blocks: blocks as u32, second_block }
        };
        let slots = frames.iter().map(slot).collect();
        let bits = FixedBitSet::with_capacity(end * BLOCK_BITS);
        let mut domains = Self {
            bits,
            slots,
            trail: Vec::new(),
            refused: None,
            alarm: Alarm::default(),
            #[cfg(debug_assertions)]
            access: access::Access::new(frames.len()),
        };
        for (index, frame) in frames.iter().enumerate() {
            for block in 0..domains.blocks(Var::new(index)) {
                let start = domains.position(Var::new(index), block) * BLOCK_BITS;
                let len = BLOCK_BITS.min(frame.width - block * BLOCK_BITS);
                domains.bits.insert_range(start..start + len);
            }
        }
        domains
    }

    /// Lets a long call of a propagator be stopped. The alarm tells that from a true conflict.
    #[inline]
    pub(crate) fn spend(&mut self, work: usize) -> Result<(), Conflict> {
        self.alarm.spend(work).map_err(|Stopped| Conflict)
    }

    /// The value of the variable's first bit.
    #[inline]
    pub(crate) fn base(&self, var: Var) -> i64 {
        self.slots[var.index()].base
    }

    #[inline]
    pub(crate) fn blocks(&self, var: Var) -> usize {
        self.slots[var.index()].blocks as usize
    }

    #[inline]
    fn position(&self, var: Var, block: usize) -> usize {
        match block {
            0 => var.index(),
            _ => self.slots[var.index()].second_block as usize + block - 1,
        }
    }

    #[inline]
    pub(crate) fn block(&self, var: Var, block: usize) -> Block {
        #[cfg(debug_assertions)]
        self.access.check_read(var);
        self.block_for_write(var, block)
    }

    /// What a write looks at is no read, since the propagator does not see it.
    #[inline]
    fn block_for_write(&self, var: Var, block: usize) -> Block {
        #[cfg(debug_assertions)]
        self.access.check_write(var);
        self.bits.as_slice()[self.position(var, block)]
    }

    /// The values that any of `vars`, which share a frame, has in one block.
    #[inline]
    pub(crate) fn union(&self, vars: &[Var], block: usize) -> Block {
        vars.iter().fold(0, |union, &var| union | self.block(var, block))
    }

    /// The one write: drops the values of a block that are not in `mask`.
    #[inline(always)]
    pub(crate) fn keep(&mut self, var: Var, block: usize, mask: Block) -> Result<(), Conflict> {
        let position = self.position(var, block);
        let before = self.block_for_write(var, block);
        let after = before & mask;
        if after == before {
            return Ok(());
        }
        let fixed = if self.blocks(var) > 1 {
            self.is_fixed_with(var, block, after)?
        } else if after == 0 {
            return Err(self.refuse(var));
        } else {
            without_lowest(after) == 0
        };
        self.bits.as_mut_slice()[position] = after;
        self.trail.push(Change { var, block: block as u16, fixed, before });
        Ok(())
    }

    /// Whether a wide variable would have one value left if one of its blocks became `after`.
    #[inline(never)]
    fn is_fixed_with(&mut self, var: Var, block: usize, after: Block) -> Result<bool, Conflict> {
        // Writes move upwards through a domain, so the values that end the count lie just above.
        let others = (block + 1..self.blocks(var)).chain((0..block).rev());
        let mut size = after.count_ones();
        for other in others {
            if size > 1 {
                break;
            }
            size += self.block_for_write(var, other).count_ones();
        }
        if size == 0 { Err(self.refuse(var)) } else { Ok(size == 1) }
    }

    #[inline]
    fn refuse(&mut self, var: Var) -> Conflict {
        self.refused = Some(var);
        Conflict
    }

    /// The variable that a write would have left empty, if one was refused since the last undo.
    pub(crate) fn refused(&self) -> Option<Var> {
        self.refused
    }

    /// Drops the values in `mask` from one block of each of `vars`. On a conflict it returns the
    /// variable that would be left empty.
    #[inline(always)]
    pub(crate) fn drop_from_all(
        &mut self,
        vars: &[Var],
        block: usize,
        mask: Block,
    ) -> Result<(), Var> {
        // Finding the hits first, without a branch, saves a misprediction for each miss.
        for chunk in vars.chunks(BLOCK_BITS) {
            let is_hit = |var: Var| Block::from(self.block_for_write(var, block) & mask != 0);
            let hits = chunk.iter().rev().fold(0, |hits, &var| hits << 1 | is_hit(var));
            for var in ones(hits).map(|hit| chunk[hit]) {
                self.keep(var, block, !mask).map_err(|Conflict| var)?;
            }
        }
        Ok(())
    }

    /// Every write that has not been undone, oldest first.
    #[inline]
    pub(crate) fn trail(&self) -> &[Change] {
        &self.trail
    }

    /// Visits the values that were removed since the trail was `len` long, in that order.
    pub(crate) fn for_each_removal(&mut self, len: usize, mut visit: impl FnMut(Var, i64)) {
        // Only the result of a block's last write is at hand, so they are undone and done again.
        (len..self.trail.len()).rev().for_each(|write| self.swap_with_trail(write));
        for write in len..self.trail.len() {
            self.swap_with_trail(write);
            let Change { var, block, before, .. } = self.trail[write];
            let removed = ones(before & !self.block(var, block.into()));
            removed.for_each(|bit| visit(var, self.value_of(var, block.into(), bit)));
        }
    }

    /// Undoes a write, or does it again.
    fn swap_with_trail(&mut self, write: usize) {
        let position = self.position(self.trail[write].var, self.trail[write].block.into());
        std::mem::swap(&mut self.trail[write].before, &mut self.bits.as_mut_slice()[position]);
    }

    /// Makes all writes so far permanent. The trail then only announces the fixed variables.
    pub(crate) fn restart_trail(&mut self) {
        let fixed = (0..self.slots.len()).map(Var::new).filter(|&var| self.is_fixed(var));
        let announce = |var| Change { var, block: 0, fixed: true, before: self.block(var, 0) };
        self.trail = fixed.map(announce).collect();
    }

    /// Goes back to when the trail was `len` long.
    #[inline]
    pub(crate) fn undo_to(&mut self, len: usize) {
        for change in self.trail[len..].iter().rev() {
            let position = self.position(change.var, change.block.into());
            self.bits.as_mut_slice()[position] = change.before;
        }
        self.trail.truncate(len);
        self.refused = None;
    }
}
