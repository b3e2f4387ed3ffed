//! Naked singles: a fixed variable's value leaves every variable that must differ from it.
//!
//! This rule is always on and is by far the most frequent, so the fixpoint calls it directly for
//! each variable that becomes fixed instead of queueing it.

use super::{Clique, Shifted};
use crate::engine::{Conflict, Domains, Var};
use crate::lists::Lists;

/// For each variable, the variables that lose a value when it is fixed.
#[derive(Debug, Default)]
pub(crate) struct Peers {
    /// By variable: its peers in small cliques, each once.
    pub near: Lists<Var>,
    /// By variable: its large cliques.
    pub large: Lists<usize>,
    /// All-different groups whose members cannot be compared bit for bit.
    pub shifted: Lists<Shifted>,
    /// By variable: its places in `shifted`, as a group and a position.
    pub shifted_of: Lists<(usize, usize)>,
}

impl Peers {
    /// On a conflict, returns the peer that has no value left.
    #[inline(always)]
    pub fn on_fixed(&self, var: Var, cliques: &[Clique], domains: &mut Domains) -> Result<(), Var> {
        match domains.block(var, 0) {
            0 => self.on_later_block(var, cliques, domains),
            _ => self.remove_value(var, 0, cliques, domains),
        }
    }

    #[inline(never)]
    fn on_later_block(
        &self,
        var: Var,
        cliques: &[Clique],
        domains: &mut Domains,
    ) -> Result<(), Var> {
        if domains.is_interval(var) {
            return self.remove_shifted(var, domains);
        }
        let block = (1..).find(|&at| domains.block(var, at) != 0).expect("no domain is empty");
        self.remove_value(var, block, cliques, domains)
    }

    #[inline(always)]
    fn remove_value(
        &self,
        var: Var,
        block: usize,
        cliques: &[Clique],
        domains: &mut Domains,
    ) -> Result<(), Var> {
        let bit = domains.block(var, block);
        domains.drop_from_all(&self.near[var.index()], block, bit)?;

        for &clique in &self.large[var.index()] {
            let members = &cliques[clique].members;
            let own = members.partition_point(|&member| member < var);
            domains.drop_from_all(&members[..own], block, bit)?;
            domains.drop_from_all(&members[own + 1..], block, bit)?;
        }
        self.remove_shifted(var, domains)
    }

    /// An interval keeps a value that lies between its ends, but it cannot be fixed to it.
    #[inline(always)]
    fn remove_shifted(&self, var: Var, domains: &mut Domains) -> Result<(), Var> {
        for &(group, own) in &self.shifted_of[var.index()] {
            let terms = &self.shifted[group];
            let taken = domains.min(var) + terms[own].offset;
            for term in terms[..own].iter().chain(&terms[own + 1..]) {
                domains.remove(term.var, taken - term.offset).map_err(|Conflict| term.var)?;
            }
        }
        Ok(())
    }
}
