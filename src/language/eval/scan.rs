//! Turns a `scan` into an automaton, by running its step on every state that can be reached.

use std::sync::Arc;

use hashbrown::HashMap;

use super::{Evaluator, Frame};
use crate::constraints::{Automaton, Transition};
use crate::engine::{Values, Var};
use crate::language::diagnostic::{Diagnostic, Result, Span, fail};
use crate::language::syntax::{Expr, Ident, Name, Scan};
use crate::language::term::{Op, Term};
use crate::language::value::Value;

/// The most transitions that one scan may have before it is minimized.
const MAX_TRANSITIONS: usize = 1 << 21;

/// By where a scan is written, and by the values of the names in its step.
pub(super) type ScanCache = HashMap<Vec<i64>, StepMemo>;

type Layers = Vec<Vec<Transition>>;

/// What is known about one step. A state is a list with a value for each name after `with`.
#[derive(Default)]
pub(super) struct StepMemo {
    states: Vec<Vec<Value>>,
    numbers: HashMap<Vec<i64>, u32>,
    /// The step does not know its position, so its results hold for every layer.
    steps: HashMap<(u32, i64), Option<u32>>,
    /// By the first state and the values of each item.
    lines: HashMap<(u32, Vec<Values>), Unrolled>,
    /// Scratch.
    key: Vec<i64>,
}

/// The step, unrolled along one line.
struct Unrolled {
    layers: Layers,
    /// The states after the last layer.
    reached: Vec<u32>,
    automata: HashMap<Ending, Arc<Automaton>>,
}

/// Layers for the variables after `ends`, and the states that accept after those.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Ending {
    layers: Layers,
    accepting: Vec<u32>,
}

impl StepMemo {
    fn number<'v>(&mut self, state: impl Iterator<Item = &'v Value> + Clone) -> Result<u32> {
        self.key.clear();
        state.clone().try_for_each(|value| fingerprint(value, &mut self.key))?;
        Ok(*self.numbers.entry_ref(&self.key[..]).or_insert_with(|| {
            self.states.push(state.cloned().collect());
            self.states.len() as u32 - 1
        }))
    }
}

impl Unrolled {
    fn automaton(&mut self, ending: Ending) -> Arc<Automaton> {
        let made =
            self.automata.entry(ending).or_insert_with_key(|Ending { layers, accepting }| {
                let mut layers = [&self.layers[..], layers].concat();
                let last = layers.last_mut().expect("the line is not empty");
                last.retain(|step| accepting.binary_search(&step.to).is_ok());
                Arc::new(Automaton::new(layers))
            });
        Arc::clone(made)
    }
}

fn fingerprint(value: &Value, key: &mut Vec<i64>) -> Result<()> {
    match value {
        Value::None => key.push(0),
        Value::Bool(holds) => key.extend([1, (*holds).into()]),
        Value::Term(term) => key.extend([2, term.constant().ok_or_else(depends_on_variables)?]),
        Value::Text(text) => {
            key.extend([3, text.len() as i64].into_iter().chain(text.bytes().map(i64::from)))
        }
        Value::Place(place) => key.extend([5, place.row, place.column]),
        Value::Keyed(keyed) => {
            key.extend([6, value.len()? as i64]);
            fingerprint(&keyed.keys, key)?;
            value.items()?.try_for_each(|item| fingerprint(&item, key))?;
        }
        _ => {
            key.extend([4, value.len()? as i64]);
            value.items()?.try_for_each(|item| fingerprint(&item, key))?;
        }
    }
    Ok(())
}

pub(super) fn depends_on_variables() -> Diagnostic {
    let cause = "the step of a scan cannot depend on variables, other than the item that it reads";
    Diagnostic::new(cause).help("put the variable in the scanned list, or use it after `ends`")
}

impl Evaluator<'_> {
    pub(super) fn scan(&mut self, scan: &Scan, span: Span) -> Result<Term> {
        let line = self.evaluate(&scan.line)?;
        self.pay(line.weight())?;
        let line = line.len().and_then(|_| line.leaves(Value::term));
        let line = line.map_err(|error| error.at(scan.line.span))?;
        let key = self.cache_key(scan, span)?;
        let mut memo = key.as_ref().and_then(|key| self.scans.remove(key)).unwrap_or_default();
        let condition = self.read_line(scan, line, &mut memo)?;
        self.scans.extend(key.map(|key| (key, memo)));
        Ok(condition)
    }

    /// All that the step can depend on, unless that includes variables.
    fn cache_key(&mut self, scan: &Scan, span: Span) -> Result<Option<Vec<i64>>> {
        let mut key = vec![span.source.into(), span.start.into()];
        let is_own = |word: &Ident| {
            scan.item.text == *word || scan.states.iter().any(|it| it.0.text == *word)
        };
        for word in scan.mentions.iter().filter(|&word| !is_own(word)) {
            let Some(value) = self.bound(word).cloned() else { continue };
            self.pay(value.weight())?;
            key.push(word.as_ptr().addr() as i64);
            if fingerprint(&value, &mut key).is_err() {
                return Ok(None);
            }
        }
        Ok(Some(key))
    }

    fn read_line(
        &mut self,
        scan: &Scan,
        mut items: Vec<Term>,
        memo: &mut StepMemo,
    ) -> Result<Term> {
        let start = self.evaluate_all(scan.states.iter().map(|(_, value)| value))?;
        start.iter().try_for_each(|value| self.pay(value.weight()))?;
        let domains: Vec<_> = items.iter().map(|item| self.context.values_of(item)).collect();
        let shape = (memo.number(start.iter())?, domains);
        let mut room = MAX_TRANSITIONS;
        let mut line = match memo.lines.remove(&shape) {
            Some(line) => line,
            None => self.unroll(scan, memo, shape.0, &shape.1, &mut room)?,
        };

        let mut endings = Vec::with_capacity(line.reached.len());
        for &state in &line.reached {
            endings.push((state, self.ending(scan, &memo.states[state as usize])?));
        }
        if items.is_empty() {
            return Ok(endings.remove(0).1);
        }
        let (outside, ending) = self.read_endings(endings, &mut room)?;
        items.extend(outside.into_iter().map(|var| Term::of(var, &self.context.network)));
        let transitions: usize = line.layers.iter().map(Vec::len).sum();
        let copied = if line.automata.contains_key(&ending) { 0 } else { transitions };
        self.pay((MAX_TRANSITIONS - room).max(copied) / 8)?;
        let automaton = line.automaton(ending);
        memo.lines.insert(shape, line);
        Term::condition(Op::Automaton(automaton), items)
    }

    fn unroll(
        &mut self,
        scan: &Scan,
        memo: &mut StepMemo,
        start: u32,
        domains: &[Values],
        room: &mut usize,
    ) -> Result<Unrolled> {
        let (mut layers, mut reached) = (Layers::new(), vec![start]);
        for values in domains {
            reserve(room, reached.len(), values)?;
            let mut layer = Vec::new();
            for &from in &reached {
                for value in values.iter() {
                    let to = match memo.steps.get(&(from, value)) {
                        Some(&to) => to,
                        None => self.step(scan, memo, from, value)?,
                    };
                    layer.extend(to.map(|to| Transition { from, value, to }));
                }
            }
            reached = Transition::targets(&layer);
            layers.push(layer);
        }
        Ok(Unrolled { layers, reached, automata: HashMap::new() })
    }

    fn bind_states(&mut self, scan: &Scan, state: &[Value]) {
        let names = scan.states.iter().map(|(name, _)| name.text.clone());
        self.locals.extend(names.zip(state.iter().cloned()));
    }

    /// The state after reading `value`, unless a condition of the step fails.
    fn step(
        &mut self,
        scan: &Scan,
        memo: &mut StepMemo,
        from: u32,
        value: i64,
    ) -> Result<Option<u32>> {
        let slots = self.locals.len()..self.locals.len() + scan.states.len();
        let to = self.in_frame(Frame { states: Some(slots.clone()), ..self.frame }, |this| {
            this.bind_states(scan, &memo.states[from as usize]);
            this.bind_local(&scan.item, Value::number(value))?;
            let mut conditions = Vec::new();
            this.run_block(&scan.step, &mut conditions)?;
            if Term::all(conditions)?.constant().ok_or_else(depends_on_variables)? == 0 {
                return Ok(None);
            }
            slots.clone().try_for_each(|slot| this.pay(this.locals[slot].1.weight()))?;
            memo.number(this.locals[slots].iter().map(|local| &local.1)).map(Some)
        })?;
        memo.steps.insert((from, value), to);
        Ok(to)
    }

    pub(super) fn assign_state(&mut self, name: &Name, value: &Expr) -> Result<()> {
        let slot = self.locals.iter().rposition(|local| local.0 == name.text);
        let is_state =
            |slot: &usize| self.frame.states.as_ref().is_some_and(|it| it.contains(slot));
        let Some(slot) = slot.filter(is_state) else {
            let cause = "cannot be assigned to; only the states of a scan can";
            let error = Diagnostic::new(format!("`{}` {cause}", name.text));
            return Err(error.help("write `==` to constrain it, or `let` to name a value"));
        };
        self.locals[slot].1 = self.evaluate(value)?;
        Ok(())
    }

    fn ending(&mut self, scan: &Scan, state: &[Value]) -> Result<Term> {
        let Some(ends) = &scan.ends else { return Ok(Term::TRUE) };
        self.scoped(|this| {
            this.bind_states(scan, state);
            this.evaluate_condition(ends)
        })
    }

    /// Keeps the words whose last state passes `ends`. If that depends on variables, the automaton
    /// goes on to read them too; they are returned.
    fn read_endings(
        &mut self,
        endings: Vec<(u32, Term)>,
        room: &mut usize,
    ) -> Result<(Vec<Var>, Ending)> {
        let mut outside: Vec<Var> = endings.iter().flat_map(|(_, ending)| ending.scope()).collect();
        outside.sort_unstable();
        outside.dedup();
        let mut paths: Vec<(u32, &Term, Vec<i64>)> =
            endings.iter().map(|(state, ending)| (*state, ending, Vec::new())).collect();
        let mut layers = Layers::new();
        for &var in &outside {
            let values = self.context.network.values(var);
            reserve(room, paths.len(), values)?;
            let (mut layer, mut longer) = (Vec::new(), Vec::new());
            for (from, ending, read) in &paths {
                for value in values.iter() {
                    let to = longer.len() as u32;
                    layer.push(Transition { from: *from, value, to });
                    longer.push((to, *ending, [read, &[value][..]].concat()));
                }
            }
            layers.push(layer);
            paths = longer;
        }
        paths.iter().try_for_each(|(_, ending, _)| self.pay(ending.size()))?;
        paths.retain(|(_, ending, read)| ending.evaluate_in(&outside, read) != 0);
        Ok((outside, Ending { layers, accepting: paths.iter().map(|path| path.0).collect() }))
    }
}

/// Takes from `room` a transition for each value at each state.
fn reserve(room: &mut usize, states: usize, values: &Values) -> Result<()> {
    let needed = usize::try_from(values.len()).ok().and_then(|len| len.checked_mul(states));
    let Some(left) = needed.and_then(|needed| room.checked_sub(needed)) else {
        fail!(limit: "this scan is past the automaton size limit of {MAX_TRANSITIONS} transitions")
    };
    *room = left;
    Ok(())
}
