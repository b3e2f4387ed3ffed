//! The marks that the cells of a step have, at some point of its reasoning.

use hashbrown::HashMap;

use crate::engine::Var;
use crate::explain::findings::Link;
use crate::explain::steps::{Mark, PremiseKind, Step};
use crate::presolve::Compiled;

/// It knows only the cells that are premises.
#[derive(Clone, Default)]
pub struct Position(HashMap<Var, Vec<Mark>>);

impl Position {
    pub fn before(step: &Step) -> Self {
        let cells = step.premises.iter().filter(|it| matches!(it.kind, PremiseKind::Cell));
        Self(cells.map(|cell| (cell.cells[0], cell.marks.clone())).collect())
    }

    pub fn marks(&self, cell: Var) -> &[Mark] {
        self.0.get(&cell).map_or(&[], Vec::as_slice)
    }

    pub fn place(&mut self, mark: Mark) {
        self.0.insert(mark.0, vec![mark]);
    }

    pub fn remove(&mut self, marks: &[Mark]) {
        for mark in marks {
            self.0.entry(mark.0).and_modify(|left| left.retain(|it| it != mark));
        }
    }

    pub fn follow(&mut self, link: &Link<Mark>, compiled: &Compiled) {
        match (link.holds, &link.marks[..]) {
            (true, &[mark @ (cell, value)]) => {
                let peers = self.0.iter_mut().filter(|it| compiled.must_differ(*it.0, cell));
                peers.for_each(|(_, left)| left.retain(|it| it.1 != value));
                self.place(mark);
            }
            (true, _) => {}
            (false, marks) => self.remove(marks),
        }
    }
}
