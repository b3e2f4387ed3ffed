//! Which cells must be clear for each constraint to be seen. Cells are indexes of the grid.

use hashbrown::HashSet;

use crate::explain::clues::{cells_of, split};
use crate::network::{Constraint, Look, Network, Passage, Script};

/// Constraints that come into view together.
pub struct Hidden {
    pub constraints: Vec<usize>,
    pub look: Look,
    cells: Vec<usize>,
    /// What is on the side between two cells shows from either.
    is_on_a_side: bool,
}

#[derive(Default)]
pub struct Hiding {
    pub hidden: Vec<Hidden>,
    pub givens: HashSet<usize>,
}

impl Hidden {
    pub fn is_seen(&self, is_clear: &[bool]) -> bool {
        let mut clear = self.cells.iter().map(|&at| is_clear[at]);
        if self.is_on_a_side { clear.any(|it| it) } else { clear.all(|it| it) }
    }
}

impl Hiding {
    pub fn new(network: &Network, script: &Script) -> Self {
        let mut hiding = Self::default();
        let hides_links = script.passages.iter().any(|it| it.is_linked && it.look.is_drawn());
        for Passage { clue, constraints, look, .. } in &script.passages {
            // A rule with no arguments is about the whole grid, and so is in the rules text.
            if look.is_drawn() && !clue.text.ends_with("()") && !constraints.is_empty() {
                // That all its cells differ does not keep a line with a bulb in one piece.
                let is_distinct = |&at: &usize| network.constraints()[at].relation.as_distinct();
                let is_apart = |at: &usize| look.has_bulb() && is_distinct(at).is_some();
                let (apart, rest): (Vec<_>, Vec<_>) = constraints.clone().partition(is_apart);
                for positions in [apart, rest].iter().filter(|it| !it.is_empty()) {
                    hiding.add_drawn(positions, *look, network);
                }
            } else {
                let is_negative = look.reads_notes && hides_links && !look.is_drawn();
                constraints.clone().for_each(|at| hiding.add_undrawn(at, is_negative, network));
            }
        }
        let added = script.constraints..network.constraints().len();
        added.for_each(|at| hiding.add_undrawn(at, false, network));
        hiding
    }

    /// It shows part by part. A line that has a bulb shows from there on.
    fn add_drawn(&mut self, positions: &[usize], look: Look, network: &Network) {
        let statement = Vec::from_iter(positions.iter().map(|&at| &network.constraints()[at]));
        let (parts, first) = (split(&statement, network), self.hidden.len());
        for part in &parts {
            let mut cells = places(&Vec::from_iter(part.iter().map(|&at| statement[at])), network);
            let is_on_a_side =
                parts.len() == 1 && cells.len() == 2 && !look.has_line && !look.has_area;
            let joins = |it: &&Hidden| it.cells.iter().any(|cell| cells.contains(cell));
            let earlier = self.hidden[first..].iter().find(joins).filter(|_| look.has_bulb());
            let on_the_way =
                earlier.iter().flat_map(|it| &it.cells).filter(|it| !cells.contains(it));
            cells.extend(Vec::from_iter(on_the_way));
            let constraints = part.iter().map(|&at| positions[at]).collect();
            self.hidden.push(Hidden { constraints, look, cells, is_on_a_side });
        }
    }

    /// It is in the rules, unless it is written in a cell, or `is_negative` and so holds where no
    /// clue is seen.
    fn add_undrawn(&mut self, at: usize, is_negative: bool, network: &Network) {
        let constraint @ Constraint { relation, .. } = &network.constraints()[at];
        let (cells, member) = (places(&[constraint], network), relation.as_member());
        self.givens.extend(cells.iter().filter(|_| member.is_some_and(|it| it.1.len() == 1)));
        if member.is_some() || is_negative && relation.as_distinct().is_none() {
            let (look, is_on_a_side) = (Look::default(), cells.len() == 2);
            self.hidden.push(Hidden { constraints: vec![at], look, cells, is_on_a_side });
        }
    }
}

/// The cells that some constraints are on, or beside.
fn places(constraints: &[&Constraint], network: &Network) -> Vec<usize> {
    let around = |var| network.grid().and_then(|grid| Some(grid.around(grid.place_of(var)?)));
    cells_of(constraints, network).into_iter().filter_map(around).flatten().collect()
}
