//! Belief propagation: estimates how likely each candidate is to be in a solution.
//!
//! Each group tells each member how much the others want its one place, and a candidate's odds
//! are the inverse of all that it is told. Messages are kept from one decision to the next, so a
//! single damped sweep keeps them near their fixpoint. Only groups are modelled; other
//! constraints act through the candidates that they remove.

use super::residual::Residual;

/// Messages stay within this factor of 1, which keeps products of several inside an `f32`.
const MESSAGE_RANGE: f32 = 1e6;
const ODDS_RANGE: f32 = 1e24;
const FIRST_DAMPING: f32 = 0.8;

#[derive(Clone, Copy)]
struct Edge {
    candidate: u32,
    /// The summed odds of the group's other members, leaving out what this group told them.
    message: f32,
}

#[derive(Clone, Copy)]
struct Group {
    start: u32,
    /// Edges from here to `end` were found dead.
    live_end: u32,
    end: u32,
    /// 1 if the group may stay empty, and otherwise 0.
    slack: f32,
}

pub(super) struct Beliefs {
    edges: Vec<Edge>,
    /// Those that may still have two live members come first.
    groups: Vec<Group>,
    live_groups: usize,
    /// By candidate.
    odds: Vec<f32>,
    /// Where the edges of each variable's group begin and end.
    cells: Vec<(u32, u32)>,
    /// Scratch, for the members of one group: their odds without what it told them.
    cavities: Vec<f32>,
    /// How much of its old value a message keeps.
    damping: f32,
}

impl Beliefs {
    pub fn new(residual: &Residual) -> Self {
        let (mut edges, mut groups) = (Vec::new(), Vec::new());
        for (index, members) in residual.groups.iter().enumerate() {
            let start = edges.len() as u32;
            edges.extend(members.iter().map(|&candidate| Edge { candidate, message: 1.0 }));
            let (end, slack) = (edges.len() as u32, f32::from(index >= residual.exact));
            groups.push(Group { start, live_end: end, end, slack });
        }
        let cells = groups[..residual.open].iter().map(|group| (group.start, group.end)).collect();
        let cavities = vec![0.0; residual.groups.iter().map(<[u32]>::len).max().unwrap_or(0)];
        let (live_groups, odds) = (groups.len(), vec![1.0; residual.len()]);
        Self { edges, groups, live_groups, odds, cells, cavities, damping: FIRST_DAMPING }
    }

    /// Call after backtracking, since sweeps set dead candidates aside.
    pub fn revive(&mut self) {
        self.groups.iter_mut().for_each(|group| group.live_end = group.end);
        self.live_groups = self.groups.len();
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
        let (odds, cavities, damping) = (&mut self.odds[..], &mut self.cavities[..], self.damping);
        let (mut work, mut kept) = (0, 0);
        for index in 0..self.live_groups {
            let group = &mut self.groups[index];
            let edges = &mut self.edges[group.start as usize..group.live_end as usize];
            work += edges.len() as u64;
            let mut live = 0;
            for at in 0..edges.len() {
                let is_live = is_open(edges[at].candidate as usize);
                edges.swap(at, live);
                live += usize::from(is_live);
            }
            group.live_end = group.start + live as u32;
            if live == 0 {
                continue;
            }
            let edges = &mut edges[..live];
            let mut total = f64::from(group.slack);
            for (edge, cavity) in edges.iter().zip(&mut *cavities) {
                *cavity = odds[edge.candidate as usize] * edge.message;
                total += f64::from(*cavity);
            }
            for (edge, &cavity) in edges.iter_mut().zip(&*cavities) {
                let message =
                    ((total - f64::from(cavity)) as f32).clamp(1.0 / MESSAGE_RANGE, MESSAGE_RANGE);
                edge.message = damping * edge.message + (1.0 - damping) * message;
                odds[edge.candidate as usize] =
                    (cavity / edge.message).clamp(1.0 / ODDS_RANGE, ODDS_RANGE);
            }
            self.groups.swap(index, kept);
            kept += 1;
        }
        self.live_groups = kept;
        work
    }

    /// The open candidate with the greatest share of its variable's odds, after `jitter`.
    pub fn likeliest(
        &self,
        is_open: impl Fn(usize) -> bool,
        mut jitter: impl FnMut() -> f32,
    ) -> Option<usize> {
        let mut best = (0.0, None);
        for &(start, end) in &self.cells {
            let (mut total, mut top) = (0.0, (0.0, 0));
            for edge in &self.edges[start as usize..end as usize] {
                let candidate = edge.candidate as usize;
                let odds = if is_open(candidate) { self.odds[candidate] } else { 0.0 };
                total += odds;
                if odds > top.0 {
                    top = (odds, candidate);
                }
            }
            if total > 0.0 {
                let share = top.0 / total * jitter();
                if share > best.0 {
                    best = (share, Some(top.1));
                }
            }
        }
        best.1
    }
}
