//! Draws a network in the language of Graphviz.

use std::io::{self, Write};

use petgraph::visit::EdgeRef;

use crate::network::{Link, Network, Node, Origin, Role};

/// A longer line of a label is cut, since a clue may be a whole map.
const MAX_LABEL_CHARS: usize = 80;

/// Variables are ellipses and constraints are boxes. What must differ is joined in red.
pub(crate) fn write_dot(network: &Network, out: &mut impl Write) -> io::Result<()> {
    let graph = network.graph();
    writeln!(out, "graph network {{\n  overlap=false;")?;
    for node in graph.node_indices() {
        let (lines, look) = match graph[node] {
            Node::Variable(var) => {
                let variable = network.declared(var);
                let look = if variable.role == Role::Helper { ", style=dashed" } else { "" };
                (vec![variable.name.clone(), variable.values.to_string()], look)
            }
            Node::Constraint(index) => {
                let constraint = &network.constraints()[index];
                let kind = constraint.relation.name();
                ([kind].into_iter().chain(captions(&constraint.origin)).collect(), ", shape=box")
            }
        };
        writeln!(out, "  n{} [label={}{look}];", node.index(), label(lines))?;
    }

    // A must-differ edge has no node to lead to its constraint, but both are kept in one order.
    let mut pairs = network
        .constraints()
        .iter()
        .filter(|constraint| matches!(constraint.relation.as_distinct(), Some([_, _])));
    for edge in graph.edge_references() {
        write!(out, "  n{} -- n{}", edge.source().index(), edge.target().index())?;
        match edge.weight() {
            Link::MustDiffer => {
                let captions = pairs.next().into_iter().flat_map(|pair| captions(&pair.origin));
                writeln!(out, " [color=red, style=bold, label={}];", label(captions))?;
            }
            Link::Clique => writeln!(out, " [color=red];")?,
            Link::Scope => writeln!(out, ";")?,
        }
    }
    if let Some(objective) = network.objective() {
        writeln!(out, "  objective [label={}, shape=diamond];", objective.sense.name())?;
        for var in objective.vars() {
            writeln!(out, "  objective -- n{};", network.declared(*var).node.index())?;
        }
    }
    writeln!(out, "}}")
}

fn captions(origin: &Origin) -> impl Iterator<Item = String> {
    let clue = origin.clue.iter().map(|clue| format!("line {}: {}", clue.line, clue.text));
    origin.name.iter().map(|name| name.to_string()).chain(clue)
}

fn label(lines: impl IntoIterator<Item = String>) -> String {
    let lines: Vec<String> = lines.into_iter().map(|line| escaped(&line)).collect();
    format!("\"{}\"", lines.join("\\n"))
}

/// Graphviz gives a meaning to backslashes and to entities, even between quotes.
fn escaped(line: &str) -> String {
    let (mut text, mut symbols) = (String::new(), line.chars());
    for symbol in symbols.by_ref().take(MAX_LABEL_CHARS) {
        match symbol {
            '"' | '\\' => text.extend(['\\', symbol]),
            '&' => text.push_str("&amp;"),
            _ => text.push(if symbol.is_control() { ' ' } else { symbol }),
        }
    }
    text.extend(symbols.next().map(|_| '…'));
    text
}
