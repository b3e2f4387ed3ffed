//! What the constraints have come to so far.

use std::collections::BTreeSet;

use super::mark::Mark;
use super::part::Part;
use crate::formats::import::board::Board;
use crate::formats::import::cosmetics::Cosmetics;
use crate::formats::import::fog::FogCalls;
use crate::formats::import::statements::{Statements, Written};
use crate::formats::model_text::{CellName, listed, unique};

pub(super) struct Writer<'a> {
    pub board: &'a Board,
    /// The second number of the document's version.
    pub minor: u32,
    /// Those of all the constraints, since one may let an edge off another.
    pub marks: Vec<Mark>,
    /// The minimums and maximums so far, each with its rule.
    pub fortresses: BTreeSet<(&'static str, CellName)>,
    pub calls: Statements,
    pub fog: FogCalls<'a>,
    pub clearing: Option<Clearing>,
    pub needs_regions: bool,
    pub has_decoration: bool,
    /// Why parts of the latest constraint cannot be used.
    pub problems: Vec<String>,
}

/// What fog every digit clears, but for those that are overridden. All the constraints add to it.
#[derive(Default)]
pub(super) struct Clearing {
    pub patterns: BTreeSet<usize>,
    pub overrides: BTreeSet<CellName>,
}

impl<'a> Writer<'a> {
    pub fn new(board: &'a Board, minor: u32) -> Self {
        Self {
            board,
            minor,
            marks: Vec::new(),
            fortresses: BTreeSet::new(),
            calls: Statements::default(),
            fog: FogCalls::new(board),
            clearing: None,
            needs_regions: false,
            has_decoration: false,
            problems: Vec::new(),
        }
    }

    pub fn refuse(&mut self, problem: impl Into<String>) -> Written {
        self.problems.push(problem.into());
        Ok(())
    }

    /// One call for the `cells` of a constraint.
    pub fn area(&mut self, rule: &str, constraint: Part, least: usize) -> Written {
        self.calls.call_on(rule, &unique(&constraint.cells("cells")?), least)
    }

    /// A call for each of its `lines`.
    pub fn lines(&mut self, rule: &str, constraint: Part, least: usize) -> Written {
        constraint.lines("lines")?.iter().try_for_each(|line| self.calls.call_on(rule, line, least))
    }

    /// For a clue that is drawn, but says nothing.
    pub fn decorate(&mut self, figure: &str, cells: &[CellName], color: &str) -> Written {
        self.has_decoration = true;
        self.calls.push(format!("draw {figure}({}, color = \"{color}\")", listed(cells)))
    }

    pub fn cosmetics(&mut self) -> Cosmetics<'_> {
        self.has_decoration = true;
        Cosmetics { board: self.board, statements: &mut self.calls }
    }
}
