//! A graph is cut into connected parts of one size, in which contents do not repeat.

mod filter;
mod pairs;
mod reason;
mod seeded;

use std::sync::Arc;

use super::all_different::all_differ;
use super::connected::is_connected;
use super::shared::{Builder, Declared, Encoder, Literal, Matrix, Slicer, grouped};
use super::{Connected, Member, Primitive, Stage};
use crate::engine::{Propagator, Values, Var};
use crate::error::Result;
use crate::lists::Lists;
pub(crate) use filter::Filter;
pub(crate) use pairs::{APART, Pairs, SAME};
pub(crate) use reason::share_a_block;

/// Parts are numbered from 1 in order of their first nodes, so that each cut is one assignment.
#[derive(Clone, Debug)]
pub(crate) struct Partition {
    /// It divides the number of nodes.
    pub parts: usize,
    /// By node: its neighbours, and the number of its part.
    pub links: Arc<Lists<usize>>,
    pub labels: Vec<Var>,
    /// By node, or empty: a variable that differs from those of the rest of its part.
    pub contents: Vec<Var>,
}

impl Partition {
    pub const MAX_NODES: usize = 1024;

    /// `labels` has one for each node, and then any contents.
    pub fn new(parts: usize, links: Arc<Lists<usize>>, mut labels: Vec<Var>) -> Self {
        Self { parts, contents: labels.split_off(links.len()), links, labels }
    }

    fn matrix(&self, declared: &dyn Declared, is_ordered: bool) -> Matrix<Filter> {
        let labels = (&self.labels[..], Values::between(1, self.parts as i64));
        let contents = (&self.contents[..], declared.union(&self.contents));
        Matrix::new([labels, contents], Filter::new(self, is_ordered))
    }
}

impl Primitive for Partition {
    fn name(&self) -> String {
        "partition".into()
    }

    fn vars(&self) -> Vec<Var> {
        [&self.labels[..], &self.contents].concat()
    }

    fn holds(&self, assignment: &[i64]) -> bool {
        let Self { parts, links, labels, contents } = self;
        let labels: Vec<i64> = labels.iter().map(|var| assignment[var.index()]).collect();
        let first = |part: i64| labels.iter().position(|&label| label == part);
        (1..=*parts as i64).all(|part| {
            let inside: Vec<bool> = labels.iter().map(|&label| label == part).collect();
            let held = contents.iter().zip(&inside).filter(|(_, is_inside)| **is_inside);
            inside.iter().filter(|&&is_inside| is_inside).count() * parts == labels.len()
                && (part == 1 || first(part - 1) < first(part))
                && all_differ(held.map(|(var, _)| assignment[var.index()]))
                && is_connected(inside, links)
        })
    }

    fn propagator(&self, builder: &mut Builder) -> Box<dyn Propagator> {
        self.matrix(builder.presolved.declared(), true).into_propagator()
    }

    fn check_size(&self, declared: &dyn Declared) -> Result<()> {
        Matrix::<Filter>::check_size(&self.vars(), declared)
    }

    fn encode(&self, cnf: &mut Encoder, guard: Literal) -> Result<()> {
        let Self { parts, links, labels, contents } = self;
        for &label in labels {
            Member { var: label, values: Values::between(1, *parts as i64) }.encode(cnf, guard)?;
        }
        for part in 1..=*parts as i64 {
            let inside: Vec<Literal> = labels.iter().map(|&var| cnf.takes(var, part)).collect();
            let is_size = cnf.formula.tally(&inside)?[labels.len() / parts];
            cnf.formula.require(guard, [is_size])?;
            let nodes = labels.iter().map(|&var| Member { var, values: Values::single(part) });
            Connected { nodes: nodes.collect(), links: Arc::clone(links) }.encode(cnf, guard)?;
            for (node, &is_inside) in inside.iter().enumerate().filter(|_| part > 1) {
                let earlier = labels[..node].iter().map(|&var| cnf.takes(var, part - 1));
                cnf.formula.require(guard, earlier.chain([-is_inside]).collect::<Vec<_>>())?;
            }
            let mut held = Vec::new();
            for (var, &is_inside) in contents.iter().zip(&inside) {
                for &(value, takes) in &cnf.candidates[var.index()] {
                    held.push((value, cnf.formula.fresh()));
                    cnf.formula.require(is_inside, [-takes, held[held.len() - 1].1])?;
                }
            }
            for (_, peers) in grouped(held) {
                cnf.formula.at_most_one(guard, &peers)?;
            }
        }
        Ok(())
    }

    fn stages(&self, slicer: &Slicer) -> Option<Vec<Stage>> {
        let matrix = self.matrix(slicer.presolved.declared(), !slicer.orders_labels);
        matrix.into_stages(slicer, Stage::Partition)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::constraints::Relation;
    use crate::constraints::tests::{Arbitrary, Maker};
    use crate::network::Network;
    use crate::testing::{Random, pick, random_partition};

    impl Arbitrary for Partition {
        fn random(maker: &mut Maker, labels: Vec<Var>) -> Self {
            let divisors: Vec<usize> =
                (1..=2).filter(|&parts| labels.len().is_multiple_of(parts)).collect();
            let all: Vec<Var> = maker.network.vars().collect();
            let len = pick(maker.random, &[0, labels.len()]);
            Self {
                parts: pick(maker.random, &divisors),
                links: maker.links(labels.len()),
                contents: (0..len).map(|_| pick(maker.random, &all)).collect(),
                labels,
            }
        }

        fn tailored(random: &mut Random) -> Option<(Network, Relation)> {
            random.random_bool(0.7).then(|| random_partition(random))
        }
    }
}
