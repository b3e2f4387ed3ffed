//! Refutes inequalities that go round in a circle, such as `x < y` and `y < x`. Their own
//! propagators would move the bounds of intervals a step at a time, across the whole span.

use hashbrown::HashMap;
use petgraph::algo::{astar, kosaraju_scc};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use super::member::MemberMask;
use super::{Arithmetic, Comparison, Guarded, Linear, Member, Operation, Relation};
use crate::engine::{Conflict, Domains, Literal, Propagator, Reason, Var, cost};

/// A sum gives a difference for each pair of its terms.
const MAX_TERMS: usize = 8;

/// While the guards hold, `weight * (to - from)` and the `others` add up to at most `bound`.
struct Difference {
    from: Var,
    to: Var,
    weight: i64,
    others: Vec<(i64, Var)>,
    bound: i64,
    guards: Vec<MemberMask>,
}

impl Difference {
    /// How much lower it would put the upper bound of `to`. `None` unless it binds, and holds that
    /// bound at least where it is.
    fn drop(&self, domains: &Domains) -> Option<i64> {
        let least = |&(weight, var): &(i64, Var)| {
            weight * if weight > 0 { domains.min(var) } else { domains.max(var) }
        };
        let length = self.bound - self.others.iter().map(least).sum::<i64>();
        let drop = domains.max(self.to) - domains.max(self.from) - length.div_euclid(self.weight);
        let binds = self.guards.iter().all(|guard| !guard.may_hold_and_fail(domains).1);
        (binds && drop >= 0).then_some(drop)
    }
}

/// It removes no value, and finds a conflict only sooner than the other propagators would. So a
/// fixpoint calls it only when a run grows long.
#[derive(Default)]
pub(crate) struct Cycles {
    differences: Vec<Difference>,
}

impl Cycles {
    /// `None` if too few of the relations bound the difference of two intervals.
    pub fn new<'a>(
        relations: impl Iterator<Item = &'a Relation>,
        domains: &Domains,
    ) -> Option<Self> {
        let mut cycles = Self::default();
        relations.for_each(|relation| cycles.add(relation, &[], domains));
        (cycles.differences.len() > 1).then_some(cycles)
    }

    fn add(&mut self, relation: &Relation, guards: &[&Member], domains: &Domains) {
        let mut at_most = |terms: &[(i64, Var)], bound| self.add_sum(terms, bound, guards, domains);
        match relation {
            Relation::Linear(Linear { terms, comparison, bound }) if terms.len() <= MAX_TERMS => {
                if *comparison != Comparison::Unequal {
                    at_most(terms, *bound);
                }
                if *comparison == Comparison::Equal {
                    at_most(&Vec::from_iter(terms.iter().map(|it| (-it.0, it.1))), -bound);
                }
            }
            &Relation::Arithmetic(Arithmetic { operation, operands, result }) => {
                let sign = match operation {
                    Operation::Max | Operation::Abs => 1,
                    Operation::Min => -1,
                    _ => return,
                };
                operands.iter().for_each(|&it| at_most(&[(sign, it), (-sign, result)], 0));
            }
            Relation::Guarded(Guarded { guard, body }) => {
                let guards = [guards, &[guard]].concat();
                body.iter().for_each(|part| self.add(part, &guards, domains));
            }
            _ => {}
        }
    }

    fn add_sum(&mut self, terms: &[(i64, Var)], bound: i64, guards: &[&Member], domains: &Domains) {
        let intervals = || terms.iter().filter(|term| domains.is_interval(term.1));
        for &(weight, to) in intervals().filter(|term| term.0 > 0) {
            for &(_, from) in intervals().filter(|term| term.0 == -weight) {
                let others = terms.iter().copied().filter(|it| it.1 != from && it.1 != to);
                let guards = guards.iter().map(|guard| MemberMask::new(guard, domains));
                let (others, guards) = (others.collect(), guards.collect());
                self.differences.push(Difference { from, to, weight, others, bound, guards });
            }
        }
    }

    /// A cycle of negative length. While bounds creep, there is one among the differences that
    /// hold them, through one that would lower a bound (Goldberg and Radzik, 1993).
    fn find(&self, domains: &Domains) -> Option<Vec<&Difference>> {
        let (mut graph, mut nodes) = (DiGraph::new(), HashMap::<Var, NodeIndex>::new());
        for difference in &self.differences {
            if let Some(drop) = difference.drop(domains) {
                let [from, to] = [difference.from, difference.to]
                    .map(|var| *nodes.entry(var).or_insert_with(|| graph.add_node(())));
                graph.add_edge(from, to, (difference, drop));
            }
        }
        let mut components = vec![0; graph.node_count()];
        for (component, members) in kosaraju_scc(&graph).iter().enumerate() {
            members.iter().for_each(|node| components[node.index()] = component);
        }
        let lowering = graph.edge_references().find(|edge| {
            edge.weight().1 > 0
                && components[edge.source().index()] == components[edge.target().index()]
        })?;
        let (_, back) =
            astar(&graph, lowering.target(), |it| it == lowering.source(), |_| 1, |_| 0)?;
        let edges = back.windows(2).filter_map(|pair| graph.find_edge(pair[0], pair[1]));
        Some(edges.chain([lowering.id()]).map(|edge| graph[edge].0).collect())
    }
}

impl Propagator for Cycles {
    fn scope(&self) -> Vec<Var> {
        let mut scope = Vec::new();
        for Difference { from, to, others, guards, .. } in &self.differences {
            scope.extend([*from, *to]);
            scope.extend(others.iter().map(|term| term.1).chain(guards.iter().map(|it| it.var)));
        }
        scope.sort_unstable();
        scope.dedup();
        scope
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        if self.find(domains).is_some() { Err(Conflict) } else { Ok(()) }
    }

    /// The variables on the cycle cancel, so their bounds are no part of it.
    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        let Some(cycle) = self.find(domains) else { return false };
        for Difference { others, guards, .. } in cycle {
            guards.iter().for_each(|guard| guard.add_premises(true, domains, reason));
            for &(weight, var) in others {
                reason.push(match weight > 0 {
                    true => Literal::AtLeast(var, domains.min(var)),
                    false => Literal::AtMost(var, domains.max(var)),
                });
            }
        }
        true
    }

    fn cost(&self) -> u8 {
        cost::PAIR
    }
}
