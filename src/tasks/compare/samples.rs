//! The puzzles that a study generates.

use std::fmt;
use std::ops::ControlFlow;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::run::Axis;
use crate::error::{Error, Result};
use crate::language::Model;
use crate::network::Network;
use crate::search::{End, Givens, Goal, Listener, Runner, Stats};
use crate::tasks::squares::{Spread, square_with_holes};

/// Of 81 cells. Other grids have the same shares.
const CLUE_COUNTS: [usize; 10] = [24, 25, 26, 27, 28, 30, 32, 34, 37, 40];
/// Closer together around the phase transition.
const HOLE_PERCENTS: [usize; 13] = [25, 30, 34, 37, 40, 42, 44, 46, 48, 51, 54, 58, 62];
/// Large enough to show the peak, and small enough for shaving to finish.
const USUAL_ORDER: &str = "20";

/// Each sample is a puzzle for every point of an axis. It has a seed of its own, so the number of
/// threads changes none of them.
pub(crate) struct Samples {
    axis: Axis,
    spread: Spread,
    side: usize,
    seed: u64,
}

impl Samples {
    pub fn model(axis: Axis) -> Result<Model> {
        match axis {
            Axis::Clues => Model::named("sudoku"),
            Axis::Holes => Ok(Model::named("qwh")?.set("size", USUAL_ORDER)),
        }
    }

    pub fn new(axis: Axis, is_balanced: bool, network: &Network, seed: u64) -> Self {
        let spread = if is_balanced { Spread::Balanced } else { Spread::Plain };
        Self { axis, spread, side: network.variables().len().isqrt(), seed }
    }

    pub fn points(&self) -> u64 {
        (if self.axis == Axis::Clues { CLUE_COUNTS.len() } else { HOLE_PERCENTS.len() }) as u64
    }

    /// The codes of each puzzle. Some numbers of clues may not be reached.
    pub fn make(&self, sample: u64, runner: &mut Runner) -> Result<Vec<Vec<u8>>> {
        let (side, mut random) = (self.side, Pcg64Mcg::seed_from_u64(self.seed ^ sample << 32));
        let square = |percent| {
            square_with_holes(side, (side * side * percent + 50) / 100, self.spread, &mut random)
        };
        match self.axis {
            Axis::Holes => HOLE_PERCENTS.into_iter().map(square).collect(),
            Axis::Clues => thinned_grids(runner, side, &mut random),
        }
    }
}

impl fmt::Display for Samples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.axis, self.spread, self.side) {
            (Axis::Clues, _, side) => write!(f, "generated Sudoku of {side}x{side}"),
            (_, Spread::Plain, side) => write!(f, "generated QWH of order {side}"),
            (_, Spread::Balanced, side) => write!(f, "generated balanced QWH of order {side}"),
        }
    }
}

/// One random grid of `side` by `side`, with each of the [`CLUE_COUNTS`] that it can be thinned to
/// while it keeps one solution.
fn thinned_grids(runner: &mut Runner, side: usize, random: &mut impl Rng) -> Result<Vec<Vec<u8>>> {
    let mut cells: Vec<usize> = (0..side * side).collect();
    let mut codes = vec![0; cells.len()];
    // Scattering all values but one makes the solution a random one.
    cells.shuffle(random);
    cells.iter().zip(1..side).for_each(|(&cell, value)| codes[cell] = value as u8);
    let start = codes.clone();
    let fill = |solution: &[i64]| codes.iter_mut().zip(solution).for_each(|(c, &v)| *c = v as u8);
    match search(runner, &start, Goal { limit: 1, shows_solutions: true }, fill)?.end {
        End::Limit => {}
        End::Exhausted => return Err(Error::unsuitable("found no grid to make puzzles from")),
        _ => return Ok(Vec::new()),
    }

    let (mut puzzles, mut clues) = (Vec::new(), cells.len());
    let is_wanted = |clues| CLUE_COUNTS.iter().any(|count| count * side * side / 81 == clues);
    cells.shuffle(random);
    for cell in cells {
        let given = std::mem::take(&mut codes[cell]);
        match search(runner, &codes, Goal { limit: 2, shows_solutions: false }, |_| {})?.end {
            End::Exhausted => {
                clues -= 1;
                puzzles.extend(is_wanted(clues).then(|| codes.clone()));
            }
            _ => codes[cell] = given,
        }
    }
    Ok(puzzles)
}

fn search(
    runner: &mut Runner,
    codes: &[u8],
    goal: Goal,
    mut visit: impl FnMut(&[i64]),
) -> Result<Stats> {
    let mut listener = Listener::new(|solution| {
        visit(solution);
        ControlFlow::Continue(())
    });
    runner.run(Givens::new(codes, codes.len(), 1), goal, &mut listener)?;
    Ok(listener.stats)
}
