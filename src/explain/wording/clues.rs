//! Sentences for what a clue rules out, by itself or in a chain.

use super::phrases::Writer;
use super::position::Position;
use crate::constraints::Table;
use crate::engine::Var;
use crate::explain::clues::{ClueKind, as_pair, is_fixing_rule};
use crate::explain::quoting::{list, statement_names};
use crate::explain::steps::{Mark, Premise, PremiseKind, Step};
use crate::explain::units::each_once;
use crate::network::{Constraint, Grid};

/// More clues, or cells of a drawing or of a broken clue, than this are not listed.
const MAX_NAMED: usize = 6;

impl Writer<'_> {
    pub(super) fn clues(&self) -> Vec<&Premise> {
        self.premises(|kind| matches!(kind, PremiseKind::Clue(_)))
    }

    pub(super) fn clue(&self) -> String {
        let (position, lost) = (self.position(), &self.step.removed);
        let ([clue], []) = (&self.clues()[..], &self.step.placed[..]) else {
            return self.summary();
        };
        let (name, conclusion) = (&clue.name, self.narrowing(lost, &position, false));
        if let Some(ClueKind::Leftovers(sides)) = clue.as_clue().map(|it| &it.kind) {
            let [inside, outside] = sides.each_ref().map(|it| self.cells(it.clone(), "and"));
            let verb = if sides[0].len() == 1 { "holds" } else { "hold" };
            return format!("by {name}, {inside} {verb} the same as {outside}, so {conclusion}");
        }
        let Some(sum) = self.sum_of(clue) else { return self.summary() };
        let arithmetic = self.combinations(&sum, &position).unwrap_or_else(|| {
            let options = || Some(self.all_options(&self.narrowed_cells()));
            let grounds = self.extremes((&sum, true), lost, &position).or_else(options);
            let grounds = grounds.filter(|it| !it.is_empty()).map(|it| format!(", where {it}"));
            self.equation(&sum) + &grounds.unwrap_or_default()
        });
        format!("by {name}, {arithmetic}, so {conclusion}")
    }

    /// From its cells and its clues alone, as for a step that stands for several.
    pub fn summary(&self) -> String {
        let (Step { removed, placed, .. }, clues) = (self.step, self.clues());
        let mut names = each_once(clues.iter().map(|it| it.name.to_string())).into_vec();
        if names.len() > MAX_NAMED + 1 {
            let more = format!("{} more rules and clues", names.len() - MAX_NAMED);
            names.splice(MAX_NAMED.., [more]);
        }
        let rules = if names.is_empty() { "the rules".to_owned() } else { list(names, "and") };
        let is_line = clues.len() > 1 && clues.iter().all(|it| it.cells.len() == 2);
        let conclusion = match (&removed[..], &placed[..]) {
            ([], []) => "there is no solution".to_owned(),
            (_, []) => {
                let has_classes = clues.iter().all(|it| self.alternates(it));
                self.narrowing(removed, &self.position(), has_classes)
            }
            _ => self.conclusion(),
        };
        let mut cells = self.narrowed_cells();
        // Along a line, most cells are both cause and effect.
        cells.retain(|cell| !is_line || removed.iter().all(|mark| mark.0 != cell.cells[0]));
        let is_drawn = self.compiled.network.grid().is_some_and(Grid::is_drawn);
        match &cells[..] {
            [] => format!("by {rules}, {conclusion}"),
            cells if is_drawn && cells.len() > MAX_NAMED => {
                format!("by {rules} and what is drawn so far, {conclusion}")
            }
            cells if cells.len() > 2 * MAX_NAMED => {
                format!("by {rules} and the marks so far, {conclusion}")
            }
            cells => format!("{}. So by {rules}, {conclusion}", self.all_options(cells)),
        }
    }

    /// For the step in which some constraints come into view, each with whether all of it does.
    pub fn lifting<'c>(&self, revealed: impl Iterator<Item = (&'c Constraint, bool)>) -> String {
        let phrase = |(constraint, is_whole): (&Constraint, bool)| {
            let name = statement_names([&constraint.origin].into_iter());
            let member = constraint.relation.as_member().filter(|_| !is_fixing_rule(constraint));
            match member.and_then(|(var, values)| Some((var, values.bounds()?))) {
                Some((var, (value, high))) if value == high => {
                    (format!("the {} in {}", self.value((var, value)), self.cell(var)), false)
                }
                _ => (name, !is_whole),
            }
        };
        let mut phrases = each_once(revealed.map(phrase));
        phrases.dedup_by(|a, b| a.0 == b.0);
        let phrases = phrases
            .into_iter()
            .map(|(it, is_part)| if is_part { format!("part of {it}") } else { it });
        format!("it lifts from {}", list(phrases, "and"))
    }

    pub(super) fn required_digit(&self) -> String {
        let (clue, position) = (self.clues()[0], self.position());
        let (need, conclusion) =
            (self.need(clue, &self.step.removed, &position), self.conclusion());
        match self.sum_of(clue).and_then(|sum| self.combinations(&sum, &position)) {
            Some(sums) => format!("by {}, {sums}. It {need}, so {conclusion}", clue.name),
            None => format!("{} {need}, so {conclusion}", self.cited(clue)),
        }
    }

    /// "needs 1 in r1c1 or r1c2", for marks of one value outside a clue.
    fn need(&self, clue: &Premise, lost: &[Mark], position: &Position) -> String {
        let is_place = |&cell: &Var| {
            position.marks(cell).contains(&(cell, lost[0].1))
                && lost.iter().any(|mark| self.compiled.must_differ(mark.0, cell))
        };
        let places = self.cells(clue.cells.iter().copied().filter(is_place), "or");
        format!("needs {} in {places}", self.value(lost[0]))
    }

    /// Its name, and its equation if it is a sum that nobody wrote as such.
    pub(super) fn cited(&self, clue: &Premise) -> String {
        let is_whole = clue.as_clue().is_some_and(|it| matches!(it.kind, ClueKind::Statement));
        match self.sum_of(clue).filter(|_| !is_whole) {
            Some(sum) => format!("{} [{}]", clue.name, self.equation(&sum)),
            None => clue.name.to_string(),
        }
    }

    /// What a clue rules out in a chain, in parts that each come with their reason.
    pub(super) fn consequences(
        &self,
        clue: &Premise,
        lost: &[Mark],
        position: &Position,
    ) -> Vec<(String, String)> {
        let (inside, mut outside): (Vec<Mark>, Vec<Mark>) =
            lost.iter().partition(|mark| clue.cells.contains(&mark.0));
        let is_house = clue.as_clue().is_some_and(|it| matches!(it.kind, ClueKind::House));
        let reason = |mark: Mark| {
            let subset = is_house.then(|| self.subset(clue, mark, position)).flatten();
            subset.unwrap_or_else(|| self.cited(clue))
        };
        let mut inside = Vec::from_iter(inside.into_iter().map(|mark| (reason(mark), mark)));
        inside.sort();
        let has_classes = self.alternates(clue);
        let mut parts = Vec::from_iter(inside.chunk_by(|a, b| a.0 == b.0).map(|alike| {
            let marks = Vec::from_iter(alike.iter().map(|it| it.1));
            (self.narrowing(&marks, position, has_classes), alike[0].0.clone())
        }));
        // The case of a split has said what its cells hold.
        if !outside.is_empty() && self.step.split.len() > 1 && clue.cells == self.step.split {
            parts.push((self.denied(&std::mem::take(&mut outside)), "they see those".to_owned()));
        }
        outside.sort_by_key(|mark| mark.1);
        for marks in outside.chunk_by(|a, b| a.1 == b.1) {
            let need = self.need(clue, marks, position);
            parts.push((self.denied(marks), format!("{} {need}", self.cited(clue))));
        }
        parts
    }

    /// Why a clue cannot be met.
    pub(super) fn breach(&self, clue: &Premise, position: &Position) -> String {
        let is_house = clue.as_clue().is_some_and(|it| matches!(it.kind, ClueKind::House));
        if let Some(crowding) = is_house.then(|| self.crowding(clue, position)).flatten() {
            return crowding;
        }
        let network = &self.compiled.network;
        let options = || {
            let left = clue.cells.iter().map(|&cell| position.marks(cell));
            let left = left
                .filter(|it| !it.is_empty() && (it.len() as u64) < network.values(it[0].0).len());
            let left = Vec::from_iter(left);
            let is_drawn = network.grid().is_some_and(Grid::is_drawn);
            (!is_drawn && (1..=MAX_NAMED).contains(&left.len())).then(|| self.left_with(left))
        };
        let cited = self.cited(clue);
        let extremes = self
            .sum_of(clue)
            .and_then(|sum| self.extremes((&sum, cited != *clue.name), &[], position));
        let grounds = extremes.or_else(options).map(|it| format!(", as {it}"));
        format!("{cited} cannot be met{}", grounds.unwrap_or_default())
    }

    /// Whether it is a pair that reads the same both ways, and so may tell low from high, or odd
    /// from even, as a whisper or a white dot does.
    pub(super) fn alternates(&self, clue: &Premise) -> bool {
        let is_symmetric = |(_, table): (_, &Table)| {
            each_once(table.rows().map(|row| [row[1], row[0]])).iter().eq(table.rows())
        };
        clue.as_clue().and_then(as_pair).is_some_and(is_symmetric) && self.sum_of(clue).is_none()
    }

    /// It goes without saying that a cell has the values that it was declared with.
    fn narrowed_cells(&self) -> Vec<&Premise> {
        let (mut cells, network) = (self.bases(), &self.compiled.network);
        cells.retain(|cell| (cell.marks.len() as u64) < network.values(cell.cells[0]).len());
        cells
    }
}
