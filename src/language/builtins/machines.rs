//! Conditions that a line is read by a machine or matches a pattern.

use super::{Builtin, Call, MANY, builtin};
use crate::language::diagnostic::Result;
use crate::language::machine::{BREAK, Input, Syntax};
use crate::language::term::{Op, Term};
use crate::language::value::Value;

pub(super) const ALL: &[Builtin] = &[
    builtin("accepts", "machine, numbers...", 2..=MANY, |call| accepts(call, Syntax::Listing)),
    builtin("matches", "pattern, numbers...", 2..=MANY, |call| accepts(call, Syntax::Pattern)),
];

fn accepts(Call { context, args, .. }: Call, syntax: Syntax) -> Result<Value> {
    let symbol = |item: &Value| match item {
        Value::None => Ok(Term::Const(BREAK)),
        _ => item.term(),
    };
    let mut line = Value::list(args[1..].iter().cloned())?.leaves(symbol)?;
    let input = |item: &Term| match item.constant() {
        Some(value) => Input::Known(value),
        None => Input::Open(context.values_of(item)),
    };
    let inputs = line.iter().map(input).collect();
    line.retain(|item| item.constant().is_none());

    let (automaton, work) = context.machines.automaton(syntax, args[0].text()?, inputs)?;
    context.pay(work / 8)?;
    match automaton {
        Some(automaton) if !line.is_empty() => {
            Term::condition(Op::Automaton(automaton), line).map(Value::of_condition)
        }
        _ => Ok(Value::Bool(automaton.is_some())),
    }
}
