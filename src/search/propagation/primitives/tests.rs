//! One harness holds every primitive's propagator to its plain check.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::constraints::{Linear, Sign, Test};
use crate::engine::Conflict;
use crate::network::Network;
use crate::testing::brute_force::{self, Candidates};
use crate::testing::{Primitive, Random, for_each_seed, pick, random_partition, random_variables};

/// A relation and its propagator, on a network that has at most must-differ edges.
struct Subject {
    network: Arc<Network>,
    relation: Relation,
    propagator: Box<dyn Propagator>,
    domains: Domains,
}

impl Subject {
    fn new(network: Network, relation: Relation) -> Self {
        let compiled = Compiled::new(Arc::new(network)).unwrap();
        let mut domains = Domains::new(&compiled.frames);
        for (var, values) in compiled.network.restrictions() {
            domains.intersect(var, values).unwrap();
        }
        let propagator = one_for_each(&compiled, &domains, [&relation].into_iter()).remove(0);
        Self { network: compiled.network, relation, propagator, domains }
    }

    fn random(random: &mut Random, primitive: Primitive) -> Self {
        if matches!(primitive, Primitive::Partition) && random.random_bool(0.7) {
            let (network, relation) = random_partition(random);
            return Self::new(network, relation);
        }
        let count = random.random_range(2..=5);
        let mut network = random_variables(random, count, 0.0);
        let peers = pick(random, &[0, 0, 2, 3, count]);
        let peers: Vec<Var> = network.variables().sample(random, peers).copied().collect();
        network.distinct(&peers).unwrap();
        let relation = primitive.random(random, &network);
        Self::new(network, relation)
    }

    fn candidates(&self) -> Candidates {
        brute_force::remaining(&self.network, &self.domains)
    }

    /// Calls the propagator until it has no more to say.
    fn settle(&mut self) -> Result<(), Conflict> {
        for call in 0.. {
            let mark = self.domains.trail().len();
            let outcome = self.propagator.propagate(&mut self.domains);
            if outcome.is_ok() && self.domains.trail().len() == mark {
                break;
            }
            assert!(call == 0 || !self.propagator.is_idempotent(), "{:?}", self.relation);
            outcome?;
        }
        Ok(())
    }

    /// Checks one propagation of the current domains. Returns whether they hold a solution.
    fn check(&mut self) -> bool {
        let before = self.candidates();
        let edges_allow = brute_force::assignments(&self.network, &before);
        let solutions: Vec<_> =
            edges_allow.into_iter().filter(|all| self.relation.holds(all)).collect();
        let outcome = self.settle();
        let (relation, after) = (&self.relation, self.candidates());
        if outcome.is_err() {
            assert!(solutions.is_empty(), "a false conflict: {relation:?} on {before:?}");
            return false;
        }
        assert_eq!(
            brute_force::lost(&solutions, &self.domains),
            None,
            "{relation:?} on {before:?}"
        );

        // The edges have rules of their own, which a propagator may count on.
        let open = relation.scope().iter().filter(|var| after[var.index()].len() > 1).count();
        let keeps_edges = !brute_force::assignments(&self.network, &after).is_empty();
        if keeps_edges && open == 0 {
            let first: Vec<i64> = after.iter().map(|values| values[0]).collect();
            assert!(relation.holds(&first), "a wrong answer: {relation:?} on {after:?}");
        } else if keeps_edges && self.claims_domain_strength(open) {
            assert_eq!(
                brute_force::unsupported(relation, &after),
                None,
                "{relation:?} on {after:?}"
            );
        }
        !solutions.is_empty()
    }

    /// What each propagator's documentation promises, with so many variables open.
    fn claims_domain_strength(&self, open: usize) -> bool {
        let has_no_repeats = self.propagator.scope().len() == self.relation.scope().len();
        match &self.relation {
            Relation::Member(..) | Relation::Table(..) => true,
            Relation::Automaton(..) | Relation::Element { .. } => has_no_repeats,
            // A cage is filtered by its sets instead, and only edges can make one.
            Relation::Linear(_) => {
                open <= 2 && self.network.constraints().iter().all(|c| c.relation.scope().len() < 2)
            }
            Relation::Predicate(..) => open == 1,
            Relation::Distinct(_)
            | Relation::DistinctShifted(_)
            | Relation::Count { .. }
            | Relation::Any(_)
            | Relation::Partition(_)
            | Relation::Variety { .. }
            | Relation::Connected { .. } => false,
        }
    }

    /// Takes each variable's values away with the given odds, leaving at least one.
    fn prune(&mut self, random: &mut Random, odds: f64) {
        for (var, values) in self.network.vars().zip(self.candidates()) {
            let kept = pick(random, &values);
            self.domains.retain(var, |value| value == kept || !random.random_bool(odds)).unwrap();
        }
    }
}

#[test]
fn every_primitive_agrees_with_its_plain_check() {
    for primitive in Primitive::ALL {
        let mut verdicts = [0; 2];
        for_each_seed(600, |random| {
            let mut subject = Subject::random(random, primitive);
            let root = subject.domains.trail().len();
            // The propagator is kept throughout, so stale scratch from an earlier call would show.
            for odds in [0.0, 0.2, 0.4, 0.6, 0.8, 1.0, 1.0, 1.0, 0.3] {
                subject.domains.undo_to(root);
                subject.prune(random, odds);
                verdicts[usize::from(subject.check())] += 1;
            }
        });
        assert!(
            verdicts.iter().all(|&cases| cases > 500),
            "{primitive:?} is one-sided: {verdicts:?}"
        );
    }
}

/// What a sum of `len` digits that all differ leaves to the first of them.
fn digits_left(len: usize, sign: Sign, bound: i64) -> Vec<i64> {
    let mut network = Network::new();
    let vars: Vec<Var> = (0..len).map(|_| network.variable("digit", 1..=9).unwrap()).collect();
    network.distinct(&vars).unwrap();
    let terms = vars.iter().map(|&var| (1, var)).collect();
    let mut subject = Subject::new(network, Relation::Linear(Linear { terms, sign, bound }));
    subject.settle().map_or(Vec::new(), |()| subject.candidates().remove(0))
}

#[test]
fn sums_know_which_variables_must_differ() {
    assert_eq!(digits_left(3, Sign::Equal, 7), [1, 2, 4]);
    assert_eq!(digits_left(2, Sign::Equal, 16), [7, 9]);
    assert_eq!(digits_left(3, Sign::AtMost, 7), [1, 2, 3, 4]);
    assert!(digits_left(3, Sign::AtMost, 5).is_empty());
}

#[test]
fn a_disjunction_keeps_what_some_branch_keeps() {
    let mut network = Network::new();
    let x = network.variable("x", 1..=200).unwrap();
    let branch = |value| vec![Relation::Member(x, (value..=value).into())];
    let mut subject = Subject::new(network, Relation::Any([3, 150, 900].map(branch).into()));
    subject.settle().unwrap();
    assert_eq!(subject.candidates(), [[3, 150]]);
}

#[test]
fn connectivity_lights_bridges_and_puts_out_islands() {
    let mut network = Network::new();
    let mut node =
        |values| Test { var: network.variable("node", values).unwrap(), values: (1..=1).into() };
    let nodes = [1..=1, 0..=1, 1..=1, 0..=1, 0..=1].map(&mut node).into();
    let links = [vec![1], vec![0, 2], vec![1, 3], vec![2], vec![]].into_iter().collect();
    let mut subject = Subject::new(network, Relation::Connected { nodes, links: Arc::new(links) });
    subject.settle().unwrap();
    assert_eq!(subject.candidates(), [vec![1], vec![1], vec![1], vec![0, 1], vec![0]]);
}
