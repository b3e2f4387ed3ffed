//! What follows from a loop or from paths, in small constraints that a learner takes as clauses.
//!
//! The helpers are what makes learning pay. With them a clause can say that two faces are on one side
//! of the loop, or that two nodes are on one path, whatever the edges in between.

use std::sync::Arc;

use hashbrown::HashMap;

use super::{Form, Subgraph};
use crate::constraints::{Clause, Connected, Fresh, Member, Relation, Table, TableConstraint};
use crate::engine::{Values, Var};
use crate::error::Result;

/// A table for more edges at one node would gain little.
pub const MAX_DEGREE: usize = 8;
/// Labels take two clauses for each edge and each path.
pub const MAX_LABELLED: usize = 1 << 18;

/// The variables must be 0 or 1.
pub fn of(subgraph: &Subgraph, fresh: Fresh) -> Result<Vec<Relation>> {
    let more = match &subgraph.form {
        Form::Acyclic => return Ok(Vec::new()),
        Form::Loop(Some(faces)) => sides(&subgraph.edges, faces, fresh)?,
        Form::Loop(None) => {
            let links = Arc::new(subgraph.graph.line_graph());
            vec![
                Connected { nodes: subgraph.edges.iter().map(|&it| is(it, 1)).collect(), links }
                    .into(),
            ]
        }
        Form::Paths(pairs)
            if (1..=MAX_LABELLED).contains(&(pairs.len() * subgraph.edges.len())) =>
        {
            labels(subgraph, pairs.len() as i64 - 1, fresh)?.1
        }
        Form::Paths(pairs) if pairs.is_empty() => {
            subgraph.edges.iter().map(|&it| is(it, 0).into()).collect()
        }
        Form::Paths(_) => Vec::new(),
    };
    Ok(degrees(subgraph).chain(more).collect())
}

pub fn is(var: Var, value: i64) -> Member {
    Member { var, values: Values::single(value) }
}

/// The rows of so many bits in which the number of ones is allowed.
fn counting(bits: usize, allows: impl Fn(u32) -> bool) -> Arc<Table> {
    let rows = (0u32..1 << bits).filter(|row| allows(row.count_ones()));
    let entries = rows.flat_map(|row| (0..bits).map(move |bit| i64::from(row >> bit & 1)));
    Arc::new(Table::new(bits, entries.collect()))
}

pub fn degrees(subgraph: &Subgraph) -> impl Iterator<Item = Relation> {
    let mut tables = HashMap::new();
    let nodes = subgraph.graph.incident.iter().zip(subgraph.pairs_by_node());
    nodes.filter(|(edges, _)| (1..=MAX_DEGREE).contains(&edges.len())).map(move |(edges, pair)| {
        let allows = |degree| if pair.is_some() { degree == 1 } else { degree == 0 || degree == 2 };
        let table = tables.entry((edges.len(), pair.is_some()));
        let table = Arc::clone(table.or_insert_with(|| counting(edges.len(), allows)));
        TableConstraint { vars: edges.iter().map(|it| subgraph.edges[it.0]).collect(), table }
            .into()
    })
}

/// A loop runs between the faces inside it and those outside.
fn sides(edges: &[Var], faces: &[[usize; 2]], fresh: Fresh) -> Result<Vec<Relation>> {
    let count = faces.iter().flatten().max().map_or(0, |last| last + 1);
    let is_inside = (0..count).map(|face| fresh(Values::between(0, face.min(1) as i64)));
    let is_inside: Vec<Var> = is_inside.collect::<Result<_>>()?;
    let even = counting(3, |ones| ones % 2 == 0);
    let parts = |(&edge, &[a, b]): (&Var, &[usize; 2])| {
        TableConstraint { vars: vec![edge, is_inside[a], is_inside[b]], table: Arc::clone(&even) }
            .into()
    };
    Ok(edges.iter().zip(faces).map(parts).collect())
}

/// A label for each node, from 0 to `last`, which an edge in use keeps. An end has that of its pair.
pub fn labels(subgraph: &Subgraph, last: i64, fresh: Fresh) -> Result<(Vec<Var>, Vec<Relation>)> {
    let values =
        |pair: Option<usize>| pair.map_or((0..=last).into(), |it| Values::single(it as i64));
    let labels: Vec<Var> = subgraph
        .pairs_by_node()
        .into_iter()
        .map(|pair| fresh(values(pair)))
        .collect::<Result<_>>()?;
    let mut all = Vec::new();
    for (&edge, &[a, b]) in subgraph.edges.iter().zip(&subgraph.graph.ends) {
        for (label, [from, to]) in (0..=last).flat_map(|it| [(it, [a, b]), (it, [b, a])]) {
            let other =
                Member { var: labels[from], values: Values::single(label).complement(0, last) };
            all.push(Clause(vec![is(edge, 0), other, is(labels[to], label)]).into());
        }
    }
    Ok((labels, all))
}
