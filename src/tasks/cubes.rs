//! The library's way to share a count between machines.

use std::sync::Arc;
use std::time::Duration;

use super::{Outcome, Solver};
use crate::error::{Error, Result};
use crate::search::{Best, Cube, Strategy};

const MAX_PARTS: usize = 1 << 20;

/// # Cubes
///
/// ```
/// use std::time::Duration;
///
/// use pencilmark::{Cube, Puzzle};
///
/// let solver = Puzzle::open("use queens(size = 8)")?.solver();
/// let (mut open, mut total) = (solver.split(&Cube::default(), 16)?, 0);
/// while let Some(cube) = open.pop() {
///     // Any machine that has the puzzle can take this step.
///     let (counted, rest) = solver.count_for(&cube, Duration::from_secs(5))?;
///     total += counted.count();
///     open.extend(rest);
/// }
/// assert_eq!(total, 92);
/// # Ok::<(), pencilmark::Error>(())
/// ```
impl Solver {
    /// About so many `parts` of a cube, of similar weight and the heaviest first. They have each of
    /// its solutions once between them. An easy puzzle may have fewer, or none.
    ///
    /// With an objective, the optimum is proven first. Running out of time is an error.
    pub fn split(&self, cube: &Cube, parts: usize) -> Result<Vec<Cube>> {
        if !(1..=MAX_PARTS).contains(&parts) {
            return Err(Error::usage(format!("there must be 1 to {MAX_PARTS} parts")));
        }
        let Some((strategy, cube)) = self.for_cube(cube)? else { return Ok(Vec::new()) };
        strategy.split(self.puzzle.givens(), &cube, parts)
    }

    /// Counts in a cube for about this `time`. It returns the exact count of the part that it
    /// finished, and cubes that cover the rest. It may take twice as long, or any time at all where
    /// only helpers are left to search.
    ///
    /// On reaching the [limit](Self::limit) it returns that, and no cubes. Running out of the
    /// solver's own time is an error.
    pub fn count_for(&self, cube: &Cube, time: Duration) -> Result<(Outcome, Vec<Cube>)> {
        let request = (self.puzzle.givens(), self.goal(false)?);
        let Some((strategy, cube)) = self.for_cube(cube)? else {
            return Ok((Outcome { stats: Default::default() }, Vec::new()));
        };
        let (mut stats, rest) = strategy.count_for(request, &cube, time)?;
        let objective = self.network().objective().zip(cube.optimum);
        stats.best = objective.map(|(objective, value)| Best::of(objective, value, true));
        Ok((Outcome { stats }, rest))
    }

    /// With an objective, both are at the optimum, and there are none if there is no solution.
    fn for_cube(&self, cube: &Cube) -> Result<Option<(Strategy, Cube)>> {
        let (network, mut cube) = (self.network(), cube.clone());
        cube.check_fits(network)?;
        if !network.guess.limits.is_empty() {
            let cause = "some variables have no bounds, so no cubes are sure to cover the puzzle";
            return Err(Error::unsuitable(cause));
        }
        let Some(objective) = network.objective() else {
            return Ok(Some((self.strategy()?, cube)));
        };
        let solver = Self { settings: self.settings.pinned(), ..self.clone() };
        if cube.optimum.is_none() {
            cube.optimum = solver.solve()?.and_then(|best| best.objective());
        }
        let at = |optimum| {
            Strategy::new(
                Arc::new(network.bounded(objective.sense.signed(optimum))),
                solver.settings,
            )
        };
        Ok(cube.optimum.map(at).transpose()?.map(|strategy| (strategy, cube)))
    }
}
