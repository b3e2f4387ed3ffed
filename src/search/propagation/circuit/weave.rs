//! The intersections of one band.

use crate::engine::{At, Planes, Vector, union};
use crate::search::propagation::different::band::{MAX_RANK, find_losses};

pub(crate) struct Weave {
    pub(super) rank: usize,
    /// The members of a segment.
    pub(super) len: usize,
    /// Value by value, a plane for each member. One that lacks the value has the plane `blank`.
    pub(super) planes: Vec<At>,
    pub(super) blank: At,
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
