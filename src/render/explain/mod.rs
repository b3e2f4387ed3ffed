//! Writes explanations and ratings.

mod json;
mod text;

use std::sync::Arc;

use super::board::Board;
use super::spelling::Spelling;
use super::{Status, Style};
use crate::engine::Var;
use crate::error::Result;
use crate::explain::{Explanation, Extent, Verdict};
use crate::formats::Symbols;
use crate::network::{Network, Role};
use crate::presolve::Compiled;

/// Writes the explanations and ratings of one network.
pub(crate) struct Narrator {
    network: Arc<Network>,
    spelling: Spelling,
    board: Board,
    /// The shown variables in the order of a solution, then the helpers that have names.
    order: Vec<Var>,
    /// By variable: its position in `order`.
    positions: Vec<usize>,
}

impl Narrator {
    pub fn new(compiled: &Compiled, symbols: &Symbols, has_numbers: bool) -> Result<Self> {
        let network = Arc::clone(&compiled.network);
        let spelling = match has_numbers {
            true => Spelling::numbers_like(symbols),
            false => Spelling::characters(&network, symbols)?,
        };
        let order: Vec<Var> = cast(&network).collect();
        let mut positions = vec![usize::MAX; network.len()];
        order.iter().enumerate().for_each(|(position, var)| positions[var.index()] = position);
        Ok(Self {
            board: Board::new(compiled, spelling.clone()),
            network,
            spelling,
            order,
            positions,
        })
    }

    /// A cell's value in the puzzle's own symbols, and any other as a number.
    pub fn spell(&self) -> impl Fn(Var, i64) -> String {
        let cells = self.network.grid().map_or(0, |grid| grid.vars().count());
        move |var, value| match self.positions[var.index()] < cells {
            true => self.spelling.word(Some(value)),
            false => value.to_string(),
        }
    }

    /// `index` is the puzzle's place in the input, from 1.
    pub fn explanation(
        &self,
        out: &mut Vec<u8>,
        (style, index): (Style, u64),
        explanation: &Explanation,
        extent: Extent,
    ) {
        match style {
            Style::Json => self.explanation_as_json(out, index, explanation),
            Style::Text | Style::Line => self.explanation_as_text(out, explanation, extent),
        }
    }

    pub fn rating(out: &mut Vec<u8>, (style, index): (Style, u64), verdict: Verdict) {
        match style {
            Style::Json => json::rating(out, index, verdict),
            Style::Text | Style::Line => text::rating(out, style, verdict),
        }
    }
}

/// The variables that steps speak of: those of a solution, then the helpers that have names.
pub(super) fn cast(network: &Network) -> impl Iterator<Item = Var> {
    let helpers = network.vars().filter(|&var| {
        network.declared(var).role == Role::Helper && !network.declared(var).is_unnamed()
    });
    network.variables().iter().copied().chain(helpers)
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Unique(_) => Self::Solved,
            Verdict::Unsolvable => Self::Unsolvable,
            Verdict::Several(..) => Self::Stuck,
            Verdict::Stopped => Self::Unknown,
        }
    }
}
