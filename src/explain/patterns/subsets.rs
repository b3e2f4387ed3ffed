//! Some complete units that share no candidate, and fit in as many other units.
//!
//! Cells that fit in values are a naked subset, values that fit in cells a hidden one, and lines
//! that fit in crossing lines a fish.

use super::sets::{Matrix, as_rows};
use crate::engine::{BLOCK_BITS, Block, Var, ones};
use crate::explain::findings::{Findings, Reason};
use crate::explain::groups::Family;
use crate::explain::marks::Marks;
use crate::explain::rating::{Rating, Technique};
use crate::explain::units::Unit;

/// Each by size, from two.
pub const NAKED: [Rating; 3] =
    [Technique::NakedPair.at(30), Technique::NakedTriple.at(36), Technique::NakedQuad.at(50)];
pub const FISH: [Rating; 3] =
    [Technique::XWing.at(32), Technique::Swordfish.at(38), Technique::Jellyfish.at(52)];
pub const HIDDEN: [Rating; 3] =
    [Technique::HiddenPair.at(34), Technique::HiddenTriple.at(40), Technique::HiddenQuad.at(54)];
pub const DIRECT: [Rating; 2] =
    [Technique::DirectHiddenPair.at(20), Technique::DirectHiddenTriple.at(25)];

pub fn naked<const SIZE: usize>(marks: &Marks, found: &mut Findings) {
    let (units, mut matrix) = (&marks.units, Matrix::<SIZE>::new());
    for (index, group) in units.groups_that(|group| group.is_narrow) {
        let cells = as_rows(marks, group.vars().map(|var| var.index()));
        matrix.for_each_set(marks, cells, SIZE, |cells, values| {
            let covers =
                ones(values).filter_map(|value| units.within(index, units.member(cells[0], value)));
            found.cover(NAKED[SIZE - 2], marks, cells, covers);
        });
    }
}

/// Calls `visit` with the house, the units of the values, and the positions of their cells.
fn for_each_hidden<const SIZE: usize>(marks: &Marks, mut visit: impl FnMut(usize, &[Unit], Block)) {
    let (units, mut matrix) = (&marks.units, Matrix::<SIZE>::new());
    for (house, _) in units.groups_that(|group| group.is_house && group.is_narrow) {
        let values = as_rows(marks, units.in_group(house));
        matrix
            .for_each_set(marks, values, SIZE, |values, positions| visit(house, values, positions));
    }
}

fn cells_at(marks: &Marks, house: usize, positions: Block) -> impl Iterator<Item = Unit> + Clone {
    ones(positions).map(move |at| marks.units.groups[house].terms[at].var.index())
}

pub fn hidden<const SIZE: usize>(marks: &Marks, found: &mut Findings) {
    for_each_hidden::<SIZE>(marks, |house, values, positions| {
        found.cover(HIDDEN[SIZE - 2], marks, values, cells_at(marks, house, positions));
    });
}

/// A hidden subset that leaves another value one place in its house, which needs no pencil marks.
pub fn direct<const SIZE: usize>(marks: &Marks, found: &mut Findings) {
    if found.floor >= HIDDEN[SIZE - 2] {
        return hidden::<SIZE>(marks, found);
    }
    for_each_hidden::<SIZE>(marks, |house, values, positions| {
        for other in marks.units.in_group(house) {
            let (inside, left) = (marks.mask(other) & positions, marks.mask(other) & !positions);
            if (inside != 0) & left.is_power_of_two() {
                let single = marks.units.member(other, left.trailing_zeros() as usize);
                found.place(DIRECT[SIZE - 2], single, || {
                    let bases = values.iter().copied().chain([other]);
                    Reason::of(bases).covering(cells_at(marks, house, positions))
                });
            }
        }
    });
}

pub fn fish<const SIZE: usize>(marks: &Marks, found: &mut Findings) {
    let families = marks.units.families.iter();
    let families = families.filter(|family| (SIZE..=BLOCK_BITS).contains(&family.houses.len()));
    for lines in families.clone() {
        for across in families.clone().filter(|&across| !std::ptr::eq(lines, across)) {
            fish_between::<SIZE>(lines, across, marks, found);
        }
    }
}

fn fish_between<const SIZE: usize>(
    lines: &Family,
    across: &Family,
    marks: &Marks,
    found: &mut Findings,
) {
    let (units, mut matrix) = (&marks.units, Matrix::<SIZE>::new());
    let crossing = |candidate| across.position_of[units.var(candidate).index()];
    // As on a plain grid, where the cell at each position of a row is in that column.
    let is_in_place = |(at, var): (usize, Var)| across.position_of[var.index()] == Some(at);
    let is_square =
        lines.houses.iter().all(|&line| units.groups[line].vars().enumerate().all(is_in_place));
    let column = |candidate| crossing(candidate).map_or(!0, |at| 1 << at);
    let row = |base: Unit| match is_square {
        true => (base, marks.mask(base)),
        false => (base, marks.live(base).fold(0, |mask, it| mask | column(it))),
    };
    let value_of = |base: &Unit| units.value(units.member(*base, 0));
    let values = lines.houses.iter().map(|&house| units.in_group(house).len()).max();
    for value in 0..values.unwrap_or(0) {
        let bases = lines.houses.iter().filter_map(|&house| units.in_group(house).nth(value));
        matrix.for_each_set(marks, bases.map(row), SIZE, |bases, crossed| {
            // Houses with different values have different ones at one position.
            if bases.iter().all(|base| value_of(base) == value_of(&bases[0])) {
                let covers = ones(crossed).filter_map(|at| {
                    let house = across.houses[at];
                    let cell = units.groups[house].terms[0].var;
                    units.within(house, units.candidate(cell, value_of(&bases[0]))?)
                });
                found.cover(FISH[SIZE - 2], marks, bases, covers);
            }
        });
    }
}

/// The open cells of a clique that has fewer values left for them than there are cells.
pub fn crowded(marks: &Marks) -> Option<Reason> {
    let units = &marks.units;
    let mut cliques = (0..units.groups.len()).filter(|&group| units.groups[group].is_clique);
    cliques.find_map(|clique| {
        let cells = units.groups[clique].vars().filter(|&var| !marks.is_filled(var));
        let values =
            units.in_group(clique).filter(|&it| marks.live(it).any(|it| marks.is_open(it)));
        (values.clone().count() < cells.clone().count())
            .then(|| Reason::of(cells.map(|var| var.index())).covering(values))
    })
}
