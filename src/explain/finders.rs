//! The techniques, in the order of the easiest step that each can give.

use super::findings::Findings;
use super::marks::Marks;
use super::patterns::{alternating, intersections, singles, subsets, uniqueness, wings, x_chains};
use super::rating::Rating;
use super::trials::{
    CLUE, CLUE_EXCLUSION, ChainKind, DEPTHS, LAST_IN_CLUE, NAMING, REQUIRED_DIGIT, TIERS,
};
use crate::stop::{Stopped, Timer};

/// Looks for the steps of one technique, or of a few that are found together.
#[derive(Clone, Copy)]
pub(super) enum Finder {
    Pattern(fn(&Marks, &mut Findings)),
    /// A pattern that may take long to seek.
    Slow(fn(&Marks, &mut Findings, &mut Timer) -> Result<(), Stopped>),
    LastInClue,
    Clues,
    RequiredDigits,
    Naming,
    ClueExclusion,
    /// Short chains and case splits, of up to so many tenths.
    Brief(u8),
    UniqueLoops,
    Bug,
    Forcing(ChainKind),
    Nested,
    Cases,
}

/// Techniques up to here never spoil each other, so the order that they are applied in makes no
/// difference to where they get stuck.
pub(super) const ORDER_FREE: Rating = subsets::HIDDEN[1];
/// From here on the number of solutions must be known.
pub(super) const NEEDS_SEARCH: Rating = uniqueness::LOOPS[0];

pub(super) const FINDERS: &[(Rating, Finder)] = {
    use Finder::*;
    &[
        (singles::LAST_VALUE, Pattern(singles::find)),
        (LAST_IN_CLUE[0], LastInClue),
        (intersections::DIRECT, Pattern(intersections::direct)),
        (subsets::DIRECT[0], Pattern(subsets::direct::<2>)),
        (CLUE, Clues),
        (subsets::DIRECT[1], Pattern(subsets::direct::<3>)),
        (intersections::POINTING, Pattern(intersections::locked)),
        (REQUIRED_DIGIT, RequiredDigits),
        (intersections::COMMON_PEER, Pattern(intersections::common_peers)),
        (NAMING, Naming),
        (subsets::NAKED[0], Pattern(subsets::naked::<2>)),
        (subsets::FISH[0], Pattern(subsets::fish::<2>)),
        (subsets::HIDDEN[0], Pattern(subsets::hidden::<2>)),
        (CLUE_EXCLUSION, ClueExclusion),
        (subsets::NAKED[1], Pattern(subsets::naked::<3>)),
        (subsets::FISH[1], Pattern(subsets::fish::<3>)),
        (subsets::HIDDEN[1], Pattern(subsets::hidden::<3>)),
        (x_chains::EASIEST[0], Slow(x_chains::find::<2, false>)),
        (TIERS[0].0, Brief(TIERS[0].1)),
        (wings::WINGS[0], Slow(wings::wings::<3>)),
        (x_chains::GROUPED_TURBOT, Slow(x_chains::find::<2, true>)),
        (uniqueness::LOOPS[0], UniqueLoops),
        (subsets::NAKED[2], Pattern(subsets::naked::<4>)),
        (TIERS[1].0, Brief(TIERS[1].1)),
        (subsets::FISH[2], Pattern(subsets::fish::<4>)),
        (subsets::HIDDEN[2], Pattern(subsets::hidden::<4>)),
        (x_chains::EASIEST[1], Slow(x_chains::find::<3, true>)),
        (wings::WINGS[1], Slow(wings::wings::<4>)),
        (uniqueness::BUG, Bug),
        (x_chains::EASIEST[2], Slow(x_chains::find::<4, true>)),
        (wings::WINGS[2], Slow(wings::wings::<5>)),
        (wings::ALIGNED_PAIR, Slow(wings::aligned_pairs)),
        (TIERS[2].0, Brief(TIERS[2].1)),
        (alternating::EASIEST, Slow(alternating::find)),
        (wings::WINGS[3], Slow(wings::wings::<6>)),
        (ChainKind::Nishio.easiest(), Forcing(ChainKind::Nishio)),
        (ChainKind::Static.easiest(), Forcing(ChainKind::Static)),
        (ChainKind::Dynamic.easiest(), Forcing(ChainKind::Dynamic)),
        (DEPTHS[0].1, Nested),
        (Rating::HIGHEST, Cases),
    ]
};
