//! The last resorts: a search that keeps its reasons, for as long as those can be read, and then
//! the word of the search that counted the solutions.

use std::cmp::Reverse;

use super::nested::left_to_do;
use super::trial::{Failure, Proof, Trial};
use crate::engine::{Block, Var, ones};
use crate::explain::findings::{Because, Findings, Link, Reason};
use crate::explain::rating::Rating;
use crate::explain::units::{Candidate, Unit};
use crate::network::Role;
use crate::stop::{Stopped, Timer};

/// How many units have their cases tried, before one is split.
const LOOK_AHEAD: usize = 6;

/// An assumption that has not been refuted yet.
struct Case {
    candidate: Candidate,
    /// The lengths of the trail and of the lemmas before it.
    start: usize,
    lemmas: usize,
}

impl Trial {
    /// With one solution, only a shown variable's suspects are sure to be false, since a helper may
    /// have several values that fit.
    pub fn refute_by_cases(
        &mut self,
        is_unique: bool,
        found: &mut Findings,
        timer: &mut Timer,
    ) -> Result<(), Stopped> {
        let (root, mut cases) = (self.now(), Vec::<Case>::new());
        self.lemmas.clear();
        while let Some(candidate) = self.choose(is_unique && cases.is_empty(), timer)? {
            cases.push(Case { candidate, start: self.now(), lemmas: self.lemmas.len() });
            let mut outcome = self.assume(candidate, true, usize::MAX);
            while let Err(failure) = outcome {
                if !self.budget.fail() {
                    self.marks.undo_to(root);
                    return Ok(());
                }
                self.blame(failure);
                let (candidate, proof) = self.close_case(&mut cases, failure, root);
                if cases.is_empty() {
                    found.remove(Rating::HIGHEST, [candidate], || self.reason(proof));
                    return Ok(());
                }
                let (start, alike) = (self.now(), self.alike(candidate, self.unused_numbers()));
                self.remove_refuted(candidate, proof);
                self.remove_alike(candidate, alike);
                outcome = self.observe(start, usize::MAX);
            }
        }
        self.marks.undo_to(root);
        Ok(())
    }

    /// Places the value of the one solution that settles the most, with no reason of its own.
    pub fn reveal(&mut self, found: &mut Findings, timer: &mut Timer) -> Result<(), Stopped> {
        let shown = self.marks.units.network().variables().iter();
        let mut trues: Vec<Candidate> = shown.flat_map(|it| self.marks.live(it.index())).collect();
        trues.retain(|&candidate| self.is_true[candidate] && self.marks.is_open(candidate));
        trues.sort_by_key(|&it| Reverse(self.marks.count(self.marks.units.var(it).index())));
        trues.truncate(self.budget.choices());
        let settled = self.look_ahead(&trues, timer)?;
        if let Some(&best) = trues.iter().max_by_key(|&&candidate| settled[candidate]) {
            found.place(Rating::HIGHEST, best, Reason::default);
        }
        Ok(())
    }

    /// Leaves the cases up to the latest that the failure depends on, which is then refuted.
    fn close_case(
        &mut self,
        cases: &mut Vec<Case>,
        failure: Failure,
        root: usize,
    ) -> (Candidate, Proof) {
        let mut proof = self.prove(failure, self.now(), root);
        loop {
            let case = cases.pop().expect("a failure stands under an assumption");
            proof = self.widen(proof, case.start, root);
            self.marks.undo_to(case.start);
            self.lemmas.truncate(case.lemmas);
            let first = &proof.links[0];
            if first.depth == 0 && first.because == Because::Assumed {
                return (case.candidate, proof);
            } else if cases.is_empty() {
                // There is no solution at all, but a step must still remove something.
                proof.links.insert(0, Link::new(&[case.candidate], true, Because::Assumed));
                return (case.candidate, proof);
            }
        }
    }

    /// A suspect of the unit whose cases leave the least to do, among a few that have few cases for
    /// their weight. `None` if all is filled in, or the budget is spent.
    fn choose(&mut self, must_show: bool, timer: &mut Timer) -> Result<Option<Candidate>, Stopped> {
        let (units, unused, open) =
            (self.marks.units.clone(), self.unused_numbers(), self.marks.open().count());
        let is_open = |&unit: &Unit| units.is_complete[unit] && self.marks.count(unit) > 1;
        let is_shown = |it: Candidate| units.network().declared(units.var(it)).role == Role::Shown;
        let mut splits: Vec<Unit> = (0..units.is_complete.len()).filter(is_open).collect();
        splits.retain(|&unit| !must_show || self.marks.live(unit).all(is_shown));
        splits.sort_by_cached_key(|&unit| {
            let weight: u64 =
                self.marks.live(unit).map(|it| self.weights[units.var(it).index()]).sum();
            let cases = (self.cases_of(unit, unused).count() * self.marks.count(unit)) as u64;
            (cases << u32::BITS) / weight
        });
        let mut best: Option<(u64, Unit)> = None;
        for unit in splits.into_iter().take(LOOK_AHEAD) {
            let mut left = 0;
            for candidate in Vec::from_iter(self.cases_of(unit, unused)) {
                timer.step()?;
                if !self.budget.try_case(open) {
                    return Ok(None);
                }
                let start = self.now();
                if self.assume(candidate, true, usize::MAX).is_ok() {
                    left += left_to_do(self.now() - start, open);
                }
                self.marks.undo_to(start);
            }
            best = best.filter(|it| it.0 <= left).or(Some((left, unit)));
        }
        // A number that is not in use may be as good as the true one.
        let suspects =
            best.into_iter().flat_map(|it| self.marks.live(it.1)).filter(|&it| !self.is_true[it]);
        Ok(suspects.min_by_key(|&suspect| self.alike(suspect, unused) != 0))
    }

    /// The first of some candidates that are alike stands for them all.
    fn cases_of(&self, unit: Unit, unused: Block) -> impl Iterator<Item = Candidate> {
        self.marks.live(unit).filter(move |&it| {
            ones(self.alike(it, unused))
                .next()
                .is_none_or(|first| first == self.marks.units.offset(it))
        })
    }

    fn blame(&mut self, failure: Failure) {
        let mut bump = |var: Var| self.weights[var.index()] += 1;
        match failure {
            Failure::Broken(clue) => self.clues.all[clue].cells.iter().copied().for_each(bump),
            Failure::Emptied(unit) => match self.marks.units.group(unit) {
                Some(house) => house.vars().for_each(bump),
                None => bump(Var::new(unit)),
            },
        }
    }
}
