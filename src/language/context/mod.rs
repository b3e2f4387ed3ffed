//! What evaluation has built so far, and the operations on values that read it or cost steps.
//!
//! It is all that a builtin is handed. Names, scopes and calls are the evaluator's own.

mod board;
mod geometry;
mod notes;
mod operators;
mod readings;
mod written;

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
pub(super) use board::{Board, is_selected};
pub(crate) use geometry::GRID_NAMES;
pub(super) use geometry::Geometry;
pub(super) use notes::Notes;
pub(super) use readings::{Reading, Readings};
use written::Written;

pub(super) struct Context<'a> {
    pub network: Network,
    pub geometry: Option<Geometry>,
    pub board: Option<Board>,
    pub written: Written,
    pub notes: Notes,
    pub readings: Readings,
    /// What builtins that declare helpers have said of them. It joins the block that they are called in.
    pub stated: Vec<Term>,
    /// The givens that the current statement has read from its own text, each with its symbol.
    pub givens: Vec<(Arc<Clue>, Span)>,
    /// The maps that have been read as regions.
    pub region_maps: Vec<Value>,
    pub machines: Machines,
    /// By the address of a list of rows, and their length. Holding the list keeps the address its
    /// own.
    tables: HashMap<(usize, usize), (Value, Arc<Table>)>,
    pub budget: StepBudget<'a>,
}

impl<'a> Context<'a> {
    pub fn new(notes: Notes, budget: StepBudget<'a>) -> Self {
        let (network, geometry, givens, machines, tables) = Default::default();
        let (board, written, readings, stated, region_maps) = Default::default();
        Self {
            network,
            geometry,
            board,
            written,
            notes,
            readings,
            stated,
            givens,
            region_maps,
            machines,
            tables,
            budget,
        }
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
