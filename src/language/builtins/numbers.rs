//! Functions from numbers to a number. Each works on variables too.

use super::{Builtin, Call, MANY, builtin};
use crate::language::diagnostic::Result;
use crate::language::term::{Op, Term};
use crate::language::value::Value;
use crate::network::Sign;

pub(super) const ALL: &[Builtin] = &[
    builtin("abs", "number", 1..=1, |call| call.args[0].term()?.abs().map(Value::Term)),
    builtin("min", "numbers...", 1..=MANY, |call| {
        Term::extreme(Op::Min, &call.leaves(Value::term)?).map(Value::Term)
    }),
    builtin("max", "numbers...", 1..=MANY, |call| {
        Term::extreme(Op::Max, &call.leaves(Value::term)?).map(Value::Term)
    }),
    builtin("sum", "numbers...", 1..=MANY, |call| total(call.leaves(Value::term)?, call)),
    builtin("product", "numbers...", 1..=MANY, |call| {
        call.leaves(Value::term)?.into_iter().try_fold(Term::Const(1), Term::times).map(Value::Term)
    }),
    builtin("count", "list, value", 1..=2, count),
];

fn total(terms: Vec<Term>, call: Call) -> Result<Value> {
    terms.iter().try_for_each(|term| call.evaluator.pay(term.size()))?;
    Term::sum(terms.into_iter().map(|term| (1, term))).map(Value::Term)
}

/// How many conditions hold; or how many items equal a value, or are in a list of values.
fn count(call: Call) -> Result<Value> {
    let conditions = match call.args {
        [list, wanted] => {
            list.len()?;
            let matches = |item: Value| match wanted.is_list() {
                true => call.evaluator.membership(&item, wanted),
                false => call.evaluator.equate(&item, Sign::Equal, wanted),
            };
            list.leaves(|item| Ok(item.clone()))?.into_iter().map(matches).collect::<Result<_>>()?
        }
        _ => call.leaves(Value::condition)?,
    };
    total(conditions, call)
}
