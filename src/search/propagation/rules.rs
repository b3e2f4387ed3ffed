//! The named rules, and the propagators that each brings.

use std::fmt;
use std::mem::discriminant;

use crate::constraints::all_different::{
    BandIntersections, Bounds, Clique, Fish, HiddenPairs, HiddenSingles, Intersections, Matching,
    NakedPairs, Offset, Subsets,
};
use crate::constraints::linear::SumDomain;
use crate::constraints::shared::Strength;
use crate::constraints::{Comparison, Linear, Relation};
use crate::engine::{Domains, Propagator};
use crate::error::{Error, Result};
use crate::named::{self, Named};
use crate::network::Constraint;
use crate::presolve::Compiled;

/// The search for subsets and fish takes time exponential in their size.
const MAX_CAP: u8 = 8;
const NO_CAP: u8 = u8::MAX;
/// In a larger group, subsets of any size are found by matching, which removes the same values.
const MAX_LISTED_GROUP: usize = 16;

/// A kind of deduction that can be switched on by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rule {
    NakedSingles,
    HiddenSingles,
    NakedPairs,
    HiddenPairs,
    /// Of at most this size.
    Subsets(u8),
    Intersections,
    /// Only those of two houses. Small cliques have many more, which cost a search more than they
    /// save. Users cannot name it.
    HouseIntersections,
    /// Of at most this size.
    Fish(u8),
    Bounds,
    Domain,
    SumBounds,
    SumDomain,
    Shaving,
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
            Self::Subsets(NO_CAP),
            "subsets",
            "Naked and hidden subsets of any size; subsets:N stops at size N",
        ),
        (
            Self::Intersections,
            "intersections",
            "A value confined to where a house meets a group leaves the rest of the group",
        ),
        (
            Self::Fish(4),
            "fish",
            "X-wings up to jellyfish, in any two families of houses; fish:N goes to size N",
        ),
        (Self::Bounds, "bounds", "All-different on each variable's least and greatest value"),
        (
            Self::Domain,
            "domain",
            "All-different by matching: every value left in a group can be used",
        ),
        (Self::SumBounds, "sum-bounds", "Sums narrow only the least and greatest value of a term"),
        (Self::SumDomain, "sum-domain", "Sums leave only values that can make up the total"),
        (
            Self::Shaving,
            "shaving",
            "Tries each value under the other rules, and keeps what some trial leaves",
        ),
    ];

    /// Without its cap.
    fn name(self) -> &'static str {
        let is_alike = |rule: &Self| discriminant(rule) == discriminant(&self);
        Self::ALL.iter().find(|entry| is_alike(&entry.0)).map_or("house-intersections", |at| at.1)
    }

    fn named(text: &str) -> Result<Self> {
        let (name, cap) =
            text.split_once(':').map_or((text, None), |(name, cap)| (name, Some(cap)));
        let Some(&(rule, ..)) = Self::ALL.iter().find(|entry| entry.1 == name) else {
            return Err(named::unknown(Self::KIND, name, Self::ALL.iter().map(|entry| entry.1)));
        };
        match (rule, cap.map(str::parse)) {
            (_, None) => Ok(rule),
            (Self::Subsets(_), Some(Ok(cap @ 1..=MAX_CAP))) => Ok(Self::Subsets(cap)),
            (Self::Fish(_), Some(Ok(cap @ 1..=MAX_CAP))) => Ok(Self::Fish(cap)),
            (Self::Subsets(_) | Self::Fish(_), _) => {
                Err(Error::usage(format!("the size in `{text}` must be from 1 to {MAX_CAP}")))
            }
            _ => Err(Error::usage(format!("`{name}` takes no size"))),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Subsets(cap) | Self::Fish(cap) if Self::ALL.iter().all(|at| at.0 != *self) => {
                write!(f, "{}:{cap}", self.name())
            }
            _ => f.write_str(self.name()),
        }
    }
}

impl Rule {
    /// What a search runs unless told otherwise.
    pub const FOR_SEARCH: &[Self] = &[Self::HiddenSingles, Self::HouseIntersections];
    /// The most that groups show, alone or two at a time: `domain` implies all subsets.
    pub const FOR_LOGIC: &[Self] = &[Self::HiddenSingles, Self::Intersections, Self::Domain];

    /// Refuses a rule that cannot run on this network.
    pub fn check(self, compiled: &Compiled) -> Result<()> {
        let network = &*compiled.network;
        let has_bits = |sum: &Linear| sum.terms.iter().all(|term| !compiled.is_interval(term.1));
        let excess = |part: &Relation| match part {
            Relation::Linear(sum) if sum.comparison == Comparison::Equal && has_bits(sum) => {
                SumDomain::check_size(sum, network).err()
            }
            _ => None,
        };
        for Constraint { relation, origin } in network.constraints() {
            if self == Self::SumDomain
                && let Some(why) = relation.find_map(&excess)
            {
                return Err(Error::limit(format!("`{self}` cannot run on {origin}: {why}")));
            }
        }
        Ok(())
    }

    /// The greatest strength that the rules ask of sums.
    pub(super) fn for_sums(rules: &[Self]) -> Option<Strength> {
        [(Self::SumDomain, Strength::Domain), (Self::SumBounds, Strength::Bounds)]
            .into_iter()
            .find_map(|(rule, strength)| rules.contains(&rule).then_some(strength))
    }

    /// What it brings for variables that must differ.
    pub(super) fn propagators(self, compiled: &Compiled, domains: &Domains) -> Vec<Boxed> {
        let (cliques, houses) = (&compiled.cliques, compiled.houses());
        // On two variables, naked singles already leave only supported values.
        let for_each_group = |make: &dyn Fn(&Clique, &Domains) -> Boxed| {
            let aligned = cliques.iter().filter(|clique| clique.members.len() > 2);
            let offset = compiled.peers.shifted.iter().filter(|terms| terms.len() > 2);
            let offset = offset.filter_map(|terms| Offset::new(terms, &*compiled.network, make));
            aligned.map(|group| make(group, domains)).chain(offset.map(boxed)).collect()
        };
        let intersect = |at| boxed(Intersections::new(at, cliques, domains));
        match self {
            Self::NakedSingles | Self::SumBounds | Self::SumDomain | Self::Shaving => Vec::new(),
            Self::HiddenSingles => {
                houses.map(|it| boxed(HiddenSingles::new(it, domains))).collect()
            }
            Self::NakedPairs => for_each_group(&|group, _| boxed(NakedPairs::new(group))),
            Self::HiddenPairs => houses.map(|house| boxed(HiddenPairs::new(house))).collect(),
            Self::Subsets(cap) => for_each_group(&|group, domains| match cap {
                NO_CAP if group.members.len() > MAX_LISTED_GROUP => {
                    boxed(Matching::new(group, domains))
                }
                _ => boxed(Subsets::new(group, cap.into(), domains)),
            }),
            Self::Intersections => compiled.intersections.iter().map(intersect).collect(),
            Self::HouseIntersections => {
                let (bands, loose) = compiled.house_intersections();
                let bands = bands.iter().map(|band| boxed(BandIntersections::new(band, cliques)));
                bands.chain(loose.iter().map(intersect)).collect()
            }
            Self::Fish(cap) => {
                let families = compiled.parallel_families();
                let pairs = families.iter().flat_map(|a| families.iter().map(move |b| [&a[..], b]));
                let fish = |pair| Fish::new(pair, cap.into(), cliques, &compiled.cliques_of);
                pairs.filter_map(fish).map(boxed).collect()
            }
            Self::Bounds => for_each_group(&|group, _| boxed(Bounds::new(group))),
            Self::Domain => for_each_group(&|group, domains| boxed(Matching::new(group, domains))),
        }
    }
}

type Boxed = Box<dyn Propagator>;

fn boxed(propagator: impl Propagator + 'static) -> Boxed {
    Box::new(propagator)
}
