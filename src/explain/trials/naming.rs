//! Parts whose numbers are only names, as the regions of a chaos construction are.
//!
//! The network numbers them in reading order, which tells a solver next to nothing. So that order is
//! dropped, and a part is named when it is met, with the number that it has in the one solution.
//! The numbers that are not in use yet are then all alike.

use super::trial::Trial;
use crate::engine::{Block, ones};
use crate::explain::findings::{Findings, Reason};
use crate::explain::marks::Cause;
use crate::explain::rating::{Rating, Technique};
use crate::explain::units::Candidate;
use crate::stop::{Stopped, Timer};

pub const NAMING: Rating = Technique::Naming.at(29);

impl Trial {
    /// A bit for each number that no label is fixed to.
    pub(super) fn unused_numbers(&self) -> Block {
        let masks = self.clues.free_labels.iter().map(|label| self.marks.mask(label.index()));
        !masks.filter(|mask| mask.is_power_of_two()).fold(0, |used, mask| used | mask)
    }

    /// Those that the variable of a candidate has left, if it is a label and takes one of them.
    pub(super) fn alike(&self, candidate: Candidate, unused: Block) -> Block {
        let (var, offset) = (self.marks.units.var(candidate), self.marks.units.offset(candidate));
        let is_unused =
            self.clues.free_labels.binary_search(&var).is_ok() && unused >> offset & 1 == 1;
        if is_unused { self.marks.mask(var.index()) & unused } else { 0 }
    }

    /// Of the labels that can be no number in use, names the one that settles the most.
    pub fn name_a_part(&mut self, found: &mut Findings, timer: &mut Timer) -> Result<(), Stopped> {
        let (marks, unused) = (&self.marks, self.unused_numbers());
        let labels = self.clues.free_labels.iter().map(|label| label.index());
        let new = labels.filter(|&label| marks.mask(label) & !unused == 0);
        let trues =
            Vec::from_iter(new.flat_map(|it| marks.live(it)).filter(|&it| self.is_true[it]));
        if !trues.is_empty() {
            let settled = self.look_ahead(&trues, timer)?;
            let best = trues.into_iter().rev().max_by_key(|&candidate| settled[candidate]);
            let label = |candidate| Reason::of([self.marks.units.var(candidate).index()]);
            best.into_iter().for_each(|best| found.place(NAMING, best, || label(best)));
        }
        Ok(())
    }

    /// What refutes one number that is not in use refutes them all.
    pub(super) fn remove_alike(&mut self, refuted: Candidate, alike: Block) {
        let label = self.marks.units.var(refuted).index();
        for offset in ones(alike) {
            self.marks.remove(self.marks.units.member(label, offset), Cause::Alike(refuted));
        }
    }
}
