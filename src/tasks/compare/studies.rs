//! The puzzles of the two studies.

use std::ops::ControlFlow;

use rand::Rng;
use rand::seq::SliceRandom;

use crate::error::{Error, Result};
use crate::search::{End, Givens, Goal, Listener, Runner, Tally};

/// Of 81 cells. Other grids have the same shares.
pub(crate) const CLUE_COUNTS: [usize; 10] = [24, 25, 26, 27, 28, 30, 32, 34, 37, 40];
/// Closer together around the phase transition.
pub(crate) const HOLE_PERCENTS: [usize; 13] = [25, 30, 34, 37, 40, 42, 44, 46, 48, 51, 54, 58, 62];

/// One random grid of `side` by `side`, with each of the [`CLUE_COUNTS`] that it can be thinned to
/// while it keeps one solution.
pub(crate) fn thinned_grids(
    runner: &mut Runner,
    side: usize,
    random: &mut impl Rng,
) -> Result<Vec<Vec<u8>>> {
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
) -> Result<Tally> {
    let mut listener = Listener::new(|solution| {
        visit(solution);
        ControlFlow::Continue(())
    });
    runner.run(Givens::new(codes, codes.len(), 1), goal, &mut listener)?;
    Ok(listener.tally)
}
