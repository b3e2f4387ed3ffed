//! The fewest values, with ties to the most open peers: Brélaz's DSATUR (CACM, 1979).
//! Further ties go to the most constraints, so that it serves networks with no peers too.

use std::cmp::Reverse;
use std::sync::Arc;

use super::{Decision, Policy, SmallestDomain};
use crate::engine::{Domains, Var};
use crate::presolve::Compiled;

pub(super) struct Degree(pub Arc<Compiled>);

impl Degree {
    fn open_peers(&self, domains: &Domains, var: Var) -> usize {
        let Compiled { peers, cliques, .. } = &*self.0;
        let crowds = peers.crowds[var.index()].iter().flat_map(|&at| &cliques[at].members);
        let terms = peers.shifted_of[var.index()].iter().flat_map(|at| &peers.shifted[at.0]);
        let all = peers.near[var.index()].iter().chain(crowds).chain(terms.map(|term| &term.var));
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
        Decision::lowest_value(domains, best.expect("one variable has the fewest"))
    }
}
