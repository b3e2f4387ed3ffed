//! The plain meaning of each relation on a full assignment.
//!
//! Nothing here is shared with a propagator, so that each can catch the other's mistakes.

use std::collections::BTreeSet;

use super::{Automaton, Linear, Partition, Relation, Sign, Test};
use crate::engine::Var;
use crate::lists::Lists;

impl Relation {
    /// Whether the relation holds when each variable takes its entry of `assignment`.
    pub fn holds(&self, assignment: &[i64]) -> bool {
        let value = |var: &Var| assignment[var.index()];
        let passes = |test: &Test| test.values.contains(value(&test.var));
        match self {
            Self::Member(var, values) => values.contains(value(var)),
            Self::Distinct(vars) => all_differ(vars.iter().map(value)),
            Self::DistinctShifted(terms) => {
                all_differ(terms.iter().map(|term| value(&term.var) + term.offset))
            }
            Self::Linear(Linear { terms, sign, bound }) => {
                let sum: i128 = terms
                    .iter()
                    .map(|(weight, var)| i128::from(*weight) * i128::from(value(var)))
                    .sum();
                match sign {
                    Sign::Equal => sum == i128::from(*bound),
                    Sign::Unequal => sum != i128::from(*bound),
                    Sign::AtMost => sum <= i128::from(*bound),
                }
            }
            Self::Table(vars, table) => {
                table.rows().any(|row| vars.iter().map(value).eq(row.iter().copied()))
            }
            Self::Automaton(vars, automaton) => accepts(automaton, vars.iter().map(value)),
            Self::Count { tests, total } => {
                tests.iter().filter(|test| passes(test)).count() as i64 == value(total)
            }
            Self::Element { index, first, items, result } => {
                let selected =
                    usize::try_from(value(index) - first).ok().and_then(|at| items.get(at));
                selected.is_some_and(|item| value(item) == value(result))
            }
            Self::Any(branches) => {
                branches.iter().any(|all| all.iter().all(|one| one.holds(assignment)))
            }
            Self::Connected { nodes, links } => {
                is_connected(nodes.iter().map(passes).collect(), links)
            }
            Self::Partition(partition) => is_partition(partition, assignment),
            Self::Variety { vars, total } => {
                vars.iter().map(value).collect::<BTreeSet<_>>().len() as i64 == value(total)
            }
            Self::Predicate(vars, predicate) => {
                (predicate.0)(&vars.iter().map(value).collect::<Vec<_>>())
            }
        }
    }
}

fn all_differ(values: impl Iterator<Item = i64>) -> bool {
    let mut sorted: Vec<i64> = values.collect();
    sorted.sort_unstable();
    sorted.windows(2).all(|pair| pair[0] != pair[1])
}

fn accepts(automaton: &Automaton, word: impl Iterator<Item = i64>) -> bool {
    let (mut states, mut next) = (vec![0], Vec::new());
    for (layer, value) in automaton.layers.iter().zip(word) {
        for state in states.drain(..) {
            let first = layer.partition_point(|step| (step.from, step.value) < (state, value));
            let steps =
                layer[first..].iter().take_while(|it| (it.from, it.value) == (state, value));
            next.extend(steps.map(|step| step.to));
        }
        next.sort_unstable();
        next.dedup();
        std::mem::swap(&mut states, &mut next);
    }
    !states.is_empty()
}

fn is_partition(
    Partition { parts, links, labels, contents }: &Partition,
    assignment: &[i64],
) -> bool {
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

fn is_connected(mut unvisited: Vec<bool>, links: &Lists<usize>) -> bool {
    let mut frontier: Vec<usize> = unvisited.iter().position(|&is_on| is_on).into_iter().collect();
    while let Some(node) = frontier.pop() {
        if std::mem::take(&mut unvisited[node]) {
            frontier.extend(&links[node]);
        }
    }
    !unvisited.contains(&true)
}
