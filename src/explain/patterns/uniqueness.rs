//! Techniques for a puzzle that is known to have one solution.
//!
//! A *deadly pattern* gives some cells two candidates each, so that swapping them in every cell
//! turns a solution into another. One of the cells' further candidates, its *guardians*, must
//! therefore hold. The network must prove the swap harmless: the cells are shown, no clue reads
//! them, and each group that has one of the candidates has exactly one more of that value.

use crate::engine::{Var, ones};
use crate::explain::clues::Clues;
use crate::explain::findings::{Findings, Reason};
use crate::explain::marks::Marks;
use crate::explain::rating::{Rating, Technique};
use crate::explain::units::{Candidate, Unit, each_once};
use crate::network::Role;

/// By half the number of cells, from two.
pub const LOOPS: [Rating; 5] = [
    Technique::UniqueRectangle.at(45),
    Technique::UniqueLoop.at(46),
    Technique::UniqueLoop.at(47),
    Technique::UniqueLoop.at(50),
    Technique::UniqueLoop.at(50),
];
pub const BUG: Rating = Technique::Bug.at(56);
/// Subsets of guardians are not sought in a clique with more open cells.
const MAX_OTHER_CELLS: usize = 10;

pub struct Uniqueness<'a> {
    pub marks: &'a Marks,
    pub clues: &'a Clues,
}

impl Uniqueness<'_> {
    fn is_free(&self, var: Var) -> bool {
        let units = &self.marks.units;
        units.network().declared(var).role == Role::Shown
            && !self.clues.mention(var)
            && units.groups_of[var.index()].iter().all(|&group| units.groups[group].is_clique)
    }

    pub fn loops(&self, found: &mut Findings) {
        let (marks, units) = (self.marks, &self.marks.units);
        for &start in units.cells.iter().filter(|var| marks.count(var.index()) == 2) {
            let offsets: Vec<usize> =
                marks.live(start.index()).map(|it| units.offset(it)).collect();
            if self.is_free(start) {
                self.extend(&mut vec![start], [offsets[0], offsets[1]], found);
            }
        }
    }

    /// Gives a partner to the first cell that is alone in one of its groups.
    fn extend(&self, cells: &mut Vec<Var>, offsets: [usize; 2], found: &mut Findings) {
        let (marks, units) = (self.marks, &self.marks.units);
        let pair = |var: Var| offsets.map(|at| units.member(var.index(), at));
        let deadly: Vec<Candidate> = cells.iter().flat_map(|&var| pair(var)).collect();
        let guardians = self.guardians(&deadly);
        let is_one_value =
            guardians.iter().all(|&it| units.offset(it) == units.offset(guardians[0]));
        let guarded = guardians.chunk_by(|&a, &b| units.var(a) == units.var(b)).count();
        let rating = LOOPS.get(cells.len().div_ceil(2).saturating_sub(2));
        let Some(&rating) = rating.filter(|&&it| found.wants(it) && (is_one_value || guarded <= 2))
        else {
            return;
        };
        let taken = |cells: &[Var], group: &usize| {
            cells.iter().filter(|var| units.groups_of[var.index()].contains(group)).count()
        };
        let mut groups = cells.iter().flat_map(|var| &units.groups_of[var.index()]);
        let Some(&lacking) = groups.find(|group| taken(cells, group) == 1) else {
            return self.conclude(&deadly, &guardians, [rating; 2], found);
        };
        for next in units.groups[lacking].vars() {
            // A loop is found from the first of its cells that have no guardian.
            let fits = pair(next).iter().all(|&it| marks.is_live(it))
                && (next > cells[0] || marks.count(next.index()) > 2)
                && !cells.contains(&next)
                && self.is_free(next)
                && units.groups_of[next.index()].iter().all(|group| taken(cells, group) < 2);
            if fits {
                cells.push(next);
                self.extend(cells, offsets, found);
                cells.pop();
            }
        }
    }

    /// The bivalue universal grave: the pattern is all the open cells.
    pub fn bug(&self, found: &mut Findings) {
        let (marks, units) = (self.marks, &self.marks.units);
        let is_extra = |it: Candidate| units.of(it).all(|unit| marks.count(unit) > 2);
        let deadly: Vec<Candidate> = marks.open().filter(|&it| !is_extra(it)).collect();
        let is_paired = |unit: Unit| {
            units.is_complete[unit] && marks.live(unit).filter(|&it| !is_extra(it)).count() == 2
        };
        let is_sound = |&it: &Candidate| self.is_free(units.var(it)) && units.of(it).all(is_paired);
        let guardians = self.guardians(&deadly);
        // An open cell outside the pattern would share units with it, and could take its values.
        if deadly.iter().all(is_sound) && deadly.len() + guardians.len() == marks.open().count() {
            self.conclude(&deadly, &guardians, [BUG, BUG.plus(1)], found);
        }
    }

    fn guardians(&self, deadly: &[Candidate]) -> Vec<Candidate> {
        let others = |pair: &[Candidate]| {
            let (a, b) = (pair[0], pair[pair.len() - 1]);
            self.marks.live(self.marks.units.var(a).index()).filter(move |&it| it != a && it != b)
        };
        deadly.chunks(2).flat_map(others).collect()
    }

    /// The two ratings are for guardians in one cell and in several.
    fn conclude(
        &self,
        deadly: &[Candidate],
        guardians: &[Candidate],
        [alone, rating]: [Rating; 2],
        found: &mut Findings,
    ) {
        let (marks, units) = (self.marks, &self.marks.units);
        let cell = |it: &Candidate| units.var(*it).index();
        let reason = |more: &[Unit]| Reason {
            deadly: deadly.to_vec(),
            ..Reason::of(deadly.iter().step_by(2).map(cell).chain(more.iter().copied()))
        };
        let mut guarded: Vec<Unit> = guardians.iter().map(cell).collect();
        guarded.dedup();
        let common = marks.common_peers(guardians.iter().copied());
        found.remove(if guarded.len() == 1 { alone } else { rating }, common, || reason(&[]));
        if guarded.len() < 2 {
            return;
        }
        for &group in &units.groups_of[guarded[0]] {
            if !guarded.iter().all(|&cell| units.groups_of[cell].contains(&group)) {
                continue;
            }
            // One of two cells holds a guardian, and the other a value that has no third place.
            for locked in units.in_group(group).filter(|&unit| units.is_complete[unit]) {
                let is_inside = |it| deadly.contains(&it) && guarded.contains(&cell(&it));
                if guarded.len() == 2
                    && marks.count(locked) == 2
                    && marks.live(locked).all(is_inside)
                {
                    let spare = deadly.iter().filter(|it| guarded.contains(&cell(it)));
                    let spare = spare.copied().filter(|&it| !units.holds(locked, it));
                    found.remove(rating, spare, || reason(&[locked]));
                }
            }
            self.subsets(group, &guarded, guardians, |tenths, cells, targets| {
                let is_hidden_pair_allowed = rating.technique != Technique::Bug;
                let tenths = if is_hidden_pair_allowed { tenths } else { cells.len() };
                found.remove(rating.plus(tenths), targets, || reason(cells));
            });
        }
    }

    /// The guardians act as one cell of a naked subset. `visit` gets what that adds to the rating,
    /// as a naked subset or as the hidden one that it leaves, then its other cells and its targets.
    fn subsets(
        &self,
        group: usize,
        guarded: &[Unit],
        guardians: &[Candidate],
        mut visit: impl FnMut(usize, &[Unit], Vec<Candidate>),
    ) {
        const MAX_TENTHS: usize = 3;
        let (marks, units) = (self.marks, &self.marks.units);
        let others = units.groups[group].vars().map(|var| var.index());
        let others: Vec<Unit> =
            others.filter(|cell| marks.count(*cell) > 1 && !guarded.contains(cell)).collect();
        for choice in 1..if others.len() > MAX_OTHER_CELLS { 0 } else { 1usize << others.len() } {
            let cells: Vec<Unit> = ones(choice).map(|at| others[at]).collect();
            let members =
                cells.iter().flat_map(|&it| marks.live(it)).chain(guardians.iter().copied());
            let values = each_once(members.filter_map(|it| units.within(group, it)));
            let as_hidden = (others.len() - cells.len()).checked_sub(1);
            let tenths = as_hidden.filter(|_| units.groups[group].is_house).unwrap_or(usize::MAX);
            if values.len() == cells.len() + 1 && tenths.min(cells.len()) <= MAX_TENTHS {
                let is_outside = |&it: &Candidate| {
                    let cell = units.var(it).index();
                    !cells.contains(&cell) && !guarded.contains(&cell)
                };
                let targets = values.iter().flat_map(|&value| marks.live(value)).filter(is_outside);
                visit(tenths.min(cells.len()), &cells, targets.collect());
            }
        }
    }
}
