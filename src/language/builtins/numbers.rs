//! Functions from numbers to a number. Each works on variables too.

use super::{Builtin, Call, MANY, builtin};
use crate::constraints::Comparison;
use crate::engine::Values;
use crate::language::diagnostic::Result;
use crate::language::term::{Op, Term};
use crate::language::value::Value;

pub(super) const ALL: &[Builtin] = &[
    builtin("abs", "number", 1..=1, |call| call.args[0].term()?.abs().map(Value::Term)),
    builtin("min", "numbers...", 1..=MANY, |call| extreme(Op::Min, &call)),
    builtin("max", "numbers...", 1..=MANY, |call| extreme(Op::Max, &call)),
    builtin("sum", "numbers...", 1..=MANY, |call| total(call.leaves(Value::term)?, call)),
    builtin("product", "numbers...", 1..=MANY, |call| {
        call.leaves(Value::term)?.into_iter().try_fold(Term::Const(1), Term::times).map(Value::Term)
    }),
    builtin("count", "list, value", 1..=2, count),
    builtin("leading", "conditions...", 1..=MANY, |call| {
        Term::leading(call.leaves(Value::condition)?).map(Value::Term)
    }),
    builtin("domain", "numbers...", 1..=MANY, domain),
    builtin("combinations", "numbers, total", 2..=2, combinations),
];

/// The values that any of the numbers is declared to take.
fn domain(call: Call) -> Result<Value> {
    let terms = call.leaves(Value::term)?;
    let domains: Vec<_> = terms.iter().map(|term| call.context.values_of(term)).collect();
    let all = Values::union(&domains);
    if all.runs().len() != 1 {
        call.context.pay(all.len())?;
    }
    Value::of_set(&all)
}

/// Every choice of one or more of the numbers that adds up to the total.
fn combinations(call: Call) -> Result<Value> {
    let (numbers, total) = (call.args[0].leaves(Value::known)?, i128::from(call.args[1].known()?));
    let can_fall = numbers.iter().any(|&number| number < 0);
    let mut choices = vec![(0, Vec::new())];
    for number in numbers {
        for at in 0..choices.len() {
            let (sum, chosen) = &choices[at];
            let sum = sum + i128::from(number);
            call.context.pay(1 + chosen.len())?;
            if sum <= total || can_fall {
                choices.push((sum, [chosen, &[number][..]].concat()));
            }
        }
    }
    let fitting = choices.into_iter().skip(1).filter(|choice| choice.0 == total);
    Value::try_list(fitting.map(|(_, chosen)| Value::list(chosen.into_iter().map(Value::number))))
}

fn extreme(op: Op, call: &Call) -> Result<Value> {
    match *call.args {
        [Value::Range(low, high)] if low <= high => {
            Ok(Value::number(if op == Op::Min { low } else { high }))
        }
        _ => Term::extreme(op, &call.leaves(Value::term)?).map(Value::Term),
    }
}

fn total(terms: Vec<Term>, call: Call) -> Result<Value> {
    terms.iter().try_for_each(|term| call.context.pay(term.size()))?;
    Term::sum(terms.into_iter().map(|term| (1, term))).map(Value::Term)
}

/// How many conditions hold; or how many items equal a value, or are in a list of values.
fn count(call: Call) -> Result<Value> {
    let conditions = match call.args {
        [list, wanted] => {
            list.len()?;
            let matches = |item: Value| match wanted.is_list() {
                true => call.context.membership(&item, wanted),
                false => call.context.equate(&item, Comparison::Equal, wanted),
            };
            list.leaves(|item| Ok(item.clone()))?.into_iter().map(matches).collect::<Result<_>>()?
        }
        _ => call.leaves(Value::condition)?,
    };
    total(conditions, call)
}
