//! The set of propagators that are waiting to run, cheapest first.

use super::{BLOCK_BITS, Block, Var};
use crate::lists::Lists;

/// The leading blocks, which every variable has a mask for. Most networks need no others.
const NEAR: usize = 4;

/// One bit for each propagator, in order of cost, so waking all that watch a variable is a few
/// `or`s and the cheapest is the first set bit. Each cost starts a new block.
#[derive(Debug)]
pub(crate) struct Queue {
    waiting: Vec<Block>,
    /// No block between the near ones and this one has a bit set.
    first_far: usize,
    /// By block: where the next search for a bit begins, so that equals take turns.
    turns: Vec<u32>,
    /// By block: the propagator of its first bit.
    starts: Vec<usize>,
    /// By propagator: its block and bit.
    places: Vec<(usize, Block)>,
    /// By variable: the bits to set in the first blocks when it changes.
    near: Vec<[Block; NEAR]>,
    /// By variable: those in later blocks, by rising block. Empty if there are no later blocks.
    far: Lists<(usize, Block)>,
}

impl Queue {
    /// `costs` must be sorted. All propagators start out waiting, and each is woken by the variables
    /// that it has `watched`.
    pub fn new<'a>(
        variables: usize,
        costs: &[u8],
        watched: impl Iterator<Item = &'a [Var]> + Clone,
    ) -> Self {
        let (mut waiting, mut starts, mut places) = (Vec::new(), Vec::new(), Vec::new());
        for equals in costs.chunk_by(|a, b| a == b).flat_map(|tier| tier.chunks(BLOCK_BITS)) {
            starts.push(places.len());
            places.extend((0..equals.len()).map(|bit| (waiting.len(), 1 << bit)));
            waiting.push(Block::MAX >> (BLOCK_BITS - equals.len()));
        }
        let watches = watched.zip(&places);
        let watches =
            watches.flat_map(|(scope, &place)| scope.iter().map(move |v| (v.index(), place)));
        let merge =
            |run: &[(usize, Block)]| (run[0].0, run.iter().fold(0, |all, place| all | place.1));
        let mut near = vec![[0; NEAR]; variables];
        watches
            .clone()
            .filter(|(_, place)| place.0 < NEAR)
            .for_each(|(var, place)| near[var][place.0] |= place.1);
        let with_far = if waiting.len() > NEAR { variables } else { 0 };
        let by_variable = Lists::grouped(with_far, watches.filter(|(_, place)| place.0 >= NEAR));
        let far = by_variable.iter().map(|s| s.chunk_by(|a, b| a.0 == b.0).map(merge)).collect();
        waiting.resize(waiting.len().max(NEAR), 0);
        Self { turns: vec![0; waiting.len()], first_far: NEAR, waiting, starts, places, near, far }
    }

    #[inline(always)]
    pub fn wake(&mut self, var: Var) {
        let near = self.waiting[..NEAR].iter_mut().zip(self.near[var.index()]);
        near.for_each(|(waiting, bits)| *waiting |= bits);
        if !self.far.is_empty() {
            for &(block, bits) in &self.far[var.index()] {
                self.waiting[block] |= bits;
                self.first_far = self.first_far.min(block);
            }
        }
    }

    #[inline]
    pub fn push(&mut self, propagator: usize) {
        let (block, bit) = self.places[propagator];
        self.waiting[block] |= bit;
        self.first_far = self.first_far.min(block.max(NEAR));
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        let block = match self.waiting[..NEAR].iter().position(|&waiting| waiting != 0) {
            Some(block) => block,
            None => {
                while *self.waiting.get(self.first_far)? == 0 {
                    self.first_far += 1;
                }
                self.first_far
            }
        };
        let (waiting, turn) = (&mut self.waiting[block], &mut self.turns[block]);
        let bit = (waiting.rotate_right(*turn).trailing_zeros() + *turn) % Block::BITS;
        *waiting &= !(1 << bit);
        *turn = bit + 1;
        Some(self.starts[block] + bit as usize)
    }

    #[inline]
    pub fn cancel(&mut self, propagator: usize) {
        let (block, bit) = self.places[propagator];
        self.waiting[block] &= !bit;
    }

    #[inline]
    pub fn clear(&mut self) {
        self.waiting[..NEAR].fill(0);
        if self.first_far < self.waiting.len() {
            self.waiting[self.first_far..].fill(0);
            self.first_far = self.waiting.len();
        }
    }

    /// Forgets whose turn it is, so that one puzzle leaves no trace on the next.
    pub fn reset_turns(&mut self) {
        self.turns.fill(0);
    }
}
