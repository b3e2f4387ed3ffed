//! Naked singles: a fixed variable's value leaves every variable that must differ from it.
//!
//! This rule is always on and is by far the most frequent, so the fixpoint calls it directly for
//! each variable that becomes fixed instead of queueing it.

use crate::engine::{Conflict, Domains, Var};
use crate::presolve::Compiled;

/// On a conflict, returns the peer that has no value left.
#[inline(always)]
pub fn propagate(compiled: &Compiled, domains: &mut Domains, var: Var) -> Result<(), Var> {
    match domains.block(var, 0) {
        0 => propagate_from_later_block(compiled, domains, var),
        _ => propagate_from(compiled, domains, var, 0),
    }
}

#[inline(never)]
fn propagate_from_later_block(
    compiled: &Compiled,
    domains: &mut Domains,
    var: Var,
) -> Result<(), Var> {
    let block = (1..).find(|&block| domains.block(var, block) != 0).expect("no domain is empty");
    propagate_from(compiled, domains, var, block)
}

#[inline(always)]
fn propagate_from(
    compiled: &Compiled,
    domains: &mut Domains,
    var: Var,
    block: usize,
) -> Result<(), Var> {
    let (peers, bit) = (&compiled.peers, domains.block(var, block));
    domains.drop_from_all(&peers.near[var.index()], block, bit)?;

    for &clique in &peers.crowds[var.index()] {
        let members = &compiled.cliques[clique].members;
        let own = members.partition_point(|&member| member < var);
        domains.drop_from_all(&members[..own], block, bit)?;
        domains.drop_from_all(&members[own + 1..], block, bit)?;
    }

    for &(group, own) in &peers.shifted_of[var.index()] {
        let terms = &peers.shifted[group];
        let taken = domains.min(var) + terms[own].offset;
        for term in terms[..own].iter().chain(&terms[own + 1..]) {
            domains.remove(term.var, taken - term.offset).map_err(|Conflict| term.var)?;
        }
    }
    Ok(())
}
