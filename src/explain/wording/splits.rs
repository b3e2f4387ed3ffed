//! Sentences for a case split: its cases, and then a line for each that takes any thought.

use std::fmt::Write as _;

use super::phrases::Writer;
use super::position::Position;
use crate::explain::findings::{Because, Link};
use crate::explain::quoting::list;
use crate::explain::rating::Technique;
use crate::explain::steps::Mark;
use crate::explain::units::each_once;

impl Writer<'_> {
    pub(super) fn split(&self) -> String {
        let start = self.position();
        let cases = self.step.chain.chunk_by(|_, next| next.because != Because::Assumed);
        let cases = Vec::from_iter(cases.map(|links| (self.case(&links[0], &start), links)));
        let cells = self.cells(self.step.split.iter().copied(), "and");
        let (mut text, subject) = match self.step.rating.technique {
            Technique::Combinations => {
                (format!("by {}, {cells} hold ", self.cited(self.clues()[0])), "they hold")
            }
            _ => (format!("{cells} is "), "it is"),
        };
        let has_commas = cases.iter().any(|case| case.0.contains(" or "));
        let labels = cases.iter().map(|case| case.0.clone());
        text += &if has_commas { Vec::from_iter(labels).join("; or ") } else { list(labels, "or") };
        let is_line = self.step.rating.technique == Technique::Polarity;
        let fails = |links: &[Link<Mark>]| links[links.len() - 1].marks.is_empty();
        let is_one_left = cases.iter().filter(|case| !fails(case.1)).count() == 1;
        for (label, links) in &cases {
            // The conclusion says all that the line makes of the one case that is left.
            if is_line && is_one_left && links[1..].iter().all(|it| self.are_along_one_line(it, it))
            {
                continue;
            }
            let mut position = start.clone();
            position.follow(&links[0], self.compiled);
            let deductions = self.deductions(&links[1..], &mut position);
            // A placement clears what it sees without a word, unless that is the point.
            let cleared = || self.denied(&self.step.removed);
            let last = links.last().filter(|it| it.because == Because::Peer).map(|_| cleared());
            let said = [Some(deductions).filter(|it| !it.is_empty()), last].into_iter().flatten();
            let said = Vec::from_iter(said).join(", so ");
            if !said.is_empty() {
                let _ = write!(text, "\nif {subject} {label}, {said}");
            }
        }
        format!("{text}\nso {}", self.narrowing(&self.step.removed, &start, is_line))
    }

    /// "low", "5" or "{1,6}"
    fn case(&self, assumption: &Link<Mark>, start: &Position) -> String {
        let (mut position, first) = (start.clone(), self.step.split[0]);
        position.follow(assumption, self.compiled);
        if self.step.split.len() == 1 {
            let left = position.marks(first);
            let class = self
                .class(start.marks(first), left)
                .filter(|_| !assumption.holds && start.marks(first).len() > 2);
            return class.map_or(self.values(left, "or"), Into::into);
        }
        let left = self.step.split.iter().flat_map(|&cell| position.marks(cell));
        let values = each_once(left.map(|mark| mark.1)).into_iter();
        format!("{{{}}}", Vec::from_iter(values.map(|it| self.value((first, it)))).join(","))
    }
}
