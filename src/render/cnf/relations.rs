//! The clauses of each relation. They bind only while a guard holds, so relations can nest.

use super::formula::{FALSE, Literal};
use super::{Cnf, automata};
use crate::constraints::{Automaton, Relation, Shifted, Test, Transition};
use crate::engine::{Values, Var};
use crate::error::Result;
use crate::lists::Lists;

impl Cnf<'_> {
    pub(super) fn encode(&mut self, guard: Literal, relation: &Relation) -> Result<()> {
        let network = self.network;
        if relation.scope().is_empty() {
            return if relation.holds(&[]) { Ok(()) } else { self.formula.require(guard, []) };
        }
        match relation {
            Relation::Member(var, values) => self.member(guard, *var, values),
            Relation::Distinct(vars) => {
                self.distinct(guard, vars.iter().map(|&var| Shifted { var, offset: 0 }))
            }
            Relation::DistinctShifted(terms) => self.distinct(guard, terms.iter().copied()),
            Relation::Linear(linear) => {
                let (vars, automaton) = automata::of_sum(network, linear)?;
                self.accepted(guard, &vars, &automaton)
            }
            Relation::Table(vars, table) => {
                self.accepted(guard, vars, &Automaton::of_rows(vars.len(), table.rows()))
            }
            Relation::Automaton(vars, automaton) => self.accepted(guard, vars, automaton),
            Relation::Count { tests, total } => {
                let (vars, automaton) = automata::of_count(network, tests, *total)?;
                self.accepted(guard, &vars, &automaton)
            }
            Relation::Element { index, first, items, result } => {
                network.values(*index).iter().try_for_each(|value| {
                    let is_selected = self.takes(*index, value);
                    match usize::try_from(value - first).ok().and_then(|at| items.get(at)) {
                        Some(&item) => self.equal_if(guard, is_selected, item, *result),
                        None => self.formula.require(guard, [-is_selected]),
                    }
                })
            }
            Relation::Any(branches) => {
                let chosen: Vec<Literal> = branches.iter().map(|_| self.formula.fresh()).collect();
                self.formula.require(guard, chosen.iter().copied())?;
                branches.iter().zip(chosen).try_for_each(|(branch, is_chosen)| {
                    branch.iter().try_for_each(|part| self.encode(is_chosen, part))
                })
            }
            Relation::Connected { nodes, links } => self.connected(guard, nodes, links),
            Relation::Partition(partition) => self.partition(guard, partition),
            Relation::Variety { vars, total } => self.variety(guard, vars, *total),
            Relation::Predicate(vars, predicate) => {
                self.accepted(guard, vars, &automata::of_predicate(network, vars, predicate)?)
            }
        }
    }

    pub(super) fn member(&mut self, guard: Literal, var: Var, values: &Values) -> Result<()> {
        if let Some((given, _)) = values.bounds().filter(|(low, high)| low == high) {
            return self.formula.require(guard, [self.takes(var, given)]);
        }
        let mut barred = self.candidates[var.index()].iter().filter(|it| !values.contains(it.0));
        barred.try_for_each(|&(_, literal)| self.formula.require(guard, [-literal]))
    }

    fn distinct(&mut self, guard: Literal, terms: impl Iterator<Item = Shifted>) -> Result<()> {
        let places = terms.flat_map(|Shifted { var, offset }| {
            self.candidates[var.index()].iter().map(move |&(value, is)| (value + offset, is))
        });
        grouped(places).try_for_each(|(_, peers)| self.formula.at_most_one(guard, &peers))
    }

    fn equal_if(&mut self, guard: Literal, condition: Literal, a: Var, b: Var) -> Result<()> {
        for (from, to) in [(a, b), (b, a)] {
            for &(value, literal) in &self.candidates[from.index()] {
                self.formula.require(guard, [-condition, -literal, self.takes(to, value)])?;
            }
        }
        Ok(())
    }

    /// A literal for each state says that the word passes through it. The start is the guard.
    fn accepted(&mut self, guard: Literal, vars: &[Var], automaton: &Automaton) -> Result<()> {
        if automaton.layers.iter().any(Vec::is_empty) {
            return self.formula.require(guard, []);
        }
        let mut here = vec![guard];
        for (&var, layer) in vars.iter().zip(&automaton.layers) {
            let states = layer.iter().map(|step| step.to + 1).max().unwrap_or(0);
            let next: Vec<Literal> = (0..states).map(|_| self.formula.fresh()).collect();
            let literals = |&Transition { from, value, to }| {
                [here[from as usize], self.takes(var, value), next[to as usize]]
            };
            let steps: Vec<[Literal; 3]> = layer.iter().map(literals).collect();
            for choices in steps.chunk_by(|a, b| a[..2] == b[..2]) {
                let ([from, letter, _], targets) = (choices[0], choices.iter().map(|it| it[2]));
                self.formula.require(from, [-letter].into_iter().chain(targets))?;
            }
            // A state needs a letter to leave by. The other supports only help propagation.
            let [from, letter, to] = [0, 1, 2];
            for (state, support) in [(from, letter), (from, to), (to, letter), (to, from)] {
                for (state, mut supports) in
                    grouped(steps.iter().map(|it| (it[state], it[support])))
                {
                    supports.dedup();
                    self.formula.require(state, supports)?;
                }
            }
            // A letter needs a state to read it. The literals of a variable are consecutive.
            let readers = Lists::grouped(
                self.candidates[var.index()].len(),
                steps.iter().filter(|step| step[letter] != FALSE).map(|step| {
                    ((step[letter] - self.candidates[var.index()][0].1) as usize, step[from])
                }),
            );
            for (&(_, letter), readers) in self.candidates[var.index()].iter().zip(readers.iter()) {
                self.formula.require(guard, readers.iter().copied().chain([-letter]))?;
            }
            here = next;
        }
        Ok(())
    }

    /// Level by level, the nodes within so many links of the first that is on.
    pub(super) fn connected(
        &mut self,
        guard: Literal,
        nodes: &[Test],
        links: &Lists<usize>,
    ) -> Result<()> {
        let on: Vec<Literal> = nodes.iter().map(|test| self.passes(test)).collect::<Result<_>>()?;
        let mut reached = self.some_of(&on)?;
        for (node, &is_first) in reached.iter().enumerate() {
            on[..node]
                .iter()
                .try_for_each(|&earlier| self.formula.require(is_first, [-earlier]))?;
        }
        for _ in 1..nodes.len() {
            let further = self.some_of(&on)?;
            for (node, neighbours) in links.iter().enumerate() {
                let sources = neighbours.iter().chain([&node]).map(|&source| reached[source]);
                self.formula.require(further[node], sources)?;
            }
            reached = further;
        }
        on.iter()
            .zip(reached)
            .try_for_each(|(&on, reached)| self.formula.require(guard, [-on, reached]))
    }

    /// For each literal, a new one that implies it.
    fn some_of(&mut self, literals: &[Literal]) -> Result<Vec<Literal>> {
        let implying = |&literal: &Literal| {
            let fresh = self.formula.fresh();
            self.formula.require(fresh, [literal]).map(|()| fresh)
        };
        literals.iter().map(implying).collect()
    }

    /// A literal that holds exactly when the test does.
    fn passes(&mut self, test: &Test) -> Result<Literal> {
        let passes = self.formula.fresh();
        self.member(passes, test.var, &test.values)?;
        let passing = self.candidates[test.var.index()].iter();
        for &(_, literal) in passing.filter(|candidate| test.values.contains(candidate.0)) {
            self.formula.require(literal, [passes])?;
        }
        Ok(passes)
    }
}

/// Each key with its literals, sorted.
pub(super) fn grouped<K: Ord + Copy, I: Iterator<Item = (K, Literal)>>(
    pairs: I,
) -> std::vec::IntoIter<(K, Vec<Literal>)> {
    let mut pairs: Vec<_> = pairs.collect();
    pairs.sort_unstable();
    let runs = pairs.chunk_by(|a, b| a.0 == b.0);
    runs.map(|run| (run[0].0, run.iter().map(|pair| pair.1).collect()))
        .collect::<Vec<_>>()
        .into_iter()
}
