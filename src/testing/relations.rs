//! Random instances of each primitive.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Random, pick};
use crate::constraints::{
    Automaton, Linear, Partition, Predicate, Relation, Shifted, Sign, Table, Test, Transition,
};
use crate::engine::Var;
use crate::lists::Lists;
use crate::network::Network;

/// A kind of [`Relation`].
#[derive(Clone, Copy, Debug)]
pub enum Primitive {
    Member,
    Distinct,
    DistinctShifted,
    Linear,
    Table,
    Automaton,
    Count,
    Element,
    Any,
    Connected,
    Partition,
    Variety,
    Predicate,
}

impl Primitive {
    pub const ALL: [Self; 13] = [
        Self::Member,
        Self::Distinct,
        Self::DistinctShifted,
        Self::Linear,
        Self::Table,
        Self::Automaton,
        Self::Count,
        Self::Element,
        Self::Any,
        Self::Connected,
        Self::Partition,
        Self::Variety,
        Self::Predicate,
    ];

    /// Its constants come from the variables' own values, so that it often holds and often fails.
    pub fn random(self, random: &mut Random, network: &Network) -> Relation {
        let mut maker = Maker { random, network };
        let vars = maker.scope();
        match self {
            Self::Member => {
                let Test { var, values } = maker.test(vars[0]);
                Relation::Member(var, values)
            }
            Self::Distinct => Relation::Distinct(vars),
            Self::DistinctShifted => {
                let shift = |var| Shifted { var, offset: maker.random.random_range(-2..=2) };
                Relation::DistinctShifted(vars.into_iter().map(shift).collect())
            }
            Self::Linear => maker.linear(&vars),
            Self::Table => maker.table(vars),
            Self::Automaton => maker.automaton(vars),
            Self::Count => Relation::Count { tests: maker.tests(&vars[1..]), total: vars[0] },
            Self::Element => {
                let (index, result) = (vars[0], vars[vars.len() - 1]);
                let items =
                    if vars.len() > 2 { vars[1..vars.len() - 1].to_vec() } else { maker.scope() };
                let first = maker.value(index) - maker.random.random_range(0..=1);
                Relation::Element { index, first, items, result }
            }
            Self::Any => maker.any(),
            Self::Connected => maker.connected(&vars),
            Self::Partition => maker.partition(vars),
            Self::Variety => Relation::Variety { vars: vars[1..].to_vec(), total: vars[0] },
            Self::Predicate => {
                let hash = |values: &[i64]| values.iter().fold(1, |hash, value| hash * 31 + value);
                Relation::Predicate(vars, Predicate(Arc::new(move |values| hash(values) % 3 != 0)))
            }
        }
    }
}

/// A partition with variables of its own. Those of a random network seldom suit one, since its
/// labels count from 1.
pub fn random_partition(random: &mut Random) -> (Network, Relation) {
    let shapes = [(1, 3), (2, 1), (2, 2), (2, 2), (2, 3), (3, 1), (3, 2)];
    let (parts, size) = pick(random, &shapes);
    let (mut network, nodes) = (Network::new(), parts * size);
    let mut declare = |count: usize, values: std::ops::RangeInclusive<i64>| -> Vec<Var> {
        (0..count).map(|_| network.variable("v", values.clone()).unwrap()).collect()
    };
    let labels = declare(nodes, 1..=parts as i64);
    let (len, spare) =
        (if nodes > 4 { 0 } else { pick(random, &[0, nodes]) }, pick(random, &[0, 1]));
    let contents = declare(len, 0..=size as i64 - 1 + spare);
    let links = Maker { random, network: &network }.links(&labels);
    (network, Relation::Partition(Partition { parts, links, labels, contents }))
}

struct Maker<'a> {
    random: &'a mut Random,
    network: &'a Network,
}

impl Maker<'_> {
    /// One time in three, a variable may occur twice.
    fn scope(&mut self) -> Vec<Var> {
        let all: Vec<Var> = self.network.vars().collect();
        let len = self.random.random_range(1..=5);
        if self.random.random_ratio(1, 3) {
            (0..len).map(|_| pick(self.random, &all)).collect()
        } else {
            all.sample(self.random, len).copied().collect()
        }
    }

    fn value(&mut self, var: Var) -> i64 {
        pick(self.random, &self.network.values(var).iter().collect::<Vec<_>>())
    }

    /// Sometimes a value that the variable cannot take.
    fn value_or_stray(&mut self, var: Var) -> i64 {
        self.value(var)
            + if self.random.random_bool(0.1) { pick(self.random, &[-64, 1, 64]) } else { 0 }
    }

    fn test(&mut self, var: Var) -> Test {
        Test { var, values: (0..2).map(|_| self.value_or_stray(var)).collect() }
    }

    fn tests(&mut self, vars: &[Var]) -> Vec<Test> {
        vars.iter().map(|&var| self.test(var)).collect()
    }

    /// Equal weights, with must-differ edges, make cages and groups.
    fn linear(&mut self, vars: &[Var]) -> Relation {
        let weights = pick(self.random, &[&[1][..], &[-2], &[1, -1], &[-3, -1, 1, 2, 5]]);
        let terms = vars.iter().map(|&var| (pick(self.random, weights), var)).collect();
        let terms = Linear::merged(terms);
        let reached: i64 = terms.iter().map(|&(weight, var)| weight * self.value(var)).sum();
        let sign = pick(self.random, &[Sign::Equal, Sign::Equal, Sign::Unequal, Sign::AtMost]);
        Relation::Linear(Linear { terms, sign, bound: reached + pick(self.random, &[0, 0, 0, 1]) })
    }

    fn table(&mut self, vars: Vec<Var>) -> Relation {
        let rows = self.random.random_range(0..=6 * vars.len());
        let places = vars.iter().cycle().take(rows * vars.len());
        let entries = places.map(|&var| self.value_or_stray(var)).collect();
        let table = Table { arity: vars.len(), entries };
        Relation::Table(vars, Arc::new(table))
    }

    fn automaton(&mut self, vars: Vec<Var>) -> Relation {
        let (mut layers, mut reached) = (Vec::new(), vec![0]);
        for &var in &vars {
            let mut layer = Vec::new();
            for &from in &reached {
                for value in self.network.values(var).iter() {
                    let step = Transition { from, value, to: self.random.random_range(0..3) };
                    layer.extend(self.random.random_bool(0.7).then_some(step));
                }
            }
            reached = (0..3).filter(|&state| layer.iter().any(|step| step.to == state)).collect();
            layers.push(layer);
        }
        Relation::Automaton(vars, Arc::new(Automaton::new(layers)))
    }

    fn any(&mut self) -> Relation {
        let mut branches = vec![Vec::new(); self.random.random_range(0..=3)];
        for branch in &mut branches {
            for _ in 0..self.random.random_range(1..=2) {
                branch.push(pick(self.random, &Primitive::ALL).random(self.random, self.network));
            }
        }
        Relation::Any(branches)
    }

    fn partition(&mut self, labels: Vec<Var>) -> Relation {
        let divisors: Vec<usize> =
            (1..=2).filter(|&parts| labels.len().is_multiple_of(parts)).collect();
        let all: Vec<Var> = self.network.vars().collect();
        let len = pick(self.random, &[0, labels.len()]);
        Relation::Partition(Partition {
            parts: pick(self.random, &divisors),
            links: self.links(&labels),
            contents: (0..len).map(|_| pick(self.random, &all)).collect(),
            labels,
        })
    }

    fn connected(&mut self, vars: &[Var]) -> Relation {
        let links = self.links(vars);
        Relation::Connected { nodes: self.tests(vars), links }
    }

    fn links(&mut self, vars: &[Var]) -> Arc<Lists<usize>> {
        let pairs = (0..vars.len()).flat_map(|b| (0..b).map(move |a| [(a, b), (b, a)]));
        let links: Vec<_> = pairs.filter(|_| self.random.random_bool(0.5)).flatten().collect();
        Arc::new(Lists::grouped(vars.len(), links.into_iter()))
    }
}
