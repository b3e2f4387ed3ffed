//! Says any condition on a few cells, and sums and automata on many, with the general types of ISS.

use std::collections::BTreeMap;

use super::board::Board;
use super::{NEVER, packing};
use crate::constraints::{Automaton, Transition};
use crate::engine::{Values, Var};
use crate::formats::import::iss::MAX_COEFFICIENT;
use crate::formats::model_text::listed;
use crate::network::transcript::{Condition, Form, Formula};

/// Six cells of nine digits.
const MAX_ASSIGNMENTS: u64 = 600_000;
/// Of an automaton that adds up a total, in one layer.
const MAX_TOTALS: usize = 1 << 12;

impl Board<'_> {
    pub(super) fn condition(&self, condition: &Condition) -> Option<String> {
        let Condition { vars, form, .. } = condition;
        if vars.iter().any(|&var| self.is_label(var)) {
            return self.comparison(condition);
        }
        let cells = self.cells(vars)?;
        let is_light = |weight: &i64| weight.abs() <= MAX_COEFFICIENT.into();
        match (&vars[..], form) {
            (&[var], _) => self.given(var, |value| condition.holds(&[value])),
            (_, Form::Distinct) => Some(format!(".AllDifferent{cells}")),
            (_, Form::Sum(weights, total)) if weights.iter().all(|&weight| weight == 1) => {
                Some(format!(".Sum~{total}{cells}"))
            }
            (&[_, _], _) => {
                let rows = self.rows(condition)?;
                let key = packing::key(&self.values, |a, b| rows.contains(&vec![a, b]));
                Some(match key {
                    _ if rows.is_empty() => NEVER.to_owned(),
                    key if key == packing::key(&self.values, |a, b| a != b) => {
                        format!(".AllDifferent{cells}")
                    }
                    key => format!(".Pair~{key}~_{cells}"),
                })
            }
            (_, Form::Sum(weights, total)) if weights.iter().all(is_light) => {
                Some(format!(".Sum~{total}_=_{}{cells}", listed(weights).replace(", ", "_")))
            }
            (_, Form::Word(line, automaton)) => self.automaton(automaton, line),
            (_, Form::Total(terms, totals)) => {
                let line = Vec::from_iter(terms.iter().map(|term| term.0));
                self.automaton(&self.adding(terms, totals)?, &line)
            }
            _ => {
                let rows = self.rows(condition)?;
                self.automaton(
                    &Automaton::of_rows(vars.len(), rows.iter().map(Vec::as_slice)),
                    vars,
                )
            }
        }
    }

    /// ISS numbers chaos regions in its own way, so their labels can only be the same or differ.
    fn comparison(&self, condition: &Condition) -> Option<String> {
        let Condition { vars, form, .. } = condition;
        let cells = self.ids(vars).filter(|_| vars.iter().all(|&var| self.is_label(var)))?;
        let names = self.network.values(vars[0]);
        let agrees = |is_same: bool| {
            let is_right = |a, b| condition.holds(&[a, b]) == ((a == b) == is_same);
            vars.len() == 2 && names.iter().all(|a| names.iter().all(|b| is_right(a, b)))
        };
        match matches!(form, Form::Distinct) || agrees(false) {
            true => Some(format!(".AllDifferent{cells}")),
            false => agrees(true).then(|| format!(".SameValues~2{cells}")),
        }
    }

    fn automaton(&self, automaton: &Automaton, line: &[Var]) -> Option<String> {
        if automaton.layers.iter().any(Vec::is_empty) {
            return Some(NEVER.to_owned());
        }
        Some(format!(
            ".NFA~{}~_{}",
            packing::automaton(automaton, &self.values)?,
            self.cells(line)?
        ))
    }

    /// The assignments under which it holds, unless there are too many to try.
    fn rows(&self, condition: &Condition) -> Option<Vec<Vec<i64>>> {
        let domain = |&var: &Var| Vec::from_iter(self.network.values(var).iter());
        let domains = Vec::from_iter(condition.vars.iter().map(domain));
        let count = domains.iter().try_fold(1u64, |count, it| count.checked_mul(it.len() as u64));
        let row = |mut number: u64| {
            let take = |domain: &Vec<i64>| {
                let value = domain[(number % domain.len() as u64) as usize];
                number /= domain.len() as u64;
                value
            };
            Vec::from_iter(domains.iter().map(take))
        };
        let all = (0..count.filter(|&count| count <= MAX_ASSIGNMENTS)?).map(row);
        Some(all.filter(|row| condition.holds(row)).collect())
    }

    /// Its states are the totals so far.
    fn adding(&self, terms: &[(Var, Formula)], totals: &Values) -> Option<Automaton> {
        let (mut states, mut layers) = (BTreeMap::from([(0, 0)]), Vec::new());
        for (var, term) in terms {
            let (mut next, mut layer) = (BTreeMap::new(), Vec::new());
            for (total, from) in states {
                for value in self.network.values(*var).iter() {
                    let (total, fresh) = (total + term(&[value]), next.len() as u32);
                    if layers.len() + 1 < terms.len() || totals.contains(total) {
                        layer.push(Transition {
                            from,
                            value,
                            to: *next.entry(total).or_insert(fresh),
                        });
                    }
                }
            }
            layers.push(layer);
            states = Some(next).filter(|next| next.len() <= MAX_TOTALS)?;
        }
        Some(Automaton::new(layers))
    }
}
