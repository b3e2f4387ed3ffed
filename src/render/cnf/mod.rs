//! Encodes a network as clauses, with one SAT variable for each value of each variable.
//!
//! The models of the formula, projected on the shown variables, are the network's solutions.
//! Further SAT variables hold ladders, guards and states, and one solution may set them in several
//! ways.

#[cfg(test)]
mod tests;

use std::io::{self, Write};

use crate::constraints::all_different::Clique;
use crate::constraints::shared::{Encoder, Formula, Literal, TRUE};
use crate::engine::Var;
use crate::error::{Error, Result};
use crate::network::{Network, Role};
use crate::presolve::Compiled;

/// The most values that all domains together may hold.
const MAX_CANDIDATES: u64 = 1 << 23;

pub(crate) struct Cnf<'a> {
    network: &'a Network,
    encoder: Encoder<'a>,
}

impl<'a> Cnf<'a> {
    pub fn new(compiled: &'a Compiled) -> Result<Self> {
        let network = &*compiled.network;
        let too_large = |what: &dyn std::fmt::Display, limit: Error| {
            Error::limit(format!("too large for CNF: {what} goes past the limit of {limit}"))
        };
        let mut encoder =
            declare_variables(network).map_err(|limit| too_large(&"the model", limit))?;
        for constraint in network.constraints() {
            encoder
                .post(TRUE, &constraint.relation)
                .map_err(|limit| too_large(&constraint.origin, limit))?;
        }
        let filled = compiled.houses().try_for_each(|house| use_every_value(house, &mut encoder));
        filled.map_err(|limit| too_large(&"the model", limit))?;
        Ok(Self { network, encoder })
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "c Each `var` or `helper` line gives a SAT variable and what it asserts.")?;
        for var in in_solution_order(self.network) {
            let variable = self.network.declared(var);
            let kind = if variable.role == Role::Shown { "var" } else { "helper" };
            let name = variable.name.replace(char::is_control, " ");
            for (value, literal) in &self.encoder.candidates[var.index()] {
                writeln!(out, "c {kind} {literal} {name} = {value}")?;
            }
        }
        let formula = &self.encoder.formula;
        writeln!(out, "p cnf {} {}", formula.variables, formula.clauses().count())?;
        let mut line = Vec::new();
        for clause in formula.clauses() {
            line.clear();
            for &number in clause {
                line.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
                line.push(if number == 0 { b'\n' } else { b' ' });
            }
            out.write_all(&line)?;
        }
        Ok(())
    }
}

fn declare_variables(network: &Network) -> Result<Encoder<'_>> {
    let sizes = network.vars().map(|var| network.values(var).len());
    if sizes.fold(0, u64::saturating_add) > MAX_CANDIDATES {
        return Err(Error::limit(format!("{MAX_CANDIDATES} values in all domains")));
    }
    let (mut formula, mut candidates) = (Formula::default(), vec![Vec::new(); network.len()]);
    for var in in_solution_order(network) {
        candidates[var.index()] =
            network.values(var).iter().map(|value| (value, formula.fresh())).collect();
    }
    for candidates in &candidates {
        let literals: Vec<Literal> = candidates.iter().map(|candidate| candidate.1).collect();
        formula.require(TRUE, literals.iter().copied())?;
        formula.at_most_one(TRUE, &literals)?;
    }
    Ok(Encoder { declared: network, formula, candidates })
}

/// These clauses are implied, but with them unit propagation finds hidden singles.
fn use_every_value(house: &Clique, cnf: &mut Encoder) -> Result<()> {
    house.values.iter().try_for_each(|value| {
        let places: Vec<_> = house.members.iter().map(|&var| cnf.takes(var, value)).collect();
        cnf.formula.require(TRUE, places)
    })
}

/// The shown variables as a solution lists them, and then the helpers.
fn in_solution_order(network: &Network) -> impl Iterator<Item = Var> {
    let helpers = network.vars().filter(|&var| network.declared(var).role == Role::Helper);
    network.variables().iter().copied().chain(helpers)
}
