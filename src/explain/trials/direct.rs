//! What one clue says by itself.

use std::collections::BTreeMap;

use super::cheapest::LONG_CHAIN;
use super::trial::{Failure, Trial};
use crate::engine::Conflict;
use crate::explain::clues::ClueKind;
use crate::explain::findings::{Findings, Reason};
use crate::explain::marks::Cause;
use crate::explain::rating::{Rating, Technique};
use crate::explain::units::{Candidate, Unit, each_once};
use crate::stop::{Stopped, Timer};

/// For a clue about one cell, and for one about several.
pub const LAST_IN_CLUE: [Rating; 2] = [Technique::LastInClue.at(10), Technique::LastInClue.at(14)];
pub const CLUE: Rating = Technique::Clue.at(24);
pub const REQUIRED_DIGIT: Rating = Technique::RequiredDigit.at(27);
pub const CLUE_EXCLUSION: Rating = Technique::ClueExclusion.at(35);
/// A clue gets a tenth harder for each open cell past two, up to this.
const MAX_TENTHS_FOR_CELLS: usize = 5;

/// The least for what a clue says by itself. What a house says is left to the patterns.
fn rating(kind: &ClueKind) -> Option<Rating> {
    match kind {
        ClueKind::Statement | ClueKind::Part => Some(CLUE),
        ClueKind::DerivedSum => Some(Technique::DerivedSum.at(31)),
        ClueKind::Leftovers(_) => Some(Technique::Leftovers.at(33)),
        ClueKind::Totals => Some(Technique::Totals.at(37)),
        ClueKind::House => None,
    }
}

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
        let mut is_followed = vec![false; self.clues.lines.len()];
        for clue in 0..self.clues.all.len() {
            let counts = self.clues.all[clue].units().map(|cell| self.marks.count(cell));
            let (total, open) = (counts.clone().sum(), counts.filter(|&count| count > 1).count());
            let rating = match rating(&self.clues.all[clue].kind) {
                None => continue,
                Some(CLUE) => CLUE.plus(open.saturating_sub(2).min(MAX_TENTHS_FOR_CELLS)),
                Some(derived) => derived,
            };
            if self.fixpoint_at[clue] == total || !found.wants(rating) {
                continue;
            }
            timer.step()?;
            let Ok(targets) = self.ruled_out_within(clue) else {
                return Ok(Some(self.clue_reason(clue, &[])));
            };
            match self.clues.line_of[clue] {
                _ if targets.is_empty() => self.fixpoint_at[clue] = total,
                Some(line) if std::mem::replace(&mut is_followed[line], true) => {}
                Some(line) => self.follow_line(line, found),
                None => found
                    .remove(rating, targets.iter().copied(), || self.clue_reason(clue, &targets)),
            }
        }
        Ok(None)
    }

    /// What a clue takes from other cells than its own is harder to see, and is another technique.
    fn ruled_out_within(&mut self, clue: usize) -> Result<Vec<Candidate>, Conflict> {
        self.clues.run(clue, &self.marks)?;
        let is_own = |it: &Candidate| self.clues.all[clue].has(self.marks.units.var(*it));
        Ok(self.clues.removed.iter().copied().filter(is_own).collect())
    }

    /// All that the pairs of a line rule out, each in turn, is one step.
    fn follow_line(&mut self, line: usize, found: &mut Findings) {
        let (root, mut used) = (self.now(), Vec::new());
        let mut pending = self.clues.lines[line].clues.clone();
        while let Some(clue) = pending.pop() {
            // A pair that fails is left for a step of its own.
            let targets = self.ruled_out_within(clue).unwrap_or_default();
            used.extend(targets.first().map(|_| clue));
            targets.iter().for_each(|&target| self.marks.remove(target, Cause::Clue(clue)));
            for cell in each_once(targets.iter().map(|&it| self.marks.units.var(it).index())) {
                let on_cell = self.clues.on[cell].iter();
                pending.extend(on_cell.filter(|&&it| self.clues.line_of[it] == Some(line)));
            }
        }
        let targets = Vec::from_iter(self.marks.trail()[root..].iter().map(|it| it.candidate));
        self.marks.undo_to(root);
        found.remove(CLUE, targets, || {
            let cells = each_once(used.iter().flat_map(|&it| self.clues.all[it].units()));
            Reason { clues: each_once(used).into_vec(), ..Reason::of(cells) }
        });
    }

    /// Takes each value that a clue must hold from the cells that see all its places there.
    pub fn require_digits(
        &mut self,
        found: &mut Findings,
        timer: &mut Timer,
    ) -> Result<(), Stopped> {
        let units = self.marks.units.clone();
        for clue in 0..self.clues.all.len() {
            let own = self.clues.all[clue].clone();
            let rating = match rating(&own.kind) {
                None => continue,
                Some(CLUE) => REQUIRED_DIGIT,
                Some(derived) => Technique::RequiredDigit.at(derived.tenths + 1),
            };
            let total = own.units().map(|cell| self.marks.count(cell)).sum();
            let is_grouped = own.units().any(|cell| !units.groups_of[cell].is_empty());
            let is_due = self.undemanding_at[clue] != total && found.wants(rating);
            if !is_due || !self.clues.is_small(clue) || !is_grouped {
                continue;
            }
            timer.step()?;
            self.undemanding_at[clue] = total;
            let open = own.units().flat_map(|cell| self.marks.live(cell));
            let mut open = Vec::from_iter(open.filter(|&it| self.marks.is_open(it)));
            open.sort_by_key(|&it| units.value(it));
            for places in open.chunk_by(|&a, &b| units.value(a) == units.value(b)) {
                for targets in self.rivals_for(clue, places) {
                    self.undemanding_at[clue] = usize::MAX;
                    let reason = || Reason { clues: vec![clue], ..Reason::of(own.units()) };
                    found.remove(rating, targets, reason);
                }
            }
        }
        Ok(())
    }

    /// The candidates outside a clue that see enough of the `places` of one value to break it,
    /// by the places that they see.
    fn rivals_for(&mut self, clue: usize, places: &[Candidate]) -> Vec<Vec<Candidate>> {
        if !self.fails_without(clue, places) {
            return Vec::new();
        }
        let (marks, units) = (&self.marks, &self.marks.units);
        let mut by_view = BTreeMap::<Vec<Candidate>, Vec<Candidate>>::new();
        for rival in each_once(places.iter().flat_map(|&place| marks.peers(place))) {
            let cell = units.var(rival);
            if !self.clues.all[clue].has(cell) && units.value(rival) == units.value(places[0]) {
                let sees = |&place: &Candidate| units.compiled.must_differ(cell, units.var(place));
                by_view
                    .entry(places.iter().copied().filter(sees).collect())
                    .or_default()
                    .push(rival);
            }
        }
        by_view.retain(|seen, _| !seen.is_empty() && self.fails_without(clue, seen));
        by_view.into_values().collect()
    }

    fn fails_without(&mut self, clue: usize, candidates: &[Candidate]) -> bool {
        let root = self.now();
        candidates.iter().for_each(|&candidate| self.marks.remove(candidate, Cause::Stated));
        let fails = self.clues.run(clue, &self.marks).is_err();
        self.marks.undo_to(root);
        fails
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
        let tries_large = found.floor < LONG_CHAIN && self.budget.scan(suspects.len());
        for suspect in suspects {
            timer.step()?;
            self.marks.place(suspect, Cause::Stated);
            self.wake_clues(root);
            let mut broken: Option<usize> = None;
            while let Some(clue) = self.next_clue() {
                let size = |clue: usize| {
                    (!self.clues.all[clue].is_written(), self.clues.all[clue].cells.len())
                };
                // Subsets and totals are techniques of their own, and harder ones.
                if !matches!(self.clues.all[clue].kind, ClueKind::House | ClueKind::Totals)
                    && broken.is_none_or(|other| size(clue) < size(other))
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
