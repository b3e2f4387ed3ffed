//! Each node names the next. Those that do not name themselves, if there are any, are one cycle.

mod propagator;

use super::Primitive;
use super::shared::Builder;
use crate::engine::{Propagator, Var};
use propagator::Chains;

#[derive(Clone, Debug)]
pub(crate) struct Circuit {
    /// By node.
    pub next: Vec<Var>,
    /// The value that names the first node.
    pub first: i64,
}

impl Primitive for Circuit {
    fn name(&self) -> String {
        "circuit".into()
    }

    fn vars(&self) -> Vec<Var> {
        self.next.clone()
    }

    fn holds(&self, assignment: &[i64]) -> bool {
        let next = Vec::from_iter(
            self.next.iter().map(|var| (assignment[var.index()] - self.first) as u64),
        );
        let on = Vec::from_iter((0..).zip(&next).filter(|(node, next)| node != *next));
        let Some(&(start, _)) = on.first() else { return true };
        let after = |&node: &u64| next.get(usize::try_from(node).ok()?).copied();
        let mut walk = std::iter::successors(after(&start), after).take(on.len());
        walk.position(|node| node == start) == Some(on.len() - 1)
    }

    fn propagator(&self, _: &mut Builder) -> Box<dyn Propagator> {
        Box::new(Chains::new(self.clone()))
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::constraints::Relation;
    use crate::constraints::tests::{Arbitrary, Maker, propagated};
    use crate::network::Network;
    use crate::testing::Random;

    impl Arbitrary for Circuit {
        fn random(maker: &mut Maker, mut next: Vec<Var>) -> Self {
            next.truncate(maker.random.random_range(1..=3));
            Self { first: maker.value(next[0]) - i64::from(next.len() > 1), next }
        }

        fn tailored(random: &mut Random) -> Option<(Network, Relation)> {
            let (mut network, len) = (Network::new(), random.random_range(2..=5));
            let next = (0..len).map(|_| network.variable("next", 1..=len).unwrap()).collect();
            random.random_bool(0.8).then(|| (network, Self { next, first: 1 }.into()))
        }
    }

    #[test]
    fn a_chain_does_not_close_while_a_node_is_left_out() {
        let mut network = Network::new();
        let next = [2..=2, 1..=4, 1..=2, 1..=4].map(|it| network.variable("next", it).unwrap());
        assert_eq!(
            propagated(network, Circuit { next: next.into(), first: 1 }).unwrap()[1],
            [3, 4]
        );
    }
}
