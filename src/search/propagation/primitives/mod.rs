//! A propagator for each primitive. They always run, whatever rules are chosen, and each finds a
//! conflict at the latest when all its variables are fixed.

mod cage;
mod connected;
mod count;
mod diagram;
mod disjunction;
mod element;
mod leftovers;
mod pair;
mod predicate;
mod probe;
mod sifter;
mod sum;
#[cfg(test)]
mod tests;
mod unequal;

use std::sync::Arc;

use hashbrown::HashMap;

use super::sieve::{Numbering, Sieve};
use super::sums::Strength;
use crate::constraints::{Automaton, Relation, Shifted, Table};
use crate::engine::{Block, Domains, Propagator, Var, audited};
use crate::presolve::{Compiled, Menu};
use crate::stop::Setup;
use cage::Cage;
use connected::Connected;
use count::Count;
use diagram::{Diagram, DiagramFilter};
use disjunction::Disjunction;
use element::Element;
pub(crate) use leftovers::Leftovers;
use pair::Pair;
use predicate::ForwardCheck;
use probe::Probe;
use sifter::Sifter;
use sum::Sum;
use unequal::Unequal;

/// `sums` is the strength that the user named for them, if any.
pub(super) fn install(
    compiled: &Compiled,
    domains: &Domains,
    sums: Option<Strength>,
    setup: &Setup,
    into: &mut Vec<Box<dyn Propagator>>,
) {
    let mut builder =
        Builder { compiled, domains, sums, pairs: HashMap::new(), diagrams: HashMap::new() };
    let cage = |menu: Menu| -> Box<dyn Propagator> {
        let onlookers = compiled.onlookers(&menu.members);
        Box::new(Cage::new(menu, onlookers))
    };
    for relation in setup.cut(compiled.relations()) {
        let menu = match (relation, sums) {
            (Relation::Linear(sum), None) => compiled.menu_of_sum(sum),
            _ => None,
        };
        into.push(menu.map_or_else(|| builder.build(relation), cage));
    }
    into.extend(compiled.menus.iter().cloned().map(cage));
    into.extend(compiled.leftovers.iter().map(|sides| Box::new(Leftovers(sides.clone())) as _));
}

/// The propagator of each relation on its own, for a caller that runs them one by one.
pub(crate) fn one_for_each<'a>(
    compiled: &Compiled,
    domains: &Domains,
    relations: impl Iterator<Item = &'a Relation>,
) -> Vec<Box<dyn Propagator>> {
    let mut builder =
        Builder { compiled, domains, sums: None, pairs: HashMap::new(), diagrams: HashMap::new() };
    relations.map(|relation| audited(builder.build(relation))).collect()
}

/// What decides the compiled form of a table or an automaton, so that equal ones are shared.
#[derive(PartialEq, Eq, Hash)]
struct Use {
    address: usize,
    /// Each variable's base and number of blocks.
    frames: Vec<(i64, usize)>,
    /// Pairs of positions, with whether they hold one variable or two that must differ.
    ties: Vec<(usize, usize, bool)>,
}

struct Builder<'a> {
    compiled: &'a Compiled,
    domains: &'a Domains,
    sums: Option<Strength>,
    pairs: HashMap<Use, Arc<[Block]>>,
    diagrams: HashMap<Use, Arc<Diagram>>,
}

impl Builder<'_> {
    fn build(&mut self, relation: &Relation) -> Box<dyn Propagator> {
        let (compiled, domains) = (self.compiled, self.domains);
        if let (Relation::Linear(linear), Some(strength)) = (relation, self.sums) {
            return strength.propagator(linear, &compiled.network);
        }
        let probes = |tests: &[_]| tests.iter().map(|test| Probe::of_test(test, domains)).collect();
        match relation {
            Relation::Member(var, values) => Box::new(Probe::new(*var, values, domains)),
            Relation::Distinct(vars) => {
                Box::new(Unequal::new(vars.iter().map(|&var| Shifted { var, offset: 0 }).collect()))
            }
            Relation::DistinctShifted(terms) => Box::new(Unequal::new(terms.clone())),
            Relation::Linear(linear) => match compiled.menu_of_sum(linear) {
                Some(menu) => Box::new(Cage::new(menu, Vec::new())),
                None => Box::new(Sum::new(linear, compiled)),
            },
            Relation::Table(vars, table) => self.table(vars, table),
            Relation::Automaton(vars, automaton) => {
                let key = self.key(Arc::as_ptr(automaton).addr(), vars, Vec::new());
                let diagram = self
                    .diagrams
                    .entry(key)
                    .or_insert_with(|| Arc::new(Diagram::new(automaton, vars, domains)));
                Box::new(DiagramFilter::new(vars, Arc::clone(diagram), domains))
            }
            Relation::Count { tests, total } => {
                let count = |cover: &Vec<_>| Box::new(Count::new(cover, *total, domains)) as _;
                match &compiled.covers(tests)[..] {
                    [only] => count(only),
                    // One branch, in which they all hold.
                    covers => {
                        let all = covers.iter().map(count).collect();
                        Box::new(Disjunction::new(vec![all], relation.scope(), domains))
                    }
                }
            }
            Relation::Element { index, first, items, result } => {
                Box::new(Element::new(*index, *first, items, *result))
            }
            Relation::Any(branches) => {
                let branches = branches
                    .iter()
                    .map(|all| all.iter().map(|one| self.build(one)).collect())
                    .collect();
                Box::new(Disjunction::new(branches, relation.scope(), domains))
            }
            Relation::Connected { nodes, links } => {
                Box::new(Connected::new(probes(nodes), Arc::clone(links)))
            }
            Relation::Partition(_) | Relation::Variety { .. } => {
                let sieve = Sieve::new(relation, &compiled.network, Numbering::InOrder);
                Box::new(Sifter::new(sieve.expect("both have a sieve")))
            }
            Relation::Predicate(vars, predicate) => {
                Box::new(ForwardCheck::new(vars, predicate.clone()))
            }
        }
    }

    fn key(&self, address: usize, vars: &[Var], ties: Vec<(usize, usize, bool)>) -> Use {
        Use {
            address,
            frames: vars
                .iter()
                .map(|&var| (self.domains.base(var), self.domains.blocks(var)))
                .collect(),
            ties,
        }
    }

    /// Rows that repeat a value where variables must differ are dropped first.
    fn table(&mut self, vars: &[Var], table: &Arc<Table>) -> Box<dyn Propagator> {
        let key = self.key(Arc::as_ptr(table).addr(), vars, self.compiled.ties(vars));
        let rows = || self.compiled.rows_that_can_hold(vars, table);
        let domains = self.domains;
        if let &[a, b] = vars
            && domains.blocks(a) == 1
            && domains.blocks(b) == 1
        {
            let supports =
                self.pairs.entry(key).or_insert_with(|| Pair::supports([a, b], rows(), domains));
            return Box::new(Pair::new([a, b], Arc::clone(supports), domains));
        }
        let compile =
            || Arc::new(Diagram::new(&Automaton::of_rows(vars.len(), rows()), vars, domains));
        Box::new(DiagramFilter::new(
            vars,
            Arc::clone(self.diagrams.entry(key).or_insert_with(compile)),
            domains,
        ))
    }
}
