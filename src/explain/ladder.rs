//! The techniques, in the order of the easiest step that each can give.

use super::findings::Findings;
use super::marks::Marks;
use super::patterns::{chains, intersections, links, singles, subsets, uniqueness, wings};
use super::scale::Rating;
use super::trials::{CLUE, CLUE_EXCLUSION, DEPTHS, LAST_IN_CLUE, Reach};
use crate::stop::{Stopped, Watch};

#[derive(Clone, Copy)]
pub(super) enum Rung {
    Pattern(fn(&Marks, &mut Findings)),
    /// A pattern that may take long to seek.
    Long(fn(&Marks, &mut Findings, &mut Watch) -> Result<(), Stopped>),
    LastInClue,
    Clues,
    ClueExclusion,
    UniqueLoops,
    Grave,
    Cheapest(Reach),
    Nested,
    Cases,
}

/// Techniques up to here never spoil each other, so the order that they are applied in makes no
/// difference to where they get stuck.
pub(super) const ORDER_FREE: Rating = subsets::HIDDEN[1];
/// From here on the number of solutions must be known.
pub(super) const NEEDS_SEARCH: Rating = uniqueness::LOOPS[0];

pub(super) const LADDER: &[(Rating, Rung)] = {
    use Rung::*;
    &[
        (singles::LAST_VALUE, Pattern(singles::find)),
        (LAST_IN_CLUE[0], LastInClue),
        (intersections::DIRECT, Pattern(intersections::direct)),
        (subsets::DIRECT[0], Pattern(subsets::direct::<2>)),
        (CLUE, Clues),
        (subsets::DIRECT[1], Pattern(subsets::direct::<3>)),
        (intersections::POINTING, Pattern(intersections::locked)),
        (intersections::COMMON_PEER, Pattern(intersections::common_peers)),
        (subsets::NAKED[0], Pattern(subsets::naked::<2>)),
        (subsets::FISH[0], Pattern(subsets::fish::<2>)),
        (subsets::HIDDEN[0], Pattern(subsets::hidden::<2>)),
        (CLUE_EXCLUSION, ClueExclusion),
        (subsets::NAKED[1], Pattern(subsets::naked::<3>)),
        (subsets::FISH[1], Pattern(subsets::fish::<3>)),
        (subsets::HIDDEN[1], Pattern(subsets::hidden::<3>)),
        (links::EASIEST[0], Long(links::find::<2, false>)),
        (wings::WINGS[0], Long(wings::wings::<3>)),
        (links::GROUPED_TURBOT, Long(links::find::<2, true>)),
        (uniqueness::LOOPS[0], UniqueLoops),
        (subsets::NAKED[2], Pattern(subsets::naked::<4>)),
        (subsets::FISH[2], Pattern(subsets::fish::<4>)),
        (subsets::HIDDEN[2], Pattern(subsets::hidden::<4>)),
        (links::EASIEST[1], Long(links::find::<3, true>)),
        (wings::WINGS[1], Long(wings::wings::<4>)),
        (uniqueness::BUG, Grave),
        (links::EASIEST[2], Long(links::find::<4, true>)),
        (wings::WINGS[2], Long(wings::wings::<5>)),
        (wings::ALIGNED_PAIR, Long(wings::aligned_pairs)),
        (chains::EASIEST, Long(chains::find)),
        (wings::WINGS[3], Long(wings::wings::<6>)),
        (Reach::Short.easiest(), Cheapest(Reach::Short)),
        (Reach::OneValue.easiest(), Cheapest(Reach::OneValue)),
        (Reach::Static.easiest(), Cheapest(Reach::Static)),
        (Reach::Dynamic.easiest(), Cheapest(Reach::Dynamic)),
        (DEPTHS[0].1, Nested),
        (Rating::HIGHEST, Cases),
    ]
};
