//! Functions that rearrange and search lists.

use hashbrown::HashSet;

use super::{Builtin, Call, MANY, builtin};
use crate::language::diagnostic::{Result, fail};
use crate::language::value::Value;

pub(super) const ALL: &[Builtin] = &[
    builtin("len", "list", 1..=1, |call| Ok(Value::number(call.args[0].exact_len()?))),
    builtin("reverse", "list", 1..=1, |call| Value::list(call.args[0].items()?.rev())),
    builtin("flatten", "lists...", 1..=MANY, |call| {
        Value::list(call.leaves(|leaf| Ok(leaf.clone()))?)
    }),
    builtin("windows", "list, length", 2..=2, |call| slices(call, true)),
    builtin("chunks", "list, length", 2..=2, |call| slices(call, false)),
    builtin("pairs", "list", 1..=1, pairs),
    builtin("zip", "lists...", 1..=MANY, |call| transpose(call.args)),
    builtin("transpose", "rows", 1..=1, |call| {
        transpose(&call.args[0].items()?.collect::<Vec<_>>())
    }),
    builtin("enumerate", "list", 1..=1, |call| {
        let numbered = (1..).map(Value::number).zip(call.args[0].items()?);
        Value::try_list(numbered.map(|(number, item)| Value::list([number, item])))
    }),
    builtin("has", "list, item", 2..=2, |call| Ok(Value::Bool(position(&call)?.is_some()))),
    builtin("position", "list, item", 2..=2, |call| {
        Ok(position(&call)?.map_or(Value::None, |at| Value::number(at as i64 + 1)))
    }),
    builtin("positions", "list, item", 2..=2, |call| {
        let found = (1..).zip(call.args[0].items()?).filter(|(_, item)| item.is(&call.args[1]));
        Value::list(found.map(|(at, _)| Value::number(at)))
    }),
    builtin("unique", "list", 1..=1, unique),
    builtin("keys", "list", 1..=1, |call| match &call.args[0] {
        Value::Keyed(keyed) => Ok(keyed.keys.clone()),
        list => Ok(Value::Range(1, list.exact_len()?)),
    }),
    builtin("numbering", "lists", 1..=1, numbering),
    builtin("except", "list, others", 2..=2, |call| {
        let runs = runs_without(&call.args[0], &call.args[1])?;
        Value::list(runs.into_iter().flatten())
    }),
    builtin("join", "list, separator", 1..=2, |call| {
        let separator = call.args.get(1).map_or(Ok(""), Value::text)?;
        call.context.join(&call.args[0].items()?.collect::<Vec<_>>(), separator)
    }),
];

/// For each item of some lists, the position of the list that has it.
fn numbering(call: Call) -> Result<Value> {
    let mut pairs = Vec::new();
    for (number, list) in (1..).zip(call.args[0].items()?) {
        pairs.extend(list.items()?.map(|item| (item, Value::number(number))));
    }
    Value::keyed(pairs, Some(Value::None))
}

/// The runs of a list between those of its items that are among the `others`. None is empty.
pub(super) fn runs_without(list: &Value, others: &Value) -> Result<Vec<Vec<Value>>> {
    let others: HashSet<_> = others.items()?.map(|other| other.key()).collect::<Result<_>>()?;
    let mut runs = vec![Vec::new()];
    for item in list.items()? {
        match (others.contains(&item.key()?), runs.last_mut()) {
            (false, Some(run)) => run.push(item),
            _ => runs.push(Vec::new()),
        }
    }
    runs.retain(|run| !run.is_empty());
    Ok(runs)
}

fn slices(call: Call, overlap: bool) -> Result<Value> {
    let items: Vec<Value> = call.args[0].items()?.collect();
    let wanted @ 1.. = call.args[1].known()? else { fail!("the length must be at least 1") };
    let len = usize::try_from(wanted).unwrap_or(usize::MAX);
    let step = if overlap { 1 } else { len };
    if !items.len().is_multiple_of(step) {
        fail!("a list of {} does not split into chunks of {wanted}", items.len());
    }
    let slices = items.windows(len).step_by(step);
    call.context.pay(slices.len().saturating_mul(len))?;
    Value::try_list(slices.map(|slice| Value::list(slice.iter().cloned())))
}

fn pairs(call: Call) -> Result<Value> {
    let items: Vec<Value> = call.args[0].items()?.collect();
    call.context.pay(items.len().saturating_mul(items.len()))?;
    let places = (0..items.len()).flat_map(|a| (a + 1..items.len()).map(move |b| [a, b]));
    Value::try_list(places.map(|pair| Value::list(pair.map(|at| items[at].clone()))))
}

fn transpose(lists: &[Value]) -> Result<Value> {
    let len = lists.first().map_or(Ok(0), Value::len)?;
    for list in lists {
        let other = list.len()?;
        if other != len {
            fail!("the lists must have one length, but one has {len} items and another {other}");
        }
    }
    Value::try_list((0..len).map(|at| Value::list(lists.iter().map(|list| list.item(at)))))
}

fn position(call: &Call) -> Result<Option<usize>> {
    let is_wanted = |item: &Value| item.is(&call.args[1]);
    match &call.args[0] {
        Value::List(list) => Ok(list.items.iter().position(is_wanted)),
        range => Ok(range.items()?.position(|item| is_wanted(&item))),
    }
}

fn unique(call: Call) -> Result<Value> {
    let mut kept: Vec<Value> = Vec::with_capacity(call.args[0].len()?);
    for item in call.args[0].items()? {
        call.context.pay(kept.len().saturating_mul(item.weight() as usize) / 8)?;
        if !kept.iter().any(|earlier| earlier.is(&item)) {
            kept.push(item);
        }
    }
    Value::list(kept)
}
