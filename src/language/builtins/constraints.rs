//! Functions that give a condition, and those that pass notes between clues.

use std::sync::Arc;

use super::{Builtin, Call, MANY, builtin};
use crate::constraints::{Lex, NValue, Partition};
use crate::language::diagnostic::{Result, fail};
use crate::language::term::{Op, Term};
use crate::language::value::Value;
use crate::lists::Lists;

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
    builtin("connected", "conditions, links", 1..=2, connected),
    builtin("partition", "parts, labels, contents, links", 2..=4, partition),
    builtin("different_values", "total, numbers...", 2..=MANY, |call| {
        call.args[0].term()?;
        let nvalue = Op::global(|vars| NValue { vars: vars[1..].to_vec(), total: vars[0] });
        Term::condition(nvalue, call.leaves(Value::term)?).map(Value::of_condition)
    }),
    builtin("lex_less", "a, b", 2..=2, |call| lex(call, true)),
    builtin("lex_lesseq", "a, b", 2..=2, |call| lex(call, false)),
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

fn connected(call: Call) -> Result<Value> {
    let nodes = call.args[0].leaves(Value::condition)?;
    let links = links(&call.args[0], nodes.len(), call.args.get(1))?;
    Term::condition(Op::Connected(links), nodes).map(Value::of_condition)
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

/// With none listed, the nodes are the rows of a board and touch side to side.
fn links(board: &Value, nodes: usize, listed: Option<&Value>) -> Result<Arc<Lists<usize>>> {
    let mut pairs = Vec::new();
    if let Some(links) = listed {
        for link in links.items()? {
            match link.leaves(Value::known)?[..] {
                [a, b] if [a, b].iter().all(|end| (1..=nodes as i64).contains(end)) => {
                    pairs.push((a as usize - 1, b as usize - 1))
                }
                _ => fail!("a link is a list of two positions, each from 1 to {nodes}"),
            }
        }
    } else {
        let height = board.len()?;
        let width = nodes / height.max(1);
        if board.items()?.any(|row| row.len().ok() != Some(width)) {
            fail!("expected rows of one length, or a list of links as the last argument");
        }
        pairs.extend((1..nodes).filter(|node| node % width != 0).map(|node| (node - 1, node)));
        pairs.extend((width..nodes).map(|node| (node - width, node)));
    }
    Ok(Arc::new(Lists::grouped(nodes, pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]))))
}
