//! Houses of nine that two bands of three cut into three by three.
//!
//! Such a *block* takes its singles and both its bands in one visit. That is a sixth fewer
//! instructions than a pass for each, and a block sees at once what those before it have found.

use super::seen::Seen;
use crate::engine::{At, Planes, Vector};

/// The segments of a block in one band, and the blocks in that band.
const RANK: usize = 3;
/// The cells of a block, and the values.
const SIZE: usize = RANK * RANK;

#[derive(Debug)]
pub(crate) struct BlockPlan {
    /// By the segment of the first band, and then by that of the second.
    pub cells: [At; SIZE],
    /// Scratch, by band, segment and value: the lanes in which the segment holds the value.
    pub segments: At,
    /// By band: the `segments` of its other two blocks.
    pub others: [[At; RANK - 1]; 2],
}

/// The array of the body at each index. A loop or a closure would not always stay in registers.
macro_rules! nine {
    (|$index:ident| $body:expr) => {
        nine!($index, $body, 0 1 2 3 4 5 6 7 8)
    };
    ($index:ident, $body:expr, $($at:literal)*) => {
        [$({ let $index: usize = $at; $body }),*]
    };
}

impl BlockPlan {
    /// The planes that its `segments` take.
    pub const SCRATCH: usize = 2 * RANK * SIZE;

    /// Call for every block before the first sweep.
    #[inline(always)]
    pub(super) fn begin<V: Vector>(&self, planes: &mut Planes<V>) {
        let cells = self.cells.map(usize::from);
        for value in 0..SIZE {
            self.set_segments(planes, value, nine!(|cell| planes[cells[cell] + value]));
        }
    }

    /// Returns the lanes in which it has a conflict, if it `CHECKS`. A conflict lasts, so only the
    /// last of several sweeps need look.
    #[inline(always)]
    pub(super) fn sweep<V: Vector, const CHECKS: bool>(&self, planes: &mut Planes<V>) -> V {
        let (cells, mut failed) = (self.cells.map(usize::from), V::none());

        let mut is_roomy = [V::none(); SIZE];
        for (value, is_roomy) in is_roomy.iter_mut().enumerate() {
            let (first, second) = (self.usable(planes, 0, value), self.usable(planes, 1, value));
            let places = nine!(|cell| {
                let plane = &mut planes[cells[cell] + value];
                *plane = *plane & first[cell / RANK] & second[cell % RANK];
                *plane
            });
            *is_roomy = Seen::of(places).twice;
        }

        let mut is_open = [V::none(); SIZE];
        for (&cell, is_open) in self.cells.iter().zip(&mut is_open) {
            let own = &mut planes[usize::from(cell)..][..SIZE];
            let is_forced = any(nine!(|value| own[value].without(is_roomy[value])));
            let left = nine!(|value| {
                own[value] = own[value].without(is_forced & is_roomy[value]);
                own[value]
            });
            *is_open = Seen::of(left).twice;
            failed = failed | *is_open & is_forced;
        }

        for value in 0..SIZE {
            let is_placed = any(nine!(|cell| planes[cells[cell] + value].without(is_open[cell])));
            let places = nine!(|cell| {
                let plane = &mut planes[cells[cell] + value];
                *plane = plane.without(is_placed & is_open[cell]);
                *plane
            });
            self.set_segments(planes, value, places);
            let left = Seen::of(places);
            failed = failed | left.twice & is_placed | V::all().without(left.once);
        }
        if CHECKS { failed } else { V::none() }
    }

    /// A segment can take a value exactly if the band's other two blocks can pair off its other
    /// two lines.
    #[inline(always)]
    fn usable<V: Vector>(&self, planes: &Planes<V>, band: usize, value: usize) -> [V; RANK] {
        let [a, b] = self.others[band].map(|at| usize::from(at) + band * RANK * SIZE + value);
        let mut usable = [V::none(); RANK];
        for (line, usable) in usable.iter_mut().enumerate() {
            let (x, y) = ((line + 1) % RANK * SIZE, (line + 2) % RANK * SIZE);
            *usable = planes[a + x] & planes[b + y] | planes[a + y] & planes[b + x];
        }
        usable
    }

    #[inline(always)]
    fn set_segments<V: Vector>(&self, planes: &mut Planes<V>, value: usize, places: [V; SIZE]) {
        let [a, b, c, d, e, f, g, h, i] = places;
        let unions = [a | b | c, d | e | f, g | h | i, a | d | g, b | e | h, c | f | i];
        for (segment, union) in unions.into_iter().enumerate() {
            planes[usize::from(self.segments) + segment * SIZE + value] = union;
        }
    }
}

#[inline(always)]
fn any<V: Vector>([a, b, c, d, e, f, g, h, i]: [V; SIZE]) -> V {
    (a | b | c) | (d | e | f) | (g | h | i)
}
