//! State machines that are written as text, and the automata that they give for a line of
//! variables.

mod listing;
mod pattern;

use std::ops::RangeInclusive;
use std::sync::Arc;

use hashbrown::HashMap;
use hashbrown::hash_map::{Entry, EntryRef};

use super::diagnostic::{Result, fail};
use crate::constraints::{Automaton, Transition};
use crate::engine::Values;

/// The symbol for `none`. No variable can take it.
pub(super) const BREAK: i64 = i64::MIN;
/// States visited and transitions made in unrolling a machine once.
const MAX_WORK: usize = 1 << 22;

#[derive(Clone, Copy)]
pub(super) enum Syntax {
    Listing,
    Pattern,
}

/// For each syntax, the machines by their text, so that lines of one shape share an automaton.
#[derive(Default)]
pub(super) struct Machines([HashMap<String, (Machine, Automata)>; 2]);

type Automata = HashMap<Vec<Input>, Option<Arc<Automaton>>>;

impl Machines {
    /// An automaton with a layer for each open input, or `None` if no word is accepted; and the
    /// work that it took.
    pub fn automaton(
        &mut self,
        syntax: Syntax,
        text: &str,
        inputs: Vec<Input>,
    ) -> Result<(Option<Arc<Automaton>>, usize)> {
        let parse = match syntax {
            Syntax::Listing => listing::parse,
            Syntax::Pattern => pattern::parse,
        };
        let (machine, automata) = match self.0[syntax as usize].entry_ref(text) {
            EntryRef::Occupied(known) => known.into_mut(),
            EntryRef::Vacant(new) => new.insert((parse(text)?, Automata::new())),
        };
        match automata.entry(inputs) {
            Entry::Occupied(known) => Ok((known.get().clone(), 0)),
            Entry::Vacant(new) => {
                let (automaton, work) = machine.unroll(new.key())?;
                Ok((new.insert(automaton.map(Arc::new)).clone(), work))
            }
        }
    }
}

/// A nondeterministic finite automaton.
#[derive(Default)]
struct Machine {
    states: Vec<State>,
    starts: Vec<u32>,
}

#[derive(Default)]
struct State {
    moves: Vec<(RangeInclusive<i64>, u32)>,
    /// The states that it leads to without reading anything.
    epsilons: Vec<u32>,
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

    /// The result is not made deterministic, which could take exponential room.
    fn unroll(&self, inputs: &[Input]) -> Result<(Option<Automaton>, usize)> {
        let mut nfa =
            Simulation { machine: self, is_seen: vec![false; self.states.len()], work: 0 };
        let mut starts = self.starts.clone();
        nfa.read_known(&mut starts, inputs)?;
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
                nfa.close(&mut sources)?;
                for (run, to) in sources.iter().flat_map(|&at| &self.states[at as usize].moves) {
                    targets.splice(.., [*to]);
                    nfa.read_known(&mut targets, later)?;
                    nfa.spend(values.runs().len())?;
                    let shared =
                        |&(low, high): &(i64, i64)| low.max(*run.start())..=high.min(*run.end());
                    for value in values.runs().iter().flat_map(shared) {
                        nfa.spend(targets.len().max(1))?;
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
            nfa.close(&mut sources)?;
            let accepts = sources.iter().any(|&at| self.states[at as usize].accepts);
            accepting.extend(accepts.then_some(state));
        }
        if let Some(last) = layers.last_mut() {
            last.retain(|step| accepting.binary_search(&step.to).is_ok());
        }
        Ok(((!accepting.is_empty()).then(|| Automaton::new(layers)), nfa.work))
    }
}

/// Moves sets of states through a machine.
struct Simulation<'a> {
    machine: &'a Machine,
    /// Scratch, by state.
    is_seen: Vec<bool>,
    work: usize,
}

impl Simulation<'_> {
    fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work;
        if self.work > MAX_WORK {
            fail!(limit: "this is past the automaton size limit of {MAX_WORK} steps");
        }
        Ok(())
    }

    /// Makes them their epsilon closure, with no repeats.
    fn close(&mut self, states: &mut Vec<u32>) -> Result<()> {
        let mut is_new = |state: &u32| !std::mem::replace(&mut self.is_seen[*state as usize], true);
        states.retain(&mut is_new);
        let mut next = 0;
        while let Some(&state) = states.get(next) {
            let targets = self.machine.states[state as usize].epsilons.iter().copied();
            states.extend(targets.filter(&mut is_new));
            next += 1;
        }
        states.iter().for_each(|&state| self.is_seen[state as usize] = false);
        self.spend(states.len())
    }

    /// Reads the known inputs that `inputs` begins with.
    fn read_known(&mut self, states: &mut Vec<u32>, inputs: &[Input]) -> Result<()> {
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
