//! Tasks share a resource: at no time do those that are running need more than its capacity.

mod propagator;

use super::Primitive;
use super::shared::Builder;
use crate::engine::{Propagator, Var};
use propagator::TimeTable;

/// No duration, need or capacity is negative.
#[derive(Clone, Debug)]
pub(crate) struct Cumulative {
    /// These three are by task, and as long as each other.
    pub starts: Vec<Var>,
    pub durations: Vec<Var>,
    pub needs: Vec<Var>,
    pub capacity: Var,
}

impl Cumulative {
    fn amounts(&self) -> impl Iterator<Item = Var> {
        self.durations.iter().chain(&self.needs).copied().chain([self.capacity])
    }
}

impl Primitive for Cumulative {
    fn name(&self) -> String {
        "cumulative".into()
    }

    fn vars(&self) -> Vec<Var> {
        self.starts.iter().copied().chain(self.amounts()).collect()
    }

    fn holds(&self, assignment: &[i64]) -> bool {
        let value = |var: Var| i128::from(assignment[var.index()]);
        let mut changes = Vec::new();
        for ((&start, &duration), &need) in self.starts.iter().zip(&self.durations).zip(&self.needs)
        {
            changes.push((value(start), value(need)));
            changes.push((value(start) + value(duration), -value(need)));
        }
        // At one time, ends come before starts.
        changes.sort_unstable();
        let mut used = 0;
        self.amounts().all(|var| value(var) >= 0)
            && changes.into_iter().all(|(_, change)| {
                used += change;
                used <= value(self.capacity)
            })
    }

    fn propagator(&self, _: &mut Builder) -> Box<dyn Propagator> {
        Box::new(TimeTable::new(self.clone()))
    }

    fn needs_bits(&self) -> Vec<Var> {
        Vec::new()
    }

    fn quantities(&self) -> &[Var] {
        &self.starts
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::constraints::Relation;
    use crate::constraints::tests::{Arbitrary, Maker, propagated};
    use crate::network::Network;
    use crate::testing::{Random, pick};

    impl Arbitrary for Cumulative {
        fn random(maker: &mut Maker, vars: Vec<Var>) -> Self {
            let mut two = || vec![pick(maker.random, &vars), pick(maker.random, &vars)];
            Self { starts: two(), durations: two(), needs: two(), capacity: vars[0] }
        }

        fn tailored(random: &mut Random) -> Option<(Network, Relation)> {
            let mut network = Network::new();
            let mut three = |least: i64, most: i64, spans: &[i64]| {
                Vec::from_iter((0..3).map(|_| {
                    let low = random.random_range(least..=most);
                    network.variable("v", low..=low + pick(random, spans)).unwrap()
                }))
            };
            let (starts, durations) = (three(-1, 1, &[2, 4]), three(0, 3, &[0, 0, 0, 1]));
            let needs = three(1, 2, &[0, 0, 0, 1]);
            let capacity = network.variable("capacity", 2..=3).unwrap();
            let cumulative = Self { starts, durations, needs, capacity };
            random.random_bool(0.8).then(|| (network, cumulative.into()))
        }
    }

    #[test]
    fn a_task_keeps_clear_of_the_part_that_another_must_run_in() {
        let mut network = Network::new();
        let [a, b, four, one] =
            [1..=2, 0..=6, 4..=4, 1..=1].map(|it| network.variable("v", it).unwrap());
        let (starts, durations, needs) = (vec![a, b], vec![four; 2], vec![one; 2]);
        let left = propagated(network, Cumulative { starts, durations, needs, capacity: one });
        assert_eq!(left.unwrap()[1], [5, 6]);
    }
}
