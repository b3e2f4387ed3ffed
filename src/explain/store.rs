//! How the pencil marks are stored: a bit mask for each unit, and a trail of changes.

use super::units::{Candidate, Occurrence, Unit, Units};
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
    /// It is this refuted candidate by another name.
    Alike(Candidate),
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
pub(super) struct LiveSet {
    /// A bit for each of the first members.
    pub block: Block,
    pub count: u32,
    /// Of their numbers. It names the last one, or the other of two, without a search.
    pub xor: u32,
}

#[derive(Clone)]
pub(super) struct MarkStore {
    /// By unit.
    pub sets: Vec<LiveSet>,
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

impl MarkStore {
    /// With no live candidate.
    pub fn new(units: &Units) -> Self {
        Self {
            sets: vec![LiveSet::default(); units.members.len()],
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
        self.sets.fill(LiveSet::default());
        self.later_blocks.fill(0);
        self.trail.clear();
        for (chunk, removals) in self.removed_at.chunks(BLOCK_BITS).enumerate() {
            let live =
                removals.iter().rev().fold(0, |live, &at| live << 1 | Block::from(at == NEVER));
            for candidate in ones(live).map(|bit| chunk * BLOCK_BITS + bit) {
                for &occurrence in &units.occurrences[candidate] {
                    flip(&mut self.sets, &mut self.later_blocks, units, occurrence, candidate)
                        .count += 1;
                }
            }
        }
        let (sets, complete) = (&self.sets, units.is_complete.iter().enumerate());
        self.emptied = complete.clone().position(|(unit, &it)| it & (sets[unit].count == 0));
        let mut len = 0;
        self.singles.resize(sets.len(), 0);
        for (unit, &is_complete) in complete {
            self.singles[len] = unit;
            len += usize::from(is_complete & (sets[unit].count == 1));
        }
        self.singles.truncate(len);
    }

    #[inline]
    pub fn block(&self, units: &Units, unit: Unit, index: usize) -> Block {
        match index {
            0 => self.sets[unit].block,
            _ => self.later_blocks[units.later_starts[unit] + index - 1],
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, units: &Units, candidate: Candidate, cause: Cause) {
        self.removed_at[candidate] = self.trail.len() as u32;
        self.trail.push(Event { candidate, holds: false, cause });
        for &occurrence in &units.occurrences[candidate] {
            let set = flip(&mut self.sets, &mut self.later_blocks, units, occurrence, candidate);
            set.count -= 1;
            let (count, unit) = (set.count, occurrence.unit());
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
        for &occurrence in &units.occurrences[candidate] {
            flip(&mut self.sets, &mut self.later_blocks, units, occurrence, candidate).count += 1;
        }
    }
}

/// Adds a candidate to one of its units or takes it out, but for the count.
#[inline(always)]
fn flip<'a>(
    sets: &'a mut [LiveSet],
    later_blocks: &mut [Block],
    units: &Units,
    occurrence: Occurrence,
    candidate: Candidate,
) -> &'a mut LiveSet {
    let (set, bit) = (&mut sets[occurrence.unit()], 1 << (occurrence.position() % BLOCK_BITS));
    match occurrence.position() / BLOCK_BITS {
        0 => set.block ^= bit,
        index => later_blocks[units.later_starts[occurrence.unit()] + index - 1] ^= bit,
    }
    set.xor ^= candidate as u32;
    set
}
