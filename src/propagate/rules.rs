//! The named rules, and the propagators that each brings.

use super::Propagator;
use super::different::{HiddenPairs, HiddenSingles, Intersections, Matching, NakedPairs};
use crate::compile::{Clique, Compiled};
use crate::named::Named;
use crate::store::Domains;

/// A kind of deduction that can be switched on by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rule {
    NakedSingles,
    HiddenSingles,
    NakedPairs,
    HiddenPairs,
    Intersections,
    /// Only those of two houses. Small cliques have many more, which cost a search more than they
    /// save. Users cannot name it.
    HouseIntersections,
    Domain,
}

impl Named for Rule {
    const KIND: &str = "rule";
    const ALL: &[(Self, &str, &str)] = &[
        (
            Self::NakedSingles,
            "naked-singles",
            "A placed value leaves the cells that must differ (always on)",
        ),
        (
            Self::HiddenSingles,
            "hidden-singles",
            "A value with one place left in a house goes there",
        ),
        (
            Self::NakedPairs,
            "naked-pairs",
            "Two cells with the same two values take them from their group",
        ),
        (
            Self::HiddenPairs,
            "hidden-pairs",
            "Two values with two places in a house own those places",
        ),
        (
            Self::Intersections,
            "intersections",
            "A value confined to where a house meets a group leaves the rest of the group",
        ),
        (
            Self::Domain,
            "domain",
            "All-different by matching: every value left in a group can be used",
        ),
    ];
}

impl Rule {
    /// What a search runs unless told otherwise.
    pub const FOR_SEARCH: &[Self] = &[Self::HiddenSingles, Self::HouseIntersections];
    /// The strongest fixpoint: `domain` implies the singles and pairs.
    pub const FOR_LOGIC: &[Self] = &[Self::HiddenSingles, Self::Intersections, Self::Domain];

    pub(super) fn install(
        self,
        compiled: &Compiled,
        domains: &Domains,
        into: &mut Vec<Box<dyn Propagator>>,
    ) {
        fn boxed(propagator: impl Propagator + 'static) -> Box<dyn Propagator> {
            Box::new(propagator)
        }
        let (cliques, houses) = (&compiled.cliques, compiled.houses());
        // On two variables, naked singles already leave only supported values.
        let groups = cliques.iter().filter(|clique: &&Clique| clique.members.len() > 2);
        match self {
            Self::NakedSingles => {}
            Self::HiddenSingles => {
                into.extend(houses.map(|house| boxed(HiddenSingles::new(house, domains))))
            }
            Self::NakedPairs => into.extend(groups.map(|group| boxed(NakedPairs::new(group)))),
            Self::HiddenPairs => into.extend(houses.map(|house| boxed(HiddenPairs::new(house)))),
            Self::Intersections | Self::HouseIntersections => {
                let crossings = compiled
                    .intersections
                    .iter()
                    .filter(|at| self == Self::Intersections || cliques[at.other].is_house());
                into.extend(crossings.map(|at| boxed(Intersections::new(at, cliques, domains))));
            }
            Self::Domain => into.extend(groups.map(|group| boxed(Matching::new(group, domains)))),
        }
    }
}
