//! Sentences for the steps that assume nothing.

use super::phrases::{Writer, marks, names};
use crate::explain::rating::Technique;
use crate::explain::steps::{Premise, PremiseKind};

impl Writer<'_> {
    pub(super) fn pattern(&self) -> String {
        let (bases, covers) = (self.bases(), self.covers());
        let (first, last, conclusion) = (bases[0], bases[bases.len() - 1], self.conclusion());
        let only_place = || {
            let placed = self.step.placed[0];
            let (value, cell) = (self.value(placed), self.cell(placed.0));
            format!("the only place for {value} in {} is {cell}", last.name)
        };
        let subset = |bases: &[&Premise]| self.values(&marks(bases), "and");
        let hidden = |bases: &[&Premise]| {
            format!("{} has its {} in {}", first.name, subset(bases), names(&covers))
        };
        use Technique::*;
        match self.step.rating.technique {
            LastValue | HiddenSingle => only_place(),
            NakedSingle => {
                format!("{} can only be {}", first.name, self.value(self.step.placed[0]))
            }
            DirectPointing => {
                format!("{}, within {}, so {}", self.options(first), names(&covers), only_place())
            }
            DirectHiddenPair | DirectHiddenTriple => {
                format!("{}, so {}", hidden(&bases[..bases.len() - 1]), only_place())
            }
            Pointing | Claiming => {
                format!("{}, within {}, so {conclusion}", self.options(first), names(&covers))
            }
            NakedPair | NakedTriple | NakedQuad => {
                let (cells, group) = (names(&bases), &covers[0].name);
                format!("{cells} take {} between them, so in {group}, {conclusion}", subset(&bases))
            }
            HiddenPair | HiddenTriple | HiddenQuad => {
                format!("{}, so {conclusion}", hidden(&bases))
            }
            XWing | Swordfish | Jellyfish => {
                let (lines, across) = (names(&bases), names(&covers));
                format!("{lines} have their {} only in {across}, so {conclusion}", subset(&bases))
            }
            XyWing | XyzWing | WxyzWing | VwxyzWing | UvwxyzWing => {
                format!("{}. Whichever {} is, {conclusion}", self.all_options(&bases), last.name)
            }
            AlignedPair => format!(
                "{}. If {}, each value of {} clashes with it or empties one of the others, so {conclusion}",
                self.all_options(&bases),
                self.holds(&self.step.removed),
                last.name
            ),
            UniqueRectangle | UniqueLoop | Bug => self.deadly(&bases),
            _ => format!("{}, and wherever that falls, {conclusion}", self.options(first)),
        }
    }

    fn deadly(&self, bases: &[&Premise]) -> String {
        let deadly = self.premises(|kind| matches!(kind, PremiseKind::Deadly))[0];
        let (pattern, others) = bases.split_at(deadly.cells.len());
        let mut guardians = marks(pattern);
        guardians.retain(|mark| !deadly.marks.contains(mark));
        let guardians = guardians.chunk_by(|a, b| a.0 == b.0).map(|of_cell| {
            format!("{} is {}", self.cell(of_cell[0].0), self.values(of_cell, "or"))
        });
        let guardians = guardians.collect::<Vec<_>>().join(", or ");
        let swap = match self.step.rating.technique {
            Technique::Bug => "every open cell could swap between two values".to_owned(),
            _ => format!("{} could swap {}", names(pattern), self.values(&deadly.marks, "and")),
        };
        let then = match others {
            [] => "So ".to_owned(),
            _ => format!("As {}, ", self.all_options(others)),
        };
        format!("{swap}, for a second solution, unless {guardians}. {then}{}", self.conclusion())
    }

    pub(super) fn contradiction(&self) -> String {
        let (bases, covers) = (self.bases(), self.covers());
        match (self.clues().first(), &bases[..], &covers[..]) {
            (Some(clue), [], _) => format!("{} cannot be met", self.cited(clue)),
            (Some(clue), ..) => {
                format!("{} cannot be met, as {}", self.cited(clue), self.all_options(&bases))
            }
            (None, [], _) => "a search finds no solution, by too many cases to list".to_owned(),
            (None, [only], _) => self.options(only),
            (None, [a, b], [group]) if a.marks.len() == 1 && b.marks.len() == 1 => {
                let (a, b) = (self.options(a), self.options(b));
                format!("{a} and {b}, which clash in {}", group.name)
            }
            _ => {
                let (cells, values) = (names(&bases), covers.len());
                format!("{cells} must all differ, but have only {values} values left")
            }
        }
    }
}
