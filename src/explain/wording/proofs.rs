//! Sentences for chains and contradictions.
//!
//! In a contradiction it goes without saying that a placement clears the marks that it sees.

use std::fmt::Write as _;

use super::phrases::{Writer, list};
use crate::explain::findings::{Because, Link};
use crate::explain::steps::{Mark, Premise, PremiseKind};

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
        let (assumed, failure) = (self.assumed(first), self.failure(last));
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

    /// A line for each assumption, indented by its depth.
    fn whole_proof(&self) -> String {
        let (mut text, mut depth) = (String::new(), 0);
        for link in &self.step.chain {
            let indent = "  ".repeat(link.depth);
            let joint =
                if link.depth != depth { format!("\n{indent}then ") } else { ", ".to_owned() };
            let _ = match link.because {
                Because::Peer | Because::Refuted => continue,
                Because::Assumed => {
                    let start = if text.is_empty() { "" } else { "\n" };
                    write!(text, "{start}{indent}if {}", self.assumed(link))
                }
                _ if link.marks.is_empty() => {
                    let and = if joint == ", " && text.ends_with(')') { "and " } else { "" };
                    write!(text, "{joint}{and}{}", self.failure(link))
                }
                Because::Clue(clue) => {
                    let name = &self.step.premises[clue].name;
                    write!(text, "{joint}{} ({name})", self.denied(&link.marks))
                }
                Because::Last(_) if self.opposite(link.marks[0]).is_some() => continue,
                Because::Last(_) => write!(text, "{joint}{}", self.link(link)),
            };
            // After a contradiction the next link is on a new line, even at the same depth.
            depth = if link.marks.is_empty() { usize::MAX } else { link.depth };
        }
        let joint = if text.contains('\n') { "\nso" } else { ". So" };
        format!("{text}{joint} {}", self.conclusion())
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
        let (premises, placement) = (&self.step.premises, self.holds(&link.marks));
        match link.because {
            Because::Last(unit) if matches!(premises[unit].kind, PremiseKind::House(_)) => {
                format!("{placement} ({})", premises[unit].name)
            }
            _ => format!("{placement} (its last value)"),
        }
    }

    fn failure(&self, link: &Link<Mark>) -> String {
        match link.because {
            Because::Clue(clue) => format!("{} cannot be met", self.step.premises[clue].name),
            Because::Last(unit) => {
                self.options(&Premise { marks: Vec::new(), ..self.step.premises[unit].clone() })
            }
            _ => unreachable!("only a clue or a unit can fail"),
        }
    }
}
