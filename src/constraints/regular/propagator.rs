//! Automata, and tables of any arity, at domain strength (Pesant, CP 2004).
//!
//! Both are a layered graph with a path for each allowed word. A value stays if an edge that reads
//! it lies on a path from the first layer to the last. Edges between the same two states are one
//! edge with a mask, so a call is two passes over the few edges that it reaches, and there is
//! nothing to undo.

use std::ops::Range;
use std::sync::Arc;

use super::Automaton;
use crate::engine::{Block, Conflict, Domains, Literal, Propagator, Reason, Var, cost};
use crate::lists::Lists;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    to: u32,
    block: u32,
    values: Block,
}

pub struct Diagram {
    /// By state, numbered through all layers. The first is the start, and the last the end.
    edges: Lists<Edge>,
    /// By position: the states that read it.
    layers: Vec<Range<usize>>,
}

impl Diagram {
    pub fn new(automaton: &Automaton, vars: &[Var], domains: &Domains) -> Self {
        let (mut edges, mut layers, mut states) = (Lists::default(), Vec::new(), 0..1);
        let mut leaving = Vec::new();
        for (steps, &var) in automaton.layers.iter().zip(vars) {
            let (mut rest, next) = (&steps[..], states.end);
            for from in 0..states.len() as u32 {
                let own = rest.iter().take_while(|step| step.from == from).count();
                leaving.clear();
                leaving.extend(rest[..own].iter().filter_map(|step| {
                    let (block, values) = domains.locate(var, step.value)?;
                    Some(Edge { to: next as u32 + step.to, block: block as u32, values })
                }));
                leaving.sort_unstable();
                let parallel = leaving.chunk_by(|a, b| (a.to, a.block) == (b.to, b.block));
                edges.push(parallel.map(|run| Edge {
                    values: run.iter().fold(0, |all, edge| all | edge.values),
                    ..run[0]
                }));
                rest = &rest[own..];
            }
            let last = steps.iter().map(|step| step.to as usize).max().unwrap_or(0);
            layers.push(std::mem::replace(&mut states, next..next + last + 1));
        }
        states.for_each(|_| edges.push([]));
        Self { edges, layers }
    }
}

pub struct DiagramFilter {
    vars: Vec<Var>,
    diagram: Arc<Diagram>,
    has_repeats: bool,
    /// Scratch, by state: after the first pass it can be reached from the start, and after the
    /// second it is also on a path to the end.
    is_live: Vec<bool>,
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
            is_live: vec![false; diagram.edges.len()],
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
        let Self { vars, diagram, is_live, supported, .. } = self;
        domains.spend(diagram.edges.total())?;
        is_live.fill(false);
        is_live[0] = true;
        for (states, &var) in diagram.layers.iter().zip(&*vars) {
            for state in states.clone() {
                if is_live[state] {
                    for edge in &diagram.edges[state] {
                        let is_open = domains.block(var, edge.block as usize) & edge.values != 0;
                        is_live[edge.to as usize] |= is_open;
                    }
                }
            }
        }
        if is_live.last() == Some(&false) {
            return Err(Conflict);
        }

        for (states, &var) in diagram.layers.iter().zip(&*vars).rev() {
            let supported = &mut supported[..domains.blocks(var)];
            supported.fill(0);
            for state in states.clone() {
                if is_live[state] {
                    let mut onward = 0;
                    for edge in &diagram.edges[state] {
                        let values = domains.block(var, edge.block as usize)
                            & edge.values
                            & Block::from(is_live[edge.to as usize]).wrapping_neg();
                        onward |= values;
                        supported[edge.block as usize] |= values;
                    }
                    is_live[state] = onward != 0;
                }
            }
            (0..).zip(supported).try_for_each(|(at, values)| domains.keep(var, at, *values))?;
        }
        Ok(())
    }

    /// A minimal cut (Gange, Stuckey and Szymanek, Constraints 2011). Going forwards, a value that
    /// is gone is a premise only if it would lead to a state that can reach the end.
    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        let Self { vars, diagram, is_live: reaches_end, supported: cut, .. } = self;
        reaches_end.fill(true);
        for (states, &var) in diagram.layers.iter().zip(&*vars).rev() {
            for state in states.clone() {
                reaches_end[state] = diagram.edges[state].iter().any(|edge| {
                    reaches_end[edge.to as usize]
                        && domains.block(var, edge.block as usize) & edge.values != 0
                });
            }
        }
        if reaches_end[0] {
            return false;
        }
        let mut is_reached = vec![false; reaches_end.len()];
        is_reached[0] = true;
        for (states, &var) in diagram.layers.iter().zip(&*vars) {
            let cut = &mut cut[..domains.blocks(var)];
            // What the variable lacks at no cost is best cut at once.
            let is_assumed = matches!(reason.assumed(), Some(Literal::Is(it, _)) if it == var);
            let free = if is_assumed { &*domains } else { reason.root() };
            (0..).zip(&mut *cut).for_each(|(block, cut)| *cut = !free.block(var, block));
            let (reached, onward) = is_reached.split_at_mut(states.end);
            let edges = states.clone().filter(|&it| reached[it]).flat_map(|it| &diagram.edges[it]);
            for edge in edges.clone().filter(|edge| reaches_end[edge.to as usize]) {
                cut[edge.block as usize] |= edge.values;
            }
            for edge in edges.filter(|edge| edge.values & !cut[edge.block as usize] != 0) {
                onward[edge.to as usize - states.end] = true;
            }
            (0..).zip(cut).for_each(|(block, cut)| reason.lacks(domains, var, block, *cut));
        }
        true
    }

    fn cost(&self) -> u8 {
        match self.is_live.len() {
            0..64 => cost::TWO_PASSES,
            64..256 => cost::GRAPH,
            _ => cost::WHOLE_NETWORK,
        }
    }

    fn is_idempotent(&self) -> bool {
        !self.has_repeats
    }
}
