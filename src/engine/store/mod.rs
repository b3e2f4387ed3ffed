//! All domains in one flat bit set, and the trail that undoes changes to them.
//!
//! Block `i` is the first block of variable `i`, so a domain that fits one block is reached
//! without a lookup. The further blocks of wider domains follow all the first ones. A variable
//! too wide for that is an *interval*: it has two bounds, no blocks and no holes.

#[cfg(debug_assertions)]
mod access;
mod history;
mod stated;
#[cfg(test)]
mod tests;
mod trail;
mod values;

pub(crate) use fixedbitset::Block;
use fixedbitset::FixedBitSet;

use super::Var;
use crate::stop::{Alarm, Stopped};
pub(crate) use history::History;
pub(crate) use trail::Change;
pub use trail::{Event, State};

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

/// How a variable is held. Its bits stand for `base`, `base + 1`, and so on, up to `top`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub base: i64,
    pub top: i64,
    /// The number of bits, which is 0 for an interval.
    pub width: usize,
    /// False for an interval, and if the variable's peers lie too far apart to share a frame.
    pub aligned: bool,
}

impl Frame {
    pub fn bits(base: i64, width: usize, aligned: bool) -> Self {
        Self { base, top: base + (width as i64 - 1), width, aligned }
    }

    pub fn interval(base: i64, top: i64) -> Self {
        Self { base, top, width: 0, aligned: false }
    }

    pub fn is_interval(self) -> bool {
        self.width == 0
    }
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    base: i64,
    blocks: u32,
    /// Where its second block is, or an interval's bounds.
    rest: u32,
}

/// The values that each variable may still take.
///
/// Domains only shrink, and are never empty: a write that would empty one is refused with a
/// [`Conflict`]. The search undoes writes when it backtracks.
///
/// A very wide variable may be [held by its bounds](Self::is_interval). It loses only values at its
/// ends, and a write leaves those between them as they are.
#[derive(Clone, Debug)]
pub struct Domains {
    bits: FixedBitSet,
    /// The bounds of intervals, and the states of propagators.
    numbers: Vec<i64>,
    slots: Vec<Slot>,
    trail: Vec<Change>,
    /// `None` unless a search learns from them.
    stated: Option<Box<stated::Stated>>,
    refused: Option<Var>,
    pub(crate) alarm: Alarm,
    #[cfg(debug_assertions)]
    pub(crate) access: access::Access,
}

impl Domains {
    /// Every variable starts with all the values of its frame.
    pub(crate) fn new(frames: &[Frame]) -> Self {
        let (mut end, mut numbers) = (frames.len(), Vec::new());
        let slot = |frame: &Frame| {
            let blocks = frame.width.div_ceil(BLOCK_BITS);
            let rest = if frame.is_interval() { numbers.len() } else { end };
            match blocks {
                0 => numbers.extend([frame.base, frame.top]),
                _ => end += blocks - 1,
            }
            Slot { base: frame.base, blocks: blocks as u32, rest: rest as u32 }
        };
        let slots = frames.iter().map(slot).collect();
        let bits = FixedBitSet::with_capacity(end * BLOCK_BITS);
        let mut domains = Self {
            bits,
            numbers,
            slots,
            trail: Vec::new(),
            stated: None,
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

    /// Whether `var` is held by its bounds, and so can have no holes.
    #[inline]
    pub fn is_interval(&self, var: Var) -> bool {
        self.blocks(var) == 0
    }

    #[inline]
    fn position(&self, var: Var, block: usize) -> usize {
        match block {
            0 => var.index(),
            _ => self.slots[var.index()].rest as usize + block - 1,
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

    /// Drops the values of a block that are not in `mask`.
    #[inline(always)]
    pub(crate) fn keep(&mut self, var: Var, block: usize, mask: Block) -> Result<(), Conflict> {
        self.write(var, block, mask, false)
    }

    /// The one write to bits.
    #[inline(always)]
    fn write(
        &mut self,
        var: Var,
        block: usize,
        mask: Block,
        is_bound: bool,
    ) -> Result<(), Conflict> {
        debug_assert!(!self.is_interval(var), "{var:?} has no bits");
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
        self.trail.push(Change {
            var,
            block: block as u16,
            fixed,
            is_bound,
            before: before as u64,
        });
        Ok(())
    }

    /// The least and the greatest value of an interval.
    #[inline]
    fn ends(&self, var: Var) -> (i64, i64) {
        #[cfg(debug_assertions)]
        self.access.check_read(var);
        let at = self.number(var, Change::LOW);
        (self.numbers[at], self.numbers[at + 1])
    }

    /// The one write to an interval.
    #[inline(never)]
    fn write_ends(&mut self, var: Var, low: i64, high: i64) -> Result<(), Conflict> {
        let (least, greatest) = self.ends(var);
        let (low, high) = (low.max(least), high.min(greatest));
        if low > high {
            return Err(self.refuse(var));
        }
        let moves = [(Change::LOW, least, low, greatest), (Change::HIGH, greatest, high, low)];
        for (block, before, after, other_end) in moves.into_iter().filter(|it| it.1 != it.2) {
            self.set_word(var, block, after as u64);
            let (fixed, before) = (after == other_end, before as u64);
            self.trail.push(Change { var, block, fixed, is_bound: true, before });
        }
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
}
