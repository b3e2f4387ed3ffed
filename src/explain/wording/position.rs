//! The marks that the cells of a step have, at some point of its reasoning.

use hashbrown::HashMap;

use crate::engine::Var;
use crate::explain::findings::Link;
use crate::explain::steps::{Mark, PremiseKind, Step};
use crate::presolve::Compiled;

/// It knows only the cells that the step speaks of.
#[derive(Clone, Default)]
pub struct Position(HashMap<Var, Vec<Mark>>);

impl Position {
    /// `before` has the marks of each variable.
    pub fn at_start_of(step: &Step, before: &[Vec<i64>]) -> Self {
        let linked = step.chain.iter().flat_map(|link| &link.marks);
        let marks_of =
            |cell: Var| before[cell.index()].iter().map(|&value| (cell, value)).collect();
        let cells = step.premises.iter().filter(|it| matches!(it.kind, PremiseKind::Cell));
        let mut known: HashMap<_, _> =
            cells.map(|cell| (cell.cells[0], cell.marks.clone())).collect();
        for &(cell, _) in linked.chain(&step.removed) {
            known.entry(cell).or_insert_with(|| marks_of(cell));
        }
        Self(known)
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
