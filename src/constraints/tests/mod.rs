//! One harness holds every primitive's propagator to its plain check.

mod defaults;
mod random;
mod reasons;

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Relation;
use super::shared::Builder;
use crate::engine::{Conflict, Domains, Propagator, Var, audited};
use crate::network::Network;
use crate::presolve::Compiled;
use crate::testing::brute_force::{self, Candidates};
use crate::testing::{Random, for_each_seed, pick, random_variables};
pub use random::{Arbitrary, Generator, Maker, Promise, random_graph};

/// What the propagator of a relation leaves of a network's values.
pub fn propagated(network: Network, relation: impl Into<Relation>) -> Result<Candidates, Conflict> {
    let mut subject = Subject::new(network, relation.into());
    subject.settle().map(|()| subject.candidates())
}

/// A relation and its propagator, on a network that has at most must-differ edges.
struct Subject {
    network: Arc<Network>,
    relation: Relation,
    propagator: Box<dyn Propagator>,
    domains: Domains,
}

impl Subject {
    fn new(network: Network, relation: Relation) -> Self {
        Self::of_compiled(Compiled::new(Arc::new(network)).unwrap(), relation)
    }

    fn of_compiled(compiled: Compiled, relation: Relation) -> Self {
        let mut domains = Domains::new(&compiled.frames);
        for (var, values) in compiled.network.restrictions() {
            domains.intersect(var, values).unwrap();
        }
        let propagator = audited(relation.propagator(&mut Builder::new(&compiled, &domains)));
        Self { network: compiled.network, relation, propagator, domains }
    }

    fn random(random: &mut Random, generator: Generator) -> Self {
        if let Some((network, relation)) = (generator.tailored)(random) {
            return Self::new(network, relation);
        }
        let count = random.random_range(2..=5);
        let mut network = random_variables(random, count, 0.0);
        let peers = pick(random, &[0, 0, 2, 3, count]);
        let peers: Vec<Var> = network.variables().sample(random, peers).copied().collect();
        network.distinct(&peers).unwrap();
        let relation = generator.random(random, &network);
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
    fn check(&mut self, promise: Promise) -> bool {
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
        } else if keeps_edges && self.owes_domain_strength(promise, open) {
            assert_eq!(
                brute_force::unsupported(relation, &after),
                None,
                "{relation:?} on {after:?}"
            );
        }
        !solutions.is_empty()
    }

    fn owes_domain_strength(&self, promise: Promise, open: usize) -> bool {
        let has_edges = self.network.constraints().iter().any(|it| it.relation.scope().len() > 1);
        match promise {
            Promise::Sound => false,
            Promise::Domain => true,
            Promise::DomainWithoutRepeats => {
                self.propagator.scope().len() == self.relation.scope().len()
            }
            Promise::DomainWithOpen(most) => open <= most,
            Promise::DomainWithoutEdges(most) => open <= most && !has_edges,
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
    for &generator in Generator::ALL {
        let mut verdicts = [0; 2];
        for_each_seed(600, |random| {
            let mut subject = Subject::random(random, generator);
            let root = subject.domains.trail().len();
            // The propagator is kept throughout, so stale scratch from an earlier call would show.
            for odds in [0.0, 0.2, 0.4, 0.6, 0.8, 1.0, 1.0, 1.0, 0.3] {
                subject.domains.undo_to(root);
                subject.prune(random, odds);
                verdicts[usize::from(subject.check(generator.promise))] += 1;
            }
        });
        assert!(
            verdicts.iter().all(|&cases| cases > 500),
            "{} is one-sided: {verdicts:?}",
            (generator.name)()
        );
    }
}
