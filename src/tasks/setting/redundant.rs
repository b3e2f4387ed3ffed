//! The clues whose removal alone leaves the solutions as they are.

use super::relaxations::{Answer, Relaxations};
use super::{Clue, Diagnosis, Setter};
use crate::error::Result;
use crate::stop::unless_stopped;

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
        self.network().refuse_objective("--redundant")?;
        let clues = self.clues()?;
        let mut answers = vec![None; clues.len()];
        if diagnosis.is_complete() || diagnosis.conflict().is_some() {
            unless_stopped(Relaxations::new(self, &clues).decide_all(diagnosis, &mut answers))?;
        }
        let with = |answer| -> Vec<Clue> {
            let matching = (0..clues.len()).filter(|&index| answers[index] == answer);
            matching.map(|index| clues.clue(index)).collect()
        };
        Ok(Redundancy { redundant: with(Some(true)), undecided: with(None) })
    }
}

impl Relaxations<'_, '_> {
    fn decide_all(&mut self, diagnosis: &Diagnosis, answers: &mut [Option<bool>]) -> Result<()> {
        let (total, mut done) = (answers.len() as u64, 0);
        self.budget = FIRST_BUDGET;
        while done < total {
            for (index, answer) in answers.iter_mut().enumerate().filter(|it| it.1.is_none()) {
                *answer = self.is_redundant(diagnosis, index)?;
                done += u64::from(answer.is_some());
                (self.setter.progress)(done, total);
            }
            self.budget = self.budget.saturating_mul(4);
        }
        Ok(())
    }

    fn is_redundant(&mut self, diagnosis: &Diagnosis, index: usize) -> Answer {
        let mut kept: Vec<bool> = (0..self.clues.len()).map(|other| other != index).collect();
        let opposite = |answer: Option<bool>| answer.map(|answer| !answer);
        match diagnosis.solutions() {
            [] => self.narrow_clash(&mut kept),
            [only] => self.stays_unique(&kept, &[index], &Vec::from_iter(only.values())),
            _ => self.changes_solutions(&kept, index).map(opposite),
        }
    }
}
