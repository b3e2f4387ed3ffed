//! The pencil marks of a puzzle, and what techniques ask of them.

use std::sync::Arc;

pub(super) use super::store::{Cause, Event};
use super::store::{MarkStore, NEVER};
use super::units::{Candidate, Unit, Units};
use crate::engine::{BLOCK_BITS, Block, Var, ones, without_lowest};

/// A placed candidate stays live, as the only one of each of its units.
#[derive(Clone)]
pub(super) struct Marks {
    pub units: Arc<Units>,
    store: MarkStore,
}

impl Marks {
    /// Every variable has the values that it was declared with.
    pub fn new(units: Arc<Units>) -> Self {
        let mut store = MarkStore::new(&units);
        for &var in &units.cells {
            for value in units.network().values(var).iter() {
                units.candidate(var, value).inspect(|&it| store.removed_at[it] = NEVER);
            }
        }
        store.recount(&units);
        Self { units, store }
    }

    /// Becomes a copy of `blank` with the givens placed, and an empty trail. A given that sees an
    /// earlier one is the error.
    pub fn start_from(
        &mut self,
        blank: &Self,
        mut givens: impl Iterator<Item = Candidate>,
    ) -> Result<(), Candidate> {
        let (units, store) = (&*self.units, &mut self.store);
        store.removed_at.clone_from(&blank.store.removed_at);
        store.placed_at.fill(NEVER);
        let outcome = givens.try_for_each(|given| {
            (store.removed_at[given] == NEVER).then_some(()).ok_or(given)?;
            for unit in units.of(given) {
                units.members_of(unit).for_each(|it| store.removed_at[it] = 0);
            }
            (store.removed_at[given], store.placed_at[given]) = (NEVER, 0);
            Ok(())
        });
        store.recount(units);
        outcome
    }

    #[inline]
    pub fn count(&self, unit: Unit) -> usize {
        self.store.sets[unit].count as usize
    }

    /// A bit for each of some members of a unit. The blocks of a cell are laid out as in the store.
    #[inline]
    pub fn block(&self, unit: Unit, index: usize) -> Block {
        self.store.block(&self.units, unit, index)
    }

    /// The first block, which in a narrow group is the only one.
    #[inline]
    pub fn mask(&self, unit: Unit) -> Block {
        self.store.sets[unit].block
    }

    #[inline]
    pub fn live(&self, unit: Unit) -> impl Iterator<Item = Candidate> + Clone {
        let (members, mut block, mut first) = (&self.units.members[unit], self.mask(unit), 0);
        std::iter::from_fn(move || {
            while block == 0 {
                first += BLOCK_BITS;
                members.get(first)?;
                block = self.block(unit, first / BLOCK_BITS);
            }
            let candidate = members[first + block.trailing_zeros() as usize];
            block = without_lowest(block);
            Some(candidate as usize)
        })
    }

    /// The live candidates that see this one, some perhaps twice.
    #[inline]
    pub fn peers(&self, candidate: Candidate) -> impl Iterator<Item = Candidate> + Clone {
        let mates = self.units.of(candidate).flat_map(|unit| self.live(unit));
        mates.filter(move |&mate| mate != candidate)
    }

    /// The live candidates that see all of `these`, some perhaps twice.
    pub fn common_peers(
        &self,
        mut these: impl Iterator<Item = Candidate> + Clone,
    ) -> impl Iterator<Item = Candidate> + Clone {
        let peers = these.next().into_iter().flat_map(|first| self.peers(first));
        peers.filter(move |&peer| these.clone().all(|other| self.units.sees(peer, other)))
    }

    /// The other candidate of a unit that has two, one of which must hold: a strong link.
    #[inline]
    pub fn partner(&self, unit: Unit, candidate: Candidate) -> Option<Candidate> {
        let set = self.store.sets[unit];
        (set.count == 2 && self.units.is_complete[unit]).then_some(set.xor as usize ^ candidate)
    }

    #[inline]
    pub fn is_live(&self, candidate: Candidate) -> bool {
        self.store.removed_at[candidate] == NEVER
    }

    #[inline]
    pub fn is_placed(&self, candidate: Candidate) -> bool {
        self.store.placed_at[candidate] != NEVER
    }

    #[inline]
    pub fn is_open(&self, candidate: Candidate) -> bool {
        self.is_live(candidate) && !self.is_placed(candidate)
    }

    pub fn open(&self) -> impl Iterator<Item = Candidate> + Clone {
        self.units.candidates().filter(|&candidate| self.is_open(candidate))
    }

    #[inline]
    pub fn is_filled(&self, var: Var) -> bool {
        self.placed_in(var.index()).is_some()
    }

    /// The candidate of a unit that has only one, unless it has been placed.
    #[inline]
    pub fn single(&self, unit: Unit) -> Option<Candidate> {
        let set = self.store.sets[unit];
        Some(set.xor as usize).filter(|&last| set.count == 1 && !self.is_placed(last))
    }

    #[inline]
    pub fn placed_in(&self, unit: Unit) -> Option<Candidate> {
        let set = self.store.sets[unit];
        Some(set.xor as usize).filter(|&last| set.count == 1 && self.is_placed(last))
    }

    /// Every complete unit that has a [`single`](Self::single), and perhaps others.
    #[inline]
    pub fn singles(&self) -> &[Unit] {
        &self.store.singles
    }

    /// Drops the first `len` of [`singles`](Self::singles).
    pub fn forget_singles(&mut self, len: usize) {
        self.store.singles.drain(..len);
    }

    /// No complete unit may be empty.
    pub fn forget_placed_singles(&mut self) {
        let MarkStore { singles, sets, placed_at, .. } = &mut self.store;
        let mut len = 0;
        for index in 0..singles.len() {
            singles[len] = singles[index];
            len += usize::from(placed_at[sets[singles[len]].xor as usize] == NEVER);
        }
        singles.truncate(len);
    }

    /// A complete unit with no candidate left.
    #[inline]
    pub fn emptied(&self) -> Option<Unit> {
        self.store.emptied
    }

    #[inline]
    pub fn trail(&self) -> &[Event] {
        &self.store.trail
    }

    /// Where the trail has the placement or the removal of a candidate, from `start` on.
    pub fn when(&self, candidate: Candidate, holds: bool, start: usize) -> Option<usize> {
        let at = if holds { &self.store.placed_at } else { &self.store.removed_at }[candidate];
        let event = self.store.trail.get(at as usize).filter(|_| at as usize >= start)?;
        (event.candidate == candidate && event.holds == holds).then_some(at as usize)
    }

    /// Does nothing to a candidate that is gone.
    #[inline]
    pub fn remove(&mut self, candidate: Candidate, cause: Cause) {
        if self.is_live(candidate) {
            self.store.remove(&self.units, candidate, cause);
        }
    }

    /// Places an open candidate and leaves its peers to the caller.
    #[inline]
    pub fn assert(&mut self, candidate: Candidate, cause: Cause) {
        self.store.placed_at[candidate] = self.store.trail.len() as u32;
        self.store.trail.push(Event { candidate, holds: true, cause });
    }

    /// Places an open candidate and removes its peers.
    pub fn place(&mut self, candidate: Candidate, cause: Cause) {
        self.assert(candidate, cause);
        let (units, store) = (&*self.units, &mut self.store);
        for &occurrence in &units.occurrences[candidate] {
            let (unit, members) = (occurrence.unit(), &units.members[occurrence.unit()]);
            for index in 0..members.len().div_ceil(BLOCK_BITS) {
                let is_own = index == occurrence.position() / BLOCK_BITS;
                let own = Block::from(is_own) << (occurrence.position() % BLOCK_BITS);
                for bit in ones(store.block(units, unit, index) & !own) {
                    let peer = members[index * BLOCK_BITS + bit] as usize;
                    store.remove(units, peer, Cause::Peer(candidate));
                }
            }
        }
    }

    /// Places or removes a candidate, unless that has been settled.
    #[inline]
    pub fn apply(&mut self, candidate: Candidate, holds: bool) {
        match holds {
            true if self.is_open(candidate) => self.place(candidate, Cause::Stated),
            true => {}
            false => self.remove(candidate, Cause::Stated),
        }
    }

    /// Removes the values of a variable that `keep` rejects.
    pub fn confine(&mut self, var: Var, keep: impl Fn(i64) -> bool) {
        let rejected = self.live(var.index()).filter(|&it| !keep(self.units.value(it)));
        rejected.collect::<Vec<_>>().into_iter().for_each(|it| self.remove(it, Cause::Stated));
    }

    /// Goes back to when the trail was `len` long. There must have been no singles then.
    pub fn undo_to(&mut self, len: usize) {
        let store = &mut self.store;
        for at in len..store.trail.len() {
            match store.trail[at] {
                Event { candidate, holds: true, .. } => store.placed_at[candidate] = NEVER,
                Event { candidate, .. } => store.restore(&self.units, candidate),
            }
        }
        store.trail.truncate(len);
        store.singles.clear();
        store.emptied = None;
    }
}
