//! Why a house, taken as a whole, rules something out in a chain.

use super::phrases::Writer;
use super::position::Position;
use crate::constraints::shared::Declared;
use crate::engine::{Var, ones};
use crate::explain::steps::{Mark, Premise};
use crate::explain::units::each_once;

impl Writer<'_> {
    /// "in box 1, r1c1 and r1c2 take 3 and 4", if such cells explain that a mark is lost.
    pub(super) fn subset(
        &self,
        house: &Premise,
        lost: Mark,
        position: &Position,
    ) -> Option<String> {
        let takes_it = |cells: &[Var], values: &[i64]| {
            values.len() == cells.len() && values.contains(&lost.1) && !cells.contains(&lost.0)
        };
        let (cells, marks) = fewest_cells(house, position, takes_it)?;
        let (name, values) = (&house.name, self.values(&marks, "and"));
        let others: Vec<Var> =
            open_cells(house, position).filter(|it| !cells.contains(it)).collect();
        Some(if others.len() < cells.len() {
            let mut theirs =
                Vec::from_iter(others.iter().flat_map(|&it| position.marks(it)).copied());
            theirs.retain(|mark| marks.iter().all(|taken| taken.1 != mark.1));
            format!(
                "{name} has its {} in {}",
                self.values(&theirs, "and"),
                self.cells(others, "and")
            )
        } else {
            let verb = if cells.len() == 1 { "takes" } else { "take" };
            format!("in {name}, {} {verb} {values}", self.cells(cells, "and"))
        })
    }

    /// "box 1 has only 3 and 4 for r1c1, r1c2 and r1c3"
    pub(super) fn crowding(&self, house: &Premise, position: &Position) -> Option<String> {
        let (cells, marks) = fewest_cells(house, position, |cells, it| it.len() < cells.len())?;
        let all = each_once(house.cells.iter().flat_map(|&it| position.marks(it)).map(|it| it.1));
        let declared = self.compiled.network.union(&house.cells);
        Some(match declared.iter().find(|value| !all.contains(value)) {
            _ if marks.is_empty() => format!("{} has no value left", self.cell(cells[0])),
            Some(value) if cells.len() > 2 => {
                format!("{} has no place for {}", house.name, self.value((cells[0], value)))
            }
            _ => {
                let (values, cells) = (self.values(&marks, "and"), self.cells(cells, "and"));
                format!("{} has only {values} for {cells}", house.name)
            }
        })
    }
}

fn open_cells<'a>(house: &'a Premise, position: &'a Position) -> impl Iterator<Item = Var> + 'a {
    house.cells.iter().copied().filter(|&cell| position.marks(cell).len() > 1)
}

/// The smallest set of its cells that `fits` with their values, and all their marks. A house that
/// is a clue has few cells.
fn fewest_cells(
    house: &Premise,
    position: &Position,
    fits: impl Fn(&[Var], &[i64]) -> bool,
) -> Option<(Vec<Var>, Vec<Mark>)> {
    let mut sets = Vec::from_iter(1..1usize << house.cells.len());
    sets.sort_by_key(|set| set.count_ones());
    sets.into_iter().find_map(|set| {
        let cells: Vec<Var> = ones(set).map(|at| house.cells[at]).collect();
        let marks: Vec<Mark> = cells.iter().flat_map(|&it| position.marks(it)).copied().collect();
        fits(&cells, &each_once(marks.iter().map(|mark| mark.1))).then_some((cells, marks))
    })
}
