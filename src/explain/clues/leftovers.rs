//! The law of leftovers, as people use it: some lines against the regions that lie mostly in them.
//!
//! The compiler finds leftovers too, but it breaks ties by order and keeps no names. A rating must
//! not depend on the first, and a step needs the second.

use super::clue::{Clue, ClueKind};
use crate::constraints::Relation;
use crate::engine::Var;
use crate::explain::groups::Group;
use crate::explain::units::{Units, each_once};
use crate::network::{Constraint, Origin};

/// Every run of lines is compared with every region, which is slow on a larger grid.
const MAX_LINES: usize = 25;

pub fn find(units: &Units) -> Vec<Clue> {
    let is_region = |group: &Group| group.is_house && group.is_region;
    let regions: Vec<usize> = units.groups_that(is_region).map(|it| it.0).collect();
    let mut found: Vec<Clue> = Vec::new();
    for lines in units.families.iter().map(|it| &it.houses).filter(|it| it.len() <= MAX_LINES) {
        for run in (2..lines.len()).flat_map(|len| lines.windows(len)) {
            let Some(sides) = sides(units, run, &regions) else { continue };
            let clue = clue(units, run, sides);
            if found.iter().all(|known| known.cells != clue.cells) {
                found.push(clue);
            }
        }
    }
    found
}

/// The cells that only the lines have, and those that only the regions have.
fn sides(units: &Units, lines: &[usize], regions: &[usize]) -> Option<[Vec<Var>; 2]> {
    let (cliques, is_in) = (&units.compiled.cliques, |var: Var, houses: &[usize]| {
        units.groups_of[var.index()].iter().filter(|group| houses.contains(group)).count()
    });
    let cells = |house: &usize| cliques[*house].members.iter().copied();
    let size = cells(&lines[0]).len();
    let is_mostly_in =
        |it: &usize| 2 * cells(it).map(|var| is_in(var, lines)).sum::<usize>() > size;
    let regions: Vec<usize> = regions.iter().copied().filter(is_mostly_in).collect();
    let is_alike = |&house: &usize| {
        cliques[house].values == cliques[lines[0]].values && cells(&house).len() == size
    };
    let is_tiling = regions.len() == lines.len()
        && lines.iter().chain(&regions).all(is_alike)
        && regions.iter().flat_map(cells).all(|var| is_in(var, &regions) == 1);
    let only = |these: &[usize], those: &[usize]| {
        each_once(these.iter().flat_map(cells).filter(|&var| is_in(var, those) == 0)).into_vec()
    };
    let sides = is_tiling.then(|| [only(lines, &regions), only(&regions, lines)])?;
    (1..size).contains(&sides[0].len()).then_some(sides)
}

fn clue(units: &Units, lines: &[usize], sides: [Vec<Var>; 2]) -> Clue {
    let name = |house: usize| units.compiled.cliques[house].name.as_deref().unwrap_or("a house");
    let joint = if lines.len() == 2 { "and" } else { "to" };
    let name =
        format!("the leftovers of {} {joint} {}", name(lines[0]), name(lines[lines.len() - 1]));
    let are_equal = |values: &[i64]| {
        let (a, b) = values.split_at(values.len() / 2);
        a.iter().all(|value| b.contains(value)) && b.iter().all(|value| a.contains(value))
    };
    let constraint = Constraint {
        relation: Relation::predicate(sides.concat(), are_equal),
        origin: Origin::named(name),
    };
    Clue::new(&[&constraint], ClueKind::Leftovers(sides), units.network())
}
