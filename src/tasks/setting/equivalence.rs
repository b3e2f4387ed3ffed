//! Whether dropping a clue changes the solutions, where there may be too many to list.
//!
//! A new solution breaks some constraint that the whole puzzle has. So each constraint that went
//! is negated in turn, and a solution is sought under that.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use hashbrown::HashSet;
use petgraph::unionfind::UnionFind;

use super::relaxations::{Answer, Relaxations, any, prober_for};
use crate::constraints::Relation;
use crate::engine::{Values, Var};
use crate::error::Result;
use crate::network::{Constraint, Network, Origin, Role};
use crate::platform::threads::lock;
use crate::search::{Monitor, Restriction};

impl Relaxations<'_, '_> {
    /// Whether the solutions change when one clue is `dropped`, which leaves those `kept`.
    pub fn changes_solutions(&mut self, kept: &[bool], dropped: usize) -> Answer {
        let (clues, entry, whole) = (self.clues, &self.clues.entries[dropped], self.clues.network);
        if !entry.restrictions.is_empty() {
            return any(&entry.restrictions, |(position, values)| {
                let (low, high) = whole.bounds(whole.variables()[*position]);
                // Run by run, since the variable may be an interval.
                any(values.complement(low, high).runs(), |&(low, high)| {
                    self.is_solvable(kept, Some(&(*position, Values::between(low, high))))
                })
            });
        }
        let Some(rest) = clues.rewritten(kept) else { return Ok(Some(true)) };
        if !entry.is_linked() {
            return self
                .has_solution_outside(&rest, whole, kept, |at| entry.constraints.contains(&at));
        }
        // Without the clue's notes, other statements may say more as well as less.
        any([(&rest, whole), (whole, &rest)], |(inner, outer)| {
            let shared = plain_constraints(inner).flatten().collect::<HashSet<_>>();
            let is_aligned = inner.variables() == outer.variables();
            let is_shared = |plain: Option<String>| plain.is_some_and(|it| shared.contains(&it));
            let are_shared: Vec<bool> = plain_constraints(outer).map(is_shared).collect();
            self.has_solution_outside(inner, outer, kept, |at| !(is_aligned && are_shared[at]))
        })
    }

    /// Whether some solution of `inner` is none of `outer`, where only a suspect can be broken.
    fn has_solution_outside(
        &mut self,
        inner: &Network,
        outer: &Network,
        kept: &[bool],
        is_suspect: impl Fn(usize) -> bool,
    ) -> Answer {
        let suspects =
            components(outer).into_iter().filter(|it| it.iter().any(|&at| is_suspect(at)));
        any(suspects, |component| {
            let relation = &outer.constraints()[component[0]].relation;
            let ways = match inner.variables() == outer.variables() && is_shown(outer, relation) {
                true => relation.negate(inner),
                false => vec![vec![self.violation(inner, outer, &component)?]],
            };
            any(ways, |way| {
                let mut network = inner.clone();
                way.into_iter().for_each(|relation| network.post(relation, Origin::default()));
                let mut prober = prober_for(self.setter.strategy, Arc::new(network))?;
                let monitor = &mut self.setter.monitor;
                prober.pose(self.clues.kept_restrictions(kept), monitor)?;
                let found = prober.exists(None, self.budget, monitor)?;
                // A search inside a violation may have been stopped, and have passed for none.
                monitor.timer.look()?;
                Ok(found)
            })
        })
    }

    /// A condition on the variables of `inner`: that no values of its helpers satisfy a component.
    fn violation(&self, inner: &Network, outer: &Network, component: &[usize]) -> Result<Relation> {
        let scope = component.iter().flat_map(|&at| outer.constraints()[at].relation.scope());
        let all = outer.positions();
        let positions: BTreeSet<usize> = scope.filter_map(|var| all[var.index()]).collect();
        let vars: Vec<Var> = positions.iter().map(|&at| inner.variables()[at]).collect();

        let alone = outer.filtered(|index| component.binary_search(&index).is_ok());
        let prober = Mutex::new(prober_for(self.setter.strategy, Arc::new(alone))?);
        let stop = self.setter.strategy.stop().clone();
        let is_broken = move |values: &[i64]| {
            let values = values.iter().map(|&value| Values::single(value));
            let restrictions: Vec<Restriction> = positions.iter().copied().zip(values).collect();
            let (mut prober, monitor) = (lock(&prober), &mut Monitor::start(&stop));
            prober.pose(&restrictions, monitor).is_ok()
                && matches!(prober.exists(None, u64::MAX, monitor), Ok(Some(false)))
        };
        Ok(match vars[..] {
            [] if is_broken(&[]) => Relation::always(),
            [] => Relation::never(),
            _ => Relation::predicate(vars, is_broken),
        })
    }
}

fn is_shown(network: &Network, relation: &Relation) -> bool {
    relation.scope().iter().all(|&var| network.declared(var).role == Role::Shown)
}

/// Each constraint spelled out, if that says all that it means.
fn plain_constraints(network: &Network) -> impl Iterator<Item = Option<String>> {
    network.constraints().iter().map(|Constraint { relation, .. }| {
        let is_plain = is_shown(network, relation) && !relation.has_predicate();
        is_plain.then(|| format!("{relation:?}"))
    })
}

/// The constraints, grouped so that no two groups share a helper. Those without one come first.
fn components(network: &Network) -> Vec<Vec<usize>> {
    let constraints = network.constraints();
    let (mut groups, mut first_user) =
        (UnionFind::new(constraints.len()), vec![None; network.len()]);
    for (index, constraint) in constraints.iter().enumerate() {
        for var in constraint.relation.scope() {
            if network.declared(var).role == Role::Helper {
                groups.union(index, *first_user[var.index()].get_or_insert(index));
            }
        }
    }
    let mut components = vec![Vec::new(); constraints.len()];
    (0..constraints.len()).for_each(|index| components[groups.find(index)].push(index));
    components.retain(|component| !component.is_empty());
    components
        .sort_by_cached_key(|component| !is_shown(network, &constraints[component[0]].relation));
    components
}
