//! Functions that give a condition, and those that pass notes between clues.

use std::sync::Arc;

use super::{Builtin, Call, MANY, builtin};
use crate::language::diagnostic::{Result, fail};
use crate::language::term::{Op, Term};
use crate::language::value::Value;
use crate::lists::Lists;

pub(super) const ALL: &[Builtin] = &[
    builtin("distinct", "numbers...", 1..=MANY, distinct),
    builtin("all", "conditions...", 1..=MANY, |call| {
        Term::all(call.leaves(Value::condition)?).map(Value::of_condition)
    }),
    builtin("any", "conditions...", 1..=MANY, |call| {
        Term::any(call.leaves(Value::condition)?).map(Value::of_condition)
    }),
    builtin("connected", "conditions, links", 1..=2, connected),
    builtin("note", "topic, value", 2..=2, |call| {
        call.evaluator.notes.write(call.args[0].text()?, call.args[1].clone());
        Ok(Value::Bool(true))
    }),
    builtin("notes", "topic", 1..=1, |call| call.evaluator.notes.read(call.args[0].text()?)),
];

fn distinct(call: Call) -> Result<Value> {
    Term::condition(Op::Distinct, call.leaves(Value::term)?).map(Value::of_condition)
}

/// With no links, the conditions are the rows of a board and touch side to side.
fn connected(call: Call) -> Result<Value> {
    let nodes = call.args[0].leaves(Value::condition)?;
    let mut pairs = Vec::new();
    if let Some(links) = call.args.get(1) {
        for link in links.items()? {
            match link.leaves(Value::known)?[..] {
                [a, b] if [a, b].iter().all(|end| (1..=nodes.len() as i64).contains(end)) => {
                    pairs.push((a as usize - 1, b as usize - 1))
                }
                _ => fail!("a link is a list of two positions, each from 1 to {}", nodes.len()),
            }
        }
    } else {
        let height = call.args[0].len()?;
        let width = nodes.len() / height.max(1);
        if call.args[0].items()?.any(|row| row.len().ok() != Some(width)) {
            fail!("expected rows of one length, or a list of links after the conditions");
        }
        pairs
            .extend((1..nodes.len()).filter(|node| node % width != 0).map(|node| (node - 1, node)));
        pairs.extend((width..nodes.len()).map(|node| (node - width, node)));
    }
    let links = Lists::grouped(nodes.len(), pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]));
    Term::condition(Op::Connected(Arc::new(links)), nodes).map(Value::of_condition)
}
