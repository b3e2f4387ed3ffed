//! Lists what a search finds, so that it can be compared.

use super::brute_force::shown;
use crate::search::{Collected, End, Givens, Goal, Strategy};

/// The shown values of every solution that a strategy lists, sorted. It must count as many.
pub fn listed(strategy: &Strategy) -> Vec<Vec<i64>> {
    let (mut runner, mut collected) = (strategy.runner(), Collected::default());
    for shows_solutions in [true, false] {
        runner.run(Givens::BARE, Goal { shows_solutions, ..Goal::ALL }, &mut collected).unwrap();
    }
    let found = &collected.puzzles[0].0;
    for (_, stats) in &collected.puzzles {
        assert_eq!((stats.solutions, stats.end), (found.len() as u64, End::Exhausted));
    }
    let network = &strategy.compiled.network;
    let mut solutions: Vec<_> = found.iter().map(|values| shown(network, values)).collect();
    solutions.sort_unstable();
    solutions
}
