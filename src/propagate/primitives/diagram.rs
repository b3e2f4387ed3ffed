//! Automata, and tables of any arity, at domain strength (Pesant, CP 2004).
//!
//! Both are a layered graph with a path for each allowed word. A value stays if an edge that reads
//! it lies on a path from the first layer to the last. Edges between the same two states are one
//! edge with a mask, so a call is two passes over few edges, and there is nothing to undo.

use std::sync::Arc;

use crate::lists::Lists;
use crate::network::{Automaton, Var};
use crate::propagate::{Propagator, cost};
use crate::store::{Block, Conflict, Domains};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    block: u32,
    from: u32,
    to: u32,
    values: Block,
}

pub struct Diagram {
    /// States are numbered through all layers. The first is the start, and the last the end.
    layers: Lists<Edge>,
    states: usize,
}

impl Diagram {
    pub fn new(automaton: &Automaton, vars: &[Var], domains: &Domains) -> Self {
        let (mut layers, mut first, mut next) = (Lists::default(), 0, 1);
        for (steps, &var) in automaton.layers.iter().zip(vars) {
            let located =
                steps.iter().filter_map(|step| Some((step, domains.locate(var, step.value)?)));
            let mut edges: Vec<Edge> = located
                .map(|(step, (block, values))| Edge {
                    block: block as u32,
                    from: first + step.from,
                    to: next + step.to,
                    values,
                })
                .collect();
            edges.sort_unstable();
            let parallel =
                edges.chunk_by(|a, b| (a.block, a.from, a.to) == (b.block, b.from, b.to));
            layers.push(parallel.map(|run| Edge {
                values: run.iter().fold(0, |all, edge| all | edge.values),
                ..run[0]
            }));
            (first, next) = (next, next + 1 + steps.iter().map(|step| step.to).max().unwrap_or(0));
        }
        Self { layers, states: next as usize }
    }
}

pub struct DiagramFilter {
    vars: Vec<Var>,
    diagram: Arc<Diagram>,
    has_repeats: bool,
    /// Scratch, by state: it can be reached from the start; it is also on a path to the end.
    reached: Vec<bool>,
    useful: Vec<bool>,
    /// Scratch, by block of one variable.
    supported: Vec<Block>,
}

impl DiagramFilter {
    pub fn new(vars: &[Var], diagram: Arc<Diagram>, domains: &Domains) -> Self {
        let mut sorted = vars.to_vec();
        sorted.sort_unstable();
        Self {
            vars: vars.to_vec(),
            has_repeats: sorted.windows(2).any(|pair| pair[0] == pair[1]),
            reached: vec![false; diagram.states],
            useful: vec![false; diagram.states],
            supported: vec![0; vars.iter().map(|&var| domains.blocks(var)).max().unwrap_or(0)],
            diagram,
        }
    }
}

impl Propagator for DiagramFilter {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { vars, diagram, reached, useful, supported, .. } = self;
        reached.fill(false);
        reached[0] = true;
        for (edges, &var) in diagram.layers.iter().zip(&*vars) {
            for edge in edges {
                let is_open = domains.block(var, edge.block as usize) & edge.values != 0;
                reached[edge.to as usize] |= reached[edge.from as usize] & is_open;
            }
        }
        if !reached[diagram.states - 1] {
            return Err(Conflict);
        }

        useful.fill(false);
        useful[diagram.states - 1] = true;
        for (position, &var) in vars.iter().enumerate().rev() {
            let supported = &mut supported[..domains.blocks(var)];
            supported.fill(0);
            for edge in &diagram.layers[position] {
                let is_on_path = reached[edge.from as usize] & useful[edge.to as usize];
                let values = domains.block(var, edge.block as usize)
                    & edge.values
                    & Block::from(is_on_path).wrapping_neg();
                useful[edge.from as usize] |= values != 0;
                supported[edge.block as usize] |= values;
            }
            supported
                .iter()
                .enumerate()
                .try_for_each(|(block, &values)| domains.keep(var, block, values))?;
        }
        Ok(())
    }

    fn cost(&self) -> u8 {
        if self.diagram.states < 64 { cost::TWO_PASSES } else { cost::GRAPH }
    }

    fn is_idempotent(&self) -> bool {
        !self.has_repeats
    }
}
