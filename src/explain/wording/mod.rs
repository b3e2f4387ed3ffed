//! Puts a step into words, from its data alone.

mod clues;
mod houses;
mod names;
mod patterns;
mod phrases;
mod position;
mod proofs;
mod splits;
mod sums;

pub(super) use names::{clue_name, group_names};
pub(super) use phrases::{Spell, Writer};

use super::rating::Technique::{
    Cases, Clue, Contradiction, DerivedSum, LastInClue, Leftovers, Naming, RequiredDigit, Totals,
};

impl Writer<'_> {
    pub fn text(&self) -> String {
        match (self.step.rating.technique, self.step.chain.last()) {
            (Contradiction, _) => self.contradiction(),
            (LastInClue | Clue | DerivedSum | Leftovers | Totals, _) => self.clue(),
            (RequiredDigit, _) => self.required_digit(),
            (Naming, _) => {
                let (cell, number) = (&self.bases()[0].name, self.value(self.step.placed[0]));
                format!(
                    "{cell} is no number that is in use, and the others are only names: call it {number}"
                )
            }
            (Cases, None) => {
                format!("{}, as a search finds no solution otherwise", self.conclusion())
            }
            _ if !self.step.split.is_empty() => self.split(),
            (_, Some(last)) if last.marks.is_empty() => self.proof(),
            (_, Some(_)) => self.alternating_chain(),
            (_, None) => self.pattern(),
        }
    }
}
