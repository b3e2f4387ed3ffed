//! Groups the terms of a sum that must differ, largest group first, with no regard to their order.

use std::collections::{BTreeMap, BTreeSet};

use super::Compiled;
use crate::constraints::shared::Presolved;
use crate::engine::{BLOCK_BITS, Var};

/// Ties are tried every way for as long as that gives no more groupings than this.
const MAX_GROUPINGS: usize = 4;

/// A weight, and variables that have it and must all differ, in order.
type Group = (i64, Vec<Var>);

/// A grouping that is under way.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Partial {
    groups: BTreeSet<Group>,
    left: BTreeSet<(i64, Var)>,
}

impl Compiled {
    /// The groupings that the ways to break a tie lead to. There is at least one.
    pub fn groupings(&self, terms: &[(i64, Var)]) -> Vec<Vec<Group>> {
        let mut partials = BTreeSet::from([Partial::new(terms)]);
        loop {
            let mut next = BTreeSet::new();
            for mut partial in partials.iter().cloned() {
                let ties = partial.advance(self);
                for group in ties.iter().take_while(|_| ties.len() <= MAX_GROUPINGS * 2) {
                    let mut choice = partial.clone();
                    choice.take(group.clone());
                    choice.advance(self);
                    next.insert(choice);
                }
                if ties.is_empty() || ties.len() > MAX_GROUPINGS * 2 {
                    next.insert(partial);
                }
            }
            if next == partials || next.len() > MAX_GROUPINGS {
                let finished: BTreeSet<_> =
                    partials.into_iter().map(|it| it.finish(self)).collect();
                return finished.into_iter().collect();
            }
            partials = next;
        }
    }

    /// One grouping, in which groups that tie are cut where they overlap.
    pub(super) fn undisputed_groups(&self, terms: &[(i64, Var)]) -> Vec<Group> {
        Partial::new(terms).finish(self)
    }

    /// The largest groups of several terms.
    fn largest_groups(&self, terms: &BTreeSet<(i64, Var)>) -> BTreeSet<Group> {
        // The terms of one weight may all differ though no one clique holds them.
        let mut parts = BTreeMap::<(i64, Option<usize>), Vec<Var>>::new();
        for &(weight, var) in
            terms.iter().filter(|it| (1..=BLOCK_BITS).contains(&self.frame(it.1).width))
        {
            for clique in self.cliques_of[var.index()].iter().copied().map(Some).chain([None]) {
                parts.entry((weight, clique)).or_default().push(var);
            }
        }
        parts.retain(|key, vars| vars.len() > 1 && (key.1.is_some() || self.all_differ(vars)));
        let most = parts.values().map(Vec::len).max();
        let largest = parts.into_iter().filter(|part| Some(part.1.len()) == most);
        largest.map(|((weight, _), vars)| (weight, vars)).collect()
    }
}

impl Partial {
    fn new(terms: &[(i64, Var)]) -> Self {
        Self { groups: BTreeSet::new(), left: terms.iter().copied().collect() }
    }

    fn take(&mut self, group: Group) {
        for &var in &group.1 {
            self.left.remove(&(group.0, var));
        }
        self.groups.insert(group);
    }

    /// Takes the largest groups until some overlap, and returns those.
    fn advance(&mut self, compiled: &Compiled) -> Vec<Group> {
        loop {
            let largest = compiled.largest_groups(&self.left);
            let owners = owners(largest.iter());
            let (ties, free): (Vec<_>, Vec<_>) =
                (largest.into_iter()).partition(|(weight, vars)| {
                    vars.iter().any(|&it| owners[&(*weight, it)].len() > 1)
                });
            let is_over = free.is_empty() || !ties.is_empty();
            free.into_iter().for_each(|group| self.take(group));
            if is_over {
                return ties;
            }
        }
    }

    fn finish(mut self, compiled: &Compiled) -> Vec<Group> {
        loop {
            let mut pieces = BTreeMap::<(i64, Vec<usize>), Vec<Var>>::new();
            for ((weight, var), owners) in owners(self.advance(compiled).iter()) {
                pieces.entry((weight, owners)).or_default().push(var);
            }
            if pieces.is_empty() {
                self.groups.extend(self.left.iter().map(|&(weight, var)| (weight, vec![var])));
                return self.groups.into_iter().collect();
            }
            pieces.into_iter().for_each(|((weight, _), vars)| self.take((weight, vars)));
        }
    }
}

/// By term: the positions of the groups that hold it.
fn owners<'a>(groups: impl Iterator<Item = &'a Group>) -> BTreeMap<(i64, Var), Vec<usize>> {
    let mut owners = BTreeMap::<_, Vec<usize>>::new();
    for (index, (weight, vars)) in groups.enumerate() {
        vars.iter().for_each(|&var| owners.entry((*weight, var)).or_default().push(index));
    }
    owners
}
