//! Analyses a network once and lowers it to the flat arrays that every search reads.

mod areas;
mod cages;
mod cliques;
mod combinations;
mod complements;
mod covers;
mod divisibility;
mod families;
mod frames;
mod groupings;
mod impartial;
mod intersections;
mod labels;
mod largest_clique;
mod leftovers;
mod pairwise;
mod peers;
mod sums;
mod sweep;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::constraints::Relation;
use crate::constraints::all_different::{Clique, Intersection, Peers};
use crate::constraints::combinations::Combinations;
use crate::constraints::partition::Pairs;
use crate::constraints::same_values::SameValues;
use crate::constraints::shared::{Declared, PeerGroup, Presolved};
use crate::engine::{Frame, Var};
use crate::error::{Error, Result};
use crate::lists::Lists;
use crate::network::{Constraint, Network};
use crate::stop::{Setup, Stop};
pub(crate) use frames::{MAX_CHEAP_VALUES, may_be_interval};
pub(crate) use pairwise::Pairwise;

/// The most bits that all domains together may take.
const MAX_CANDIDATES: usize = 1 << 28;

/// A network with the structure that the compiler found in it. It is shared by all threads and
/// all puzzles of a batch.
#[derive(Debug, Default)]
pub(crate) struct Compiled {
    pub network: Arc<Network>,
    /// By variable.
    pub frames: Vec<Frame>,
    /// They cover every must-differ edge between aligned variables.
    pub cliques: Vec<Clique>,
    /// By variable: the cliques that hold it.
    pub cliques_of: Lists<usize>,
    pub intersections: Vec<Intersection>,
    pub peers: Peers,
    /// The memberships and all-different constraints that take a propagator, for an interval.
    holes: Vec<Relation>,
    /// They follow from the network's own constraints, and only make it quicker to search.
    pub derived: Vec<Constraint>,
    /// Derived too: what pairs and counts allow a group, and sets of variables with equal values.
    pub combinations: Vec<Combinations>,
    pub leftovers: Vec<SameValues>,
    /// Only in a [`Pairwise`] form: what stands for its partition.
    pub pairs: Option<Pairs>,
    /// Whether every constraint confines one variable or says that some differ, and no variable is
    /// an interval.
    pub has_only_all_different: bool,
    /// Whether it was made by [`impartial`](Self::impartial).
    is_impartial: bool,
}

impl Compiled {
    /// With all the time that it needs.
    pub fn new(network: Arc<Network>) -> Result<Self> {
        Self::within(network, true, &Stop::default())
    }

    /// Unless it `derives`, any of the network's constraints can be left out.
    pub fn within(network: Arc<Network>, derives: bool, stop: &Stop) -> Result<Self> {
        let frames = frames::assign(&network, false);
        Self::in_frames(network, frames, derives, stop)
    }

    /// The same, with a bit for each value of every variable that is not too wide for that.
    pub fn in_bits(network: Arc<Network>, derives: bool, stop: &Stop) -> Result<Self> {
        let frames = frames::assign(&network, true);
        Self::in_frames(network, frames, derives, stop)
    }

    fn in_frames(
        network: Arc<Network>,
        frames: Vec<Frame>,
        derives: bool,
        stop: &Stop,
    ) -> Result<Self> {
        let setup = &stop.start_setup();
        let candidates = frames.iter().fold(0usize, |sum, frame| sum.saturating_add(frame.width));
        if candidates > MAX_CANDIDATES {
            return Err(Error::limit(format!(
                "the domains hold {candidates} values in all, past the limit of {MAX_CANDIDATES}"
            )));
        }
        let bare = Self { network, frames, ..Self::default() };
        let implied = if derives { bare.implied_edges(setup) } else { Vec::new() };
        let cliques = bare.cover(&implied, setup);
        let mut compiled = bare.with_cliques(cliques, setup);
        if derives {
            compiled.derived = compiled.derive_sums(setup);
            let refutation = compiled.find_indivisible_house();
            compiled.derived.extend(refutation);
            compiled.leftovers = compiled.find_leftovers(setup);
            compiled.combinations = compiled.find_combinations(setup);
        }
        setup.finish().map(|()| compiled)
    }

    fn with_cliques(mut self, cliques: Vec<Clique>, setup: &Setup) -> Self {
        let places = cliques.iter().zip(0..);
        let places =
            places.flat_map(|(it, at)| it.members.iter().map(move |var| (var.index(), at)));
        self.cliques_of = Lists::grouped(self.network.len(), places);
        self.cliques = cliques;
        self.intersections = self.find_intersections(setup);
        self.peers = self.find_peers();
        self.holes = self.find_holes();
        self.has_only_all_different = !self.has_intervals()
            && self.network.constraints().iter().all(|it| it.relation.is_about_groups());
        self
    }

    /// Whether a value is the same bit in all of some variables.
    fn share_a_frame(&self, vars: &[Var]) -> bool {
        vars.iter().all(|&var| self.frame(var).aligned && self.frame(var) == self.frame(vars[0]))
    }

    /// Whether a must-differ edge joins two variables. If so, they share a frame.
    pub fn must_differ(&self, a: Var, b: Var) -> bool {
        let (these, those) = (&self.cliques_of[a.index()], &self.cliques_of[b.index()]);
        a != b && these.iter().any(|clique| those.binary_search(clique).is_ok())
    }

    /// All that must hold and that the cliques do not cover, with what is derived.
    pub fn relations(&self) -> impl Iterator<Item = &Relation> {
        let constraints = self.network.constraints().iter().chain(&self.derived);
        let relations = constraints.map(|constraint| &constraint.relation);
        relations.filter(|one| !one.is_about_groups()).chain(&self.holes)
    }

    pub fn houses(&self) -> impl Iterator<Item = &Clique> {
        self.cliques.iter().filter(|clique| clique.is_house())
    }
}

impl Presolved for Compiled {
    fn declared(&self) -> &dyn Declared {
        &*self.network
    }

    fn frame(&self, var: Var) -> Frame {
        self.frames[var.index()]
    }

    fn must_differ(&self, a: Var, b: Var) -> bool {
        Compiled::must_differ(self, a, b)
    }

    fn near_peers(&self, var: Var) -> &[Var] {
        &self.peers.near[var.index()]
    }

    fn peer_terms(&self, terms: &[(i64, Var)]) -> Vec<(i64, Vec<Var>)> {
        if self.is_impartial { self.undisputed_groups(terms) } else { self.greedy_groups(terms) }
    }

    fn covers(&self, vars: &[Var], value: i64) -> Vec<Vec<PeerGroup>> {
        match self.is_impartial {
            true => self.impartial_covers(vars, value),
            false => vec![self.greedy_cover(vars, value)],
        }
    }
}
