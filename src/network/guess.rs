//! The bounds that were guessed for variables that came with none.

use crate::engine::Var;

#[derive(Clone, Debug, Default)]
pub(crate) struct Guess {
    /// Each variable, and the magnitude that it is kept within.
    pub limits: Vec<(Var, i64)>,
    /// The model's own numbers are large enough to push one of them that far.
    pub may_bind: bool,
}

impl Guess {
    /// Whether a solution is so near a limit that there may well be others beyond it.
    pub fn is_strained_by(&self, assignment: &[i64]) -> bool {
        self.limits.iter().any(|&(var, limit)| assignment[var.index()].abs() > limit / 2)
    }
}
