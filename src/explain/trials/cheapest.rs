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
use crate::explain::scale::{Rating, Technique};
use crate::explain::units::{Candidate, Unit};
use crate::stop::{Stopped, Watch};

const MAX_CLUE_CHAIN: Rating = Technique::ClueChain.at(72);
const MAX_DYNAMIC: Rating = Technique::DynamicChain.at(95);

/// What a trial may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// Everything, but not for long.
    Short,
    /// Only the places of the assumed value.
    OneValue,
    /// Only the strong links that there were before the assumption.
    Static,
    Dynamic,
}

impl Reach {
    pub const fn easiest(self) -> Rating {
        match self {
            Self::Short => Technique::ClueChain.at(66),
            Self::OneValue => Technique::Nishio.at(75),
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

struct Agenda {
    heap: BinaryHeap<Reverse<(u64, Conclusion)>>,
    /// By unit: the removals from it, as their number, their total cost and their greatest.
    spent: Vec<(usize, u64, u64)>,
}

impl Agenda {
    fn push(&mut self, cost: u64, conclusion: Conclusion) {
        self.heap.push(Reverse((cost, conclusion)));
    }
}

impl Trial {
    pub fn refute_cheapest(
        &mut self,
        reach: Reach,
        found: &mut Findings,
        watch: &mut Watch,
    ) -> Result<(), Stopped> {
        if reach == Reach::Short && self.clues.all.is_empty() {
            return Ok(());
        }
        // Seeking the doomed is slow with clues, so those that are known go first.
        if reach == Reach::Short && found.floor >= reach.easiest() {
            for reach in [Reach::Short, Reach::Dynamic] {
                self.refute_doomed(reach, found.floor, found, watch)?;
                if found.is_at_floor() {
                    return Ok(());
                }
            }
        }
        self.seek_doomed(watch)?;
        self.refute_doomed(reach, Rating::HIGHEST, found, watch)
    }

    /// Without costs it is far quicker to see that nothing comes of an assumption.
    fn seek_doomed(&mut self, watch: &mut Watch) -> Result<(), Stopped> {
        let root = self.now();
        let open: Vec<Candidate> = self.marks.open().collect();
        if std::mem::replace(&mut self.doomed_at, root) == root || !self.effort.scan(open.len()) {
            return Ok(());
        }
        let mut is_harmless = vec![false; self.is_true.len()];
        self.doomed.clear();
        for candidate in open {
            if is_harmless[candidate] {
                continue;
            }
            watch.step()?;
            if self.assume(candidate, !self.is_true[candidate], usize::MAX).is_err() {
                self.doomed.push(candidate);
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

    fn refute_doomed(
        &mut self,
        reach: Reach,
        ceiling: Rating,
        found: &mut Findings,
        watch: &mut Watch,
    ) -> Result<(), Stopped> {
        let (root, units) = (self.now(), self.marks.units.members.len());
        let mut agenda = Agenda { heap: BinaryHeap::new(), spent: vec![(0, 0, 0); units] };
        self.doomed.retain(|&candidate| self.marks.is_open(candidate));
        if reach.uses_clues() && !self.effort.scan(self.doomed.len()) {
            return Ok(());
        }
        for candidate in self.doomed.clone() {
            watch.step()?;
            let assumed = !self.is_true[candidate];
            let first = if assumed { Conclusion::Placement } else { Conclusion::Removal };
            agenda.push(1, first(candidate, Cause::Stated));
            if let Some((rating, failure)) =
                self.pursue(reach, &mut agenda, ceiling.min(found.best))
            {
                found.offer(rating, [candidate], !assumed, || self.reason_for(failure, root));
            }
            for event in &self.marks.trail()[root..] {
                self.marks
                    .units
                    .of(event.candidate)
                    .for_each(|unit| agenda.spent[unit] = (0, 0, 0));
            }
            agenda.heap.clear();
            while self.next_clue().is_some() {}
            self.marks.undo_to(root);
        }
        Ok(())
    }

    fn pursue(
        &mut self,
        reach: Reach,
        agenda: &mut Agenda,
        ceiling: Rating,
    ) -> Option<(Rating, Failure)> {
        loop {
            let (cost, start) = (agenda.heap.peek()?.0.0, self.now());
            let rating = Some(reach.rating(cost)).filter(|&rating| rating <= ceiling)?;
            while let Some(&Reverse((_, conclusion))) =
                agenda.heap.peek().filter(|it| it.0.0 == cost)
            {
                agenda.heap.pop();
                match conclusion {
                    Conclusion::Failure(failure) => return Some((rating, failure)),
                    Conclusion::Removal(candidate, cause) if self.marks.is_live(candidate) => {
                        self.marks.remove(candidate, cause);
                        self.after_removal(candidate, cost, reach, agenda);
                    }
                    Conclusion::Placement(candidate, cause) if self.marks.is_open(candidate) => {
                        self.marks.assert(candidate, cause);
                        let peers =
                            self.followed(candidate, reach).flat_map(|it| self.marks.live(it));
                        for peer in peers.filter(|&peer| peer != candidate) {
                            let removal = Conclusion::Removal(peer, Cause::Peer(candidate));
                            agenda.push(cost.saturating_add(1), removal);
                        }
                    }
                    _ => {}
                }
            }
            if reach.uses_clues() {
                self.wake_clues(start);
                self.consult_clues(cost, agenda, |cost| reach.rating(cost) <= ceiling);
            }
        }
    }

    fn followed(&self, candidate: Candidate, reach: Reach) -> impl Iterator<Item = Unit> {
        self.marks.units.of(candidate).skip(usize::from(reach == Reach::OneValue))
    }

    fn after_removal(&self, candidate: Candidate, cost: u64, reach: Reach, agenda: &mut Agenda) {
        for unit in self.followed(candidate, reach).filter(|&it| self.marks.units.is_complete[it]) {
            let (removals, total, _) = agenda.spent[unit];
            let total = total.saturating_add(cost);
            agenda.spent[unit] = (removals + 1, total, cost);
            if self.marks.count(unit) == 0 {
                agenda.push(total, Conclusion::Failure(Failure::Emptied(unit)));
            } else if let Some(single) = self.marks.single(unit)
                && (reach != Reach::Static || removals == 0)
            {
                agenda.push(
                    total.saturating_add(1),
                    Conclusion::Placement(single, Cause::Last(unit)),
                );
            }
        }
    }

    /// A clue is charged for the dearest removal from each of its cells. A large one waits until
    /// there is nothing else to do.
    fn consult_clues(&mut self, now: u64, agenda: &mut Agenda, is_wanted: impl Fn(u64) -> bool) {
        while let Some(clue) = self.next_small_clue() {
            self.consult(clue, now, agenda, &is_wanted);
        }
        if agenda.heap.is_empty() {
            while let Some(clue) = self.next_clue() {
                self.consult(clue, now, agenda, &is_wanted);
            }
        }
    }

    fn consult(
        &mut self,
        clue: usize,
        now: u64,
        agenda: &mut Agenda,
        is_wanted: impl Fn(u64) -> bool,
    ) {
        let dearest = self.clues.all[clue].cells.iter().map(|var| agenda.spent[var.index()].2);
        let cost = dearest.fold(0, u64::saturating_add).max(now).saturating_add(1);
        if !is_wanted(cost) {
            return;
        } else if self.clues.run(clue, &self.marks).is_err() {
            agenda.push(cost, Conclusion::Failure(Failure::Broken(clue)));
        }
        for &candidate in &self.clues.removed {
            agenda.push(cost, Conclusion::Removal(candidate, Cause::Clue(clue)));
        }
    }
}
