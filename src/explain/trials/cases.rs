//! The last resorts: a search that keeps its reasons, for as long as those can be read, and then
//! the word of the search that counted the solutions.

use std::cmp::Reverse;

use super::trial::{Failure, Proof, Trial};
use crate::engine::Var;
use crate::explain::findings::{Because, Findings, Link, Reason};
use crate::explain::rating::Rating;
use crate::explain::units::Candidate;
use crate::stop::{Stopped, Timer};

/// An assumption that has not been refuted yet.
struct Case {
    candidate: Candidate,
    /// The lengths of the trail and of the lemmas before it.
    start: usize,
    lemmas: usize,
}

impl Trial {
    /// `cells` are those whose suspects are sure to be false.
    pub fn refute_by_cases(
        &mut self,
        cells: &[Var],
        found: &mut Findings,
        timer: &mut Timer,
    ) -> Result<(), Stopped> {
        let (root, units) = (self.now(), self.marks.units.clone());
        // By variable: one more than the failures that it had a part in.
        let mut weights = vec![1; units.network().len()];
        let mut cases: Vec<Case> = Vec::new();
        self.lemmas.clear();
        while let Some(candidate) =
            self.choose(if cases.is_empty() { cells } else { &units.cells }, &weights)
        {
            timer.step()?;
            cases.push(Case { candidate, start: self.now(), lemmas: self.lemmas.len() });
            let mut outcome = self.assume(candidate, true, usize::MAX);
            while let Err(failure) = outcome {
                if !self.budget.fail() {
                    self.marks.undo_to(root);
                    return Ok(());
                }
                self.blame(failure, &mut weights);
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

    /// A suspect of the cell with the fewest cases for its weight.
    fn choose(&self, cells: &[Var], weights: &[usize]) -> Option<Candidate> {
        let unused = self.unused_numbers();
        let count = |var: &Var| match self.clues.free_labels.binary_search(var) {
            Ok(_) => {
                let mask = self.marks.mask(var.index());
                (mask & !unused).count_ones() as usize + usize::from(mask & unused != 0)
            }
            Err(_) => self.marks.count(var.index()),
        };
        let by_ratio = |a: &(usize, &Var), b: &(usize, &Var)| {
            (a.0 * weights[b.1.index()]).cmp(&(b.0 * weights[a.1.index()]))
        };
        let open = cells.iter().filter(|var| self.marks.count(var.index()) > 1);
        let (_, cell) = open.map(|var| (count(var), var)).min_by(by_ratio)?;
        // A number that is not in use may be as good as the true one.
        let suspects = self.marks.live(cell.index()).filter(|&candidate| !self.is_true[candidate]);
        suspects.min_by_key(|&suspect| self.alike(suspect, unused) != 0)
    }

    fn blame(&self, failure: Failure, weights: &mut [usize]) {
        let mut bump = |var: Var| weights[var.index()] += 1;
        match failure {
            Failure::Broken(clue) => self.clues.all[clue].cells.iter().copied().for_each(bump),
            Failure::Emptied(unit) => match self.marks.units.group(unit) {
                Some(house) => house.vars().for_each(bump),
                None => bump(Var::new(unit)),
            },
        }
    }
}
