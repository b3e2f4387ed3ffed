//! Puts a step into words, from its data alone.

mod clues;
mod names;
mod patterns;
mod phrases;
mod proofs;

pub(super) use names::Names;
pub(super) use phrases::{Spell, Writer};

use super::scale::Technique;

impl Writer<'_> {
    pub fn text(&self) -> String {
        let step = self.step;
        match (step.rating.technique, step.chain.last()) {
            (Technique::Contradiction, _) => self.contradiction(),
            (
                Technique::LastInClue
                | Technique::Clue
                | Technique::DerivedSum
                | Technique::Leftovers,
                _,
            ) => self.clue(),
            (Technique::Cases, None) => {
                format!("{}, as a search finds no solution otherwise", self.conclusion())
            }
            (Technique::ClueExclusion, _) => self.exclusion(),
            (_, Some(last)) if last.marks.is_empty() => self.proof(),
            (_, Some(_)) => self.alternating_chain(),
            (_, None) => self.pattern(),
        }
    }
}
