//! A network as candidates and the units that they compete in.
//!
//! A *unit* is a set of candidates of which at most one holds: the values of a cell, or the places
//! of one value in a group. In a *complete* unit exactly one holds. Techniques see nothing else of
//! the all-different constraints, which is why they are sound for every model.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::groups::{self, Family, Group};
use super::restating::restate;
use crate::engine::{BLOCK_BITS, Var};
use crate::error::{Error, Result};
use crate::lists::Lists;
use crate::network::Network;
use crate::presolve::Compiled;
use crate::stop::Stop;

/// The most places in units that all candidates together may have.
const MAX_OCCURRENCES: usize = 1 << 24;

/// A variable with one value of its frame.
pub(super) type Candidate = usize;
/// The unit of a variable's values has the variable's index. Those of groups follow.
pub(super) type Unit = usize;

/// A candidate's place in a unit.
#[derive(Clone, Copy)]
pub(super) struct Occurrence {
    unit: u32,
    position: u32,
}

impl Occurrence {
    #[inline]
    pub fn unit(self) -> Unit {
        self.unit as usize
    }

    #[inline]
    pub fn position(self) -> usize {
        self.position as usize
    }
}

pub(super) struct Units {
    pub compiled: Arc<Compiled>,
    /// The variables that people know of: all but the helpers that stand for inner expressions.
    pub cells: Vec<Var>,
    pub groups: Vec<Group>,
    pub families: Vec<Family>,
    /// By variable.
    pub groups_of: Lists<usize>,
    /// By group.
    spans: Vec<Range<Unit>>,
    /// By unit, as are the next three.
    pub members: Lists<u32>,
    pub is_complete: Vec<bool>,
    owners: Vec<Option<u32>>,
    /// Where its blocks past the first start among all such. There is one more entry, for the end.
    pub later_starts: Vec<usize>,
    /// By candidate. The occurrence in its cell comes first.
    pub occurrences: Lists<Occurrence>,
}

impl Units {
    pub fn new(compiled: &Compiled, stop: &Stop) -> Result<Self> {
        let restated =
            restate(&compiled.network).map(|it| Compiled::in_bits(it.into(), true, stop));
        let setup = &stop.start_setup();
        let compiled =
            Arc::new(restated.transpose()?.as_ref().unwrap_or(compiled).impartial(setup));
        setup.finish()?;
        let network = &compiled.network;
        let is_cell = |var: Var| !network.declared(var).is_unnamed();
        compiled.require_bits("an explanation", network.vars().filter(|&var| is_cell(var)))?;
        let (groups, groups_of, families) = groups::find(&compiled, is_cell);
        let width = |var: Var| if is_cell(var) { compiled.frames[var.index()].width } else { 0 };
        let grouped = groups.iter().flat_map(|group| group.vars());
        let occurrences: usize = network.vars().chain(grouped).map(width).sum();
        if occurrences > MAX_OCCURRENCES {
            return Err(Error::limit(format!(
                "the model is too large to explain: its cells and groups have {occurrences} candidates, \
                 past the limit of {MAX_OCCURRENCES}"
            )));
        }

        let (mut members, mut candidates) = (Lists::default(), 0);
        for width in network.vars().map(|var| width(var) as u32) {
            members.push(candidates..candidates + width);
            candidates += width;
        }
        let mut is_complete: Vec<bool> = network.vars().map(is_cell).collect();
        let (mut owners, mut spans) = (vec![None; network.len()], Vec::new());
        for (index, group) in groups.iter().enumerate() {
            let first = members.len();
            for places in places_by_value(group, &compiled, &members) {
                members.push(places);
            }
            is_complete.resize(members.len(), group.is_house);
            owners.resize(members.len(), Some(index as u32));
            spans.push(first..members.len());
        }

        let mut later_starts = vec![0];
        for (unit, list) in members.iter().enumerate() {
            later_starts.push(later_starts[unit] + list.len().saturating_sub(1) / BLOCK_BITS);
        }
        let occurrences = members.iter().zip(0..).flat_map(|(list, unit)| {
            list.iter()
                .zip(0..)
                .map(move |(&it, position)| (it as usize, Occurrence { unit, position }))
        });
        let occurrences = Lists::grouped(candidates as usize, occurrences);
        Ok(Self {
            cells: network.vars().filter(|&var| is_cell(var)).collect(),
            groups_of,
            compiled,
            groups,
            families,
            spans,
            members,
            is_complete,
            owners,
            later_starts,
            occurrences,
        })
    }

    pub fn network(&self) -> &Arc<Network> {
        &self.compiled.network
    }

    pub fn candidates(&self) -> Range<Candidate> {
        0..self.occurrences.len()
    }

    #[inline]
    pub fn member(&self, unit: Unit, position: usize) -> Candidate {
        self.members[unit][position] as usize
    }

    /// Live or not.
    #[inline]
    pub fn members_of(&self, unit: Unit) -> impl Iterator<Item = Candidate> + Clone {
        self.members[unit].iter().map(|&member| member as usize)
    }

    #[inline]
    pub fn var(&self, candidate: Candidate) -> Var {
        Var::new(self.occurrences[candidate][0].unit())
    }

    /// Which value of its variable's frame it is.
    #[inline]
    pub fn offset(&self, candidate: Candidate) -> usize {
        candidate - self.member(self.var(candidate).index(), 0)
    }

    pub fn value(&self, candidate: Candidate) -> i64 {
        self.compiled.frames[self.var(candidate).index()].base + self.offset(candidate) as i64
    }

    #[inline]
    pub fn candidate(&self, var: Var, value: i64) -> Option<Candidate> {
        let offset = usize::try_from(value - self.compiled.frames[var.index()].base).ok()?;
        self.members[var.index()].get(offset).map(|&candidate| candidate as usize)
    }

    #[inline]
    pub fn of(&self, candidate: Candidate) -> impl Iterator<Item = Unit> + Clone {
        self.occurrences[candidate].iter().map(|occurrence| occurrence.unit())
    }

    #[inline]
    pub fn holds(&self, unit: Unit, candidate: Candidate) -> bool {
        self.of(candidate).any(|other| other == unit)
    }

    /// Whether two candidates cannot both hold.
    #[inline]
    pub fn sees(&self, a: Candidate, b: Candidate) -> bool {
        a != b && self.of(a).any(|unit| self.holds(unit, b))
    }

    /// The index of the group that a unit belongs to, unless it is a cell's.
    #[inline]
    pub fn owner(&self, unit: Unit) -> Option<usize> {
        self.owners[unit].map(|group| group as usize)
    }

    #[inline]
    pub fn group(&self, unit: Unit) -> Option<&Group> {
        self.owner(unit).map(|group| &self.groups[group])
    }

    /// A group's unit for each value.
    #[inline]
    pub fn in_group(&self, group: usize) -> Range<Unit> {
        self.spans[group].clone()
    }

    /// The unit that a candidate has in a group.
    #[inline]
    pub fn within(&self, group: usize, candidate: Candidate) -> Option<Unit> {
        self.of(candidate).find(|unit| self.spans[group].contains(unit))
    }

    /// With its index, each group that `is_wanted`.
    #[inline]
    pub fn groups_that(
        &self,
        is_wanted: impl Fn(&Group) -> bool,
    ) -> impl Iterator<Item = (usize, &Group)> {
        self.groups.iter().enumerate().filter(move |(_, group)| is_wanted(group))
    }
}

/// In order, with no repeats.
pub(super) fn each_once<T: Ord>(items: impl IntoIterator<Item = T>) -> SmallVec<[T; 16]> {
    let mut items = SmallVec::from_iter(items);
    items.sort_unstable();
    items.dedup();
    items
}

/// For each value that some term of a group may take, the candidates that would take it. In a
/// clique every member is listed, so that a position means one cell in all its units.
fn places_by_value(group: &Group, compiled: &Compiled, cells: &Lists<u32>) -> Vec<Vec<u32>> {
    let mut places = BTreeMap::<i64, (bool, Vec<u32>)>::new();
    for term in &group.terms {
        let values = compiled.frames[term.var.index()].base..;
        for (value, &candidate) in values.zip(&cells[term.var.index()]) {
            let (is_used, list) = places.entry(value + term.offset).or_default();
            *is_used |= compiled.network.values(term.var).contains(value);
            list.push(candidate);
        }
    }
    places.into_values().filter_map(|(is_used, list)| is_used.then_some(list)).collect()
}
