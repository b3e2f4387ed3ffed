//! The nodes of a graph that are on, if there are any, are joined by links among themselves.

pub(super) mod cut;
mod propagator;
mod sliced;

use std::sync::Arc;

use super::member::MemberMask;
use super::shared::{Builder, Encoder, Formula, Literal, Slicer};
use super::{Member, Primitive, Stage};
use crate::engine::{Propagator, Var};
use crate::error::Result;
use crate::lists::Lists;
use propagator::CutVertices;
pub(crate) use sliced::Reachability;

#[derive(Clone, Debug)]
pub(crate) struct Connected {
    /// By node: the test that turns it on, and its neighbours.
    pub nodes: Vec<Member>,
    pub links: Arc<Lists<usize>>,
}

/// For plain checks. It is given whether each node is on.
pub(super) fn is_connected(mut unvisited: Vec<bool>, links: &Lists<usize>) -> bool {
    let mut frontier: Vec<usize> = unvisited.iter().position(|&is_on| is_on).into_iter().collect();
    while let Some(node) = frontier.pop() {
        if std::mem::take(&mut unvisited[node]) {
            frontier.extend(&links[node]);
        }
    }
    !unvisited.contains(&true)
}

impl Primitive for Connected {
    fn name(&self) -> String {
        "connected".into()
    }

    fn vars(&self) -> Vec<Var> {
        self.nodes.iter().map(|test| test.var).collect()
    }

    fn holds(&self, assignment: &[i64]) -> bool {
        is_connected(self.nodes.iter().map(|test| test.holds(assignment)).collect(), &self.links)
    }

    fn propagator(&self, builder: &mut Builder) -> Box<dyn Propagator> {
        let tests = self.nodes.iter().map(|test| MemberMask::new(test, builder.domains));
        Box::new(CutVertices::new(tests.collect(), Arc::clone(&self.links)))
    }

    /// Level by level, the nodes within so many links of the first that is on.
    fn encode(&self, cnf: &mut Encoder, guard: Literal) -> Result<()> {
        let Self { nodes, links } = self;
        let on: Vec<Literal> = nodes.iter().map(|test| test.literal(cnf)).collect::<Result<_>>()?;
        let formula = &mut cnf.formula;
        let mut reached = some_of(&on, formula)?;
        for (node, &is_first) in reached.iter().enumerate() {
            on[..node].iter().try_for_each(|&earlier| formula.require(is_first, [-earlier]))?;
        }
        for _ in 1..nodes.len() {
            let further = some_of(&on, formula)?;
            for (node, neighbours) in links.iter().enumerate() {
                let sources = neighbours.iter().chain([&node]).map(|&source| reached[source]);
                formula.require(further[node], sources)?;
            }
            reached = further;
        }
        on.iter().zip(reached).try_for_each(|(&on, reached)| formula.require(guard, [-on, reached]))
    }

    fn stages(&self, slicer: &Slicer) -> Option<Vec<Stage>> {
        Some(vec![Stage::Connected(Reachability::new(self, slicer)?)])
    }
}

/// For each literal, a new one that implies it.
fn some_of(literals: &[Literal], formula: &mut Formula) -> Result<Vec<Literal>> {
    let implying = |&literal: &Literal| {
        let fresh = formula.fresh();
        formula.require(fresh, [literal]).map(|()| fresh)
    };
    literals.iter().map(implying).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::constraints::tests::{Arbitrary, Maker, propagated};
    use crate::network::Network;

    impl Arbitrary for Connected {
        fn random(maker: &mut Maker, vars: Vec<Var>) -> Self {
            let links = maker.links(vars.len());
            Self { nodes: vars.iter().map(|&var| maker.member(var)).collect(), links }
        }
    }

    #[test]
    fn it_lights_bridges_and_puts_out_islands() {
        let mut network = Network::new();
        let mut node = |values| Member {
            var: network.variable("node", values).unwrap(),
            values: (1..=1).into(),
        };
        let nodes = [1..=1, 0..=1, 1..=1, 0..=1, 0..=1].map(&mut node).into();
        let links = [vec![1], vec![0, 2], vec![1, 3], vec![2], vec![]].into_iter().collect();
        let left = propagated(network, Connected { nodes, links: Arc::new(links) }).unwrap();
        assert_eq!(left, [vec![1], vec![1], vec![1], vec![0, 1], vec![0]]);
    }
}
