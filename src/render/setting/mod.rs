//! Writes what the setter's tools find.

mod candidates;
mod check;
mod draft;
mod estimate;
mod suggest;

pub(crate) use check::{CheckReport, on_one_line};
pub(crate) use draft::{Drafted, Unfinished};

use super::printer::by_variable;
use crate::engine::Var;
use crate::network::Network;

/// By position in a solution: the value that is given there.
fn by_position(network: &Network, givens: &[(Var, i64)]) -> Vec<Option<i64>> {
    let values = by_variable(network, givens);
    network.variables().iter().map(|var| values[var.index()]).collect()
}
