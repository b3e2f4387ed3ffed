//! What a solver can see of a puzzle under fog, and how far that leads.

mod stages;

use std::sync::Arc;

use super::clues::{cells_of, split};
use crate::drawing::Fog;
use crate::engine::{Literal, Var};
use crate::error::Result;
use crate::network::{Constraint, Look, Network, Passage};
use crate::search::{Givens, Monitor, Prober, Settings, Strategy};
pub(super) use stages::{Progress, Resumption};

/// Constraints that come into view together. Its cells are indexes of the grid.
struct Hidden {
    constraints: Vec<usize>,
    cells: Vec<usize>,
    /// A mark on the side between two cells shows from either.
    needs_all: bool,
}

/// A puzzle under fog.
pub(crate) struct Fogged {
    /// With the givens of a bare grid.
    network: Network,
    fog: Fog,
    hidden: Vec<Hidden>,
    /// By cell.
    is_given: Vec<bool>,
}

impl Fogged {
    /// `None` if there is no fog.
    pub fn new(network: &Network, givens: Givens) -> Result<Option<Self>> {
        let Some(script) = network.script.clone().filter(|it| it.has_fog) else { return Ok(None) };
        let Some(fog) = network.drawing()?.fog else { return Ok(None) };
        let mut network = network.clone();
        givens.values().try_for_each(|(at, value)| network.fix(network.variables()[at], value))?;
        let is_given = vec![false; fog.height * fog.width];
        let mut fogged = Self { network, fog, hidden: Vec::new(), is_given };
        let hides_links = script.passages.iter().any(|it| it.is_linked && it.look.is_drawn());
        for Passage { clue, constraints, look, .. } in &script.passages {
            if look.is_drawn() && !clue.text.ends_with("()") {
                fogged.hide_drawn(constraints.clone().collect(), *look);
            } else {
                let is_negative = look.reads_notes && hides_links && !look.is_drawn();
                constraints.clone().for_each(|at| fogged.hide_undrawn(at, is_negative));
            }
        }
        let added = script.constraints..fogged.network.constraints().len();
        added.for_each(|at| fogged.hide_undrawn(at, false));
        Ok(Some(fogged))
    }

    fn places(&self, constraints: &[&Constraint]) -> Vec<usize> {
        let grid = self.network.grid().into_iter();
        let vars = cells_of(constraints, &self.network);
        let places = |var| grid.clone().filter_map(move |it| Some(it.around(it.place_of(var)?)));
        vars.into_iter().flat_map(places).flatten().collect()
    }

    /// A line shows piece by piece, and one that has a bulb from there on. All else shows whole.
    fn hide_drawn(&mut self, positions: Vec<usize>, look: Look) {
        let statement = Vec::from_iter(positions.iter().map(|&at| &self.network.constraints()[at]));
        let parts =
            if statement.is_empty() { Vec::new() } else { split(&statement, &self.network) };
        let mut hidden = Vec::<Hidden>::new();
        for part in &parts {
            let mut cells = self.places(&Vec::from_iter(part.iter().map(|&at| statement[at])));
            let is_dot = parts.len() == 1 && cells.len() == 2 && !look.has_line && !look.has_area;
            let joins = |it: &&Hidden| it.cells.iter().any(|cell| cells.contains(cell));
            if let Some(earlier) =
                hidden.iter().find(joins).filter(|_| look.has_line && look.has_mark)
            {
                cells.extend(Vec::from_iter(earlier.cells.iter().filter(|it| !cells.contains(it))));
            }
            let constraints = part.iter().map(|&at| positions[at]).collect();
            hidden.push(Hidden { constraints, cells, needs_all: !is_dot });
        }
        self.hidden.append(&mut hidden);
    }

    /// What is not drawn is in the rules, unless it is written in a cell, or `is_negative` and so
    /// holds where no clue is seen.
    fn hide_undrawn(&mut self, at: usize, is_negative: bool) {
        let constraint @ Constraint { relation, .. } = &self.network.constraints()[at];
        let (cells, member) = (self.places(&[constraint]), relation.as_member());
        if let (Some((_, values)), &[cell]) = (member, &cells[..]) {
            self.is_given[cell] |= values.len() == 1;
        }
        if member.is_some() || is_negative && relation.as_distinct().is_none() {
            self.hidden.push(Hidden { constraints: vec![at], needs_all: cells.len() != 2, cells });
        }
    }

    /// By constraint: whether it is in view once some variables are solved.
    fn in_view(&self, is_solved: impl Fn(Var) -> bool) -> Vec<bool> {
        let var = |at: usize| self.network.grid().and_then(|grid| grid.cells[at]);
        let is_clear = self.fog.clear(|at| var(at).is_some_and(&is_solved), |at| self.is_given[at]);
        let mut in_view = vec![true; self.network.constraints().len()];
        for Hidden { constraints, cells, needs_all } in &self.hidden {
            let mut clear = cells.iter().map(|&at| is_clear[at]);
            let is_seen = if *needs_all { clear.all(|it| it) } else { clear.any(|it| it) };
            constraints.iter().for_each(|&at| in_view[at] = is_seen);
        }
        in_view
    }

    fn strategy(&self, in_view: &[bool], settings: &Settings) -> Result<Strategy> {
        Strategy::new(Arc::new(self.network.filtered(|at| in_view[at])), settings.clone())?
            .in_bits()
    }

    /// If the one `solution` cannot be reached without a guess, the values that can.
    pub fn short_of_a_guess(
        &self,
        solution: &[i64],
        settings: &Settings,
    ) -> Result<Option<Vec<(Var, i64)>>> {
        let (mut is_solved, mut seen) = (vec![false; self.network.len()], Vec::new());
        loop {
            let in_view = self.in_view(|var| is_solved[var.index()]);
            let shown = self.network.variables().iter().copied();
            if !in_view.contains(&false) || shown.clone().all(|var| is_solved[var.index()]) {
                return Ok(None);
            } else if in_view == seen {
                let solved = shown.filter(|var| is_solved[var.index()]);
                return Ok(Some(solved.map(|var| (var, solution[var.index()])).collect()));
            }
            let found = forced(&self.strategy(&in_view, settings)?, solution, &is_solved)?;
            found.into_iter().for_each(|var| is_solved[var.index()] = true);
            seen = in_view;
        }
    }
}

/// The variables that no solution gives another value than this one does, but for those that are
/// known to be such.
fn forced(strategy: &Strategy, solution: &[i64], is_known: &[bool]) -> Result<Vec<Var>> {
    let shown = strategy.compiled.network.variables();
    strategy.compiled.require_bits("fog", shown.iter().copied())?;
    let (mut prober, monitor) = (Prober::new(strategy), &mut Monitor::start(strategy.stop()));
    prober.pose(&[], monitor)?;
    let (known, mut open): (Vec<Var>, Vec<Var>) = shown.iter().partition(|it| is_known[it.index()]);
    let truth = |var: Var| Literal::Is(var, solution[var.index()]);
    known.into_iter().try_for_each(|var| prober.establish(truth(var), monitor))?;
    let mut forced = Vec::new();
    while let Some(var) = open.pop() {
        let other = Literal::IsNot(var, solution[var.index()]);
        if prober.exists(Some(other), u64::MAX, monitor)? == Some(true) {
            open.retain(|it| prober.assignment()[it.index()] == solution[it.index()]);
        } else {
            prober.establish(truth(var), monitor)?;
            forced.push(var);
        }
    }
    Ok(forced)
}
