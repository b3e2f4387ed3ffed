//! The circuits of houses that overlap: a value that one side lacks leaves the other.

use super::Wiring;
use super::stage::{Stage, union};
use crate::compile::{Band, Compiled};
use crate::lists::Lists;
use crate::propagate::different::band::{MAX_RANK, find_losses};
use crate::propagate::sweep::{At, Planes, Vector};

/// The intersections of one band.
pub(crate) struct Weave {
    rank: usize,
    /// The members of a segment.
    len: usize,
    /// Value by value, a plane for each member. One that lacks the value has the plane `blank`.
    planes: Vec<At>,
    blank: At,
}

impl Weave {
    pub(super) fn cost(&self) -> usize {
        self.planes.len()
    }

    #[inline(always)]
    pub(super) fn run<V: Vector>(&self, planes: &mut Planes<V>, alive: At) {
        planes[usize::from(self.blank)] = V::none();
        let clashes = match (self.rank, self.len) {
            (3, 3) => self.confine(planes, &mut [V::none(); 9], 3, 3),
            (rank, len) => self.confine(planes, &mut [V::none(); MAX_RANK * MAX_RANK], rank, len),
        };
        planes[usize::from(alive)] = planes[usize::from(alive)].without(clashes);
    }

    #[inline(always)]
    fn confine<V: Vector>(
        &self,
        planes: &mut Planes<V>,
        scratch: &mut [V],
        rank: usize,
        len: usize,
    ) -> V {
        let (segments, mut clashes) = (&mut scratch[..rank * rank], V::none());
        for of_value in self.planes.chunks_exact(rank * rank * len) {
            for (held, members) in segments.iter_mut().zip(of_value.chunks_exact(len)) {
                *held = union(planes, members);
            }
            clashes = clashes | find_losses(segments, rank);
            for (&lost, members) in segments.iter().zip(of_value.chunks_exact(len)) {
                for &at in members {
                    planes[usize::from(at)] = planes[usize::from(at)].without(lost);
                }
            }
        }
        clashes
    }
}

impl Wiring<'_> {
    /// Intersections of two houses, and leftovers.
    pub fn crossings(&self) -> Vec<Stage> {
        let Compiled { cliques, leftovers, frames, .. } = self.compiled;
        let (bands, loose) = self.compiled.house_intersections(MAX_RANK);
        let of_equals =
            loose.iter().filter(|at| cliques[at.house].values == cliques[at.other].values);
        let (mut sources, mut targets) = (Lists::default(), Lists::default());
        for [a, b] in of_equals.map(|at| at.remainders(cliques)).chain(leftovers.iter().cloned()) {
            let Some(frame) = a.first().map(|var| frames[var.index()]) else { continue };
            for (these, those) in [(&a, &b), (&b, &a)] {
                for value in frame.base..frame.base + frame.width as i64 {
                    let is_placed = self.planes_of(these, value).any(|at| at == self.alive);
                    if !is_placed && self.planes_of(those, value).next().is_some() {
                        sources.push(self.planes_of(these, value));
                        targets.push(self.planes_of(those, value));
                    }
                }
            }
        }
        let weaves = bands.iter().map(|band| Stage::Weave(self.weave(band)));
        weaves.chain([Stage::Confine { sources, targets }]).collect()
    }

    fn weave(&self, band: &Band) -> Weave {
        let (cliques, rank, blank) = (&self.compiled.cliques, band.sides[0].len(), self.scratch);
        let (members, mut planes) = (band.members(cliques), Vec::new());
        for value in cliques[band.sides[0][0]].values.iter() {
            let first = planes.len();
            planes.extend(members.iter().map(|&var| self.plane(var, value).unwrap_or(blank)));
            // With all its places but one settled, singles find the last.
            if planes[first..].iter().filter(|&&at| at == self.alive).count() + 1 >= rank {
                planes.truncate(first);
            }
        }
        Weave { rank, len: members.len() / (rank * rank), planes, blank }
    }
}
