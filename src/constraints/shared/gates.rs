//! Layers of gates: the bit-sliced form of sums, tables and automata, at domain strength.
//!
//! A node stands for a state, such as a partial sum, and is the `or` of gates that each join two
//! earlier nodes. One pass upwards finds the states that can be reached, and one downwards those
//! that lead to the root. A candidate stays if the second pass comes back to it.

use crate::engine::{At, Planes, Vector};
use crate::lists::Lists;

/// The most gates of one constraint, counting those that turn out to lead nowhere.
const MAX_GATES: usize = 100_000;
const MAX_NODES: usize = 8_000;
/// Each node has two planes side by side: whether it is reached, and whether it is needed.
pub(crate) const SCRATCH_PLANES: usize = 2 * MAX_NODES;

/// States, each with the node that says whether it is reached.
pub(crate) type Layer = Vec<(i64, u32)>;

/// A state, and two nodes that together reach it.
type Gate = (i64, u32, u32);

/// The node that is reached in every lane that is alive.
const ALWAYS: u32 = 0;

pub(crate) struct Gates {
    /// The plane that each of the first nodes reads.
    leaves: Vec<At>,
    /// For each later node, the pairs of nodes that reach it. The last is the root.
    nodes: Lists<[At; 2]>,
    scratch: At,
}

impl Gates {
    pub fn cost(&self) -> usize {
        2 * self.leaves.len() + self.nodes.iter().map(|gates| gates.len() + 3).sum::<usize>()
    }

    /// The first leaf is the plane of the lanes that are alive.
    #[inline(always)]
    pub fn run<V: Vector>(&self, planes: &mut Planes<V>, alive: At) {
        let mut at = self.scratch;
        for &leaf in &self.leaves {
            planes[usize::from(at)] = planes[usize::from(leaf)];
            planes[usize::from(at) + 1] = V::none();
            at += 2;
        }
        for gates in self.nodes.iter() {
            let mut reached = V::none();
            for &[a, b] in gates {
                reached = reached | planes[usize::from(a)] & planes[usize::from(b)];
            }
            planes[usize::from(at)] = reached;
            planes[usize::from(at) + 1] = V::none();
            at += 2;
        }
        let alive = usize::from(alive);
        planes[alive] = planes[alive] & planes[usize::from(at - 2)];
        planes[usize::from(at - 2) + 1] = planes[alive];

        for gates in self.nodes.iter().rev() {
            at -= 2;
            let needed = planes[usize::from(at)] & planes[usize::from(at) + 1];
            // Lanes are neighbours in the tree, so many states are dead in all of them.
            if needed.is_empty() {
                continue;
            }
            for &[a, b] in gates {
                let (a, b) = (usize::from(a), usize::from(b));
                planes[a + 1] = planes[a + 1] | needed & planes[b];
                planes[b + 1] = planes[b + 1] | needed & planes[a];
            }
        }
        for &leaf in self.leaves[1..].iter().rev() {
            at -= 2;
            planes[usize::from(leaf)] = planes[usize::from(leaf)] & planes[usize::from(at) + 1];
        }
    }
}

/// Builds the gates of one constraint. Every path to the root must read every variable.
pub(crate) struct GateBuilder {
    alive: At,
    leaves: Vec<(u32, At)>,
    /// The node reached, and the two that it needs; by rising node.
    gates: Vec<[u32; 3]>,
    nodes: u32,
}

impl GateBuilder {
    pub fn new(alive: At) -> Self {
        Self { alive, leaves: vec![(ALWAYS, alive)], gates: Vec::new(), nodes: 1 }
    }

    /// Nothing is read yet, and the state is 0.
    pub fn start() -> Layer {
        vec![(0, ALWAYS)]
    }

    /// A state for each candidate of a variable.
    pub fn read(&mut self, candidates: &[(i64, At)]) -> Layer {
        let leaf = |&(value, plane): &(i64, At)| {
            if plane == self.alive {
                return (value, ALWAYS);
            }
            self.leaves.push((self.nodes, plane));
            self.nodes += 1;
            (value, self.nodes - 1)
        };
        candidates.iter().map(leaf).collect()
    }

    /// The states that `next` makes of each pair. `None` if that takes too many gates.
    pub fn join(
        &mut self,
        these: &Layer,
        those: &Layer,
        next: impl Fn(i64, i64) -> Option<i64>,
    ) -> Option<Layer> {
        (these.len().saturating_mul(those.len()) <= MAX_GATES).then_some(())?;
        let mut gates = Vec::with_capacity(these.len() * those.len());
        for &(this, a) in these {
            let joined = those.iter().filter_map(|&(that, b)| Some((next(this, that)?, a, b)));
            joined.for_each(|gate| gates.push(gate));
        }
        self.gather(gates)
    }

    pub fn gather(&mut self, gates: Vec<Gate>) -> Option<Layer> {
        (self.gates.len() + gates.len() <= MAX_GATES).then_some(())?;
        let gates = by_state(gates);
        let state = |gates: &[Gate]| match *gates {
            [(state, ALWAYS, only) | (state, only, ALWAYS)] => (state, only),
            _ => {
                self.gates.extend(gates.iter().map(|&(_, a, b)| [self.nodes, a, b]));
                self.nodes += 1;
                (gates[0].0, self.nodes - 1)
            }
        };
        Some(gates.chunk_by(|a, b| a.0 == b.0).map(state).collect())
    }

    /// The constraint holds in any state of `last`. What leads to none of them is left out.
    /// With the gates come the planes in which a run leaves whether each is reached.
    pub fn finish(mut self, last: &Layer, scratch: At) -> Option<(Gates, Vec<At>)> {
        let root = self.nodes;
        self.gates.extend(last.iter().map(|&(_, node)| [root, node, ALWAYS]));
        let mut is_useful = vec![false; root as usize + 1];
        is_useful[root as usize] = true;
        for [node, a, b] in self.gates.iter().rev().map(|gate| gate.map(|node| node as usize)) {
            is_useful[a] |= is_useful[node];
            is_useful[b] |= is_useful[node];
        }
        self.gates.retain(|gate| is_useful[gate[0] as usize]);

        let inner = self.gates.chunk_by(|a, b| a[0] == b[0]);
        (self.leaves.len() + inner.clone().count() < MAX_NODES).then_some(())?;
        let mut places = vec![0; root as usize + 1];
        let in_order = self.leaves.iter().map(|leaf| leaf.0).chain(inner.clone().map(|g| g[0][0]));
        in_order.zip((scratch..).step_by(2)).for_each(|(node, at)| places[node as usize] = at);
        let placed = |&[_, a, b]: &[u32; 3]| [places[a as usize], places[b as usize]];
        let mut nodes: Lists<_> = inner.map(|gates| gates.iter().map(placed)).collect();
        if last.is_empty() {
            nodes.push([]);
        }
        let leaves = self.leaves.iter().map(|leaf| leaf.1).collect();
        let reached = last.iter().map(|&(_, node)| places[node as usize]).collect();
        Some((Gates { leaves, nodes, scratch }, reached))
    }
}

/// States mostly lie close together, and counting them is then quicker than comparing.
fn by_state(mut gates: Vec<Gate>) -> Vec<Gate> {
    let (low, high) = (gates.iter())
        .fold((i64::MAX, i64::MIN), |(low, high), gate| (low.min(gate.0), high.max(gate.0)));
    if high.abs_diff(low) >= 8 * gates.len() as u64 {
        gates.sort_unstable_by_key(|gate| gate.0);
        return gates;
    }
    let mut ends = vec![0u32; (high - low) as usize + 1];
    gates.iter().for_each(|gate| ends[(gate.0 - low) as usize] += 1);
    let mut total = 0;
    for end in &mut ends {
        total += *end;
        *end = total;
    }
    let mut sorted = gates.clone();
    for gate in gates {
        let end = &mut ends[(gate.0 - low) as usize];
        *end -= 1;
        sorted[*end as usize] = gate;
    }
    sorted
}
