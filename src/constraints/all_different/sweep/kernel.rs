//! Singles and intersections on every lane at once, without a branch on any lane's data.

use super::seen::Seen;
use super::{BandPlan, Crossing, MAX_VALUES, Plan, unrolled};
use crate::engine::{At, Kernel, LaneDomains, Planes, Vector};

/// Sweeps a store, which must hold planes, `times` times. It sets the plan's `open` and `failed`.
///
/// A lane with no open cell that has not failed holds a solution, since the last sweep then
/// checked every constraint, provided that none of its cells is empty. Segments may lag behind the
/// cells, but the last block of a band then sees those that its others have just set.
pub(crate) fn sweep(store: &mut LaneDomains, plan: &Plan, times: usize) {
    store.simd().run(Sweep { store, plan, times });
}

struct Sweep<'a> {
    store: &'a mut LaneDomains,
    plan: &'a Plan,
    times: usize,
}

impl Kernel for Sweep<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { store, plan, times } = self;
        let planes = store.planes::<V>();
        let mut failed = V::none();
        for block in &plan.blocks {
            block.begin(planes);
        }
        for sweeps_left in (0..times).rev() {
            let is_last = sweeps_left == 0;
            if is_last || !plan.cliques.is_empty() {
                unrolled!(plan.values, |values| mark_open(planes, plan, values));
            }
            failed = failed | unrolled!(plan.values, |values| sweep_once(planes, plan, values));
            for block in &plan.blocks {
                let clashes = match is_last {
                    true => block.sweep::<V, true>(planes),
                    false => block.sweep::<V, false>(planes),
                };
                failed = failed | clashes;
            }
        }
        planes[usize::from(plan.failed)] = failed;
    }
}

/// All but the blocks. Returns the lanes in which it found a conflict.
#[inline(always)]
fn sweep_once<V: Vector>(planes: &mut Planes<V>, plan: &Plan, values: usize) -> V {
    let mut failed = V::none();
    let flags = &mut [[V::none(); MAX_VALUES]; 2];
    for clique in plan.cliques.iter() {
        failed = failed | naked_singles(planes, clique, values);
    }
    for house in plan.houses.iter() {
        failed = failed | singles(planes, &house[..values], flags);
    }
    for band in &plan.bands {
        let clashes = match band.rank {
            3 => band_of_three(planes, &band.cells, values),
            4 => any_band(planes, band, 4, values, plan.segments, flags),
            rank => any_band(planes, band, rank.min(MAX_VALUES), values, plan.segments, flags),
        };
        failed = failed | clashes;
    }
    for crossing in &plan.crossings {
        confine(planes, crossing, values);
    }
    failed
}

#[inline(always)]
fn mark_open<V: Vector>(planes: &mut Planes<V>, plan: &Plan, values: usize) {
    for (flag, &cell) in (plan.open..).zip(&plan.cells) {
        let mut seen = Seen::new();
        for value in 0..values {
            seen.add(planes[usize::from(cell) + value]);
        }
        planes[usize::from(flag)] = seen.twice;
    }
}

#[inline(always)]
fn naked_singles<V: Vector>(planes: &mut Planes<V>, clique: &[(At, At)], values: usize) -> V {
    let mut failed = V::none();
    for value in 0..values {
        let mut placed = Seen::new();
        for &(cell, open) in clique {
            placed.add(planes[usize::from(cell) + value].without(planes[usize::from(open)]));
        }
        failed = failed | placed.twice;
        for &(cell, open) in clique {
            let at = usize::from(cell) + value;
            planes[at] = planes[at].without(placed.once & planes[usize::from(open)]);
        }
    }
    failed
}

/// Hidden and then naked singles in a square of cells by values, which must become a permutation.
/// The two rules are one rule applied along the two axes.
#[inline(always)]
fn singles<V: Vector>(planes: &mut Planes<V>, cells: &[At], flags: &mut [[V; MAX_VALUES]; 2]) -> V {
    let [roomy_values, open_cells] = flags;
    let side = cells.len();
    // A copy that no write to the planes can touch, so that the positions stay in registers.
    let mut positions = [0; MAX_VALUES];
    positions[..side].copy_from_slice(cells);
    let cells = &positions[..side];
    for (value, roomy) in roomy_values[..side].iter_mut().enumerate() {
        let mut places = Seen::new();
        for &cell in cells {
            places.add(planes[usize::from(cell) + value]);
        }
        *roomy = places.twice;
    }
    let (mut alive, mut clashed) = (V::all(), V::none());
    for (&cell, open) in cells.iter().zip(&mut open_cells[..side]) {
        let (left, forced) = settle(
            planes,
            &roomy_values[..side],
            #[inline(always)]
            |value| usize::from(cell) + value,
        );
        (alive, clashed) = (alive & left.once, clashed | left.twice & forced);
        *open = left.twice;
    }
    for value in 0..side {
        let (left, forced) = settle(
            planes,
            &open_cells[..side],
            #[inline(always)]
            |cell| usize::from(cells[cell]) + value,
        );
        (alive, clashed) = (alive & left.once, clashed | left.twice & forced);
    }
    clashed | V::all().without(alive)
}

/// Where a line of the square holds the last candidate of some crossing line, clears its other
/// candidates. Returns what is left of the line, and the lanes in which it was forced.
#[inline(always)]
fn settle<V: Vector>(
    planes: &mut Planes<V>,
    has_choice: &[V],
    at: impl Fn(usize) -> usize,
) -> (Seen<V>, V) {
    let mut forced = V::none();
    for (crossing, &choice) in has_choice.iter().enumerate() {
        forced = forced | planes[at(crossing)].without(choice);
    }
    let mut left = Seen::new();
    for (crossing, &choice) in has_choice.iter().enumerate() {
        let plane = planes[at(crossing)].without(forced & choice);
        planes[at(crossing)] = plane;
        left.add(plane);
    }
    (left, forced)
}

#[inline(always)]
fn union<V: Vector>(planes: &Planes<V>, cells: &[At], value: usize) -> V {
    let mut union = V::none();
    for &cell in cells {
        union = union | planes[usize::from(cell) + value];
    }
    union
}

#[inline(always)]
fn keep<V: Vector>(planes: &mut Planes<V>, cells: &[At], value: usize, lanes: V) {
    for &cell in cells {
        let at = usize::from(cell) + value;
        planes[at] = planes[at] & lanes;
    }
}

/// For each value, the segments of a band are a square that must become a permutation too.
#[inline(always)]
fn any_band<V: Vector>(
    planes: &mut Planes<V>,
    band: &BandPlan,
    rank: usize,
    values: usize,
    scratch: At,
    flags: &mut [[V; MAX_VALUES]; 2],
) -> V {
    let length = values / rank;
    let cells = &band.cells[..rank * rank * length];
    let mut lines = [0; MAX_VALUES];
    for (line, start) in lines[..rank].iter_mut().enumerate() {
        *start = scratch + (line * rank) as At;
    }
    let mut failed = V::none();
    for value in 0..values {
        for (at, segment) in (scratch..).zip(cells.chunks_exact(length)) {
            planes[usize::from(at)] = union(planes, segment, value);
        }
        failed = failed | singles(planes, &lines[..rank], flags);
        for (at, segment) in (scratch..).zip(cells.chunks_exact(length)) {
            keep(planes, segment, value, planes[usize::from(at)]);
        }
    }
    failed
}

/// In a square of three by three, a segment can be used exactly if the two lines and the two
/// columns that it is not in can be paired off. Conflicts show as empty cells.
#[inline(always)]
fn band_of_three<V: Vector>(planes: &mut Planes<V>, cells: &[At], values: usize) -> V {
    let length = values / 3;
    let cells = &cells[..9 * length];
    for value in 0..values {
        let mut square = [[V::none(); 3]; 3];
        for index in 0..9 {
            square[index / 3][index % 3] = union(planes, &cells[index * length..][..length], value);
        }
        for index in 0..9 {
            let (a, b) = (square[(index / 3 + 1) % 3], square[(index / 3 + 2) % 3]);
            let (x, y) = ((index + 1) % 3, (index + 2) % 3);
            keep(planes, &cells[index * length..][..length], value, a[x] & b[y] | a[y] & b[x]);
        }
    }
    V::none()
}

#[inline(always)]
fn confine<V: Vector>(planes: &mut Planes<V>, crossing: &Crossing, values: usize) {
    let [in_house, in_other] = &crossing.remainders;
    for value in 0..values {
        keep(planes, in_other, value, union(planes, in_house, value));
        if crossing.both_ways {
            keep(planes, in_house, value, union(planes, in_other, value));
        }
    }
}
