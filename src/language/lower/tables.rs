//! Lists what a term gives for every assignment of its variables, once for each shape of term.

use std::sync::Arc;

use hashbrown::HashMap;

use crate::constraints::{Relation, Table, TableConstraint};
use crate::engine::{Values, Var};
use crate::language::budget::StepBudget;
use crate::language::diagnostic::Result;
use crate::language::term::{Column, Op, Term};
use crate::network::Network;

/// Parts of terms evaluated in all. Past it, conditions are lowered without new tables.
const WORK_BUDGET: u64 = 200_000_000;
/// A table is filled so much faster than an expression is evaluated.
const PARTS_PER_STEP: u64 = 8;
/// One variable is enumerated up to this width, whatever the limit on tables.
const MAX_UNARY_ROWS: u64 = 1 << 20;

pub(super) struct Tables {
    limit: u64,
    work: u64,
    /// By signature. Holding the term keeps the addresses in its signature its own.
    known: HashMap<Vec<i64>, (Term, Arc<Table>)>,
    /// Scratch.
    signature: Vec<i64>,
}

impl Tables {
    pub fn new(limit: u64) -> Self {
        Self { limit, work: 0, known: HashMap::new(), signature: Vec::new() }
    }

    /// The assignments of `scope` that satisfy a condition, if there are few enough to try.
    pub fn of_condition(
        &mut self,
        network: &Network,
        condition: &Term,
        scope: &[Var],
        budget: &mut StepBudget,
    ) -> Result<Option<Relation>> {
        let limit = if scope.len() == 1 && self.limit > 0 { MAX_UNARY_ROWS } else { self.limit };
        let table = self.tabulate(network, condition, scope, limit, false, budget)?;
        Ok(table.map(|table| match scope {
            [var] => Relation::member(*var, table.rows().map(|row| row[0]).collect()),
            _ => TableConstraint { vars: scope.to_vec(), table }.into(),
        }))
    }

    /// Each assignment of `scope`, followed by the value of the term.
    pub fn of_function(
        &mut self,
        network: &Network,
        term: &Term,
        scope: &[Var],
        budget: &mut StepBudget,
    ) -> Result<Option<Arc<Table>>> {
        self.tabulate(network, term, scope, self.limit, true, budget)
    }

    fn tabulate(
        &mut self,
        network: &Network,
        term: &Term,
        scope: &[Var],
        limit: u64,
        with_value: bool,
        budget: &mut StepBudget,
    ) -> Result<Option<Arc<Table>>> {
        budget.pass_time(term.size().into())?;
        let domains = || scope.iter().map(|&var| network.values(var));
        let rows = domains().try_fold(1u64, |rows, values| {
            rows.checked_mul(values.len()).filter(|&rows| rows <= limit)
        });
        let Some(rows) = rows else { return Ok(None) };
        let signature = &mut self.signature;
        signature.splice(.., [with_value.into()]);
        domains().for_each(|values| sign_values(values, signature));
        sign(term, scope, signature);
        if let Some((_, table)) = self.known.get(signature) {
            return Ok(Some(Arc::clone(table)));
        } else if scope.is_empty() || self.work + rows * u64::from(term.size()) > WORK_BUDGET {
            return Ok(None);
        }
        self.work += rows * u64::from(term.size());
        budget.pass_time(rows * u64::from(term.size()) / PARTS_PER_STEP)?;
        let domains: Vec<Vec<i64>> = domains().map(|values| values.iter().collect()).collect();
        let entries = enumerate(term, scope, &domains, with_value);
        let table = Arc::new(Table::new(scope.len() + usize::from(with_value), entries));
        self.known.insert(signature.clone(), (term.clone(), Arc::clone(&table)));
        Ok(Some(table))
    }
}

/// The rows of a table, in order: each assignment with the term's value, or those where it holds.
fn enumerate(term: &Term, scope: &[Var], domains: &[Vec<i64>], with_value: bool) -> Vec<i64> {
    let (mut entries, mut results) = (Vec::new(), Column::default());
    let (mut columns, mut digits) = (vec![results; scope.len()], vec![0; scope.len()]);
    let mut left: usize = domains.iter().map(Vec::len).product();
    while left > 0 {
        // A last batch that is short wraps round, since every assignment must be within bounds.
        for at in 0..results.len() {
            let mut carries = true;
            for ((column, digit), values) in columns.iter_mut().zip(&mut digits).zip(domains).rev()
            {
                column[at] = values[*digit];
                *digit += usize::from(carries);
                carries = *digit == values.len();
                *digit *= usize::from(!carries);
            }
        }
        term.evaluate_batch(scope, &columns, &mut results);
        for (at, &value) in results.iter().enumerate().take(left) {
            if with_value || value != 0 {
                entries.extend(columns.iter().map(|column| column[at]));
                entries.extend(with_value.then_some(value));
            }
        }
        left = left.saturating_sub(results.len());
    }
    entries
}

fn sign_values(values: &Values, signature: &mut Vec<i64>) {
    signature.push(values.runs().len() as i64);
    signature.extend(values.runs().iter().flat_map(|&(low, high)| [low, high]));
}

/// Writes numbers that are the same for two terms only if they differ in nothing but their scopes.
fn sign(term: &Term, scope: &[Var], signature: &mut Vec<i64>) {
    let node = match term {
        Term::Const(value) => return signature.extend([-1, *value]),
        Term::Var(var, _) => {
            return signature.extend([-2, scope.partition_point(|other| other < var) as i64]);
        }
        Term::Node(node) => node,
    };
    let (kind, detail) = match &node.op {
        Op::Sum(_, constant) => (0, *constant),
        Op::Compare(comparison) => (1, *comparison as i64),
        Op::Table(table) => (2, Arc::as_ptr(table).addr() as i64),
        Op::Automaton(automaton) => (3, Arc::as_ptr(automaton).addr() as i64),
        Op::Connected(links) => (4, Arc::as_ptr(links).addr() as i64),
        Op::In(_) => (5, 0),
        Op::Multiply => (6, 0),
        Op::Divide => (7, 0),
        Op::Remainder => (8, 0),
        Op::Abs => (9, 0),
        Op::Min => (10, 0),
        Op::Max => (11, 0),
        Op::Element => (12, 0),
        Op::Choose => (13, 0),
        Op::Not => (14, 0),
        Op::All | Op::Labelled(_) => (15, 0),
        Op::Any => (16, 0),
        Op::Distinct => (17, 0),
        Op::Global(global) => (18, global.address() as i64),
        Op::Leading => (19, 0),
        Op::Partition(parts, links) => (20 + *parts as i64, Arc::as_ptr(links).addr() as i64),
    };
    signature.extend([kind, detail, node.args.len() as i64]);
    match &node.op {
        Op::Sum(weights, _) => signature.extend(weights),
        Op::In(values) => sign_values(values, signature),
        _ => {}
    }
    node.args.iter().for_each(|arg| sign(arg, scope, signature));
}
