//! Draws the conclusions of an assumption, cheapest first.
//!
//! A conclusion costs one more than its premises together (Knuth's generalisation of Dijkstra's
//! algorithm). That counts a shared premise once for each use. In return the least cost is exact,
//! and so does not depend on the order of the candidates.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use smallvec::SmallVec;

use super::trial::{Failure, Trial};
use crate::explain::clues::ClueKind;
use crate::explain::marks::Cause;
use crate::explain::rating::{Rating, Technique};
use crate::explain::units::{Candidate, Unit};

/// The most that a chain with clues may cost, for each rating. One that costs as much as an
/// XY-wing, or an X-chain of three links, is rated about as they are.
const SHORT_SCALE: [(u64, u8); 10] = [
    (6, 41),
    (8, 42),
    (10, 44),
    (12, 50),
    (14, 54),
    (17, 58),
    (20, 62),
    (25, 66),
    (31, 69),
    (40, 72),
];
/// What it costs more in a short chain to see that a house has too few values for some cells, that
/// a value is needed where a cell sees all its places, or that there is a subset.
const CROWDING: u64 = 2;
const POINTING: u64 = 3;
const PER_CELL_OF_SUBSET: u64 = 2;
/// And to work through a clue of so many cells.
const FOR_CELLS: [u64; 10] = [0, 0, 0, 0, 0, 1, 1, 2, 2, 3];
/// From here on a chain takes long to find.
pub const LONG_CHAIN: Rating = Technique::None.at(66);
const MAX_DYNAMIC: u8 = 95;

/// What a trial may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChainKind {
    /// Everything, but not for long.
    Short,
    /// Only the places of the assumed value.
    Nishio,
    /// Only the strong links that there were before the assumption.
    Static,
    Dynamic,
}

impl ChainKind {
    pub const fn easiest(self) -> Rating {
        match self {
            Self::Short => Technique::ClueChain.at(SHORT_SCALE[0].1),
            Self::Nishio => Technique::Nishio.at(75),
            Self::Static => Technique::ForcingChains.at(80),
            Self::Dynamic => Technique::DynamicChain.at(85),
        }
    }

    pub fn uses_clues(self) -> bool {
        matches!(self, Self::Short | Self::Dynamic)
    }

    /// In tenths, unless a chain of this kind cannot cost so much.
    pub fn tenths(self, cost: u64) -> Option<u8> {
        match self {
            Self::Short => SHORT_SCALE.iter().find(|it| cost <= it.0).map(|it| it.1),
            _ => Some(self.easiest().lengthened(cost.saturating_sub(2)).tenths.min(MAX_DYNAMIC)),
        }
    }

    /// Adds the cost of a premise to those of some that are no dearer. A clue rules out several
    /// marks at a stroke, so in a short chain one that is no dearer than the last counts as 1.
    fn add(self, (total, dearest): (u64, u64), cost: u64) -> (u64, u64) {
        let is_repeat = self == Self::Short && cost == dearest;
        (total.saturating_add(if is_repeat { cost.min(1) } else { cost }), cost)
    }
}

/// At one cost, failures come first and placements last, so that ties cannot matter.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Conclusion {
    Failure(Failure),
    Removal(Candidate, Cause),
    Placement(Candidate, Cause),
}

/// The conclusions that one assumption has led to.
pub struct Conclusions {
    kind: ChainKind,
    /// In tenths. No harder chain is wanted.
    pub ceiling: u8,
    /// What these clues make of the assumption comes with it, at no cost.
    pub free: Vec<usize>,
    /// Those that have been drawn: the cost of each event of the trail since the assumption.
    pub costs: Vec<u64>,
    pending: BinaryHeap<Reverse<(u64, Conclusion)>>,
    /// By unit: the total cost of the removals from it, and the greatest.
    spent: Vec<(u64, u64)>,
}

impl Conclusions {
    pub fn new(kind: ChainKind, trial: &Trial) -> Self {
        let spent = vec![(0, 0); trial.marks.units.members.len()];
        let (free, costs, pending) = Default::default();
        Self { kind, ceiling: 0, free, costs, pending, spent }
    }

    fn push(&mut self, cost: u64, conclusion: Conclusion) {
        self.pending.push(Reverse((cost, conclusion)));
    }

    fn affords(&self, cost: u64) -> bool {
        self.kind.tenths(cost).is_some_and(|tenths| tenths <= self.ceiling)
    }
}

impl Trial {
    /// Places or removes some candidates, and goes on up to the ceiling or to the first failure,
    /// which comes with its cost. The caller [retracts](Self::retract) it.
    pub fn follow(
        &mut self,
        assumed: &[Candidate],
        holds: bool,
        drawn: &mut Conclusions,
    ) -> Option<(u64, Failure)> {
        let first = if holds { Conclusion::Placement } else { Conclusion::Removal };
        assumed.iter().for_each(|&candidate| drawn.push(1, first(candidate, Cause::Stated)));
        loop {
            let (cost, start) = (drawn.pending.peek()?.0.0, self.now());
            drawn.affords(cost).then_some(())?;
            while let Some(&Reverse((_, conclusion))) =
                drawn.pending.peek().filter(|it| it.0.0 == cost)
            {
                drawn.pending.pop();
                match conclusion {
                    Conclusion::Failure(failure) => return Some((cost, failure)),
                    Conclusion::Removal(candidate, cause) if self.marks.is_live(candidate) => {
                        self.marks.remove(candidate, cause);
                        self.after_removal(candidate, cost, drawn);
                    }
                    Conclusion::Placement(candidate, cause) if self.marks.is_open(candidate) => {
                        self.marks.assert(candidate, cause);
                        self.after_placement(candidate, cost, drawn);
                    }
                    _ => continue,
                }
                drawn.costs.push(cost);
            }
            if drawn.kind.uses_clues() {
                self.wake_clues(start);
                self.consult_clues(cost, drawn);
            }
        }
    }

    /// Every event from `root` on must still be on the trail.
    pub fn retract(&mut self, root: usize, drawn: &mut Conclusions) {
        let units = &self.marks.units;
        for event in &self.marks.trail()[root..] {
            units.of(event.candidate).for_each(|unit| drawn.spent[unit] = (0, 0));
        }
        drawn.pending.clear();
        drawn.costs.clear();
        while self.next_clue().is_some() {}
        self.marks.undo_to(root);
    }

    fn followed(&self, candidate: Candidate, kind: ChainKind) -> impl Iterator<Item = Unit> {
        self.marks.units.of(candidate).skip(usize::from(kind == ChainKind::Nishio))
    }

    fn after_placement(&self, candidate: Candidate, cost: u64, drawn: &mut Conclusions) {
        let peers = self.followed(candidate, drawn.kind).flat_map(|it| self.marks.live(it));
        for peer in peers.filter(|&peer| peer != candidate) {
            drawn.push(cost.saturating_add(1), Conclusion::Removal(peer, Cause::Peer(candidate)));
        }
    }

    fn after_removal(&self, candidate: Candidate, cost: u64, drawn: &mut Conclusions) {
        let kind = drawn.kind;
        for unit in self.followed(candidate, kind).filter(|&it| self.marks.units.is_complete[it]) {
            let is_first = drawn.spent[unit].0 == 0;
            drawn.spent[unit] = kind.add(drawn.spent[unit], cost);
            let (total, _) = drawn.spent[unit];
            if self.marks.count(unit) == 0 {
                drawn.push(total, Conclusion::Failure(Failure::Emptied(unit)));
            } else if let Some(single) = self.marks.single(unit)
                && (kind != ChainKind::Static || is_first)
            {
                let placement = Conclusion::Placement(single, Cause::Last(unit));
                drawn.push(total.saturating_add(1), placement);
            }
        }
    }

    /// A large clue waits until there is nothing else to do.
    fn consult_clues(&mut self, now: u64, drawn: &mut Conclusions) {
        while let Some(clue) = self.next_small_clue() {
            self.consult(clue, now, drawn);
        }
        if drawn.pending.is_empty() {
            while let Some(clue) = self.next_clue() {
                self.consult(clue, now, drawn);
            }
        }
    }

    /// A clue is charged for the dearest removal from each of its cells.
    fn consult(&mut self, clue: usize, now: u64, drawn: &mut Conclusions) {
        let cells = self.clues.all[clue].units();
        let mut dearest: SmallVec<[u64; 16]> = cells.map(|cell| drawn.spent[cell].1).collect();
        dearest.sort_unstable();
        let (total, _) = dearest.into_iter().fold((0, 0), |sum, it| drawn.kind.add(sum, it));
        let is_free = now == 1 && drawn.free.contains(&clue);
        let is_priced = drawn.kind == ChainKind::Short && !is_free;
        let own = &self.clues.all[clue];
        let is_house = matches!(own.kind, ClueKind::House);
        let size = if is_priced && !is_house {
            FOR_CELLS[own.cells.len().min(FOR_CELLS.len() - 1)]
        } else {
            0
        };
        let cost = if is_free { now } else { total.max(now).saturating_add(1 + size) };
        let extra = if is_priced && is_house { CROWDING } else { 0 };
        // An empty cell is a failure of its own.
        if !drawn.affords(cost.saturating_add(extra))
            || own.units().any(|it| self.marks.count(it) == 0)
        {
            return;
        } else if self.clues.run(clue, &self.marks).is_err() {
            return drawn
                .push(cost.saturating_add(extra), Conclusion::Failure(Failure::Broken(clue)));
        }
        for &candidate in &self.clues.removed {
            let (cell, offset) =
                (self.marks.units.var(candidate), self.marks.units.offset(candidate));
            let extra = match self.clues.all[clue].cells.binary_search(&cell) {
                _ if !is_priced => 0,
                Err(_) => POINTING,
                Ok(at) if is_house => match self.clues.subset_size(at, offset) {
                    // Singles have their own links.
                    1 => continue,
                    size => PER_CELL_OF_SUBSET * size as u64,
                },
                Ok(_) => 0,
            };
            drawn.push(
                cost.saturating_add(extra),
                Conclusion::Removal(candidate, Cause::Clue(clue)),
            );
        }
    }
}
