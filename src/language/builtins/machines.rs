//! Conditions that a line is read by a machine or matches a pattern.

use std::rc::Rc;
use std::sync::Arc;

use hashbrown::HashMap;

use super::{Builtin, Call, MANY, builtin};
use crate::constraints::Automaton;
use crate::language::diagnostic::Result;
use crate::language::machine::{BREAK, Input, Machine, parse_listing, parse_pattern};
use crate::language::term::{Op, Term};
use crate::language::value::Value;

pub(super) const ALL: &[Builtin] = &[
    builtin("accepts", "machine, numbers...", 2..=MANY, |call| read(call, 0, parse_listing)),
    builtin("matches", "pattern, numbers...", 2..=MANY, |call| read(call, 1, parse_pattern)),
];

/// For each notation, the machines by their text, so that lines of one shape share an automaton.
#[derive(Default)]
pub(in crate::language) struct Machines([HashMap<Rc<str>, Known>; 2]);

struct Known {
    machine: Machine,
    automata: HashMap<Vec<Input>, Option<Arc<Automaton>>>,
}

fn read(call: Call, notation: usize, parse: fn(&str) -> Result<Machine>) -> Result<Value> {
    let symbol = |item: &Value| match item {
        Value::None => Ok(Term::Const(BREAK)),
        _ => item.term(),
    };
    let mut line = Value::list(call.args[1..].iter().cloned())?.leaves(symbol)?;
    let input = |item: &Term| match item.constant() {
        Some(value) => Input::Known(value),
        None => Input::Open(call.evaluator.values_of(item)),
    };
    let inputs: Vec<Input> = line.iter().map(input).collect();
    line.retain(|item| item.constant().is_none());

    let (text, machines) = (call.args[0].text()?, &mut call.evaluator.machines.0[notation]);
    let known = match machines.get_mut(text) {
        Some(known) => known,
        None => {
            let known = Known { machine: parse(text)?, automata: HashMap::new() };
            machines.entry(text.into()).or_insert(known)
        }
    };
    let mut spent = 0;
    let automaton = match known.automata.get(&inputs) {
        Some(automaton) => automaton.clone(),
        None => {
            let automaton = known.machine.unroll(&inputs, &mut spent)?.map(Arc::new);
            known.automata.entry(inputs).or_insert(automaton).clone()
        }
    };
    call.evaluator.pay(spent / 8)?;
    match automaton {
        Some(automaton) if !line.is_empty() => {
            Term::condition(Op::Automaton(automaton), line).map(Value::of_condition)
        }
        _ => Ok(Value::Bool(automaton.is_some())),
    }
}
