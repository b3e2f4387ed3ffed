//! A result is a function of two operands that is not linear.

mod propagator;

use super::regular::check_steps;
use super::shared::{Builder, Encoder, GateBuilder, Literal, Slicer, find};
use super::{Primitive, Stage};
use crate::engine::{Propagator, Var};
use crate::error::Result;

/// Each has a value for any operands: a divisor of zero gives zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    Product,
    /// It rounds down.
    Quotient,
    /// It has the sign of the divisor.
    Remainder,
    /// Of the first operand, which is also the second.
    Abs,
    Min,
    Max,
}

impl Operation {
    /// A product that saturates is far outside every domain, as the true one is.
    #[inline]
    pub fn apply(self, a: i64, b: i64) -> i64 {
        match self {
            Self::Product => a.saturating_mul(b),
            Self::Quotient | Self::Remainder if b == 0 => 0,
            Self::Quotient => (a * b.signum()).div_euclid(b.abs()),
            Self::Remainder => (a * b.signum()).rem_euclid(b.abs()) * b.signum(),
            Self::Abs => a.abs(),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Arithmetic {
    pub operation: Operation,
    pub operands: [Var; 2],
    pub result: Var,
}

impl Arithmetic {
    /// Whether the operands are one variable, as in a square.
    fn is_unary(&self) -> bool {
        self.operands[0] == self.operands[1]
    }
}

impl Primitive for Arithmetic {
    fn name(&self) -> String {
        format!("{:?}", self.operation).to_lowercase()
    }

    fn vars(&self) -> Vec<Var> {
        vec![self.operands[0], self.operands[1], self.result]
    }

    fn holds(&self, assignment: &[i64]) -> bool {
        let value = |var: Var| i128::from(assignment[var.index()]);
        let ([a, b], result) = (self.operands.map(value), value(self.result));
        let is_remainder = |rest: i128| (0..b.abs()).contains(&(rest * b.signum()));
        match self.operation {
            Operation::Product => result == a * b,
            Operation::Quotient | Operation::Remainder if b == 0 => result == 0,
            Operation::Quotient => is_remainder(a - result * b),
            Operation::Remainder => is_remainder(result) && (a - result) % b == 0,
            Operation::Abs => result == a.abs(),
            Operation::Min => result == a.min(b),
            Operation::Max => result == a.max(b),
        }
    }

    fn propagator(&self, _: &mut Builder) -> Box<dyn Propagator> {
        Box::new(self.clone())
    }

    fn needs_bits(&self) -> Vec<Var> {
        Vec::new()
    }

    /// Each choice of the operands implies its result.
    fn encode(&self, cnf: &mut Encoder, guard: Literal) -> Result<()> {
        let [these, those] = self.operands.map(|var| &cnf.candidates[var.index()]);
        check_steps(these.len() as u64 * if self.is_unary() { 1 } else { those.len() as u64 })?;
        for this @ &(a, a_takes) in these {
            let partners = if self.is_unary() { std::slice::from_ref(this) } else { those };
            for &(b, b_takes) in partners {
                let result = cnf.takes(self.result, self.operation.apply(a, b));
                cnf.formula.require(guard, [-a_takes, -b_takes, result])?;
            }
        }
        Ok(())
    }

    fn stages(&self, slicer: &Slicer) -> Option<Vec<Stage>> {
        slicer.gates(|gates| {
            let [these, results] =
                [self.operands[0], self.result].map(|it| gates.read(slicer.of(it)));
            let those = match self.is_unary() {
                true => GateBuilder::start(),
                false => gates.read(slicer.of(self.operands[1])),
            };
            let made = gates.join(&these, &those, |a, b| {
                let value = self.operation.apply(a, if self.is_unary() { a } else { b });
                slicer.plane(self.result, value).map(|_| value)
            })?;
            let matches =
                made.iter().filter_map(|&(value, node)| Some((0, node, find(&results, value)?)));
            gates.gather(matches.collect())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::constraints::Relation;
    use crate::constraints::tests::{Arbitrary, Maker};
    use crate::network::Network;
    use crate::testing::{Random, pick};

    impl Arbitrary for Arithmetic {
        fn random(maker: &mut Maker, vars: Vec<Var>) -> Self {
            Self::any(maker.random, [0, 1, 2].map(|at| vars[at % vars.len()]))
        }

        /// Signs matter, and a random palette seldom holds a result.
        fn tailored(random: &mut Random) -> Option<(Network, Relation)> {
            let mut network = Network::new();
            let vars = ["a", "b", "c"].map(|name| {
                let values = pick(random, &[-3, -2, 0, 1])..=pick(random, &[1, 2, 4]);
                network.variable(name, values).unwrap()
            });
            pick(random, &[true, false]).then(|| (network, Self::any(random, vars).into()))
        }
    }

    impl Arithmetic {
        fn any(random: &mut Random, [a, b, result]: [Var; 3]) -> Self {
            use Operation::*;
            let operation = pick(random, &[Product, Quotient, Remainder, Abs, Min, Max]);
            Self { operation, operands: [a, if operation == Abs { a } else { b }], result }
        }
    }
}
