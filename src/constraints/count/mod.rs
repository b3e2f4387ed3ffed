//! How many of some tests hold. Tests for one value in peers count at most once.

mod propagator;

use super::linear::add_up;
use super::shared::{
    Builder, Conjunction, Encoder, GateBuilder, Literal, PeerGroup, Presolved, Slicer,
};
use super::{Member, Primitive, Regular, Stage};
use crate::engine::{Propagator, Var};
use crate::error::Result;
use propagator::Counter;

const MAX_TESTS_TO_GROUP: usize = 128;

#[derive(Clone, Debug)]
pub(crate) struct Count {
    pub tests: Vec<Member>,
    pub total: Var,
}

impl Count {
    /// Ways to group the tests so that at most one of a group holds. There is at least one.
    fn covers(&self, presolved: &dyn Presolved) -> Vec<Vec<PeerGroup>> {
        let tests = &self.tests;
        let vars: Vec<Var> = tests.iter().map(|test| test.var).collect();
        let mut sorted = vars.clone();
        sorted.sort_unstable();
        let can_group = tests.len() <= MAX_TESTS_TO_GROUP
            && tests.iter().all(|test| test.values == tests[0].values)
            && sorted.windows(2).all(|pair| pair[0] != pair[1]);
        match tests.first().and_then(|test| test.values.bounds()) {
            Some((low, high)) if low == high && can_group => presolved.covers(&vars, low),
            _ => vec![(0..tests.len()).map(PeerGroup::alone).collect()],
        }
    }
}

impl Primitive for Count {
    fn name(&self) -> String {
        "count".into()
    }

    fn vars(&self) -> Vec<Var> {
        self.tests.iter().map(|test| test.var).chain([self.total]).collect()
    }

    fn holds(&self, assignment: &[i64]) -> bool {
        let held = self.tests.iter().filter(|test| test.holds(assignment));
        held.count() as i64 == assignment[self.total.index()]
    }

    fn propagator(&self, builder: &mut Builder) -> Box<dyn Propagator> {
        let counter = |cover: &Vec<_>| -> Box<dyn Propagator> {
            Box::new(Counter::new(&self.tests, cover, self.total, builder.domains))
        };
        match &self.covers(builder.presolved)[..] {
            [only] => counter(only),
            covers => Box::new(Conjunction::new(covers.iter().map(counter).collect())),
        }
    }

    fn needs_bits(&self) -> Vec<Var> {
        Vec::new()
    }

    /// An automaton that reads the total last. A state is the number of tests that have held.
    fn encode(&self, cnf: &mut Encoder, guard: Literal) -> Result<()> {
        let most = cnf.declared.bounds(self.total).1;
        let step = |at: usize, held: i64, value| match self.tests.get(at) {
            Some(test) => {
                Some(held + i64::from(test.values.contains(value))).filter(|&held| held <= most)
            }
            None => (value == held).then_some(held),
        };
        Regular::unroll(cnf.declared, self.vars(), 0, step)?.encode(cnf, guard)
    }

    fn stages(&self, slicer: &Slicer) -> Option<Vec<Stage>> {
        slicer.gates(|gates| {
            let mut parts = Vec::new();
            for PeerGroup { positions, is_certain } in self.covers(slicer.presolved).swap_remove(0)
            {
                let mut found = GateBuilder::start();
                for at in positions.into_iter().filter(|_| !is_certain) {
                    let Member { var, values } = &self.tests[at];
                    let read = gates.read(slicer.of(*var));
                    let holds = gates.join(&read, &GateBuilder::start(), |value, _| {
                        Some(values.contains(value).into())
                    })?;
                    found =
                        gates.join(&found, &holds, |a, b| Some(a + b).filter(|&both| both <= 1))?;
                }
                found.iter_mut().for_each(|state| state.0 += i64::from(is_certain));
                parts.push(found);
            }
            let totals = gates.read(slicer.of(self.total));
            parts.push(totals.iter().map(|&(total, node)| (-total, node)).collect());
            add_up(&parts, 0, 0, gates)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::constraints::tests::{Arbitrary, Maker};

    impl Arbitrary for Count {
        fn random(maker: &mut Maker, vars: Vec<Var>) -> Self {
            Self { tests: vars[1..].iter().map(|&var| maker.member(var)).collect(), total: vars[0] }
        }
    }
}
