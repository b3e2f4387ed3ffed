//! All the intersections of a band at once. Each variable is read one time, rather than once for
//! every pair of houses that it lies in.

use crate::engine::{Block, Conflict, Domains, Propagator, Var, Vector, cost};
use crate::presolve::{Band, Clique};

/// What one house holds: `once` and `twice` in its segments, and `claimed` where some house across
/// it has no other place.
#[derive(Clone, Copy)]
struct Tally<V> {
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
pub fn find_losses<V: Vector>(segments: &mut [V], rank: usize) -> V {
    let empty = Tally { once: V::none(), twice: V::none(), claimed: V::none() };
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
