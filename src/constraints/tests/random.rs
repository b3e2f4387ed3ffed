//! Random instances of each primitive.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::constraints::shared::Graph;
use crate::constraints::{Member, Relation};
use crate::engine::Var;
use crate::lists::Lists;
use crate::network::Network;
use crate::testing::{Random, pick};

/// What the harnesses need of a primitive.
pub trait Arbitrary: Into<Relation> {
    const PROMISE: Promise = Promise::Sound;

    /// An instance on `vars`, which are one to five and may repeat. Its constants should come from
    /// their own values, so that it often holds and often fails.
    fn random(maker: &mut Maker, vars: Vec<Var>) -> Self;

    /// An instance on variables of its own, if those of a random network seldom suit it.
    fn tailored(_: &mut Random) -> Option<(Network, Relation)> {
        None
    }
}

/// When a propagator leaves only values that some solution of its constraint uses.
#[derive(Clone, Copy)]
pub enum Promise {
    /// Once all its variables are fixed.
    Sound,
    Domain,
    /// If no variable occurs twice.
    DomainWithoutRepeats,
    /// If at most so many variables are open.
    DomainWithOpen(usize),
    /// The same, unless must-differ edges lead it to another filter.
    DomainWithoutEdges(usize),
}

/// An [`Arbitrary`] type as a value. `ALL` has one for each primitive.
#[derive(Clone, Copy)]
pub struct Generator {
    pub name: fn() -> &'static str,
    pub promise: Promise,
    pub tailored: fn(&mut Random) -> Option<(Network, Relation)>,
    make: fn(&mut Maker, Vec<Var>) -> Relation,
}

impl Generator {
    pub const fn of<P: Arbitrary>() -> Self {
        Self {
            name: std::any::type_name::<P>,
            promise: P::PROMISE,
            tailored: P::tailored,
            make: |maker, vars| P::random(maker, vars).into(),
        }
    }

    pub fn random(self, random: &mut Random, network: &Network) -> Relation {
        let mut maker = Maker { random, network };
        let vars = maker.scope();
        (self.make)(&mut maker, vars)
    }
}

pub struct Maker<'a> {
    pub random: &'a mut Random,
    pub network: &'a Network,
}

impl Maker<'_> {
    /// One time in three, a variable may occur twice.
    pub fn scope(&mut self) -> Vec<Var> {
        let all: Vec<Var> = self.network.vars().collect();
        let len = self.random.random_range(1..=5);
        if self.random.random_ratio(1, 3) {
            (0..len).map(|_| pick(self.random, &all)).collect()
        } else {
            all.sample(self.random, len).copied().collect()
        }
    }

    pub fn value(&mut self, var: Var) -> i64 {
        pick(self.random, &self.network.values(var).iter().collect::<Vec<_>>())
    }

    /// Sometimes a value that the variable cannot take.
    pub fn value_or_stray(&mut self, var: Var) -> i64 {
        self.value(var)
            + if self.random.random_bool(0.1) { pick(self.random, &[-64, 1, 64]) } else { 0 }
    }

    pub fn member(&mut self, var: Var) -> Member {
        Member { var, values: (0..2).map(|_| self.value_or_stray(var)).collect() }
    }

    /// The neighbours of each node of a graph.
    pub fn links(&mut self, nodes: usize) -> Arc<Lists<usize>> {
        let pairs = (0..nodes).flat_map(|b| (0..b).map(move |a| [(a, b), (b, a)]));
        let links: Vec<_> = pairs.filter(|_| self.random.random_bool(0.5)).flatten().collect();
        Arc::new(Lists::grouped(nodes, links.into_iter()))
    }
}

/// Two or more nodes, and edges that may run side by side.
pub fn random_graph(random: &mut Random, most_nodes: usize, edges: usize) -> Arc<Graph> {
    let nodes = Vec::from_iter(0..random.random_range(2..=most_nodes));
    let ends = (0..edges).map(|_| nodes.sample_array(random).expect("there are two"));
    Arc::new(Graph::new(nodes.len(), ends.collect()))
}
