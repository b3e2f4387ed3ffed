//! A complete unit whose candidates all see another.

use crate::engine::{Block, ones};
use crate::explain::findings::{Findings, Reason};
use crate::explain::groups::Group;
use crate::explain::marks::Marks;
use crate::explain::rating::{Rating, Technique};
use crate::explain::units::Unit;

pub const DIRECT: Rating = Technique::DirectPointing.at(17);
pub const POINTING: Rating = Technique::Pointing.at(26);
const CLAIMING: Rating = Technique::Claiming.at(28);
pub const COMMON_PEER: Rating = Technique::CommonPeer.at(29);

/// Calls `visit` with each unit of a house, and each larger one that holds all its candidates.
#[inline]
fn for_each_covered(marks: &Marks, house: usize, mut visit: impl FnMut(Unit, Unit)) {
    let (units, bases) = (&marks.units, marks.units.in_group(house));
    let overlaps = &units.groups[house].overlaps;
    if overlaps.is_empty() {
        return;
    }
    let open =
        bases.clone().rev().fold(0, |open, base| open << 1 | Block::from(marks.count(base) > 1));
    for base in ones(open).map(|value| bases.start + value) {
        let live = marks.mask(base);
        for &(other, _) in overlaps.iter().filter(|overlap| live & !overlap.1 == 0) {
            let member = units.member(base, live.trailing_zeros() as usize);
            if let Some(cover) = units.within(other, member)
                && marks.count(cover) > marks.count(base)
            {
                visit(base, cover);
            }
        }
    }
}

pub fn locked(marks: &Marks, found: &mut Findings) {
    for (house, group) in marks.units.groups_that(|group| group.is_house) {
        let rating = if group.is_region { POINTING } else { CLAIMING };
        if found.wants(rating) {
            for_each_covered(marks, house, |base, cover| {
                found.cover(rating, marks, &[base], [cover].into_iter());
            });
        }
    }
}

/// Pointing that leaves a value one place in another region, which needs no pencil marks.
pub fn direct(marks: &Marks, found: &mut Findings) {
    let (units, is_region) = (&marks.units, |group: &Group| group.is_region && group.is_house);
    // Once pointing has been needed, any pointing will do.
    if found.floor >= POINTING {
        return locked(marks, found);
    }
    for (house, _) in units.groups_that(is_region) {
        for_each_covered(marks, house, |base, cover| {
            let is_ruled_out = |it| units.holds(cover, it) && !units.holds(base, it);
            for target in marks.live(cover).filter(|&it| !units.holds(base, it)) {
                let touched = units.of(target).filter(|&unit| unit != cover);
                for region in touched.filter(|&unit| units.group(unit).is_some_and(is_region)) {
                    let mut left = marks.live(region).filter(|&it| !is_ruled_out(it));
                    if let (Some(single), None) = (left.next(), left.next()) {
                        found
                            .place(DIRECT, single, || Reason::of([base, region]).covering([cover]));
                    }
                }
            }
        });
    }
}

/// The general case, in which no one unit covers the base: a knight's move, or a queen's.
pub fn common_peers(marks: &Marks, found: &mut Findings) {
    let units = &marks.units;
    // Only offsets let a candidate see two values of another cell.
    let shifted = units.groups_that(|group| !group.is_clique).flat_map(|(_, group)| group.vars());
    let houses = units.groups_that(|group| group.has_odd_peers);
    let bases = shifted.map(|var| var.index()).chain(houses.flat_map(|it| units.in_group(it.0)));
    for base in bases.filter(|&base| marks.count(base) > 1) {
        found.remove(COMMON_PEER, marks.common_peers(marks.live(base)), || Reason::of([base]));
    }
}
