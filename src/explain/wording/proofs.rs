//! Sentences for chains and contradictions.
//!
//! In a contradiction it goes without saying that a placement clears the marks that it sees.

use std::fmt::Write as _;

use super::phrases::{Writer, clauses};
use super::position::Position;
use crate::explain::findings::{Because, Link};
use crate::explain::quoting::list;
use crate::explain::steps::{Mark, Premise, PremiseKind};
use crate::explain::units::each_once;

/// A longer proof is only outlined. Its links are all in the step.
const MAX_PHRASES: usize = 60;
/// An outline names this many marks of each kind.
const MAX_OUTLINED: usize = 10;

impl Writer<'_> {
    pub(super) fn alternating_chain(&self) -> String {
        let chain = &self.step.chain;
        let mut text = format!("{}, or else {}", self.holds(&chain[0].marks), self.link(&chain[1]));
        for pair in chain[2..].chunks(2) {
            let _ =
                write!(text, ". Then {} and {}", self.denied(&pair[0].marks), self.link(&pair[1]));
        }
        format!("{text}. Either way, {}", self.conclusion())
    }

    pub(super) fn proof(&self) -> String {
        let said = self.step.chain.iter().filter(|link| link.because != Because::Peer);
        match said.filter(|link| link.because != Because::Refuted).count() {
            ..=MAX_PHRASES => self.whole_proof(),
            phrases => self.outline(phrases - 1),
        }
    }

    /// The assumption, the contradiction, and the first of what is settled on the way.
    fn outline(&self, deductions: usize) -> String {
        let chain = &self.step.chain;
        let (first, last) = (&chain[0], &chain[chain.len() - 1]);
        let mut position = self.position();
        chain
            .iter()
            .filter(|link| link.depth == 0)
            .for_each(|link| position.follow(link, self.compiled));
        let (assumed, failure) = (self.assumed(first), self.failure(last, &position));
        let mut text = format!("if {assumed}, then after {deductions} deductions {failure}");
        let outer = chain[1..].iter().filter(|link| link.depth == 0 && !link.marks.is_empty());
        let some = |links: Vec<&Link<Mark>>| {
            let more = links.len().saturating_sub(MAX_OUTLINED);
            let listed = links.iter().take(MAX_OUTLINED).map(|link| self.holds(&link.marks));
            list(listed.chain((more > 0).then(|| format!("{more} more"))), "and")
        };
        let refuted = some(outer.clone().filter(|it| it.because == Because::Refuted).collect());
        let placed = some(outer.filter(|link| link.holds).collect());
        for (heading, marks) in [("these fail in turn", refuted), ("these follow", placed)] {
            if !marks.is_empty() {
                let _ = write!(text, "\n  on the way, {heading}: {marks}");
            }
        }
        format!("{text}\nso {}", self.conclusion())
    }

    /// A line for each assumption, indented by its depth, and one for what follows its refutation.
    fn whole_proof(&self) -> String {
        let (mut lines, mut positions) = (Vec::new(), vec![self.position()]);
        let starts_a_line =
            |it: &Link<Mark>| matches!(it.because, Because::Assumed | Because::Refuted);
        for links in self.step.chain.chunk_by(|_, next| !starts_a_line(next)) {
            let (first, is_assumed) = (&links[0], links[0].because == Because::Assumed);
            // The position at each depth comes after that of the step.
            positions.truncate(first.depth + 2 - usize::from(is_assumed));
            positions.extend(positions.last().filter(|_| is_assumed).cloned());
            let position = positions.last_mut().expect("that of the step stays");
            position.follow(first, self.compiled);
            let (indent, said) = ("  ".repeat(first.depth), self.deductions(&links[1..], position));
            lines.extend(match (is_assumed, said.is_empty()) {
                (true, true) => Some(format!("{indent}if {}", self.assumed(first))),
                (true, false) => Some(format!("{indent}if {}, {said}", self.assumed(first))),
                (false, true) => None,
                (false, false) => Some(format!("{indent}then {said}")),
            });
        }
        let joint = if lines.len() > 1 { "\nso" } else { ". So" };
        format!("{}{joint} {}", lines.join("\n"), self.conclusion())
    }

    /// Links that assume nothing. Neighbours that have one reason share it.
    pub(super) fn deductions(&self, links: &[Link<Mark>], position: &mut Position) -> String {
        let (mut said, mut fixed, mut failure) = (Vec::new(), Vec::new(), None);
        for links in links.chunk_by(|a, b| self.are_along_one_line(a, b)) {
            let link = &links[0];
            match link.because {
                _ if link.marks.is_empty() => failure = Some(self.failure(link, position)),
                Because::Clue(clue) if links.len() > 1 => {
                    let lost = each_once(links.iter().flat_map(|it| &it.marks).copied());
                    let pair = &self.step.premises[clue];
                    said.push((
                        self.narrowing(&lost, position, self.alternates(pair)),
                        self.cited(pair),
                    ));
                }
                Because::Clue(clue) => {
                    said.extend(self.consequences(
                        &self.step.premises[clue],
                        &link.marks,
                        position,
                    ));
                }
                Because::Last(_) if self.opposite(link.marks[0]).is_some() => {}
                // A clue may have been said to leave it just that.
                Because::Last(_) if fixed.contains(&link.marks[0]) => {}
                Because::Last(unit) => said.push((self.holds(&link.marks), self.why_last(unit))),
                Because::Alike => {
                    said.push((self.denied(&link.marks), "by another name".to_owned()))
                }
                _ => {}
            }
            links.iter().for_each(|link| position.follow(link, self.compiled));
            if let Because::Clue(clue) = link.because {
                let narrowed = links.iter().flat_map(|it| &it.marks).map(|it| position.marks(it.0));
                let is_own = |left: &&[Mark]| {
                    links.len() > 1 || self.step.premises[clue].cells.contains(&left[0].0)
                };
                fixed.extend(
                    narrowed.filter(|left| left.len() == 1).filter(is_own).map(|left| left[0]),
                );
            }
        }
        let phrases = said.chunk_by(|a, b| a.1 == b.1).map(|alike| {
            format!("{} ({})", clauses(alike.iter().map(|it| it.0.clone())), alike[0].1)
        });
        let and = if said.is_empty() { "" } else { "and " };
        Vec::from_iter(phrases.chain(failure.map(|it| format!("{and}{it}")))).join(", ")
    }

    /// Whether pairs of one statement each narrow their own cells.
    pub(super) fn are_along_one_line(&self, a: &Link<Mark>, b: &Link<Mark>) -> bool {
        let name = |link: &Link<Mark>| {
            let Because::Clue(clue) = link.because else { return None };
            let pair @ Premise { name, cells, .. } = &self.step.premises[clue];
            let is_own = !link.holds && link.marks.iter().all(|mark| cells.contains(&mark.0));
            (cells.len() == 2 && is_own && self.cited(pair) == **name).then_some(name)
        };
        name(a).is_some() && name(a) == name(b)
    }

    fn assumed(&self, link: &Link<Mark>) -> String {
        let (mark, not) = match self.opposite(link.marks[0]) {
            _ if link.holds => (link.marks[0], ""),
            Some(other) => (other, ""),
            None => (link.marks[0], "not "),
        };
        format!("{} is {not}{}", self.cell(mark.0), self.value(mark))
    }

    /// A placement, with the house that has no other place for it.
    fn link(&self, link: &Link<Mark>) -> String {
        let Because::Last(unit) = link.because else { unreachable!("only a unit places a mark") };
        format!("{} ({})", self.holds(&link.marks), self.why_last(unit))
    }

    fn why_last(&self, unit: usize) -> String {
        match &self.step.premises[unit] {
            Premise { kind: PremiseKind::House(_), name, .. } => name.to_string(),
            _ => "its last value".to_owned(),
        }
    }

    fn failure(&self, link: &Link<Mark>, position: &Position) -> String {
        match link.because {
            Because::Clue(clue) => self.breach(&self.step.premises[clue], position),
            Because::Last(unit) => {
                self.options(&Premise { marks: Vec::new(), ..self.step.premises[unit].clone() })
            }
            _ => unreachable!("only a clue or a unit can fail"),
        }
    }
}
