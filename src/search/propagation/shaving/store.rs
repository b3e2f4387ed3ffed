//! What shaving needs of the fixpoint that it serves.

use crate::engine::{Block, Domains, Var};
use crate::search::propagation::halt::Halt;
use crate::stop::{Stopped, Watch};

/// A store with the rules that trials run under.
pub(in crate::search::propagation) trait TrialStore {
    fn domains(&self) -> &Domains;

    fn count_trials(&mut self, trials: usize);

    /// Gives `var` a value and propagates. Says whether that survives.
    fn begin_trial(&mut self, var: Var, value: i64, watch: &mut Watch) -> Result<bool, Stopped>;

    /// Undoes a trial, whatever came of it.
    fn end_trial(&mut self, mark: usize);

    /// Keeps only these bits of these blocks, and propagates.
    fn narrow(&mut self, kept: &[(Var, usize, Block)], watch: &mut Watch) -> Result<(), Halt>;
}
