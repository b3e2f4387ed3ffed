//! What `solve` and `count` can be asked.

use crate::search::Goal;

/// What to do with each puzzle.
#[derive(Clone, Copy)]
pub(in crate::cli) enum Task {
    Solve(Goal),
    Count(Goal),
    Logic { with_candidates: bool },
}
