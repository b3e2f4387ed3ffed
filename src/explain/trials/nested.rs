//! Contradictions with contradictions inside them.
//!
//! Under one assumption, any candidate may be refuted by a further one that is followed for so many
//! waves of singles. More removals never spoil such a proof, so whether there is one does not
//! depend on which candidate goes first.
//!
//! Each outer assumption costs a trial of every candidate. A small position with no clues can
//! afford them all, and is rated by the fewest waves that suffice. In any other only the most
//! promising are tried, under a budget, and it is rated by how many that takes. Assumptions that
//! promise the same are charged for together, so that neither depends on any order.

use std::cmp::Reverse;

use super::trial::{Failure, Trial};
use crate::explain::findings::Findings;
use crate::explain::marks::Cause;
use crate::explain::rating::{Rating, Technique};
use crate::explain::units::{Candidate, Unit};
use crate::stop::{Stopped, Timer};

/// Waves, and the rating for them.
pub const DEPTHS: [(usize, Rating); 5] = [
    (0, Technique::NestedChain.at(96)),
    (1, Technique::NestedChain.at(106)),
    (2, Technique::NestedChain.at(112)),
    (3, Technique::NestedChain.at(115)),
    (usize::MAX, Technique::NestedChain.at(118)),
];
/// The most open candidates in a small position.
const MAX_SMALL: usize = 320;
/// What is left to do is taken to grow with this power of the open candidates.
const GROWTH: i32 = 16;

/// A measure of the work after a case has settled some of the open candidates. Whole numbers add up
/// to the same in any order.
pub fn left_to_do(settled: usize, open: usize) -> u64 {
    let share = 1.0 - settled as f64 / open as f64;
    (share.powi(GROWTH) * f64::from(u32::MAX)) as u64
}

impl Trial {
    /// `reached` is the puzzle's rating so far.
    pub fn refute_nested(
        &mut self,
        reached: Rating,
        found: &mut Findings,
        timer: &mut Timer,
    ) -> Result<(), Stopped> {
        let open: Vec<Candidate> = self.marks.open().collect();
        if !self.clues.all.is_empty() || open.len() > MAX_SMALL || self.budget.assumptions > 0 {
            return self.refute_promising(open, found, timer);
        }
        let mut suspects = self.suspects();
        suspects.sort_by_key(|&suspect| self.fewest_options(suspect));
        for &(waves, rating) in DEPTHS.iter().filter(|depth| depth.1 >= reached) {
            for &suspect in if found.wants(rating) { &suspects[..] } else { &[] } {
                if self.refute(suspect, &open, (waves, rating), found, timer)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// The size of the smallest complete unit that a candidate is in.
    fn fewest_options(&self, candidate: Candidate) -> usize {
        let units = self.marks.units.of(candidate).filter(|&it| self.marks.units.is_complete[it]);
        units.map(|unit| self.marks.count(unit)).min().unwrap_or(usize::MAX)
    }

    /// Tries the false options of the units whose options leave the least to do, as a search with
    /// look-ahead would split.
    fn refute_promising(
        &mut self,
        mut open: Vec<Candidate>,
        found: &mut Findings,
        timer: &mut Timer,
    ) -> Result<(), Stopped> {
        if !self.budget.can_nest(1, open.len()) || !found.wants(DEPTHS[1].1) {
            return Ok(());
        }
        let settled = self.look_ahead(&open, timer)?;
        open.sort_by_key(|&candidate| Reverse(settled[candidate]));
        let mut is_tried = self.is_true.clone();
        for ties in self.splits(&settled, open.len()).chunk_by(|a, b| a.0 == b.0) {
            let mut suspects: Vec<_> = ties.iter().flat_map(|it| self.marks.live(it.1)).collect();
            suspects.retain(|&suspect| !std::mem::replace(&mut is_tried[suspect], true));
            let is_affordable = self.budget.can_nest(suspects.len(), open.len());
            self.budget.nest(suspects.len(), open.len());
            let rating = DEPTHS[1].1.lengthened(self.budget.assumptions as u64).min(DEPTHS[4].1);
            if !is_affordable || !found.wants(rating) {
                break;
            }
            for suspect in suspects {
                if !self.implies_any(suspect, found) {
                    self.refute(suspect, &open, (usize::MAX, rating), found, timer)?;
                }
            }
            if !found.targets.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Each open unit with a measure of what all its options leave to do, least first.
    fn splits(&self, settled: &[usize], open: usize) -> Vec<(u64, Unit)> {
        let left = |candidate: Candidate| left_to_do(settled[candidate], open);
        let (marks, is_complete) = (&self.marks, &self.marks.units.is_complete);
        let units = (0..is_complete.len()).filter(|&it| is_complete[it] && marks.count(it) > 1);
        let mut splits: Vec<_> = units.map(|it| (marks.live(it).map(left).sum(), it)).collect();
        splits.sort_unstable();
        splits
    }

    /// Whether placing a suspect places one that has been refuted. A plain chain will remove it.
    fn implies_any(&mut self, suspect: Candidate, found: &Findings) -> bool {
        let root = self.now();
        let _ = self.assume(suspect, true, usize::MAX);
        let implies = found.targets.iter().any(|target| self.marks.is_placed(target.0));
        self.marks.undo_to(root);
        implies
    }

    /// Says whether the suspect was refuted. Inner assumptions are made in the order given.
    fn refute(
        &mut self,
        suspect: Candidate,
        inner: &[Candidate],
        (waves, rating): (usize, Rating),
        found: &mut Findings,
        timer: &mut Timer,
    ) -> Result<bool, Stopped> {
        let root = self.now();
        let outcome = self.nest(suspect, inner, waves, timer);
        if let Ok(Some(failure)) = outcome {
            found.remove(rating, [suspect], || self.reason_for(failure, root));
        }
        self.marks.undo_to(root);
        outcome.map(|failure| failure.is_some())
    }

    fn nest(
        &mut self,
        suspect: Candidate,
        inner: &[Candidate],
        waves: usize,
        timer: &mut Timer,
    ) -> Result<Option<Failure>, Stopped> {
        let mut failure = self.assume(suspect, true, usize::MAX).err();
        // By candidate: the position in which an assumption that came to nothing placed it.
        let mut harmless_at = vec![usize::MAX; self.is_true.len()];
        let (mut turns, mut idle) = (inner.iter().copied().cycle(), 0);
        while let Some(candidate) = turns.next().filter(|_| failure.is_none() && idle < inner.len())
        {
            let start = self.now();
            idle += 1;
            if !self.marks.is_open(candidate) || harmless_at[candidate] == start {
                continue;
            }
            timer.step()?;
            let is_refuted = self.assume(candidate, true, waves).is_err();
            if !is_refuted && waves == usize::MAX {
                let placed = self.marks.trail()[start..].iter().filter(|event| event.holds);
                placed.for_each(|event| harmless_at[event.candidate] = start);
            }
            self.marks.undo_to(start);
            if is_refuted {
                self.marks.remove(candidate, Cause::Probed);
                (failure, idle) = (self.observe(start, usize::MAX).err(), 0);
            }
        }
        Ok(failure)
    }
}
