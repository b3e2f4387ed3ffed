//! The values of some variables, read in order, are a word that an automaton accepts.

mod automaton;
mod cnf;
mod intervals;
mod propagator;

use std::hash::Hash;
use std::sync::Arc;

use hashbrown::HashMap;

use super::shared::{Builder, Declared, Encoder, GateBuilder, Labels, Literal, Slicer, find};
use super::{Cases, Primitive, Stage};
use crate::engine::{Propagator, Var};
use crate::error::{Error, Result};
pub(crate) use automaton::{Automaton, Transition};
use intervals::TransitionFilter;
pub(super) use propagator::{Diagram, DiagramFilter};

/// The most values that are tried to make one automaton.
const MAX_STEPS: u64 = 1 << 23;
/// With more values than this in a domain, an automaton is not complemented.
const MAX_LETTERS: u64 = 1 << 10;
/// Pairs of states that comparing two automata may visit in one layer.
const MAX_PAIRS: usize = 10_000;

#[derive(Clone, Debug)]
pub(crate) struct Regular {
    pub vars: Vec<Var>,
    pub automaton: Arc<Automaton>,
}

pub(super) fn check_steps(steps: u64) -> Result<()> {
    if steps > MAX_STEPS {
        return Err(Error::limit(format!("{MAX_STEPS} steps for one constraint")));
    }
    Ok(())
}

/// Whether an automaton on these variables is worth complementing.
pub(super) fn has_few_letters(vars: &[Var], declared: &dyn Declared) -> bool {
    !vars.is_empty() && vars.iter().all(|&var| declared.values(var).len() <= MAX_LETTERS)
}

impl Regular {
    /// `step` takes a position, a state and a value to the next states. Every state that is left
    /// after the last position accepts. An error names the limit that was passed.
    pub fn unroll<State: Copy + Eq + Hash, Next: IntoIterator<Item = State>>(
        declared: &dyn Declared,
        vars: Vec<Var>,
        start: State,
        step: impl Fn(usize, State, i64) -> Next,
    ) -> Result<Self> {
        let (mut states, mut layers, mut tried, mut taken) = (vec![start], Vec::new(), 0, 0);
        for (at, &var) in vars.iter().enumerate() {
            let values = declared.values(var);
            tried = values.len().saturating_mul(states.len() as u64).saturating_add(tried);
            check_steps(tried)?;
            let (mut layer, mut numbers) = (Vec::new(), HashMap::new());
            for (from, state) in (0..).zip(std::mem::take(&mut states)) {
                for value in values.iter() {
                    for next in step(at, state, value) {
                        let to = *numbers.entry(next).or_insert_with(|| {
                            states.push(next);
                            states.len() as u32 - 1
                        });
                        layer.push(Transition { from, value, to });
                        taken += 1;
                    }
                }
                check_steps(taken)?;
            }
            layers.push(layer);
        }
        Ok(Self { vars, automaton: Arc::new(Automaton::new(layers)) })
    }

    /// Whether the renamed form of each accepted word is accepted, by the first path that is tried.
    fn is_unmoved(&self, labels: &Labels, rename: impl Fn(i64) -> i64) -> bool {
        let mut pairs = vec![(0, 0)];
        for (&var, steps) in self.vars.iter().zip(&self.automaton.layers) {
            let mut next = Vec::new();
            for (state, twin) in pairs {
                let own = &steps[steps.partition_point(|step| step.from < state)..];
                for step in own.iter().take_while(|step| step.from == state) {
                    let value = match labels.has(var) {
                        true if !(1..=labels.last).contains(&step.value) => continue,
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

impl Primitive for Regular {
    fn name(&self) -> String {
        "automaton".into()
    }

    fn vars(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn holds(&self, assignment: &[i64]) -> bool {
        let word = self.vars.iter().map(|var| assignment[var.index()]);
        let (mut states, mut next) = (vec![0], Vec::new());
        for (layer, value) in self.automaton.layers.iter().zip(word) {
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

    fn propagator(&self, builder: &mut Builder) -> Box<dyn Propagator> {
        let (Self { vars, automaton }, domains) = (self, builder.domains);
        if vars.iter().any(|&var| domains.is_interval(var)) {
            return Box::new(TransitionFilter::new(self.clone()));
        }
        let compile = || Diagram::new(automaton, vars, domains);
        let diagram = builder.share(automaton, vars, Vec::new(), compile);
        Box::new(DiagramFilter::new(vars, diagram, domains))
    }

    fn encode(&self, cnf: &mut Encoder, guard: Literal) -> Result<()> {
        cnf::encode(self, cnf, guard)
    }

    fn stages(&self, slicer: &Slicer) -> Option<Vec<Stage>> {
        slicer.gates(|gates| {
            let mut states = GateBuilder::start();
            for (&var, steps) in self.vars.iter().zip(&self.automaton.layers) {
                let read = gates.read(slicer.of(var));
                let open = steps.iter().filter_map(|step| {
                    let from = find(&states, step.from.into())?;
                    Some((step.to.into(), from, find(&read, step.value)?))
                });
                states = gates.gather(open.collect())?;
            }
            Some(states)
        })
    }

    /// The automaton of the words that a deterministic one rejects, if there are any.
    fn negation(&self, declared: &dyn Declared) -> Option<Cases> {
        let Self { vars, automaton } = self;
        let rises = |a: &Transition, b: &Transition| (a.from, a.value) < (b.from, b.value);
        let is_deterministic = automaton.layers.iter().all(|layer| layer.is_sorted_by(rises));
        (is_deterministic && has_few_letters(vars, declared)).then_some(())?;
        // The state is `None` once a word has gone wrong, and only that one accepts.
        let step = |at: usize, state: Option<u32>, value| {
            let layer = &automaton.layers[at];
            let seek = |from| layer.binary_search_by_key(&(from, value), |it| (it.from, it.value));
            let next = state.and_then(|from| Some(layer[seek(from).ok()?].to));
            (next.is_none() || at + 1 < vars.len()).then_some(next)
        };
        let rejecting = Self::unroll(declared, vars.clone(), Some(0), step).ok()?;
        let rejects_some = !rejecting.automaton.layers[0].is_empty();
        Some(Vec::from_iter(rejects_some.then(|| vec![rejecting.into()])))
    }

    /// A swap and a rotation make every permutation.
    fn is_symmetric_in(&self, labels: &Labels) -> bool {
        let swap = |label: i64| if label <= 2 && labels.last > 1 { 3 - label } else { label };
        self.is_unmoved(labels, swap) && self.is_unmoved(labels, |label| label % labels.last + 1)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::constraints::tests::{Arbitrary, Maker, Promise};

    impl Arbitrary for Regular {
        const PROMISE: Promise = Promise::DomainWithoutRepeats;

        fn random(maker: &mut Maker, vars: Vec<Var>) -> Self {
            let (mut layers, mut reached) = (Vec::new(), vec![0]);
            for &var in &vars {
                let mut layer = Vec::new();
                for &from in &reached {
                    for value in maker.network.values(var).iter() {
                        let step = Transition { from, value, to: maker.random.random_range(0..3) };
                        layer.extend(maker.random.random_bool(0.7).then_some(step));
                    }
                }
                reached =
                    (0..3).filter(|&state| layer.iter().any(|step| step.to == state)).collect();
                layers.push(layer);
            }
            Self { vars, automaton: Arc::new(Automaton::new(layers)) }
        }
    }
}
