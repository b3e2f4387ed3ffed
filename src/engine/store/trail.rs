//! The trail: every write to a domain or to a propagator's state, with what it replaced.

use super::{Block, Domains, ones};
use crate::engine::{Literal, Var};

/// One write, as the trail remembers it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    /// For a write to a [`State`], it is no variable but the state's number.
    pub var: Var,
    /// Which of the variable's blocks, or one of the constants here.
    pub block: u16,
    /// Whether this write left the variable with one value.
    pub fixed: bool,
    /// Whether it was made to move a bound, rather than to remove certain values.
    pub is_bound: bool,
    pub before: u64,
}

impl Change {
    /// The ends of an interval.
    pub const LOW: u16 = u16::MAX - 2;
    pub const HIGH: u16 = u16::MAX - 1;
    pub const STATE: u16 = u16::MAX;

    #[inline]
    pub fn is_to_bits(&self) -> bool {
        self.block < Self::LOW
    }

    #[inline]
    pub fn is_to_state(&self) -> bool {
        self.block == Self::STATE
    }
}

/// A number that a propagator keeps in the [`Domains`], which restore it on backtracking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State(u32);

/// What a write did to a variable. Each implies those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Event {
    /// It has lost a value.
    Removal,
    /// Its least or its greatest value has changed.
    Bounds,
    /// It has one value left.
    Fixed,
}

impl Domains {
    /// Reserves a number. Call it from [`Propagator::subscribe`](crate::Propagator::subscribe).
    pub fn new_state(&mut self, value: i64) -> State {
        self.numbers.push(value);
        State(self.numbers.len() as u32 - 1)
    }

    /// The value that a state has now.
    #[inline]
    pub fn state(&self, state: State) -> i64 {
        self.numbers[state.0 as usize]
    }

    /// Gives a state a value, until the search backtracks.
    #[inline]
    pub fn set_state(&mut self, state: State, value: i64) {
        let before = std::mem::replace(&mut self.numbers[state.0 as usize], value) as u64;
        let (var, block) = (Var::new(state.0 as usize), Change::STATE);
        self.trail.push(Change { var, block, fixed: false, is_bound: false, before });
    }

    /// Every write that has not been undone, oldest first.
    #[inline]
    pub(crate) fn trail(&self) -> &[Change] {
        &self.trail
    }

    /// The writes to domains since the trail was `len` long.
    pub(crate) fn changes_since(&self, len: usize) -> impl Iterator<Item = Change> + Clone {
        self.trail[len..].iter().copied().filter(|change| !change.is_to_state())
    }

    /// What a write to a domain comes to, together with any later ones.
    pub(crate) fn event(&self, change: Change) -> Event {
        let value = |bit: u32| self.value_of(change.var, change.block.into(), bit as usize);
        if change.fixed {
            Event::Fixed
        } else if !change.is_to_bits()
            || value(change.before.trailing_zeros()) < self.min(change.var)
            || value(change.before.ilog2()) > self.max(change.var)
        {
            Event::Bounds
        } else {
            Event::Removal
        }
    }

    /// Visits what each write since the trail was `len` long has shown, with its place on the
    /// trail: the values that it removed, or the bounds that it moved if its variable `has_bounds`.
    pub(crate) fn for_each_inference(
        &mut self,
        len: usize,
        has_bounds: impl Fn(Var) -> bool,
        mut visit: impl FnMut(usize, Literal),
    ) {
        // Only the result of a word's last write is at hand, so they are undone and done again.
        (len..self.trail.len()).rev().for_each(|write| self.swap_with_trail(write));
        for write in len..self.trail.len() {
            self.swap_with_trail(write);
            let Change { var, block, before, is_bound, .. } = self.trail[write];
            match block {
                Change::STATE => {}
                Change::LOW => visit(write, Literal::AtLeast(var, self.min(var))),
                Change::HIGH => visit(write, Literal::AtMost(var, self.max(var))),
                _ => {
                    let lost = ones(before as Block & !self.block(var, block.into()));
                    let lost = lost.map(|bit| self.value_of(var, block.into(), bit));
                    if is_bound && has_bounds(var) {
                        let below = lost.clone().filter(|&value| value < self.min(var)).last();
                        let above = lost.clone().find(|&value| value > self.max(var));
                        if let Some(value) = below {
                            visit(write, Literal::AtLeast(var, value + 1));
                        }
                        if let Some(value) = above {
                            visit(write, Literal::AtMost(var, value - 1));
                        }
                    } else {
                        lost.for_each(|value| visit(write, Literal::IsNot(var, value)));
                    }
                }
            }
        }
    }

    /// Undoes a write, or does it again.
    fn swap_with_trail(&mut self, write: usize) {
        let Change { var, block, before, .. } = self.trail[write];
        self.trail[write].before = self.word(var, block);
        self.set_word(var, block, before);
    }

    /// Makes all writes so far permanent. The trail then only announces the fixed variables.
    pub(crate) fn restart_trail(&mut self) {
        let fixed = (0..self.slots.len()).map(Var::new).filter(|&var| self.is_fixed(var));
        let announce = |var| {
            let block = if self.is_interval(var) { Change::LOW } else { 0 };
            Change { var, block, fixed: true, is_bound: false, before: self.word(var, block) }
        };
        self.trail = fixed.map(announce).collect();
    }

    /// Goes back to when the trail was `len` long.
    #[inline]
    pub(crate) fn undo_to(&mut self, len: usize) {
        for write in (len..self.trail.len()).rev() {
            let Change { var, block, before, .. } = self.trail[write];
            self.set_word(var, block, before);
        }
        self.trail.truncate(len);
        self.refused = None;
        self.stated.iter_mut().for_each(|stated| stated.undo_to(len));
    }

    /// The values for `Change::block` under which a variable is held.
    pub(super) fn words(&self, var: Var) -> std::ops::Range<u16> {
        if self.is_interval(var) { Change::LOW..Change::STATE } else { 0..self.blocks(var) as u16 }
    }

    #[inline]
    pub(super) fn word(&self, var: Var, block: u16) -> u64 {
        match block {
            ..Change::LOW => self.bits.as_slice()[self.position(var, block.into())] as u64,
            _ => self.numbers[self.number(var, block)] as u64,
        }
    }

    #[inline]
    pub(super) fn set_word(&mut self, var: Var, block: u16, word: u64) {
        if block < Change::LOW {
            let position = self.position(var, block.into());
            self.bits.as_mut_slice()[position] = word as Block;
        } else {
            let number = self.number(var, block);
            self.numbers[number] = word as i64;
        }
    }

    /// The place in `numbers` of a word that is no block.
    #[inline]
    pub(super) fn number(&self, var: Var, block: u16) -> usize {
        match block {
            Change::STATE => var.index(),
            _ => self.slots[var.index()].rest as usize + usize::from(block - Change::LOW),
        }
    }
}
