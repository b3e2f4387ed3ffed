//! The tools against enumeration. The truth about a clue is what the file says without its line.

mod candidates;
mod clues;
mod estimate;
mod fairness;
mod generate;
mod suggest;
mod wide;

use std::ops::ControlFlow;

use crate::language::Model;
use crate::network::Network;
use crate::tasks::Solver;
use crate::testing::small_tuning;

/// Tuned so that the questions about tiny networks reach lanes and the learner.
fn solver_of(network: Network) -> Solver {
    let mut solver = Solver::new(network);
    solver.settings.tuning = small_tuning();
    solver
}

fn solver(text: &str) -> Solver {
    let loaded = Model::from_text(text).and_then(|model| model.load());
    solver_of(loaded.unwrap_or_else(|error| panic!("{text}\n{error}")))
}

/// Every solution, sorted, or `None` if the text does not load.
fn solutions(text: &str) -> Option<Vec<Vec<i64>>> {
    let (network, mut all) = (Model::from_text(text).ok()?.load().ok()?, Vec::new());
    let listed = Solver::new(network).engine("dfs").unwrap().for_each(|solution| {
        all.push(solution.values().collect());
        ControlFlow::Continue(())
    });
    assert!(listed.unwrap().is_exact());
    all.sort_unstable();
    Some(all)
}
