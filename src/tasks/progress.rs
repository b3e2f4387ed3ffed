//! How far a long task has got.

use std::sync::Arc;

use serde::Serialize;

/// What [`Solver::on_progress`](crate::Solver::on_progress) hears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// How many so far.
    pub done: u64,
    /// How many there will be, if that is known.
    pub total: Option<u64>,
    /// What is counted, such as `puzzles`, `clues` or `samples`.
    pub unit: &'static str,
}

#[derive(Clone, Default)]
pub(crate) struct ProgressHook(pub Option<Arc<dyn Fn(Progress) + Send + Sync>>);

impl ProgressHook {
    pub fn tell(&self, done: u64, total: Option<u64>, unit: &'static str) {
        self.0.iter().for_each(|hear| hear(Progress { done, total, unit }));
    }
}
