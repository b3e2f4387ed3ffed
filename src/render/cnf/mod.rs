//! Encodes a network as clauses, with one SAT variable for each value of each variable.
//!
//! The models of the formula, projected on the shown variables, are the network's solutions.
//! Further SAT variables hold ladders, guards and states, and one solution may set them in several
//! ways.

mod automata;
mod counting;
mod formula;
mod relations;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use crate::engine::Var;
use crate::error::{Error, Result};
use crate::network::{Network, Role};
use crate::presolve::{Clique, Compiled};
use formula::{FALSE, Formula, Literal, TRUE};

/// The most values that all domains together may hold.
const MAX_CANDIDATES: u64 = 1 << 23;

pub(crate) struct Cnf<'a> {
    network: &'a Network,
    formula: Formula,
    /// By variable: its values in rising order, each with the literal that it is taken.
    candidates: Vec<Vec<(i64, Literal)>>,
}

impl<'a> Cnf<'a> {
    pub fn new(compiled: &'a Compiled) -> Result<Self> {
        let network = &*compiled.network;
        let too_large = |what: &dyn std::fmt::Display, limit: Error| {
            Error::limit(format!("too large for CNF: {what} goes past the limit of {limit}"))
        };
        let mut cnf = Self { network, formula: Formula::default(), candidates: Vec::new() };
        cnf.declare_variables().map_err(|limit| too_large(&"the model", limit))?;
        for constraint in network.constraints() {
            cnf.encode(TRUE, &constraint.relation)
                .map_err(|limit| too_large(&constraint.origin, limit))?;
        }
        let filled = compiled.houses().try_for_each(|house| cnf.use_every_value(house));
        filled.map_err(|limit| too_large(&"the model", limit))?;
        Ok(cnf)
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "c Each `var` or `helper` line gives a SAT variable and what it asserts.")?;
        for var in in_solution_order(self.network) {
            let variable = self.network.declared(var);
            let kind = if variable.role == Role::Shown { "var" } else { "helper" };
            let name = variable.name.replace(char::is_control, " ");
            for (value, literal) in &self.candidates[var.index()] {
                writeln!(out, "c {kind} {literal} {name} = {value}")?;
            }
        }
        self.formula.write(out)
    }

    fn declare_variables(&mut self) -> Result<()> {
        let network = self.network;
        if network.vars().map(|var| network.values(var).len()).sum::<u64>() > MAX_CANDIDATES {
            return Err(Error::limit(format!("{MAX_CANDIDATES} values in all domains")));
        }
        self.candidates = vec![Vec::new(); network.len()];
        for var in in_solution_order(network) {
            self.candidates[var.index()] =
                network.values(var).iter().map(|value| (value, self.formula.fresh())).collect();
        }
        for candidates in &self.candidates {
            let literals: Vec<Literal> = candidates.iter().map(|candidate| candidate.1).collect();
            self.formula.require(TRUE, literals.iter().copied())?;
            self.formula.at_most_one(TRUE, &literals)?;
        }
        Ok(())
    }

    /// These clauses are implied, but with them unit propagation finds hidden singles.
    fn use_every_value(&mut self, house: &Clique) -> Result<()> {
        house.values.iter().try_for_each(|value| {
            let places: Vec<_> = house.members.iter().map(|&var| self.takes(var, value)).collect();
            self.formula.require(TRUE, places)
        })
    }

    fn takes(&self, var: Var, value: i64) -> Literal {
        let candidates = &self.candidates[var.index()];
        let found = candidates.binary_search_by_key(&value, |candidate| candidate.0);
        found.map_or(FALSE, |at| candidates[at].1)
    }
}

/// The shown variables as a solution lists them, and then the helpers.
fn in_solution_order(network: &Network) -> impl Iterator<Item = Var> {
    let helpers = network.vars().filter(|&var| network.declared(var).role == Role::Helper);
    network.variables().iter().copied().chain(helpers)
}
