//! No two tasks run at once. One that takes no time may be anywhere.

mod propagator;

use super::shared::{Builder, Declared};
use super::{Comparison, Cumulative, Fresh, Guarded, Linear, Member, Primitive, Relation};
use crate::engine::{Propagator, Values, Var};
use crate::error::Result;
use propagator::EdgeFinder;

/// With more tasks, their pairs are too many to order.
const MAX_ORDERED: usize = 128;

/// No duration is negative.
#[derive(Clone, Debug)]
pub(crate) struct Disjunctive {
    /// Both are by task.
    pub starts: Vec<Var>,
    pub durations: Vec<Var>,
}

impl Disjunctive {
    /// That one task ends by the time that another starts.
    fn precedence(&self, first: usize, second: usize, declared: &dyn Declared) -> Relation {
        let (mut terms, duration) =
            (vec![(1, self.starts[first]), (-1, self.starts[second])], self.durations[first]);
        let bound = match declared.bounds(duration) {
            (least, greatest) if least == greatest => -least,
            _ => {
                terms.push((1, duration));
                0
            }
        };
        Linear { terms: Linear::merged(terms), comparison: Comparison::AtMost, bound }.into()
    }
}

impl Primitive for Disjunctive {
    fn name(&self) -> String {
        "disjunctive".into()
    }

    fn vars(&self) -> Vec<Var> {
        [&self.starts[..], &self.durations].concat()
    }

    fn holds(&self, assignment: &[i64]) -> bool {
        let value = |var: &Var| assignment[var.index()];
        let tasks = self.starts.iter().map(value).zip(self.durations.iter().map(value));
        let mut tasks = Vec::from_iter(tasks.filter(|task| task.1 != 0));
        tasks.sort_unstable();
        tasks.iter().all(|task| task.1 > 0) && tasks.is_sorted_by(|a, b| a.0 + a.1 <= b.0)
    }

    fn propagator(&self, _: &mut Builder) -> Box<dyn Propagator> {
        Box::new(EdgeFinder::new(self.clone()))
    }

    fn needs_bits(&self) -> Vec<Var> {
        Vec::new()
    }

    fn quantities(&self) -> &[Var] {
        &self.starts
    }

    /// A bit for the order of each two tasks, which is what a search does best to decide and to
    /// learn about. Where some have none, there is a time table too.
    fn consequences(&self, declared: &dyn Declared, fresh: Fresh) -> Result<Vec<Relation>> {
        let (len, mut all) = (self.starts.len(), Vec::new());
        let is_ordered =
            |&task: &usize| len <= MAX_ORDERED && declared.bounds(self.durations[task]).0 > 0;
        let ordered = Vec::from_iter((0..len).filter(is_ordered));
        for (at, &b) in ordered.iter().enumerate() {
            for &a in &ordered[..at] {
                let var = fresh(Values::between(0, 1))?;
                for (value, first, second) in [(1, a, b), (0, b, a)] {
                    let guard = Member { var, values: Values::single(value) };
                    all.push(
                        Guarded { guard, body: vec![self.precedence(first, second, declared)] }
                            .into(),
                    );
                }
            }
        }
        if ordered.len() < len {
            let (Self { starts, durations }, one) = (self.clone(), fresh(Values::single(1))?);
            all.push(Cumulative { starts, durations, needs: vec![one; len], capacity: one }.into());
        }
        Ok(all)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::constraints::tests::{Arbitrary, Maker, propagated};
    use crate::network::Network;
    use crate::testing::{Random, pick};

    impl Arbitrary for Disjunctive {
        fn random(maker: &mut Maker, mut starts: Vec<Var>) -> Self {
            let all = starts.clone();
            starts.truncate(3);
            Self { durations: starts.iter().map(|_| pick(maker.random, &all)).collect(), starts }
        }

        fn tailored(random: &mut Random) -> Option<(Network, Relation)> {
            let mut network = Network::new();
            let mut four = |least: i64, most: i64, spans: &[i64]| {
                Vec::from_iter((0..4).map(|_| {
                    let low = random.random_range(least..=most);
                    network.variable("v", low..=low + pick(random, spans)).unwrap()
                }))
            };
            let (starts, durations) = (four(-1, 3, &[2, 4]), four(0, 2, &[0, 0, 0, 1]));
            random.random_bool(0.8).then(|| (network, Self { starts, durations }.into()))
        }
    }

    #[test]
    fn a_task_that_does_not_fit_among_others_comes_after_them() {
        let mut network = Network::new();
        let [a, b, c, three] =
            [0..=4, 0..=4, 0..=8, 3..=3].map(|it| network.variable("v", it).unwrap());
        let left =
            propagated(network, Disjunctive { starts: vec![a, b, c], durations: vec![three; 3] });
        assert_eq!(left.unwrap()[2], [6, 7, 8]);
    }
}
