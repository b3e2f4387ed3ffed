//! Paths that cannot be pulled tighter.
//!
//! A path that passes beside itself can take the short cut, and one that bends around an unused node
//! can go through that instead. The second is allowed only towards earlier nodes, so any solution
//! becomes a taut one in so many such moves. Each move leaves a node unused.

use super::consequences::{MAX_DEGREE, MAX_LABELLED, degrees, is, labels};
use super::{Form, Subgraph};
use crate::constraints::{Clause, Fresh, Member, Relation};
use crate::engine::{Values, Var};
use crate::error::Result;

impl Subgraph {
    pub fn can_be_taut(&self) -> bool {
        let Form::Paths(pairs) = &self.form else { return false };
        (1..=MAX_LABELLED).contains(&(pairs.len() * self.edges.len()))
            && self.graph.incident.iter().all(|edges| edges.len() <= MAX_DEGREE)
    }

    /// What holds of just the taut solutions. The variables must be 0 or 1.
    pub fn taut(&self, fresh: Fresh) -> Result<Vec<Relation>> {
        let (Self { edges, graph, .. }, Form::Paths(pairs)) = (self, &self.form) else {
            return Ok(Vec::new());
        };
        let unused = pairs.len() as i64;
        let (labels, mut all) = labels(self, unused, fresh)?;
        let is_not = |var: Var, label: i64| Member {
            var,
            values: Values::single(label).complement(0, unused),
        };
        let mut add = |tests: Vec<Member>| all.push(Clause(tests).into());
        for (&edge, ends) in edges.iter().zip(&graph.ends) {
            let [a, b] = ends.map(|end| labels[end]);
            [a, b].into_iter().for_each(|end| add(vec![is(edge, 0), is_not(end, unused)]));
            let twins = graph.incident[ends[0]]
                .iter()
                .filter(|it| it.1 == ends[1])
                .map(|it| is(edges[it.0], 1));
            (0..unused)
                .for_each(|it| add(twins.clone().chain([is_not(a, it), is_not(b, it)]).collect()));
        }
        for (node, around) in graph.incident.iter().enumerate() {
            add(around
                .iter()
                .map(|it| is(edges[it.0], 1))
                .chain([is(labels[node], unused)])
                .collect());
            let bends =
                around.iter().flat_map(|one| around.iter().map(move |other| (*one, *other)));
            for ((first, a), (second, c)) in bends.filter(|(one, other)| one.1 != other.1) {
                let is_bent = [first, second].map(|edge| is(edges[edge], 0));
                let is_beside_c = |next: usize| graph.incident[c].iter().any(|it| it.1 == next);
                for &(third, inner) in
                    graph.incident[a].iter().filter(|it| it.1 != node && is_beside_c(it.1))
                {
                    add([&is_bent[..], &[is(edges[third], 0)]].concat());
                    if inner < node && a < c {
                        add([&is_bent[..], &[is_not(labels[inner], unused)]].concat());
                    }
                }
            }
        }
        Ok(all.into_iter().chain(degrees(self)).chain([self.clone().into()]).collect())
    }
}
