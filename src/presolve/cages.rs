//! The sums that innies and outies are derived from.

use super::complements::{MAX_VALUE, is_modest};
use crate::constraints::{Comparison, Linear, Relation, TableConstraint};
use crate::engine::Var;
use crate::network::Network;

/// Variables with a known total.
pub(super) struct Cage {
    pub(super) vars: Vec<Var>,
    pub(super) total: i64,
    /// How many of `vars` are in the area.
    pub(super) inside: usize,
}

/// Which of the cages that stick out of an area are taken away from it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cut {
    None,
    All,
    /// Those with more cells in than out.
    Best,
}

impl Cage {
    pub(super) fn of_sum(relation: &Relation, network: &Network) -> Option<Self> {
        let Relation::Linear(Linear { terms, comparison: Comparison::Equal, bound }) = relation
        else {
            return None;
        };
        let weight = terms.first().map(|term| term.0).filter(|weight| weight.abs() == 1)?;
        let is_plain = |&(own, var): &(i64, Var)| own == weight && is_modest(network.values(var));
        let vars = terms.iter().map(|term| term.1).collect();
        let cage = Self { vars, total: bound * weight, inside: 0 };
        (bound.abs() < MAX_VALUE && terms.iter().all(is_plain)).then_some(cage)
    }

    /// A sum of two variables reaches the network as a table.
    pub(super) fn of_pair(relation: &Relation, network: &Network) -> Option<Self> {
        let Relation::TableConstraint(TableConstraint { vars, table }) = relation else {
            return None;
        };
        let is_pair = matches!(vars[..], [a, b] if a != b)
            && vars.iter().all(|&var| is_modest(network.values(var)));
        let mut totals = table.rows().filter(|_| is_pair).map(|row| row[0].checked_add(row[1]));
        let total =
            totals.next()?.filter(|total| total.unsigned_abs() < MAX_VALUE.unsigned_abs())?;
        totals.all(|other| other == Some(total)).then(|| {
            let vars = vec![vars[0].min(vars[1]), vars[0].max(vars[1])];
            Self { vars, total, inside: 0 }
        })
    }

    pub(super) fn is_taken(&self, cut: Cut) -> bool {
        match cut {
            Cut::None => self.inside == self.vars.len(),
            Cut::All => self.inside > 0,
            Cut::Best => 2 * self.inside > self.vars.len(),
        }
    }
}
