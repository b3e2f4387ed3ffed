//! The clues whose removal alone leaves the solutions as they are.

use super::relaxations::Relaxations;
use super::{Clue, Diagnosis, Setter};
use crate::error::Result;
use crate::search::Abort;

/// The work that a clue gets at first. It grows, so that a timeout finds the easy ones settled.
const FIRST_BUDGET: u64 = 4_000_000;

pub(crate) struct Redundancy {
    pub redundant: Vec<Clue>,
    /// The clues that time ran out on.
    pub undecided: Vec<Clue>,
}

impl Setter<'_> {
    /// `diagnosis` is that of the same puzzle.
    pub fn redundant(&mut self, diagnosis: &Diagnosis) -> Result<Redundancy> {
        let clues = self.clues()?;
        let mut answers = vec![None; clues.len()];
        if diagnosis.is_complete() || diagnosis.conflict().is_some() {
            let relaxations = Relaxations::new(&clues, self.strategy);
            Abort::unless_stopped(self.decide_all(relaxations, diagnosis, &mut answers))?;
        }
        let with = |answer| -> Vec<Clue> {
            let matching = (0..clues.len()).filter(|&index| answers[index] == answer);
            matching.map(|index| clues.clue(index)).collect()
        };
        Ok(Redundancy { redundant: with(Some(true)), undecided: with(None) })
    }

    fn decide_all(
        &mut self,
        mut relaxations: Relaxations,
        diagnosis: &Diagnosis,
        answers: &mut [Option<bool>],
    ) -> Result<(), Abort> {
        let (mut budget, total, mut done) = (FIRST_BUDGET, answers.len() as u64, 0);
        while done < total {
            for (index, answer) in answers.iter_mut().enumerate().filter(|it| it.1.is_none()) {
                *answer = self.is_redundant(&mut relaxations, diagnosis, index, budget)?;
                done += u64::from(answer.is_some());
                (self.progress)(done, total);
            }
            budget = budget.saturating_mul(4);
        }
        Ok(())
    }

    fn is_redundant(
        &mut self,
        relaxations: &mut Relaxations,
        diagnosis: &Diagnosis,
        index: usize,
        budget: u64,
    ) -> Result<Option<bool>, Abort> {
        let kept: Vec<bool> = (0..relaxations.clues.len()).map(|other| other != index).collect();
        let opposite = |answer: Option<bool>| answer.map(|answer| !answer);
        match diagnosis.solutions() {
            [] => self.is_solvable(relaxations, &kept, budget).map(opposite),
            [only] => {
                let solution: Vec<i64> = only.values().collect();
                relaxations.stays_unique(&kept, &[index], &solution, budget, &mut self.monitor)
            }
            _ => self.changes_solutions(relaxations, &kept, index, budget).map(opposite),
        }
    }
}
