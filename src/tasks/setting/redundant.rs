//! The clues whose removal alone leaves the solutions as they are.

use super::escape::Escape;
use super::trials::Trials;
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
        let mut verdicts = vec![None; clues.len()];
        if diagnosis.is_complete() || diagnosis.conflict().is_some() {
            let trials = Trials::new(&clues, self.strategy);
            Abort::unless_stopped(self.judge_all(trials, diagnosis, &mut verdicts))?;
        }
        let with = |verdict| -> Vec<Clue> {
            let matching = (0..clues.len()).filter(|&index| verdicts[index] == verdict);
            matching.map(|index| clues.clue(index)).collect()
        };
        Ok(Redundancy { redundant: with(Some(true)), undecided: with(None) })
    }

    fn judge_all(
        &mut self,
        mut trials: Trials,
        diagnosis: &Diagnosis,
        verdicts: &mut [Option<bool>],
    ) -> Result<(), Abort> {
        let (mut budget, total, mut done) = (FIRST_BUDGET, verdicts.len() as u64, 0);
        while done < total {
            for (index, verdict) in verdicts.iter_mut().enumerate().filter(|it| it.1.is_none()) {
                *verdict = self.is_redundant(&mut trials, diagnosis, index, budget)?;
                done += u64::from(verdict.is_some());
                (self.progress)(done, total);
            }
            budget = budget.saturating_mul(4);
        }
        Ok(())
    }

    fn is_redundant(
        &mut self,
        trials: &mut Trials,
        diagnosis: &Diagnosis,
        index: usize,
        budget: u64,
    ) -> Result<Option<bool>, Abort> {
        let kept: Vec<bool> = (0..trials.clues.len()).map(|other| other != index).collect();
        let opposite = |verdict: Option<bool>| verdict.map(|verdict| !verdict);
        match diagnosis.solutions() {
            [] => self.is_solvable(trials, &kept, budget).map(opposite),
            [only] => {
                let solution: Vec<i64> = only.values().collect();
                trials.stays_unique(&kept, &[index], &solution, budget, &mut self.monitor)
            }
            _ => {
                let mut escape =
                    Escape { strategy: self.strategy, budget, monitor: &mut self.monitor };
                escape.is_opened_by(trials, &kept, index).map(opposite)
            }
        }
    }
}
