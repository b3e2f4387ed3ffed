//! The shortest contradictions that one assumption leads to.
//!
//! A conclusion costs one more than its premises together, and conclusions are drawn cheapest first
//! (Knuth's generalisation of Dijkstra's algorithm). That counts a shared premise once for each
//! use. In return the least cost is exact, and so does not depend on the order of the candidates.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::trial::{Failure, Trial};
use crate::explain::findings::Findings;
use crate::explain::marks::Cause;
use crate::explain::rating::{Rating, Technique};
use crate::explain::units::{Candidate, Unit};
use crate::stop::{Stopped, Timer};

const MAX_CLUE_CHAIN: Rating = Technique::ClueChain.at(72);
const MAX_DYNAMIC: Rating = Technique::DynamicChain.at(95);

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
            Self::Short => Technique::ClueChain.at(66),
            Self::Nishio => Technique::Nishio.at(75),
            Self::Static => Technique::ForcingChains.at(80),
            Self::Dynamic => Technique::DynamicChain.at(85),
        }
    }

    fn uses_clues(self) -> bool {
        matches!(self, Self::Short | Self::Dynamic)
    }

    fn rating(self, cost: u64) -> Rating {
        let rating = self.easiest().lengthened(cost.saturating_sub(2));
        match self {
            Self::Short if rating > MAX_CLUE_CHAIN => Rating::HIGHEST.plus(1),
            Self::Short => rating,
            _ => Rating { tenths: rating.tenths.min(MAX_DYNAMIC.tenths), ..rating },
        }
    }
}

/// At one cost, failures come first and placements last, so that ties cannot matter.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Conclusion {
    Failure(Failure),
    Removal(Candidate, Cause),
    Placement(Candidate, Cause),
}

/// The conclusions that one assumption has led to, and that have not been drawn yet.
struct Pending {
    kind: ChainKind,
    /// No harder chain is wanted.
    ceiling: Rating,
    heap: BinaryHeap<Reverse<(u64, Conclusion)>>,
    /// By unit: the removals from it, as their number, their total cost and their greatest.
    spent: Vec<(usize, u64, u64)>,
}

impl Pending {
    fn push(&mut self, cost: u64, conclusion: Conclusion) {
        self.heap.push(Reverse((cost, conclusion)));
    }

    /// That of a chain of this cost, if it is wanted.
    fn rating(&self, cost: u64) -> Option<Rating> {
        Some(self.kind.rating(cost)).filter(|&rating| rating <= self.ceiling)
    }
}

impl Trial {
    pub fn refute_by_chains(
        &mut self,
        kind: ChainKind,
        found: &mut Findings,
        timer: &mut Timer,
    ) -> Result<(), Stopped> {
        if kind == ChainKind::Short && self.clues.all.is_empty() {
            return Ok(());
        }
        // Probing is slow with clues, so the candidates that are known to fail go first.
        if kind == ChainKind::Short && found.floor >= kind.easiest() {
            for kind in [ChainKind::Short, ChainKind::Dynamic] {
                self.refute_failed(kind, found.floor, found, timer)?;
                if found.is_at_floor() {
                    return Ok(());
                }
            }
        }
        self.probe(timer)?;
        self.refute_failed(kind, Rating::HIGHEST, found, timer)
    }

    /// Without costs it is far quicker to see that nothing comes of an assumption.
    fn probe(&mut self, timer: &mut Timer) -> Result<(), Stopped> {
        let root = self.now();
        let open: Vec<Candidate> = self.marks.open().collect();
        if std::mem::replace(&mut self.probed_at, root) == root || !self.budget.scan(open.len()) {
            return Ok(());
        }
        let mut is_harmless = vec![false; self.is_true.len()];
        self.failed.clear();
        for candidate in open {
            if is_harmless[candidate] {
                continue;
            }
            timer.step()?;
            if self.assume(candidate, !self.is_true[candidate], usize::MAX).is_err() {
                self.failed.push(candidate);
            } else {
                // Whatever follows from a harmless assumption is harmless too.
                for event in &self.marks.trail()[root..] {
                    is_harmless[event.candidate] |= event.holds != self.is_true[event.candidate];
                }
            }
            self.marks.undo_to(root);
        }
        Ok(())
    }

    fn refute_failed(
        &mut self,
        kind: ChainKind,
        ceiling: Rating,
        found: &mut Findings,
        timer: &mut Timer,
    ) -> Result<(), Stopped> {
        let (root, spent) = (self.now(), vec![(0, 0, 0); self.marks.units.members.len()]);
        let mut pending = Pending { kind, ceiling, heap: BinaryHeap::new(), spent };
        self.failed.retain(|&candidate| self.marks.is_open(candidate));
        if kind.uses_clues() && !self.budget.scan(self.failed.len()) {
            return Ok(());
        }
        for candidate in self.failed.clone() {
            timer.step()?;
            let assumed = !self.is_true[candidate];
            let first = if assumed { Conclusion::Placement } else { Conclusion::Removal };
            pending.push(1, first(candidate, Cause::Stated));
            pending.ceiling = ceiling.min(found.best);
            if let Some((rating, failure)) = self.cheapest_failure(&mut pending) {
                found.offer(rating, [candidate], !assumed, || self.reason_for(failure, root));
            }
            let units = &self.marks.units;
            for event in &self.marks.trail()[root..] {
                units.of(event.candidate).for_each(|unit| pending.spent[unit] = (0, 0, 0));
            }
            pending.heap.clear();
            while self.next_clue().is_some() {}
            self.marks.undo_to(root);
        }
        Ok(())
    }

    fn cheapest_failure(&mut self, pending: &mut Pending) -> Option<(Rating, Failure)> {
        let kind = pending.kind;
        loop {
            let (cost, start) = (pending.heap.peek()?.0.0, self.now());
            let rating = pending.rating(cost)?;
            while let Some(&Reverse((_, conclusion))) =
                pending.heap.peek().filter(|it| it.0.0 == cost)
            {
                pending.heap.pop();
                match conclusion {
                    Conclusion::Failure(failure) => return Some((rating, failure)),
                    Conclusion::Removal(candidate, cause) if self.marks.is_live(candidate) => {
                        self.marks.remove(candidate, cause);
                        self.after_removal(candidate, cost, pending);
                    }
                    Conclusion::Placement(candidate, cause) if self.marks.is_open(candidate) => {
                        self.marks.assert(candidate, cause);
                        let peers =
                            self.followed(candidate, kind).flat_map(|it| self.marks.live(it));
                        for peer in peers.filter(|&peer| peer != candidate) {
                            let removal = Conclusion::Removal(peer, Cause::Peer(candidate));
                            pending.push(cost.saturating_add(1), removal);
                        }
                    }
                    _ => {}
                }
            }
            if kind.uses_clues() {
                self.wake_clues(start);
                self.consult_clues(cost, pending);
            }
        }
    }

    fn followed(&self, candidate: Candidate, kind: ChainKind) -> impl Iterator<Item = Unit> {
        self.marks.units.of(candidate).skip(usize::from(kind == ChainKind::Nishio))
    }

    fn after_removal(&self, candidate: Candidate, cost: u64, pending: &mut Pending) {
        let kind = pending.kind;
        for unit in self.followed(candidate, kind).filter(|&it| self.marks.units.is_complete[it]) {
            let (removals, total, _) = pending.spent[unit];
            let total = total.saturating_add(cost);
            pending.spent[unit] = (removals + 1, total, cost);
            if self.marks.count(unit) == 0 {
                pending.push(total, Conclusion::Failure(Failure::Emptied(unit)));
            } else if let Some(single) = self.marks.single(unit)
                && (kind != ChainKind::Static || removals == 0)
            {
                let placement = Conclusion::Placement(single, Cause::Last(unit));
                pending.push(total.saturating_add(1), placement);
            }
        }
    }

    /// A clue is charged for the dearest removal from each of its cells. A large one waits until
    /// there is nothing else to do.
    fn consult_clues(&mut self, now: u64, pending: &mut Pending) {
        while let Some(clue) = self.next_small_clue() {
            self.consult(clue, now, pending);
        }
        if pending.heap.is_empty() {
            while let Some(clue) = self.next_clue() {
                self.consult(clue, now, pending);
            }
        }
    }

    fn consult(&mut self, clue: usize, now: u64, pending: &mut Pending) {
        let dearest = self.clues.all[clue].units().map(|cell| pending.spent[cell].2);
        let cost = dearest.fold(0, u64::saturating_add).max(now).saturating_add(1);
        if pending.rating(cost).is_none() {
            return;
        } else if self.clues.run(clue, &self.marks).is_err() {
            pending.push(cost, Conclusion::Failure(Failure::Broken(clue)));
        }
        for &candidate in &self.clues.removed {
            pending.push(cost, Conclusion::Removal(candidate, Cause::Clue(clue)));
        }
    }
}
