//! The kinds of circuit, and how each narrows the planes.

use super::connected::Flood;
use super::gates::Gates;
use super::weave::Weave;
use crate::engine::{At, Planes, Vector, union};
use crate::lists::Lists;
use crate::search::propagation::sieve::Sieve;

/// A stage that finds a conflict takes the lane out of the plane `alive`. It does so at the latest
/// when all its variables are fixed.
pub(crate) enum Stage {
    /// For each candidate of one variable: its plane, then those of which it needs one.
    Supports(Lists<At>),
    /// Each list of targets needs one of its sources. Sources with no targets will do for all the
    /// later lists too, up to the next such.
    Confine {
        sources: Lists<At>,
        targets: Lists<At>,
    },
    Weave(Weave),
    Gates(Gates),
    Flood(Flood),
    Sieve(Box<Sifting>),
    Any(Box<Disjunction>),
}

pub(crate) struct Sifting {
    pub(super) sieve: Sieve,
    /// The plane of each entry of its matrix, if the variable has that value.
    pub(super) entries: Vec<Option<At>>,
    pub(super) scratch: At,
}

/// Each branch runs on the planes and is undone. A candidate stays where a live branch kept it.
pub(crate) struct Disjunction {
    /// All that the branches may narrow.
    pub(super) scope: Vec<At>,
    pub(super) branches: Vec<Vec<Stage>>,
    /// Two planes for each of `scope`: what it was, and what has been kept.
    pub(super) scratch: At,
}

impl Stage {
    /// About how many planes a run reads.
    pub fn cost(&self) -> usize {
        match self {
            Self::Supports(rows) => rows.iter().map(|row| 2 + row.len() / 3).sum(),
            Self::Confine { sources, targets } => sources
                .iter()
                .zip(targets.iter())
                .map(|(a, b)| 2 + (a.len() + 2 * b.len()) / 4)
                .sum(),
            Self::Weave(weave) => weave.cost(),
            Self::Gates(gates) => gates.cost(),
            Self::Flood(flood) => flood.cost(),
            Self::Sieve(sifting) => sifting.sieve.cost(),
            Self::Any(any) => {
                let stages = any.branches.iter().flatten().map(Self::cost).sum::<usize>();
                stages + any.scope.len() * any.branches.len()
            }
        }
    }

    #[inline(always)]
    pub fn run<V: Vector>(&self, planes: &mut Planes<V>, alive: At) {
        match self {
            Self::Any(any) => any.run(planes, alive),
            plain => plain.run_plain(planes, alive),
        }
    }

    /// Recursion would not be inlined, and so would lose the vector instructions. Wiring leaves
    /// no disjunction inside another.
    #[inline(always)]
    fn run_plain<V: Vector>(&self, planes: &mut Planes<V>, alive: At) {
        match self {
            Self::Supports(rows) => {
                let mut has_candidate = V::none();
                for row in rows.iter() {
                    let kept = planes[usize::from(row[0])] & union(planes, &row[1..]);
                    planes[usize::from(row[0])] = kept;
                    has_candidate = has_candidate | kept;
                }
                planes[usize::from(alive)] = planes[usize::from(alive)] & has_candidate;
            }
            Self::Confine { sources, targets } => {
                let mut excused = V::none();
                for (sources, targets) in sources.iter().zip(targets.iter()) {
                    let kept = union(planes, sources);
                    excused = if targets.is_empty() { kept } else { excused };
                    for &at in targets {
                        planes[usize::from(at)] = planes[usize::from(at)] & (kept | excused);
                    }
                }
            }
            Self::Weave(weave) => weave.run(planes, alive),
            Self::Gates(gates) => gates.run(planes),
            Self::Flood(flood) => flood.run(planes, alive),
            Self::Sieve(sifting) => sifting.run(planes, alive),
            Self::Any(_) => unreachable!("disjunctions are not nested"),
        }
    }
}

impl Sifting {
    #[inline(always)]
    fn run<V: Vector>(&self, planes: &mut Planes<V>, alive: At) {
        let (planes, memory) = planes.split_at_mut(self.scratch.into());
        for (entry, at) in memory.iter_mut().zip(&self.entries) {
            *entry = if let Some(at) = *at { planes[usize::from(at)] } else { V::none() };
        }
        planes[usize::from(alive)] = self.sieve.run(memory, planes[usize::from(alive)]);
        for (&entry, at) in memory.iter().zip(&self.entries) {
            if let Some(at) = *at {
                planes[usize::from(at)] = planes[usize::from(at)] & entry;
            }
        }
    }
}

impl Disjunction {
    #[inline(always)]
    fn run<V: Vector>(&self, planes: &mut Planes<V>, alive: At) {
        let slots = self.scope.iter().map(|&at| usize::from(at));
        let slots = slots.zip((usize::from(self.scratch)..).step_by(2));
        for (at, saved) in slots.clone() {
            (planes[saved], planes[saved + 1]) = (planes[at], V::none());
        }
        for branch in &self.branches {
            for stage in branch {
                if planes[usize::from(alive)].is_empty() {
                    break;
                }
                stage.run_plain(planes, alive);
            }
            let survivors = planes[usize::from(alive)];
            for (at, saved) in slots.clone() {
                planes[saved + 1] = planes[saved + 1] | planes[at] & survivors;
                planes[at] = planes[saved];
            }
        }
        for (at, saved) in slots {
            planes[at] = planes[saved + 1];
        }
    }
}
