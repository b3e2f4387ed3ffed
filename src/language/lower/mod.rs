//! Picks a primitive for each condition.
//!
//! A condition on one variable narrows its domain. What is linear becomes a sum, and what has few
//! assignments a table. Anything else keeps its shape, as a choice or a global constraint,
//! and its inner expressions get helper variables. A condition that fits no primitive is kept as a
//! predicate, which prunes little but is never wrong.

mod choices;
mod counts;
mod helpers;
mod tables;

use std::sync::Arc;

use hashbrown::HashMap;

use super::budget::StepBudget;
use super::diagnostic::{Diagnostic, Result};
use super::term::{Label, Node, Op, Term};
use crate::constraints::all_different::{self, Shifted};
use crate::constraints::{Clause, Comparison, Connected, Distinct, Element, Linear, Relation};
use crate::engine::Var;
use crate::network::{Network, Origin};
use helpers::as_test;
use tables::Tables;

/// Four cells of nine values, or two of a hundred.
pub(super) const TABLE_LIMIT: u64 = 10_000;

pub(super) struct Lowering {
    tables: Tables,
    /// The helper of each shared node, by address. Holding the node keeps the address its own.
    helpers: HashMap<usize, (Term, Var)>,
}

impl Lowering {
    pub fn new(table_limit: u64) -> Self {
        Self { tables: Tables::new(table_limit), helpers: HashMap::new() }
    }

    pub fn post(
        &mut self,
        network: &mut Network,
        condition: &Term,
        origin: &Origin,
        budget: &mut StepBudget,
    ) -> Result<()> {
        budget.pass_time(1)?;
        match condition.node().map(|node| (&node.op, &node.args)) {
            Some((Op::All, parts)) => {
                parts.iter().try_for_each(|part| self.post(network, part, origin, budget))
            }
            Some((Op::Labelled(label), inner)) => {
                let mut origin = origin.clone();
                match label {
                    Label::Name(name) => origin.name = Some(Arc::clone(name)),
                    Label::Clue(clue) if origin.clue.is_some() => {
                        origin.clue = Some(Arc::clone(clue))
                    }
                    Label::Instance(call) if origin.clue.is_some() => {
                        origin.instance = Some(Arc::clone(call))
                    }
                    _ => {}
                }
                self.post(network, &inner[0], &origin, budget)
            }
            _ => {
                if let Some(relation) = condition.node().and_then(direct) {
                    network.post(relation, origin.clone());
                    return Ok(());
                }
                let (mut relations, start) =
                    (Vec::new(), (network.len(), network.constraints().len()));
                // A clue owns its helpers, so that it can be taken away without breaking another.
                self.helpers.clear();
                Lowerer { shared: self, network, origin, budget }
                    .lower(condition, &mut relations)?;
                relations.into_iter().try_for_each(|relation| network.state(relation, origin))?;
                network.offer_plain_form(start, || predicate(condition));
                Ok(())
            }
        }
    }
}

struct Lowerer<'a, 'w> {
    shared: &'a mut Lowering,
    network: &'a mut Network,
    origin: &'a Origin,
    budget: &'a mut StepBudget<'w>,
}

enum Refusal {
    /// A global constraint would be on too many values.
    TooWide,
    Error(Diagnostic),
}

impl<E: Into<Diagnostic>> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

type Attempt<T> = std::result::Result<T, Refusal>;

impl Lowerer<'_, '_> {
    /// Appends relations that together say `condition`.
    fn lower(&mut self, condition: &Term, into: &mut Vec<Relation>) -> Result<()> {
        let Some(node) = condition.node() else {
            into.extend((condition.constant() == Some(0)).then_some(Relation::never()));
            return Ok(());
        };
        if let Op::All | Op::Labelled(_) = node.op {
            return node.args.iter().try_for_each(|part| self.lower(part, into));
        }
        into.push(match self.primitive(condition, node) {
            Ok(relation) => relation,
            Err(Refusal::TooWide) => predicate(condition),
            Err(Refusal::Error(error)) => return Err(error),
        });
        Ok(())
    }

    fn primitive(&mut self, condition: &Term, node: &Node) -> Attempt<Relation> {
        if let Some(relation) = direct(node) {
            return Ok(relation);
        } else if let Some(count) = self.count(node)? {
            return Ok(count);
        }
        let scope = condition.scope();
        // A long sum has a better propagator than its table, and so has a global constraint.
        let has_own_primitive = match node.op {
            Op::Compare(_) => scope.len() > 2 && is_plain_sum(&node.args[0]),
            Op::Any if node.args.iter().all(|arg| as_test(arg).is_some()) => scope.len() > 2,
            // So has a choice among differences, whose table would hold nearly every row.
            Op::Any => {
                scope.len() > 4 && node.args.iter().all(|arg| arg.node().and_then(direct).is_some())
            }
            Op::Distinct
            | Op::Table(_)
            | Op::Automaton(_)
            | Op::Connected(_)
            | Op::Partition(..)
            | Op::Global(_) => scope.len() > 1,
            _ => false,
        };
        if !has_own_primitive
            && !self.orders_quantities(condition)
            && let Some(table) =
                self.shared.tables.of_condition(self.network, condition, &scope, self.budget)?
        {
            return Ok(table);
        }
        Ok(match &node.op {
            Op::Compare(comparison) => {
                match selection(&node.args[0]).filter(|_| *comparison == Comparison::Equal) {
                    Some(element) => element,
                    None => self.linear(&node.args[0], *comparison)?,
                }
            }
            Op::In(values) => Relation::member(self.variable(&node.args[0])?, values.clone()),
            Op::Any => self.any(&node.args)?,
            Op::Distinct => all_different::of_terms(
                node.args.iter().map(|term| self.shifted(term)).collect::<Attempt<_>>()?,
            ),
            Op::Connected(links) => {
                let nodes = node
                    .args
                    .iter()
                    .map(|condition| self.test(condition))
                    .collect::<Attempt<_>>()?;
                Connected { nodes, links: Arc::clone(links) }.into()
            }
            Op::Table(_) | Op::Automaton(_) | Op::Partition(..) | Op::Global(_) => {
                self.global(node)?
            }
            Op::Not => self.negation(&node.args[0])?.unwrap_or_else(|| predicate(condition)),
            _ => predicate(condition),
        })
    }

    fn global(&mut self, node: &Node) -> Attempt<Relation> {
        let relation = node.op.relation(self.variables(&node.args)?);
        relation.filter(|it| it.check_size(self.network).is_ok()).ok_or(Refusal::TooWide)
    }

    /// `term` against zero.
    fn linear(&mut self, term: &Term, comparison: Comparison) -> Attempt<Relation> {
        let (terms, constant) = self.weighted(term)?;
        Ok(Relation::Linear(Linear { terms, comparison, bound: -constant }))
    }
}

/// The relations that need no analysis, which are most of those in a large model.
fn direct(node: &Node) -> Option<Relation> {
    match (&node.op, &node.args[..]) {
        (Op::In(values), [Term::Var(var, _)]) => Some(Relation::member(*var, values.clone())),
        (Op::Any, tests) => clause_on_bits(tests),
        (Op::Distinct, terms) => {
            terms.iter().map(Term::var).collect::<Option<_>>().map(|vars| Distinct(vars).into())
        }
        (Op::Table(_), [Term::Var(a, _), Term::Var(b, _)]) if a != b => {
            node.op.relation(vec![*a, *b])
        }
        (Op::Compare(Comparison::Unequal), [Term::Node(sum)]) => match (&sum.op, &sum.args[..]) {
            // Two bits do better as clauses than as a group.
            (Op::Sum(weights, constant), [Term::Var(a, bounds), Term::Var(b, _)])
                if matches!(weights[..], [1, -1] | [-1, 1]) && *bounds != (0, 1) =>
            {
                Some(all_different::of_terms(vec![
                    Shifted { var: *a, offset: constant * weights[0] },
                    Shifted { var: *b, offset: 0 },
                ]))
            }
            _ => None,
        },
        _ => None,
    }
}

/// A table of such a sum would take long to fill, and be no stronger.
fn is_plain_sum(term: &Term) -> bool {
    let is_plain = |arg: &Term| arg.node().is_none_or(|node| node.op == Op::Leading);
    term.node().is_none_or(|node| match node.op {
        Op::Sum(..) => node.args.iter().all(is_plain),
        _ => node.op == Op::Leading,
    })
}

/// Only if they are tests of different variables that are 0 or 1.
fn clause_on_bits(tests: &[Term]) -> Option<Relation> {
    let on_a_bit = |test: &Term| {
        as_test(test).filter(|_| test.node().is_some_and(|it| it.args[0].bounds() == (0, 1)))
    };
    let mut tests: Vec<_> = tests.iter().map(on_a_bit).collect::<Option<_>>()?;
    tests.sort_unstable_by_key(|test| test.var);
    tests.dedup_by(|a, b| a.var == b.var && a.values == b.values);
    tests.windows(2).all(|two| two[0].var != two[1].var).then(|| Clause(tests).into())
}

/// That `difference` is zero, if it is `list[index] - result` and all of those are variables.
fn selection(difference: &Term) -> Option<Relation> {
    let Node { op: Op::Sum(weights, 0), args, .. } = difference.node()? else { return None };
    let ([Term::Node(element), Term::Var(result, _)] | [Term::Var(result, _), Term::Node(element)]) =
        &args[..]
    else {
        return None;
    };
    let (Op::Element, [Term::Var(index, (low, high)), items @ ..]) =
        (&element.op, &element.args[..])
    else {
        return None;
    };
    let is_plain =
        matches!(weights[..], [1, -1] | [-1, 1]) && *low >= 1 && *high <= items.len() as i64;
    let items = items.iter().map(Term::var).collect::<Option<_>>().filter(|_| is_plain)?;
    Some(Element { index: *index, first: 1, items, result: *result }.into())
}

fn predicate(condition: &Term) -> Relation {
    let (condition, scope) = (condition.clone(), condition.scope());
    Relation::predicate(scope.clone(), move |values| condition.evaluate_in(&scope, values) != 0)
}
