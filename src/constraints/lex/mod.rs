//! One list comes before another in lexicographic order: it is less where they first differ.

mod propagator;

use super::shared::{Builder, Declared, Encoder, FALSE, GateBuilder, Literal, Slicer};
use super::{Cases, Primitive, Stage};
use crate::engine::{Propagator, Var};
use crate::error::Result;

#[derive(Clone, Debug)]
pub(crate) struct Lex {
    /// The items of the two lists, at each position where they can differ.
    pairs: Vec<[Var; 2]>,
    /// Whether it fails if every pair is equal.
    is_strict: bool,
}

impl Lex {
    /// `a < b` if strict, and otherwise `a <= b`. A proper prefix is less.
    pub fn new(a: &[Var], b: &[Var], is_strict: bool) -> Self {
        let pairs = a.iter().zip(b).filter(|(a, b)| a != b).map(|(&a, &b)| [a, b]).collect();
        Self { pairs, is_strict: if a.len() == b.len() { is_strict } else { a.len() > b.len() } }
    }
}

impl Primitive for Lex {
    fn name(&self) -> String {
        "lex".into()
    }

    fn vars(&self) -> Vec<Var> {
        self.pairs.concat()
    }

    fn holds(&self, assignment: &[i64]) -> bool {
        let list = |side: usize| self.pairs.iter().map(move |pair| assignment[pair[side].index()]);
        if self.is_strict { list(0).lt(list(1)) } else { list(0).le(list(1)) }
    }

    fn propagator(&self, _: &mut Builder) -> Box<dyn Propagator> {
        Box::new(self.clone())
    }

    fn needs_bits(&self) -> Vec<Var> {
        Vec::new()
    }

    /// A pair must be in order if all before it are tied. A ladder over its values says so in a
    /// few clauses for each, where forbidding every two would take their square.
    fn encode(&self, cnf: &mut Encoder, guard: Literal) -> Result<()> {
        let mut tied = guard;
        for &[a, b] in &self.pairs {
            let (still_tied, mut b_is_below) = (cnf.formula.fresh(), FALSE);
            for value in cnf.declared.union(&[a, b]).iter() {
                let (a_takes, b_takes) = (cnf.takes(a, value), cnf.takes(b, value));
                cnf.formula.require(tied, [-a_takes, -b_is_below])?;
                cnf.formula.require(tied, [-a_takes, -b_takes, still_tied])?;
                let rung = cnf.formula.fresh();
                cnf.formula.require(b_is_below, [rung])?;
                cnf.formula.require(b_takes, [rung])?;
                b_is_below = rung;
            }
            tied = still_tied;
        }
        if self.is_strict { cnf.formula.require(tied, []) } else { Ok(()) }
    }

    /// A state is the sign of `a - b` at the first difference so far, or 0 if there is none.
    fn stages(&self, slicer: &Slicer) -> Option<Vec<Stage>> {
        let next =
            |so_far, here| if so_far < 0 { Some(so_far) } else { (here <= 0).then_some(here) };
        slicer.gates(|gates| {
            let mut states = GateBuilder::start();
            for pair in &self.pairs {
                let [a, b] = pair.map(|var| gates.read(slicer.of(var)));
                let signs = gates.join(&a, &b, |a, b| Some(a.cmp(&b) as i64))?;
                states = gates.join(&states, &signs, next)?;
            }
            states.retain(|&(sign, _)| sign < 0 || !self.is_strict);
            Some(states)
        })
    }

    /// The order is total, so `a < b` fails exactly if `b <= a`.
    fn negation(&self, _: &dyn Declared) -> Option<Cases> {
        let pairs = self.pairs.iter().map(|&[a, b]| [b, a]).collect();
        Some(vec![vec![Self { pairs, is_strict: !self.is_strict }.into()]])
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::constraints::Relation;
    use crate::constraints::tests::{Arbitrary, Maker, Promise};
    use crate::network::Network;
    use crate::testing::Random;

    impl Arbitrary for Lex {
        const PROMISE: Promise = Promise::DomainWithoutRepeats;

        fn random(maker: &mut Maker, vars: Vec<Var>) -> Self {
            let (a, b) = match maker.random.random_bool(0.7) {
                true => vars.split_at(vars.len() / 2),
                false => (&vars[..], &maker.scope()[..]),
            };
            Self::new(a, b, maker.random.random_bool(0.5))
        }

        /// Five variables make two pairs, and it takes three to look past a tie.
        fn tailored(random: &mut Random) -> Option<(Network, Relation)> {
            let mut network = Network::new();
            let vars =
                ["a", "b", "c", "d", "e", "f"].map(|it| network.variable(it, 1..=3).unwrap());
            let lex = Self::new(&vars[..3], &vars[3..], random.random_bool(0.5));
            random.random_bool(0.3).then(|| (network, lex.into()))
        }
    }
}
