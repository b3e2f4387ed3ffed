//! Derives sums from houses.
//!
//! The total of some houses that do not overlap is known. Take away the sums that lie inside them,
//! and the cells that are left, the *innies*, have a known total too. Take away those that stick
//! out as well, and so have the cells that stick out, the *outies*.

use std::cmp::Reverse;

use hashbrown::HashSet;

use super::cages::{Cage, Cut};
use super::complements::{self, is_modest};
use super::families::Family;
use super::{Compiled, areas};
use crate::constraints::all_different::Clique;
use crate::constraints::shared::Presolved;
use crate::constraints::{Comparison, Linear, Relation};
use crate::engine::Var;
use crate::network::Constraint;
use crate::stop::Setup;

/// The most terms of a sum that is worth its cost: innies of one house, which all differ; innies or
/// outies of several; a mix of both; cages that are merged; and any with an extreme total.
const MAX_REMAINDER: usize = 8;
const MAX_ONE_SIDED: usize = 6;
const MAX_MIXED: usize = 4;
const MAX_MERGED: usize = 5;
const MAX_TIGHT: usize = 16;

/// Cages that overlap others wait for a later layer, of which there are at most this many.
const MAX_LAYERS: usize = 3;

struct Deriver<'a> {
    compiled: &'a Compiled,
    setup: &'a Setup<'a>,
    cages: Vec<Cage>,
    /// By variable.
    cage_of: Vec<Option<usize>>,
    is_inside: Vec<bool>,
    /// The houses of the area, and whether they follow one another.
    area: Vec<&'a Clique>,
    is_run: bool,
    known: HashSet<(Vec<(i64, Var)>, i64)>,
    derived: Vec<Constraint>,
}

impl Compiled {
    /// Any network has them, even one that was compiled without what is derived.
    pub fn derive_sums(&self, setup: &Setup) -> Vec<Constraint> {
        let network = &self.network;
        let stated = network.constraints().iter().map(|it| &it.relation);
        // Pairs come last, so that marks between cells do not push a cage to a later layer.
        let sums = stated.clone().filter_map(|it| Cage::of_sum(it, network));
        let mut waiting: Vec<Cage> = sums
            .chain(setup.cut(stated.clone()).filter_map(|it| Cage::of_pair(it, network)))
            .collect();
        if waiting.is_empty() && !stated.clone().any(|it| matches!(it, Relation::Linear(_))) {
            return Vec::new();
        }
        let mut families = self.families();
        // Two bits that differ are a house too, but a board has too many, and they give nothing.
        families.retain(|family| family[0].values.len() > 2 && is_modest(&family[0].values));
        let known = waiting
            .iter()
            .map(|cage| (cage.vars.iter().map(|&var| (1, var)).collect(), cage.total));
        let mut deriver = Deriver {
            compiled: self,
            setup,
            known: known.collect(),
            derived: complements::derive(network, &families, setup),
            cages: Vec::new(),
            cage_of: vec![None; network.len()],
            is_inside: vec![false; network.len()],
            area: Vec::new(),
            is_run: true,
        };
        for _ in 0..MAX_LAYERS {
            if deriver.take_layer(&mut waiting) {
                deriver.visit_areas(&families);
            }
        }
        deriver.derived
    }
}

impl<'a> Deriver<'a> {
    /// Takes as many of the cages as do not overlap. Says whether there were any.
    fn take_layer(&mut self, waiting: &mut Vec<Cage>) -> bool {
        self.cages.clear();
        self.cage_of.fill(None);
        let disputed = if self.compiled.is_impartial { self.rank(waiting) } else { Vec::new() };
        for cage in std::mem::take(waiting) {
            if cage.vars.iter().any(|var| self.cage_of[var.index()].is_some()) {
                waiting.push(cage);
            } else {
                cage.vars.iter().for_each(|var| self.cage_of[var.index()] = Some(self.cages.len()));
                self.cages.push(cage);
            }
        }
        waiting.extend(disputed);
        !self.cages.is_empty()
    }

    /// Puts cages without repeats first, then by size and total. Takes out those that still tie
    /// with one that they overlap.
    fn rank(&self, cages: &mut Vec<Cage>) -> Vec<Cage> {
        let key =
            |it: &Cage| Reverse((self.compiled.all_differ(&it.vars), it.vars.len(), it.total));
        cages.sort_by_cached_key(|cage| (key(cage), cage.vars.clone()));
        cages.dedup_by(|a, b| a.vars == b.vars && a.total == b.total);
        let places = |cage: &Cage| {
            let key = key(cage);
            cage.vars.clone().into_iter().map(move |var| (key, var))
        };
        let mut seen = HashSet::new();
        let shared: HashSet<_> =
            cages.iter().flat_map(places).filter(|&it| !seen.insert(it)).collect();
        cages.extract_if(.., |cage| places(cage).any(|it| shared.contains(&it))).collect()
    }

    /// Small areas first, since a sum that is found twice keeps its first name.
    fn visit_areas(&mut self, families: &[Family<'a>]) {
        let Compiled { network, is_impartial, .. } = self.compiled;
        let clusters: Vec<_> = (families.iter())
            .map(|family| {
                let are_joined = |a: usize, b: usize| self.share_a_cage(family[a], family[b]);
                let has_runs = !is_impartial || areas::is_ordered(family, network);
                (!has_runs).then(|| areas::clusters(family.len(), are_joined))
            })
            .collect();
        for len in 1..=families.iter().map(Vec::len).max().unwrap_or(0) {
            for (family, clusters) in families.iter().zip(&clusters) {
                self.is_run = clusters.is_none();
                if let Some(clusters) = clusters {
                    for cluster in self.setup.cut(clusters).filter(|cluster| cluster.len() == len) {
                        let area: Vec<_> = cluster.iter().map(|&at| family[at]).collect();
                        self.visit(&area, false);
                    }
                    continue;
                }
                self.setup.cut(family.windows(len)).for_each(|run| self.visit(run, false));
                let apart = (0..family.len()).flat_map(|b| (1..b).map(move |a| (a - 1, b)));
                for (a, b) in self.setup.cut(apart.take_while(|_| len == 2)) {
                    if self.share_a_cage(family[a], family[b]) {
                        self.visit(&[family[a], family[b]], false);
                    }
                }
            }
        }
        self.is_run = false;
        for family in families {
            let is_covered = |house: &&Clique| {
                let caged = house.members.iter().filter(|var| self.cage_of[var.index()].is_some());
                2 * caged.count() > house.members.len()
            };
            let covered: Vec<&Clique> = family.iter().copied().filter(is_covered).collect();
            if covered.len() > 1 {
                self.visit(&covered, true);
            }
        }
    }

    fn share_a_cage(&self, a: &Clique, b: &Clique) -> bool {
        let mut cages = a.members.iter().filter_map(|var| self.cage_of[var.index()]);
        cages.any(|cage| b.members.iter().any(|var| self.cage_of[var.index()] == Some(cage)))
    }

    /// An area that `is_covered` is all the houses of a family that are mostly in cages.
    fn visit(&mut self, area: &[&'a Clique], is_covered: bool) {
        area.clone_into(&mut self.area);
        self.mark(true);
        self.post_if_small(Cut::None, if area.len() == 1 { MAX_REMAINDER } else { MAX_ONE_SIDED });
        self.post_if_small(Cut::All, if is_covered { MAX_TIGHT } else { MAX_ONE_SIDED });
        self.post_if_small(Cut::Best, MAX_MIXED);
        if area.len() == 1 {
            self.merge_cages();
        }
        self.mark(false);
    }

    fn mark(&mut self, is_inside: bool) {
        for var in self.area.iter().flat_map(|house| &house.members) {
            self.is_inside[var.index()] = is_inside;
            if let Some(cage) = self.cage_of[var.index()] {
                let inside = &mut self.cages[cage].inside;
                *inside = if is_inside { *inside + 1 } else { 0 };
            }
        }
    }

    fn post_if_small(&mut self, cut: Cut, most: usize) {
        let cells = self.area.len() * self.area[0].members.len();
        let taken = self.cages.iter().filter(|cage| cage.is_taken(cut));
        let (inside, all) =
            taken.clone().fold((0, 0), |sum, cage| (sum.0 + cage.inside, sum.1 + cage.vars.len()));
        let (innies, outies) = (cells - inside, all - inside);
        let total = self.area.len() as i64 * self.area[0].values.iter().sum::<i64>();
        let bound = total - taken.clone().map(|cage| cage.total).sum::<i64>();
        // A longer sum is worth it too if its total is near the least or the most that it can be.
        let (low, high) = self.area[0].values.bounds().unwrap_or_default();
        let (plus, minus) = (innies as i64, outies as i64);
        let slack = (bound - (plus * low - minus * high)).min(plus * high - minus * low - bound);
        let is_tight = innies + outies <= MAX_TIGHT && 2 * slack <= 3 * (high - low);
        if all == 0 || (innies + outies > most && !is_tight) {
            return;
        }
        let is_left = |var: &&Var| {
            self.cage_of[var.index()].is_none_or(|cage| !self.cages[cage].is_taken(cut))
        };
        let left = self.area.iter().flat_map(|house| &house.members).filter(is_left);
        let out = taken.clone().flat_map(|cage| &cage.vars).filter(|v| !self.is_inside[v.index()]);
        let terms = left.map(|&var| (1, var)).chain(out.map(|&var| (-1, var))).collect();
        let what = match (innies, outies) {
            (_, 0) => "the innies",
            (0, _) => "the outies",
            _ => "the innies and outies",
        };
        self.post(terms, bound, what);
    }

    /// Cages in one house cannot share a value, which each alone does not know.
    fn merge_cages(&mut self) {
        let inside = self.cages.iter().filter(|cage| cage.is_taken(Cut::None));
        let terms: Vec<_> = inside.clone().flat_map(|cage| &cage.vars).map(|&v| (1, v)).collect();
        let is_part = terms.len() < self.area[0].members.len() && terms.len() <= MAX_MERGED;
        if is_part && inside.clone().filter(|cage| cage.vars.len() > 1).count() > 1 {
            self.post(terms, inside.map(|cage| cage.total).sum(), "the cages");
        }
    }

    fn post(&mut self, mut terms: Vec<(i64, Var)>, mut bound: i64, what: &str) {
        terms.sort_unstable_by_key(|term| term.1);
        if terms.first().is_some_and(|term| term.0 < 0) {
            terms.iter_mut().for_each(|term| term.0 = -term.0);
            bound = -bound;
        }
        if (terms.is_empty() && bound == 0) || !self.known.insert((terms.clone(), bound)) {
            return;
        }
        let name = |house: &'a Clique| house.name.as_deref().unwrap_or("a house");
        let name = match self.area[..] {
            [a, b] => [what, " of ", name(a), " and ", name(b)].concat(),
            [first, .., last] if self.is_run => {
                [what, " of ", name(first), " to ", name(last)].concat()
            }
            _ => {
                let names: Vec<&str> = self.area.iter().map(|&house| name(house)).collect();
                [what, " of ", &names.join(", ")].concat()
            }
        };
        let sum = Linear { terms, comparison: Comparison::Equal, bound };
        self.derived.push(complements::named(sum, name));
    }
}
