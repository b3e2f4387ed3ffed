//! Finds a partition whose parts could be numbered in any order without changing anything else.
//!
//! A search may then name the parts as it meets them, wherever it starts, and put the numbers in
//! order at the end. Under the fixed order it would try each new part under several names.

use hashbrown::HashSet;

use super::Compiled;
use crate::constraints::{Automaton, Linear, Partition, Relation, Sign};
use crate::engine::{Values, Var};

/// Pairs of states that comparing two automata may visit in one layer.
const MAX_PAIRS: usize = 10_000;

impl Compiled {
    pub fn freely_numbered(&self) -> Option<&Partition> {
        let relations = self.network.constraints().iter().map(|constraint| &constraint.relation);
        let (place, partition) =
            relations.clone().enumerate().find_map(|(place, relation)| match relation {
                Relation::Partition(partition) => Some((place, partition)),
                _ => None,
            })?;
        let labels = Labels {
            vars: partition.labels.iter().copied().collect(),
            last: partition.parts as i64,
        };
        let all = Values::between(1, labels.last);
        // Cells may be given values from outside the network.
        let mut cells = self.network.grid().into_iter().flat_map(|grid| grid.vars());
        let is_free = labels.vars.len() == partition.labels.len()
            && partition.labels.iter().all(|&var| *self.network.values(var) == all)
            && partition.labels.iter().all(|var| self.network.variables().contains(var))
            && !cells.any(|cell| labels.has(cell))
            && !partition.contents.iter().any(|&var| labels.has(var))
            && relations
                .enumerate()
                .all(|(at, relation)| at == place || labels.are_alike_in(relation));
        is_free.then_some(partition)
    }
}

struct Labels {
    vars: HashSet<Var>,
    last: i64,
}

impl Labels {
    fn has(&self, var: Var) -> bool {
        self.vars.contains(&var)
    }

    /// Whether renaming the parts never changes whether it holds. In doubt, no.
    fn are_alike_in(&self, relation: &Relation) -> bool {
        let all = |vars: &[Var]| vars.iter().all(|&var| self.has(var));
        match relation {
            _ if !relation.scope().into_iter().any(|var| self.has(var)) => true,
            Relation::Distinct(vars) => all(vars),
            Relation::Variety { vars, total } => all(vars) && !self.has(*total),
            Relation::Linear(Linear { terms, sign: Sign::Equal | Sign::Unequal, bound: 0 }) => {
                matches!(terms[..], [(a, x), (b, y)] if a == -b && all(&[x, y]))
            }
            Relation::Table(vars, table) => {
                self.are_alike_to(vars, &Automaton::of_rows(vars.len(), table.rows()))
            }
            Relation::Automaton(vars, automaton) => self.are_alike_to(vars, automaton),
            Relation::Any(branches) => branches.iter().flatten().all(|one| self.are_alike_in(one)),
            _ => false,
        }
    }

    /// A swap and a rotation make every renaming.
    fn are_alike_to(&self, vars: &[Var], automaton: &Automaton) -> bool {
        let swap = |label: i64| if label <= 2 && self.last > 1 { 3 - label } else { label };
        self.is_unmoved(vars, automaton, swap)
            && self.is_unmoved(vars, automaton, |label| label % self.last + 1)
    }

    /// Whether the renamed form of each accepted word is accepted, by the first path that is tried.
    fn is_unmoved(&self, vars: &[Var], automaton: &Automaton, rename: impl Fn(i64) -> i64) -> bool {
        let mut pairs = vec![(0, 0)];
        for (&var, steps) in vars.iter().zip(&automaton.layers) {
            let mut next = Vec::new();
            for (state, twin) in pairs {
                let own = &steps[steps.partition_point(|step| step.from < state)..];
                for step in own.iter().take_while(|step| step.from == state) {
                    let value = match self.has(var) {
                        true if !(1..=self.last).contains(&step.value) => continue,
                        true => rename(step.value),
                        false => step.value,
                    };
                    match steps.binary_search_by_key(&(twin, value), |step| (step.from, step.value))
                    {
                        Ok(at) => next.push((step.to, steps[at].to)),
                        Err(_) => return false,
                    }
                }
            }
            next.sort_unstable();
            next.dedup();
            if next.len() > MAX_PAIRS {
                return false;
            }
            pairs = next;
        }
        true
    }
}
