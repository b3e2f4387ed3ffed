//! How the pencil marks are stored: a bit mask for each unit, and a trail of changes.

use super::units::{Candidate, Seat, Unit, Units};
use crate::engine::{BLOCK_BITS, Block, ones};

/// Why a candidate was placed or removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cause {
    /// By a given, a finished step or an assumption.
    Stated,
    /// This candidate was placed, and sees it.
    Peer(Candidate),
    /// It is all that the unit has left.
    Last(Unit),
    Clue(usize),
    /// Assuming it led to a contradiction: the index of that proof.
    Refuted(usize),
    /// The same by singles and clues alone, so the proof can be found again if it is wanted.
    Probed,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Event {
    pub candidate: Candidate,
    /// Placed, rather than removed.
    pub holds: bool,
    pub cause: Cause,
}

/// In place of a position in the trail.
pub(super) const NEVER: u32 = u32::MAX;

/// The live candidates of one unit.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    /// A bit for each of the first members.
    pub block: Block,
    pub count: u32,
    /// Of their numbers. It names the last one, or the other of two, without a search.
    pub xor: u32,
}

#[derive(Clone)]
pub(super) struct Sheet {
    /// By unit.
    pub tallies: Vec<Tally>,
    /// The bits of wide units past their first block.
    pub later_blocks: Vec<Block>,
    /// By candidate: positions in `trail`.
    pub placed_at: Vec<u32>,
    pub removed_at: Vec<u32>,
    pub trail: Vec<Event>,
    /// Complete units that have come down to one candidate, which may have been placed since.
    pub singles: Vec<Unit>,
    pub emptied: Option<Unit>,
}

impl Sheet {
    /// With no live candidate.
    pub fn new(units: &Units) -> Self {
        Self {
            tallies: vec![Tally::default(); units.members.len()],
            later_blocks: vec![0; units.later_starts[units.members.len()]],
            placed_at: vec![NEVER; units.candidates().len()],
            removed_at: vec![0; units.candidates().len()],
            trail: Vec::new(),
            singles: Vec::new(),
            emptied: None,
        }
    }

    /// Works out all else from `removed_at`, and empties the trail. For a whole grid of givens
    /// that is far quicker than one removal after another, as it has no branch to mispredict.
    pub fn recount(&mut self, units: &Units) {
        self.tallies.fill(Tally::default());
        self.later_blocks.fill(0);
        self.trail.clear();
        for (chunk, removals) in self.removed_at.chunks(BLOCK_BITS).enumerate() {
            let live =
                removals.iter().rev().fold(0, |live, &at| live << 1 | Block::from(at == NEVER));
            for candidate in ones(live).map(|bit| chunk * BLOCK_BITS + bit) {
                for &seat in &units.seats[candidate] {
                    flip(&mut self.tallies, &mut self.later_blocks, units, seat, candidate)
                        .count += 1;
                }
            }
        }
        let (tallies, complete) = (&self.tallies, units.is_complete.iter().enumerate());
        self.emptied = complete.clone().position(|(unit, &it)| it & (tallies[unit].count == 0));
        let mut len = 0;
        self.singles.resize(tallies.len(), 0);
        for (unit, &is_complete) in complete {
            self.singles[len] = unit;
            len += usize::from(is_complete & (tallies[unit].count == 1));
        }
        self.singles.truncate(len);
    }

    #[inline]
    pub fn block(&self, units: &Units, unit: Unit, index: usize) -> Block {
        match index {
            0 => self.tallies[unit].block,
            _ => self.later_blocks[units.later_starts[unit] + index - 1],
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, units: &Units, candidate: Candidate, cause: Cause) {
        self.removed_at[candidate] = self.trail.len() as u32;
        self.trail.push(Event { candidate, holds: false, cause });
        for &seat in &units.seats[candidate] {
            let tally = flip(&mut self.tallies, &mut self.later_blocks, units, seat, candidate);
            tally.count -= 1;
            let (count, unit) = (tally.count, seat.unit());
            if count == 0 && units.is_complete[unit] {
                self.emptied = self.emptied.or(Some(unit));
            }
            // Whether it is a single cannot be predicted, so it is pushed and perhaps taken back.
            let is_single = (count == 1) & units.is_complete[unit];
            self.singles.push(unit);
            self.singles.truncate(self.singles.len() - usize::from(!is_single));
        }
    }

    #[inline]
    pub fn restore(&mut self, units: &Units, candidate: Candidate) {
        self.removed_at[candidate] = NEVER;
        for &seat in &units.seats[candidate] {
            flip(&mut self.tallies, &mut self.later_blocks, units, seat, candidate).count += 1;
        }
    }
}

/// Takes a candidate into its seat or out of it, but for the count.
#[inline(always)]
fn flip<'a>(
    tallies: &'a mut [Tally],
    later_blocks: &mut [Block],
    units: &Units,
    seat: Seat,
    candidate: Candidate,
) -> &'a mut Tally {
    let (tally, bit) = (&mut tallies[seat.unit()], 1 << (seat.position() % BLOCK_BITS));
    match seat.position() / BLOCK_BITS {
        0 => tally.block ^= bit,
        index => later_blocks[units.later_starts[seat.unit()] + index - 1] ^= bit,
    }
    tally.xor ^= candidate as u32;
    tally
}
