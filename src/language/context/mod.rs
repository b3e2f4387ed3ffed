//! What evaluation has built so far, and the operations on values that read it or cost steps.
//!
//! It is all that a builtin is handed. Names, scopes and calls are the evaluator's own.

mod geometry;
mod notes;
mod operators;

use std::sync::Arc;

use hashbrown::HashMap;

use super::budget::StepBudget;
use super::diagnostic::{Result, Span};
use super::machine::Machines;
use super::term::Term;
use super::value::Value;
use crate::constraints::Table;
use crate::engine::Values;
use crate::network::{Clue, Network};
pub(super) use geometry::{GRID_NAMES, Geometry};
pub(super) use notes::Notes;

pub(super) struct Context<'a> {
    pub network: Network,
    pub geometry: Option<Geometry>,
    pub notes: Notes,
    /// The givens that the current statement has read from its own text, each with its symbol.
    pub givens: Vec<(Arc<Clue>, Span)>,
    pub machines: Machines,
    /// By the address of a list of rows, and their length. Holding the list keeps the address its
    /// own.
    tables: HashMap<(usize, usize), (Value, Arc<Table>)>,
    pub budget: StepBudget<'a>,
}

impl<'a> Context<'a> {
    pub fn new(notes: Notes, budget: StepBudget<'a>) -> Self {
        let (network, geometry, givens, machines, tables) = Default::default();
        Self { network, geometry, notes, givens, machines, tables, budget }
    }

    /// Counts steps against the limit that stops a model which would run for ever.
    #[inline]
    pub fn pay(&mut self, steps: impl TryInto<u64>) -> Result<()> {
        self.budget.pay(steps)
    }

    /// The domain of a variable, and of anything else all between its bounds.
    pub fn values_of(&self, term: &Term) -> Values {
        match (term.var(), term.bounds()) {
            (Some(var), _) => self.network.values(var).clone(),
            (None, (low, high)) => Values::between(low, high),
        }
    }
}
