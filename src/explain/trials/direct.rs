//! What one clue says by itself.

use super::forcing::ChainKind;
use super::trial::{Failure, Trial};
use crate::explain::clues::ClueKind;
use crate::explain::findings::{Findings, Reason};
use crate::explain::marks::Cause;
use crate::explain::rating::{Rating, Technique};
use crate::explain::units::{Candidate, Unit};
use crate::stop::{Stopped, Timer};

/// For a clue about one cell, and for one about several.
pub const LAST_IN_CLUE: [Rating; 2] = [Technique::LastInClue.at(10), Technique::LastInClue.at(14)];
pub const CLUE: Rating = Technique::Clue.at(24);
const DERIVED_SUM: Rating = Technique::DerivedSum.at(31);
const LEFTOVERS: Rating = Technique::Leftovers.at(33);
pub const CLUE_EXCLUSION: Rating = Technique::ClueExclusion.at(35);
/// A clue gets a tenth harder for each open cell past two, up to this.
const MAX_TENTHS_FOR_CELLS: usize = 5;

impl Trial {
    /// Fills the last open cell of each clue that leaves it no choice.
    pub fn finish_clues(&mut self, found: &mut Findings) {
        for clue in 0..self.clues.all.partition_point(|clue| clue.is_written()) {
            let cells = &self.clues.all[clue].cells;
            let rating = LAST_IN_CLUE[usize::from(cells.len() > 1)];
            let mut open = cells.iter().copied().filter(|&var| !self.marks.is_filled(var));
            if let (true, Some(last), None) = (found.wants(rating), open.next(), open.next())
                && let Some(candidate) = self.clues.dictated(clue, last, &self.marks)
                && self.marks.is_open(candidate)
            {
                let bases = self.clues.all[clue].units().filter(|&cell| cell != last.index());
                let reason = || Reason { clues: vec![clue], ..Reason::of(bases) };
                found.place(rating, candidate, reason);
            }
        }
    }

    /// Runs every clue. If one cannot be met, it gives the reason.
    pub fn apply_clues(
        &mut self,
        found: &mut Findings,
        timer: &mut Timer,
    ) -> Result<Option<Reason>, Stopped> {
        for clue in 0..self.clues.all.len() {
            let counts = self.clues.all[clue].units().map(|cell| self.marks.count(cell));
            let (total, open) = (counts.clone().sum(), counts.filter(|&count| count > 1).count());
            let rating = match self.clues.all[clue].kind {
                ClueKind::DerivedSum => DERIVED_SUM,
                ClueKind::Leftovers(_) => LEFTOVERS,
                _ => CLUE.plus(open.saturating_sub(2).min(MAX_TENTHS_FOR_CELLS)),
            };
            if self.fixpoint_at[clue] == total || !found.wants(rating) {
                continue;
            }
            timer.step()?;
            if self.clues.run(clue, &self.marks).is_err() {
                return Ok(Some(self.clue_reason(clue, &[])));
            }
            // What it takes from other cells is harder to see, and counts as an exclusion.
            let (cells, mut targets) = (&self.clues.all[clue].cells, self.clues.removed.clone());
            targets.retain(|&it| cells.binary_search(&self.marks.units.var(it)).is_ok());
            if targets.is_empty() {
                self.fixpoint_at[clue] = total;
            }
            found.remove(rating, targets.iter().copied(), || self.clue_reason(clue, &targets));
        }
        Ok(None)
    }

    /// The cells whose marks a clue needs. A sum is shown with all of them, as people work it out.
    fn clue_reason(&mut self, clue: usize, targets: &[Candidate]) -> Reason {
        let mut cells: Vec<Unit> = self.clues.all[clue].units().collect();
        let marks = &self.marks;
        let lost = |cell: Unit| marks.units.members_of(cell).filter(|&it| !marks.is_live(it));
        if self.clues.all[clue].sum(marks.units.network()).is_none() {
            cells = self.clues.shrink((clue, marks), targets, Vec::new(), &cells, lost);
        }
        Reason { clues: vec![clue], ..Reason::of(cells) }
    }

    /// Removes the candidates whose placement alone breaks a clue.
    pub fn exclude_by_clues(
        &mut self,
        found: &mut Findings,
        timer: &mut Timer,
    ) -> Result<(), Stopped> {
        let root = self.now();
        let suspects = if self.clues.all.is_empty() { Vec::new() } else { self.suspects() };
        // Once chains are in use they find what large clues exclude, and more for the same work.
        let tries_large =
            found.floor < ChainKind::Short.easiest() && self.budget.scan(suspects.len());
        for suspect in suspects {
            timer.step()?;
            self.marks.place(suspect, Cause::Stated);
            self.wake_clues(root);
            let mut broken: Option<usize> = None;
            while let Some(clue) = self.next_clue() {
                let size = |clue: usize| {
                    (!self.clues.all[clue].is_written(), self.clues.all[clue].cells.len())
                };
                if broken.is_none_or(|other| size(clue) < size(other))
                    && (tries_large || self.clues.is_small(clue))
                    && self.clues.run(clue, &self.marks).is_err()
                {
                    broken = Some(clue);
                }
            }
            if let Some(clue) = broken {
                let reason = || self.reason_for(Failure::Broken(clue), root);
                found.remove(CLUE_EXCLUSION, [suspect], reason);
            }
            self.marks.undo_to(root);
        }
        Ok(())
    }
}
