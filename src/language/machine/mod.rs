//! State machines that are written as text, and the automata that they give for a line of variables.

mod listing;
mod pattern;

use std::ops::RangeInclusive;

use super::diagnostic::{Result, fail};
use crate::constraints::{Automaton, Transition};
use crate::engine::Values;
pub(super) use listing::parse_listing;
pub(super) use pattern::parse_pattern;

/// The symbol for `none`. No variable can take it.
pub(super) const BREAK: i64 = i64::MIN;
/// States visited and transitions made in unrolling a machine once.
const MAX_WORK: usize = 1 << 22;

/// It may be in several states at once.
#[derive(Default)]
pub(super) struct Machine {
    states: Vec<State>,
    starts: Vec<u32>,
}

#[derive(Default)]
struct State {
    moves: Vec<(RangeInclusive<i64>, u32)>,
    /// The states that it leads to without reading anything.
    skips: Vec<u32>,
    accepts: bool,
}

/// What a machine reads at one position.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Input {
    Known(i64),
    Open(Values),
}

impl Machine {
    fn add_state(&mut self) -> u32 {
        self.states.push(State::default());
        self.states.len() as u32 - 1
    }

    /// An automaton with a layer for each open input, or `None` if no word is accepted. It is not
    /// made deterministic, which could take exponential room. `spent` counts the work.
    pub fn unroll(&self, inputs: &[Input], spent: &mut usize) -> Result<Option<Automaton>> {
        let mut walk = Walk { machine: self, is_met: vec![false; self.states.len()], spent };
        let mut starts = self.starts.clone();
        walk.pass(&mut starts, inputs)?;
        starts.sort_unstable();
        let (mut reached, mut layers) = (starts, Vec::<Vec<Transition>>::new());
        let (mut sources, mut targets) = (Vec::new(), Vec::new());
        for (position, input) in inputs.iter().enumerate() {
            let Input::Open(values) = input else { continue };
            let (mut layer, later) = (Vec::new(), &inputs[position + 1..]);
            for &state in &reached {
                // All the start states are the one state of the first layer.
                let from = if layers.is_empty() { 0 } else { state };
                sources.splice(.., [state]);
                walk.close(&mut sources)?;
                for (run, to) in sources.iter().flat_map(|&at| &self.states[at as usize].moves) {
                    targets.splice(.., [*to]);
                    walk.pass(&mut targets, later)?;
                    walk.spend(values.runs().len())?;
                    let shared =
                        |&(low, high): &(i64, i64)| low.max(*run.start())..=high.min(*run.end());
                    for value in values.runs().iter().flat_map(shared) {
                        walk.spend(targets.len().max(1))?;
                        layer.extend(targets.iter().map(|&to| Transition { from, value, to }));
                    }
                }
            }
            reached = Transition::targets(&layer);
            layers.push(layer);
        }
        let mut accepting = Vec::new();
        for state in reached {
            sources.splice(.., [state]);
            walk.close(&mut sources)?;
            accepting.extend(
                sources.iter().any(|&at| self.states[at as usize].accepts).then_some(state),
            );
        }
        if let Some(last) = layers.last_mut() {
            last.retain(|step| accepting.binary_search(&step.to).is_ok());
        }
        Ok((!accepting.is_empty()).then(|| Automaton::new(layers)))
    }
}

/// Moves sets of states through a machine.
struct Walk<'a> {
    machine: &'a Machine,
    /// Scratch, by state.
    is_met: Vec<bool>,
    spent: &'a mut usize,
}

impl Walk<'_> {
    fn spend(&mut self, work: usize) -> Result<()> {
        *self.spent += work;
        if *self.spent > MAX_WORK {
            fail!("this is past the automaton size limit of {MAX_WORK} steps");
        }
        Ok(())
    }

    /// Drops repeats, and adds the states that these skip to.
    fn close(&mut self, states: &mut Vec<u32>) -> Result<()> {
        let mut is_new = |state: &u32| !std::mem::replace(&mut self.is_met[*state as usize], true);
        states.retain(&mut is_new);
        let mut next = 0;
        while let Some(&state) = states.get(next) {
            states.extend(
                self.machine.states[state as usize].skips.iter().copied().filter(&mut is_new),
            );
            next += 1;
        }
        states.iter().for_each(|&state| self.is_met[state as usize] = false);
        self.spend(states.len())
    }

    /// Reads the known inputs that `inputs` begins with.
    fn pass(&mut self, states: &mut Vec<u32>, inputs: &[Input]) -> Result<()> {
        for input in inputs {
            let Input::Known(value) = input else { break };
            self.close(states)?;
            let moves = states.iter().flat_map(|&at| &self.machine.states[at as usize].moves);
            self.spend(1 + moves.clone().count())?;
            *states = moves.filter(|step| step.0.contains(value)).map(|step| step.1).collect();
        }
        Ok(())
    }
}
