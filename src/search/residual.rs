//! What is left of a puzzle after propagation, as candidates and the groups that exclude them.
//!
//! "A variable has one value" and "a value has one place in a house" are then the same kind of
//! constraint, which is what learning, belief propagation and local search work on. Only live
//! candidates are numbered, so a large grid that is mostly filled makes a small problem.

use std::ops::Range;
use std::sync::Arc;

use crate::engine::{Domains, Var};
use crate::error::Error;
use crate::lists::Lists;
use crate::network::{Network, Role};
use crate::presolve::Compiled;
use crate::stop::Alarm;

/// With more candidates than this, only depth-first search is run.
fn max_candidates(network: &Network) -> usize {
    if network.is_flat { 1 << 24 } else { 1 << 21 }
}

pub(super) fn too_many_candidates(network: &Network) -> Error {
    Error::limit(format!("past the limit of {} candidates for learning", max_candidates(network)))
}

pub(super) struct Residual {
    /// The values of the open variables, by variable and then rising.
    pub pairs: Vec<(Var, i64)>,
    /// By variable: where its candidates begin. One more entry ends the last.
    starts: Vec<u32>,
    /// At most one member of a group is true. First come the variables, then the houses.
    pub groups: Lists<u32>,
    /// So many of the leading groups need a true member.
    pub exact: usize,
    /// So many of the leading groups are those of variables.
    pub open: usize,
    /// By variable: its least value, which is its only one if it is not open.
    pub fixed: Vec<i64>,
    /// By variable.
    greatest: Vec<i64>,
    /// The open variables that are held by their bounds. They have no candidates.
    pub intervals: Vec<Var>,
    pub network: Arc<Network>,
}

impl Residual {
    /// `domains` must be at a fixpoint, with hidden singles if `uses_houses`. `None` if they
    /// are too many, or if the alarm of `domains` rings.
    pub fn new(compiled: &Compiled, domains: &Domains, uses_houses: bool) -> Option<Self> {
        let network = Arc::clone(&compiled.network);
        let open = network.vars().filter(|&var| !domains.is_fixed(var));
        let sizes =
            open.clone().filter(|&var| !domains.is_interval(var)).map(|var| domains.size(var));
        if sizes.sum::<usize>() > max_candidates(&network) {
            return None;
        }
        let (mut pairs, mut starts, mut groups) = (Vec::new(), vec![0], Lists::default());
        for var in network.vars() {
            if !domains.is_fixed(var) && !domains.is_interval(var) {
                groups.push(pairs.len() as u32..(pairs.len() + domains.size(var)) as u32);
                pairs.extend(domains.values(var).map(|value| (var, value)));
            }
            starts.push(pairs.len() as u32);
        }
        let fixed = network.vars().map(|var| domains.min(var)).collect();
        let greatest = network.vars().map(|var| domains.max(var)).collect();
        let (intervals, open) =
            (open.filter(|&var| domains.is_interval(var)).collect(), groups.len());
        let mut all =
            Self { pairs, starts, open, groups, exact: 0, fixed, greatest, intervals, network };

        let (cliques, alarm) = (compiled.cliques.iter(), &mut domains.alarm.clone());
        let (houses, others): (Vec<_>, Vec<_>) =
            cliques.partition(|clique| uses_houses && clique.is_house());
        for house in houses {
            all.push_groups(house.members.iter().map(|&var| (var, 0)), 1, alarm)?;
        }
        all.exact = all.groups.len();
        for clique in others {
            all.push_groups(clique.members.iter().map(|&var| (var, 0)), 2, alarm)?;
        }
        for terms in compiled.peers.shifted.iter() {
            all.push_groups(terms.iter().map(|term| (term.var, term.offset)), 2, alarm)?;
        }
        Some(all)
    }

    /// Adds a group for each value that at least `fewest` of the terms can take.
    fn push_groups(
        &mut self,
        terms: impl Iterator<Item = (Var, i64)>,
        fewest: usize,
        alarm: &mut Alarm,
    ) -> Option<()> {
        let pairs = &self.pairs;
        let members = terms.flat_map(|(var, offset)| {
            self.of(var).map(move |at| (pairs[at].1 + offset, at as u32))
        });
        let mut members: Vec<(i64, u32)> = members.collect();
        members.sort_by_key(|member| member.0);
        let equals = members.chunk_by(|a, b| a.0 == b.0).filter(|run| run.len() >= fewest);
        equals.for_each(|run| self.groups.push(run.iter().map(|member| member.1)));
        alarm.spend(members.len()).ok()
    }

    /// The same with one candidate, its greater value, for each variable that `is_boolean`. Such a
    /// variable has no group, and takes its lesser value if the candidate is removed.
    pub fn with_booleans(&self, is_boolean: impl Fn(Var) -> bool) -> Self {
        let (mut pairs, mut starts, mut renumbered) = (Vec::new(), vec![0], Vec::new());
        for var in self.network.vars() {
            for candidate in self.of(var) {
                let is_kept = !is_boolean(var) || candidate > self.of(var).start;
                renumbered.push(is_kept.then_some(pairs.len() as u32));
                pairs.extend(is_kept.then_some(self.pairs[candidate]));
            }
            starts.push(pairs.len() as u32);
        }
        let renumber = |&member: &u32| renumbered[member as usize];
        let kept = self.groups.iter().filter(|group| group.iter().all(|it| renumber(it).is_some()));
        let groups: Lists<u32> = kept.map(|group| group.iter().filter_map(renumber)).collect();
        let booleans = self.len() - pairs.len();
        Self {
            pairs,
            starts,
            groups,
            exact: self.exact - booleans,
            open: self.open - booleans,
            fixed: self.fixed.clone(),
            greatest: self.greatest.clone(),
            intervals: self.intervals.clone(),
            network: Arc::clone(&self.network),
        }
    }

    /// Adds one that is no variable of the network, and returns its candidate.
    pub fn add_boolean(&mut self) -> usize {
        self.pairs.push((Var::new(self.fixed.len()), 1));
        self.starts.push(self.pairs.len() as u32);
        self.fixed.push(0);
        self.greatest.push(1);
        self.pairs.len() - 1
    }

    /// The one candidate of a variable that was [made a Boolean](Self::with_booleans).
    #[inline]
    pub fn boolean(&self, var: Var) -> Option<usize> {
        Some(self.of(var)).filter(|own| own.len() == 1).map(|own| own.start)
    }

    pub fn has_houses(&self) -> bool {
        self.exact > self.open
    }

    pub fn is_shown(&self, candidate: usize) -> bool {
        self.is_shown_var(self.pairs[candidate].0)
    }

    pub fn is_shown_var(&self, var: Var) -> bool {
        var.index() < self.network.len() && self.network.declared(var).role == Role::Shown
    }

    #[inline]
    pub fn bounds(&self, var: Var) -> (i64, i64) {
        (self.fixed[var.index()], self.greatest[var.index()])
    }

    pub fn is_interval(&self, var: Var) -> bool {
        self.intervals.binary_search(&var).is_ok()
    }

    pub fn len(&self) -> usize {
        self.pairs.len()
    }

    #[inline]
    pub fn of(&self, var: Var) -> Range<usize> {
        self.starts[var.index()] as usize..self.starts[var.index() + 1] as usize
    }

    #[inline]
    pub fn find(&self, var: Var, value: i64) -> Option<usize> {
        let own = self.of(var);
        // Where there are no holes below it, no search is needed.
        let guess = own.start.wrapping_add(value.wrapping_sub(self.fixed[var.index()]) as usize);
        if own.contains(&guess) && self.pairs[guess].1 == value {
            return Some(guess);
        }
        Some(own.start + self.pairs[own].binary_search_by_key(&value, |pair| pair.1).ok()?)
    }

    /// By candidate: the groups that hold it.
    pub fn memberships(&self) -> Lists<u32> {
        let groups = self.groups.iter().zip(0..);
        let pairs = groups.flat_map(|(all, group)| all.iter().map(move |&at| (at as usize, group)));
        Lists::grouped(self.len(), pairs)
    }

    /// A value for each variable, given the true candidates.
    pub fn assignment(&self, chosen: impl Iterator<Item = usize>, into: &mut Vec<i64>) {
        into.clone_from(&self.fixed);
        chosen.map(|at| self.pairs[at]).for_each(|(var, value)| into[var.index()] = value);
        into.truncate(self.network.len());
    }
}
