//! The set of propagators that are waiting to run, cheapest first.

use crate::lists::Lists;
use crate::network::Var;
use crate::store::{BLOCK_BITS, Block};

/// One bit for each propagator, in order of cost, so waking all that watch a variable is a few
/// `or`s and the cheapest is the first set bit. Each cost starts a new block.
#[derive(Debug)]
pub(super) struct Queue {
    waiting: Vec<Block>,
    /// No block before this one has a bit set.
    first: usize,
    /// By block: where the next search for a bit begins, so that equals take turns.
    turns: Vec<u32>,
    /// By block: the propagator of its first bit.
    starts: Vec<usize>,
    /// By propagator: its block and bit.
    seats: Vec<(usize, Block)>,
    /// By variable: the bits to set when it changes, by rising block.
    watchers: Lists<(usize, Block)>,
}

impl Queue {
    /// `costs` must be sorted. All propagators start out waiting.
    pub fn new(variables: usize, costs: &[u8], scopes: &Lists<Var>) -> Self {
        let (mut waiting, mut starts, mut seats) = (Vec::new(), Vec::new(), Vec::new());
        for equals in costs.chunk_by(|a, b| a == b).flat_map(|tier| tier.chunks(BLOCK_BITS)) {
            starts.push(seats.len());
            seats.extend((0..equals.len()).map(|bit| (waiting.len(), 1 << bit)));
            waiting.push(Block::MAX >> (BLOCK_BITS - equals.len()));
        }
        let watches = scopes.iter().zip(&seats);
        let watches =
            watches.flat_map(|(scope, &seat)| scope.iter().map(move |v| (v.index(), seat)));
        let merge =
            |run: &[(usize, Block)]| (run[0].0, run.iter().fold(0, |all, seat| all | seat.1));
        let by_variable = Lists::grouped(variables, watches);
        let watchers =
            by_variable.iter().map(|s| s.chunk_by(|a, b| a.0 == b.0).map(merge)).collect();
        Self { turns: vec![0; waiting.len()], first: 0, waiting, starts, seats, watchers }
    }

    #[inline]
    pub fn wake(&mut self, var: Var) {
        for &(block, bits) in &self.watchers[var.index()] {
            self.waiting[block] |= bits;
            self.first = self.first.min(block);
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        while *self.waiting.get(self.first)? == 0 {
            self.first += 1;
        }
        let (waiting, turn) = (&mut self.waiting[self.first], &mut self.turns[self.first]);
        let bit = (waiting.rotate_right(*turn).trailing_zeros() + *turn) % Block::BITS;
        *waiting &= !(1 << bit);
        *turn = bit + 1;
        Some(self.starts[self.first] + bit as usize)
    }

    #[inline]
    pub fn cancel(&mut self, propagator: usize) {
        let (block, bit) = self.seats[propagator];
        self.waiting[block] &= !bit;
    }

    #[inline]
    pub fn clear(&mut self) {
        self.waiting[self.first..].fill(0);
        self.first = self.waiting.len();
    }

    /// Forgets whose turn it is, so that one puzzle leaves no trace on the next.
    pub fn reset_turns(&mut self) {
        self.turns.fill(0);
    }
}
