//! A house as a clue: Régin's filter on as many masks as there are values.

use super::clue::{Clue, ClueKind};
use crate::constraints::{Distinct, Relation};
use crate::engine::{Block, Conflict, Var, ones};
use crate::explain::groups::Group;
use crate::explain::units::Units;
use crate::network::{Constraint, Origin};

/// The masks of a larger house could not be packed.
const MAX_VALUES: usize = 11;

pub fn find(units: &Units) -> impl Iterator<Item = Clue> {
    let is_small = |group: &Group| {
        let width = |var: Var| units.compiled.frames[var.index()].width;
        group.is_house && group.vars().all(|var| (3..=MAX_VALUES).contains(&width(var)))
    };
    units.groups_that(is_small).map(|(index, group)| {
        let relation = Relation::Distinct(Distinct(group.vars().collect()));
        let origin =
            Origin { name: units.compiled.cliques[index].name.clone(), ..Origin::default() };
        Clue::new(&[&Constraint { relation, origin }], ClueKind::House, units.network())
    })
}

/// Keeps the values that some way to fill it uses. It gives those that no cell is fixed to.
pub fn narrow(masks: &mut [Block]) -> Result<Block, Conflict> {
    let (mut owners, mut taken) = ([0; MAX_VALUES], 0);
    for cell in 0..masks.len() {
        augment(cell, masks, &mut owners, &mut taken, &mut 0).then_some(()).ok_or(Conflict)?;
    }
    // A value leads to the others of its cell. A cell can switch to one that leads back to its own.
    let mut reach = [0; MAX_VALUES];
    ones(taken).for_each(|value| reach[value] = masks[owners[value]]);
    for via in ones(taken) {
        let onward = reach[via];
        reach.iter_mut().for_each(|from| *from |= onward * (*from >> via & 1));
    }
    let mut open = 0;
    for value in ones(taken) {
        let mask = &mut masks[owners[value]];
        *mask = ones(*mask).fold(0, |kept, other| kept | (reach[other] >> value & 1) << other);
        open |= Block::from(!mask.is_power_of_two()) << value;
    }
    Ok(open)
}

/// Finds a cell a value, if need be by moving others on to theirs.
fn augment(
    cell: usize,
    masks: &[Block],
    owners: &mut [usize],
    taken: &mut Block,
    seen: &mut Block,
) -> bool {
    let unseen = masks[cell] & !*seen;
    *seen |= unseen;
    let free = ones(unseen & !*taken).next();
    let value =
        free.or_else(|| ones(unseen).find(|&it| augment(owners[it], masks, owners, taken, seen)));
    value.inspect(|&value| (owners[value], *taken) = (cell, *taken | 1 << value)).is_some()
}

/// In masks that have been narrowed: how many cells the naked or the hidden subset has by which
/// one of them lost a value.
pub fn subset_size(masks: &[Block], cell: usize, value: usize) -> usize {
    let size = |mut values: Block| loop {
        let joined = masks.iter().filter(|&mask| mask & values != 0).fold(values, |a, b| a | b);
        if std::mem::replace(&mut values, joined) == joined {
            return values.count_ones() as usize;
        }
    };
    size(1 << value).min(size(masks[cell]))
}
