//! The policies that keep nothing from one decision to the next.

use std::cmp::Reverse;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::IteratorRandom;
use rand_pcg::Pcg64Mcg;

use super::{Decision, Policy, is_halved};
use crate::engine::{BLOCK_BITS, Domains, Var, ones};
use crate::network::Role;
use crate::presolve::Compiled;

/// The first open variable, lowest value first.
pub(super) struct Input;

impl Policy for Input {
    fn decide(&mut self, domains: &Domains, vars: &[Var]) -> Decision {
        Decision::lowest(domains, vars[0])
    }
}

/// The open variable with the fewest values, lowest value first.
pub(in crate::search) struct SmallestDomain;

impl Policy for SmallestDomain {
    fn decide(&mut self, domains: &Domains, vars: &[Var]) -> Decision {
        let (mut best, mut fewest) = (vars[0], usize::MAX);
        for &var in vars {
            let size = domains.size(var);
            if (2..fewest).contains(&size) {
                (best, fewest) = (var, size);
                if size == 2 {
                    break;
                }
            }
        }
        Decision::lowest(domains, best)
    }
}

/// The fewest values, with ties to the most open peers: Brélaz's DSATUR (CACM, 1979).
/// Further ties go to the most constraints, so that it serves networks with no peers too.
pub(super) struct Degree(pub Arc<Compiled>);

impl Degree {
    fn open_peers(&self, domains: &Domains, var: Var) -> usize {
        let Compiled { peers, cliques, .. } = &*self.0;
        let large = peers.large[var.index()].iter().flat_map(|&at| &cliques[at].members);
        let terms = peers.shifted_of[var.index()].iter().flat_map(|at| &peers.shifted[at.0]);
        let all = peers.near[var.index()].iter().chain(large).chain(terms.map(|term| &term.var));
        all.filter(|&&peer| peer != var && !domains.is_fixed(peer)).count()
    }
}

impl Policy for Degree {
    fn decide(&mut self, domains: &Domains, vars: &[Var]) -> Decision {
        let fewest = domains.size(SmallestDomain.decide(domains, vars).var());
        let tied = vars.iter().copied().filter(|&var| domains.size(var) == fewest);
        let best = tied.min_by_key(|&var| {
            Reverse((self.open_peers(domains, var), self.0.network.degree(var)))
        });
        Decision::lowest(domains, best.expect("one variable has the fewest"))
    }
}

/// The value with the fewest places in a house, first place first. A variable that has fewer
/// values still goes before it. The list is scratch, for the open members of a house.
pub(super) struct Places(pub Arc<Compiled>, pub Vec<Var>);

impl Policy for Places {
    fn decide(&mut self, domains: &Domains, vars: &[Var]) -> Decision {
        let Self(compiled, open) = self;
        let mut best = SmallestDomain.decide(domains, vars);
        let mut to_beat = domains.size(best.var()).saturating_add(1);
        let is_shown = |var: Var| compiled.network.declared(var).role == Role::Shown;
        for house in compiled.houses() {
            open.clear();
            open.extend(house.members.iter().filter(|&&var| !domains.is_fixed(var)));
            for block in 0..domains.blocks(house.members[0]) {
                let mut counts = [0; BLOCK_BITS];
                let bits = open.iter().flat_map(|&var| ones(domains.block(var, block)));
                bits.for_each(|bit| counts[bit] += 1);
                for bit in ones(domains.union(open, block)) {
                    let value = domains.value_of(house.members[0], block, bit);
                    let is_place = |&&var: &&Var| domains.contains(var, value) && is_shown(var);
                    if counts[bit] < to_beat
                        && let Some(&var) = open.iter().find(is_place)
                    {
                        (best, to_beat) = (Decision::assign(var, value), counts[bit]);
                    }
                }
            }
        }
        best
    }
}

/// Any open variable and any of its values: the baseline that other policies must beat.
pub(super) struct Random(pub Pcg64Mcg);

impl Policy for Random {
    fn decide(&mut self, domains: &Domains, vars: &[Var]) -> Decision {
        let open = vars.iter().copied().filter(|&var| !domains.is_fixed(var));
        let var = open.choose(&mut self.0).expect("the first variable is open");
        if is_halved(domains, var) {
            return Decision::at_most(var, self.0.random_range(domains.min(var)..domains.max(var)));
        }
        let value = domains.values(var).choose(&mut self.0).expect("no domain is empty");
        Decision::assign(var, value)
    }
}
