//! Belief propagation: estimates how likely each candidate is to be in a solution.
//!
//! Each group tells each member how much the others want its one place, and a candidate's odds
//! are the inverse of all that it is told. Messages are kept from one decision to the next, so a
//! single damped sweep keeps them near their fixpoint. Only groups are modelled; other
//! constraints act through the candidates that they remove.

use std::ops::Range;

use super::residual::Residual;

/// Messages stay within this factor of 1, which keeps products of several inside an `f32`.
const MESSAGE_RANGE: f32 = 1e6;
const ODDS_RANGE: f32 = 1e24;
const FIRST_DAMPING: f32 = 0.45;
/// The share of a member's own odds that its group counts against it. Short cycles otherwise make
/// beliefs too sure of themselves, and a descent on a tight square succeeds a fifth as often.
const DOUBT: f32 = 0.04;

#[derive(Clone, Copy)]
struct Edge {
    candidate: u32,
    group: u32,
    /// The summed odds of the group's other members, without what this group told them.
    message: f32,
}

/// A run of groups that share no member, such as the rows. Its edges are swept in flat loops, since
/// a loop for each group would end in a misprediction every few edges.
struct Layer {
    groups: Range<usize>,
    /// Those from `live_end` on were found dead.
    edges: Range<usize>,
    live_end: usize,
}

pub(super) struct Beliefs {
    edges: Vec<Edge>,
    /// The first is that of the variables.
    layers: Vec<Layer>,
    /// The groups from this one on may stay empty.
    exact: usize,
    /// By candidate.
    odds: Vec<f32>,
    /// Scratch, by group.
    totals: Vec<f32>,
    /// How much of its old value a message keeps.
    damping: f32,
}

impl Beliefs {
    pub fn new(residual: &Residual) -> Self {
        let mut edges = Vec::with_capacity(residual.groups.total());
        let mut layers = vec![Layer { groups: 0..0, edges: 0..0, live_end: 0 }];
        let mut layer_of = vec![0; residual.len()];
        for (index, members) in residual.groups.iter().enumerate() {
            let overlaps = members.iter().any(|&member| layer_of[member as usize] == layers.len());
            if overlaps || index == residual.open || index == residual.exact {
                let end = edges.len();
                layers.push(Layer { groups: index..index, edges: end..end, live_end: end });
            }
            for &candidate in members {
                layer_of[candidate as usize] = layers.len();
                edges.push(Edge { candidate, group: index as u32, message: 1.0 });
            }
            let layer = layers.last_mut().expect("there is a first");
            (layer.groups.end, layer.edges.end, layer.live_end) =
                (index + 1, edges.len(), edges.len());
        }
        let (odds, totals) = (vec![1.0; residual.len()], vec![0.0; residual.groups.len()]);
        Self { edges, layers, exact: residual.exact, odds, totals, damping: FIRST_DAMPING }
    }

    /// Call after backtracking, since sweeps set dead candidates aside.
    pub fn revive(&mut self) {
        self.layers.iter_mut().for_each(|layer| layer.live_end = layer.edges.end);
    }

    /// Forgets all messages. Those left by a dead end would lead straight back to it.
    pub fn reset(&mut self, damping: f32) {
        self.damping = damping;
        self.edges.iter_mut().for_each(|edge| edge.message = 1.0);
        self.odds.fill(1.0);
    }

    /// Updates every message among open candidates once. Returns the number of edges visited.
    // Within the learner's loop it would run short of registers.
    #[inline(never)]
    pub fn sweep(&mut self, is_open: impl Fn(usize) -> bool) -> u64 {
        let (odds, totals, damping) = (&mut self.odds[..], &mut self.totals[..], self.damping);
        let mut work = 0;
        for layer in &mut self.layers {
            let edges = &mut self.edges[layer.edges.start..layer.live_end];
            work += edges.len() as u64;
            let (mut live, mut end) = (0, edges.len());
            while live < end {
                if is_open(edges[live].candidate as usize) {
                    live += 1;
                } else {
                    end -= 1;
                    edges.swap(live, end);
                }
            }
            layer.live_end = layer.edges.start + live;

            totals[layer.groups.clone()].fill(f32::from(layer.groups.start >= self.exact));
            for edge in &edges[..live] {
                let cavity = &mut odds[edge.candidate as usize];
                *cavity *= edge.message;
                totals[edge.group as usize] += *cavity;
            }
            for edge in &mut edges[..live] {
                let cavity = &mut odds[edge.candidate as usize];
                let others = totals[edge.group as usize] - (1.0 - DOUBT) * *cavity;
                let message = others.clamp(1.0 / MESSAGE_RANGE, MESSAGE_RANGE);
                edge.message = damping * edge.message + (1.0 - damping) * message;
                *cavity = (*cavity / edge.message).clamp(1.0 / ODDS_RANGE, ODDS_RANGE);
            }
        }
        work
    }

    /// Of the wanted candidates that were open in the last sweep, that with the greatest share of
    /// its variable's odds. Each share is first raised by `noise` times a `random` number below 1.
    pub fn likeliest(
        &mut self,
        is_wanted: impl Fn(usize) -> bool,
        noise: f32,
        mut random: impl FnMut() -> f32,
    ) -> Option<usize> {
        let Layer { groups, edges, live_end } = &self.layers[0];
        let (edges, mut best) = (&self.edges[edges.start..*live_end], (0.0, None));
        let odds = |edge: &Edge| {
            let candidate = edge.candidate as usize;
            self.odds[candidate] * f32::from(is_wanted(candidate))
        };
        self.totals[groups.clone()].fill(0.0);
        edges.iter().for_each(|edge| self.totals[edge.group as usize] += odds(edge));
        for edge in edges {
            let share = odds(edge) / self.totals[edge.group as usize];
            if share * (1.0 + noise) > best.0 {
                let share = share * (1.0 + noise * random());
                if share > best.0 {
                    best = (share, Some(edge.candidate as usize));
                }
            }
        }
        best.1
    }
}
