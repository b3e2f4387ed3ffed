//! An automaton that reads an interval. A diagram's edges are masks, which that has no bits for, so
//! the same two passes go over the transitions themselves.

use super::{Regular, Transition};
use crate::engine::{Conflict, Domains, Propagator, Var, cost};

pub struct TransitionFilter {
    regular: Regular,
    /// Scratch, by position and state: whether it is reached, and then whether it leads to the end.
    is_live: Vec<Vec<bool>>,
    /// Scratch: the values of one variable that are on a path.
    supported: Vec<i64>,
}

impl TransitionFilter {
    pub fn new(regular: Regular) -> Self {
        let targets = |layer: &Vec<Transition>| layer.iter().map(|it| it.to as usize + 1).max();
        let states = regular.automaton.layers.iter().map(|layer| targets(layer).unwrap_or(0));
        let is_live = [1].into_iter().chain(states).map(|len| vec![false; len]).collect();
        Self { regular, is_live, supported: Vec::new() }
    }
}

impl Propagator for TransitionFilter {
    fn scope(&self) -> Vec<Var> {
        self.regular.vars.clone()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { regular: Regular { vars, automaton }, is_live, supported } = self;
        let positions = automaton.layers.iter().zip(&*vars).enumerate();
        is_live.iter_mut().for_each(|states| states.fill(false));
        is_live[0][0] = true;
        for (at, (layer, &var)) in positions.clone() {
            domains.spend(layer.len())?;
            for step in layer.iter().filter(|step| domains.contains(var, step.value)) {
                is_live[at + 1][step.to as usize] |= is_live[at][step.from as usize];
            }
        }
        for (at, (layer, &var)) in positions.rev() {
            supported.clear();
            for steps in layer.chunk_by(|a, b| a.from == b.from) {
                let (from, before) = (steps[0].from as usize, supported.len());
                let leads_on = |step: &&Transition| {
                    is_live[at + 1][step.to as usize] && domains.contains(var, step.value)
                };
                if is_live[at][from] {
                    supported.extend(steps.iter().filter(leads_on).map(|step| step.value));
                }
                is_live[at][from] = supported.len() > before;
            }
            supported.sort_unstable();
            let (&low, &high) = supported.first().zip(supported.last()).ok_or(Conflict)?;
            domains.restrict(var, low, high)?;
            domains.retain(var, |value| supported.binary_search(&value).is_ok())?;
        }
        Ok(())
    }

    fn cost(&self) -> u8 {
        cost::WHOLE_NETWORK
    }
}
