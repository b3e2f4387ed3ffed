//! All the intersections of a band at once. Each variable is read one time, rather than once for
//! every pair of houses that it lies in.

use super::{Band, Clique};
use crate::constraints::shared::Slicer;
use crate::engine::{At, Block, Conflict, Domains, Planes, Propagator, Var, Vector, cost, union};

/// What one house holds: `once` and `twice` in its segments, and `claimed` where some house across
/// it has no other place.
#[derive(Clone, Copy)]
struct Held<V> {
    once: V,
    twice: V,
    claimed: V,
}

/// The most houses on one side of a band.
pub const MAX_RANK: usize = 10;

/// The segments form a square, whose rows and columns are the houses of the two sides. Each is
/// replaced by what it loses. A bit may stand for a value or for a lane; those in which two houses
/// claim the same third are returned.
#[inline(always)]
fn find_losses<V: Vector>(segments: &mut [V], rank: usize) -> V {
    let empty = Held { once: V::none(), twice: V::none(), claimed: V::none() };
    let (mut rows, mut columns, mut clashes) = ([empty; MAX_RANK], [empty; MAX_RANK], V::none());
    let (rows, columns) = (&mut rows[..rank], &mut columns[..rank]);
    for (row, line) in rows.iter_mut().zip(segments.chunks_exact(rank)) {
        for (column, &held) in columns.iter_mut().zip(line) {
            for house in [&mut *row, column] {
                (house.once, house.twice) = (house.once | held, house.twice | house.once & held);
            }
        }
    }
    for (row, line) in rows.iter_mut().zip(segments.chunks_exact(rank)) {
        for (column, &held) in columns.iter_mut().zip(line) {
            let (by_row, by_column) = (held.without(row.twice), held.without(column.twice));
            clashes = clashes | column.claimed & by_row | row.claimed & by_column;
            (column.claimed, row.claimed) = (column.claimed | by_row, row.claimed | by_column);
        }
    }
    for (row, line) in rows.iter().zip(segments.chunks_exact_mut(rank)) {
        for (column, held) in columns.iter().zip(line) {
            *held = *held & (row.claimed & column.twice | column.claimed & row.twice);
        }
    }
    clashes
}

pub struct BandIntersections {
    /// Segment by segment, row by row.
    members: Vec<Var>,
    rank: usize,
    /// Scratch.
    segments: Vec<u64>,
}

impl BandIntersections {
    pub fn new(band: &Band, cliques: &[Clique]) -> Self {
        let rank = band.sides[0].len();
        Self { members: band.members(cliques), rank, segments: vec![0; rank * rank] }
    }

    #[inline(always)]
    fn confine(&mut self, domains: &mut Domains, rank: usize, len: usize) -> Result<(), Conflict> {
        let segments = &mut self.segments[..rank * rank];
        let members = self.members[..rank * rank * len].chunks_exact(len);
        for (held, vars) in segments.iter_mut().zip(members.clone()) {
            *held = domains.union(vars, 0) as u64;
        }
        if find_losses(segments, rank) != 0 {
            return Err(Conflict);
        }
        for (&lost, vars) in segments.iter().zip(members).filter(|segment| *segment.0 != 0) {
            domains.drop_from_all(vars, 0, lost as Block).map_err(|_| Conflict)?;
        }
        Ok(())
    }
}

impl Propagator for BandIntersections {
    fn scope(&self) -> Vec<Var> {
        self.members.clone()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        match (self.rank, self.members.len()) {
            // The commonest shape is worth loops that are unrolled.
            (3, 27) => self.confine(domains, 3, 3),
            (rank, all) => self.confine(domains, rank, all / (rank * rank)),
        }
    }

    fn cost(&self) -> u8 {
        cost::TWO_PASSES
    }
}

/// The same, bit-sliced.
pub(crate) struct BandStage {
    rank: usize,
    /// The members of a segment.
    len: usize,
    /// Value by value, a plane for each member. One that lacks the value has the plane `blank`.
    planes: Vec<At>,
    blank: At,
}

impl BandStage {
    pub fn new(band: &Band, cliques: &[Clique], slicer: &Slicer) -> Self {
        let (rank, blank) = (band.sides[0].len(), slicer.scratch);
        let (members, mut planes) = (band.members(cliques), Vec::new());
        for value in cliques[band.sides[0][0]].values.iter() {
            let first = planes.len();
            planes.extend(members.iter().map(|&var| slicer.plane(var, value).unwrap_or(blank)));
            // With all its places but one settled, singles find the last.
            if planes[first..].iter().filter(|&&at| at == slicer.alive).count() + 1 >= rank {
                planes.truncate(first);
            }
        }
        Self { rank, len: members.len() / (rank * rank), planes, blank }
    }

    pub fn cost(&self) -> usize {
        self.planes.len()
    }

    #[inline(always)]
    pub fn run<V: Vector>(&self, planes: &mut Planes<V>, alive: At) {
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
