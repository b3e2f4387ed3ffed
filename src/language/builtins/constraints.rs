//! Functions that give a condition, and those that pass notes between clues.

use std::sync::Arc;

use super::graphs::links;
use super::{Builtin, Call, MANY, builtin};
use crate::constraints::{Cumulative, Disjunctive, Lex, NValue, Partition, Table};
use crate::language::diagnostic::{Result, fail};
use crate::language::term::{Op, Term};
use crate::language::value::Value;

pub(super) const ALL: &[Builtin] = &[
    builtin("distinct", "numbers...", 1..=MANY, |call| {
        Term::condition(Op::Distinct, call.leaves(Value::term)?).map(Value::of_condition)
    }),
    builtin("all", "conditions...", 1..=MANY, |call| {
        Term::all(call.leaves(Value::condition)?).map(Value::of_condition)
    }),
    builtin("any", "conditions...", 1..=MANY, |call| {
        Term::any(call.leaves(Value::condition)?).map(Value::of_condition)
    }),
    builtin("partition", "parts, labels, contents, links", 2..=4, partition),
    builtin("different_values", "total, numbers...", 2..=MANY, |call| {
        call.args[0].term()?;
        let nvalue = Op::global(|vars| NValue { vars: vars[1..].to_vec(), total: vars[0] });
        Term::condition(nvalue, call.leaves(Value::term)?).map(Value::of_condition)
    }),
    builtin("ring_runs", "conditions, lengths", 2..=2, ring_runs),
    builtin("lex_less", "a, b", 2..=2, |call| lex(call, true)),
    builtin("lex_lesseq", "a, b", 2..=2, |call| lex(call, false)),
    builtin("disjunctive", "starts, durations", 2..=2, |call| {
        let (len, terms) = by_task(call.args)?;
        let tasks = Op::global(move |vars| Disjunctive {
            starts: vars[..len].into(),
            durations: vars[len..].into(),
        });
        Term::condition(tasks, terms).map(Value::of_condition)
    }),
    builtin("cumulative", "starts, durations, needs, capacity", 4..=4, |call| {
        let (len, mut terms) = by_task(&call.args[..3])?;
        terms.push(call.args[3].term()?);
        let tasks = Op::global(move |vars| {
            let [starts, durations, needs] = [0, 1, 2].map(|list| vars[list * len..][..len].into());
            Cumulative { starts, durations, needs, capacity: vars[3 * len] }
        });
        Term::condition(tasks, terms).map(Value::of_condition)
    }),
    builtin("note", "topic, value", 2..=2, |call| {
        call.context.notes.write(call.args[0].text()?, call.args[1].clone());
        Ok(Value::Bool(true))
    }),
    builtin("notes", "topic", 1..=1, |call| call.context.notes.read(call.args[0].text()?)),
];

fn lex(call: Call, is_strict: bool) -> Result<Value> {
    if let Some(other) = call.args.iter().find(|arg| !arg.is_list()) {
        return Err(other.expected("a list"));
    }
    let (a, b) = (call.args[0].leaves(Value::term)?, call.args[1].leaves(Value::term)?);
    let split = a.len();
    let lex = Op::global(move |vars| Lex::new(&vars[..split], &vars[split..], is_strict));
    Term::condition(lex, [a, b].concat()).map(Value::of_condition)
}

/// The number of tasks, and some lists end to end that each have a number for every task.
fn by_task(lists: &[Value]) -> Result<(usize, Vec<Term>)> {
    let numbers = |list: &Value| {
        if list.is_list() { list.leaves(Value::term) } else { Err(list.expected("a list")) }
    };
    let lists: Vec<Vec<Term>> = lists.iter().map(numbers).collect::<Result<_>>()?;
    let len = lists[0].len();
    if let Some(other) = lists.iter().find(|list| list.len() != len) {
        fail!(
            "there are {len} starts, so each list needs {len} numbers, but one has {}",
            other.len()
        );
    }
    Ok((len, lists.concat()))
}

/// The rows of a table are tried one by one.
const MAX_RING: usize = 16;

fn ring_runs(call: Call) -> Result<Value> {
    let ring = call.args[0].leaves(Value::condition)?;
    let length = |it: &Value| if let Value::None = it { Ok(None) } else { it.known().map(Some) };
    let (wanted, len) = (call.args[1].leaves(length)?, ring.len());
    if !(1..=MAX_RING).contains(&len) {
        fail!("a ring has 1 to {MAX_RING} conditions, and this has {len}");
    }
    call.context.pay(1 << len)?;
    let open = Vec::from_iter((0..len).filter(|&at| ring[at].constant().is_none()));
    let fits = |row: &u32| {
        let bit = |at: usize| i64::from(row >> (at % len) & 1);
        let (start, mut runs) = ((0..len).find(|&at| bit(at) == 0).unwrap_or(0), vec![0]);
        for at in start..start + len {
            if bit(at) == 1 { *runs.last_mut().expect("there is one") += 1 } else { runs.push(0) }
        }
        runs.retain(|&run| run > 0);
        let take =
            |&length: &i64| runs.iter().position(|&it| it == length).map(|at| runs.remove(at));
        (0..len).all(|at| ring[at].constant().is_none_or(|known| known == bit(at)))
            && wanted.iter().flatten().map(take).all(|found| found.is_some())
            && runs.len() == wanted.iter().filter(|it| it.is_none()).count()
    };
    let mut rows = (0..1u32 << len).filter(fits);
    if open.is_empty() {
        return Ok(Value::Bool(rows.next().is_some()));
    }
    let entries = rows.flat_map(|row| open.iter().map(move |at| i64::from(row >> at & 1)));
    let table = Arc::new(Table::new(open.len(), entries.collect()));
    let args = Vec::from_iter(open.iter().map(|&at| ring[at].clone()));
    Term::condition(Op::Table(table), args).map(Value::of_condition)
}

fn partition(call: Call) -> Result<Value> {
    let (parts, labels) = (call.args[0].known()?, call.args[1].leaves(Value::term)?);
    let contents = call.args.get(2).map_or(Ok(Vec::new()), |all| all.leaves(Value::term))?;
    let nodes = labels.len();
    if !(1..=Partition::MAX_NODES).contains(&nodes) {
        fail!("a partition has 1 to {} labels, and this has {nodes}", Partition::MAX_NODES);
    } else if parts < 1 || nodes as i64 % parts != 0 {
        fail!("{nodes} labels do not split into {parts} equal parts");
    } else if !contents.is_empty() && contents.len() != nodes {
        fail!("there are {nodes} labels, but {} contents", contents.len());
    }
    let op = Op::Partition(parts as usize, links(&call.args[1], nodes, call.args.get(3))?);
    Term::condition(op, [labels, contents].concat()).map(Value::of_condition)
}
