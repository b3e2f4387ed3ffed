//! The vector sweep: singles and intersections on hundreds of independent sets of domains at once.
//!
//! A lane is one bit of a vector and a candidate is one vector, so a 256-bit instruction works on
//! 256 searches and no bit is wasted on padding.

mod blocks;
mod kernel;
mod seen;

use crate::engine::At;
use crate::lists::Lists;
pub(crate) use blocks::BlockPlan;
pub(crate) use kernel::sweep;

/// The most values that a variable may have in lanes.
pub(crate) const MAX_VALUES: usize = 32;
/// The high bits of a row's last word, which hold no candidate and are the caller's to use.
pub(crate) const SPARE_BITS: usize = 16;

/// The rules that a sweep applies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    Singles,
    /// And singles.
    Intersections,
}

/// What a sweep visits: a network restated, by presolve, in positions of planes.
#[derive(Debug)]
pub(crate) struct Plan {
    /// Candidates in a cell. All cells share one frame.
    pub values: usize,
    /// The value of a cell's first candidate.
    pub base: i64,
    /// Words in a row. A cell never straddles two.
    pub words: usize,
    /// Each cell's first plane, in the order of a solution.
    pub cells: Vec<At>,
    /// By variable: its position in `cells`.
    pub cell_of: Vec<usize>,
    /// A plane for each cell: the lanes in which it had two or more values before the last sweep.
    pub open: At,
    /// The lanes in which the sweeps found a conflict.
    pub failed: At,
    /// The first plane that sweeps do not use.
    pub end: At,
    /// The houses in which singles are sought.
    pub houses: Lists<At>,
    pub bands: Vec<BandPlan>,
    /// They stand for their own houses and for all the bands, if there are any.
    pub blocks: Vec<BlockPlan>,
    /// Intersections in no band: what lies in only the house, and in only the other clique.
    pub crossings: Vec<Crossing>,
    /// The cliques that need not use every value. Each member comes with its `open` plane.
    pub cliques: Lists<(At, At)>,
    /// Scratch for the segments of one band.
    pub segments: At,
}

#[derive(Debug)]
pub(crate) struct BandPlan {
    /// Houses on each side.
    pub rank: usize,
    pub cells: Vec<At>,
}

#[derive(Debug)]
pub(crate) struct Crossing {
    pub remainders: [Vec<At>; 2],
    pub both_ways: bool,
}

/// Evaluates the body with the number of values as a constant, for the common domain sizes, so
/// that its loops unroll into registers. Other sizes run the same code with real loops.
macro_rules! unrolled {
    ($count:expr, |$values:ident| $body:expr) => {
        match $count {
            9 => {
                let $values = 9usize;
                $body
            }
            12 => {
                let $values = 12usize;
                $body
            }
            16 => {
                let $values = 16usize;
                $body
            }
            other => {
                let $values = other.clamp(1, $crate::constraints::all_different::sweep::MAX_VALUES);
                $body
            }
        }
    };
}
pub(crate) use unrolled;
