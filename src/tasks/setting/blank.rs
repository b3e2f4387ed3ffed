//! The puzzle with no clues that `generate` starts from, if it is given only a model.

use std::sync::Arc;

use super::{Design, has_openings};
use crate::error::{Error, Result};
use crate::formats::Shape;
use crate::network::Network;
use crate::puzzle::{Base, Input, Kind, LoadedPuzzles, Puzzle, Template};
use crate::stop::Stop;
use crate::tasks::Solver;

impl Solver {
    /// The [model](Input::model) of an input that has no sources, as a puzzle with no clues to
    /// [`generate`](Self::generate) from. It is a bare grid if the design's puzzles can be.
    pub fn blank(&self, input: Input, design: &Design) -> Result<Puzzle> {
        if !input.names().is_empty() || input.has_options_for_sources() {
            return Err(Error::usage("a blank puzzle takes only a model, parameters and digits"));
        }
        design.blank(&input.start(&self.settings.stop)?.1.template, &self.settings.stop)
    }
}

impl Design {
    pub(crate) fn blank(&self, template: &Arc<Template>, stop: &Stop) -> Result<Puzzle> {
        let load = |name| template.model_or(name)?.load_within(stop);
        let network = match load(if self.holes.is_some() { "qwh" } else { "sudoku" }) {
            // A jigsaw also suits the sizes that have no boxes.
            Err(_) if self.is_jigsaw => load("qwh")?,
            loaded => loaded?,
        };
        let declares_clues = network.script.as_ref().is_some_and(|script| script.declares_clues);
        let network = match declares_clues {
            // The puzzles use the model, rather than repeat it.
            true => template.model_of("<text>", template.opening("", &[]))?.load_within(stop)?,
            false => network,
        };
        if declares_clues && self.only_adds_givens() && !has_openings(&network)? {
            return Err(Error::unsuitable(
                "the model has no room for new clues: that takes a `clue` statement with choices, \
                 which reads a blank",
            ));
        }
        let side = bare_side(&network).filter(|_| self.only_adds_givens() && !declares_clues);
        let shape = Shape {
            side: side.unwrap_or(0),
            has_numbers: self.holes.is_some() && template.options.digits.is_none(),
            is_latin: self.holes.is_some() && template.options.model.is_none(),
            ..Shape::default()
        };
        let kind = side.map_or(Kind::Model, |_| Kind::Grid(Arc::clone(template), shape));
        let base = Base::new(network, kind, template, shape)?;
        let puzzle = LoadedPuzzles::of(base, "<model>").puzzle(0);
        if side.is_some() { puzzle.with_givens(&[]) } else { Ok(puzzle) }
    }
}

/// The side of its grid, if its puzzles can be read back as grids under `--model`.
fn bare_side(network: &Network) -> Option<usize> {
    let grid = network.grid()?;
    let cells = grid.vars().count();
    let is_bare = cells == network.variables().len()
        && (grid.height, cells) == (grid.width, grid.cells.len())
        && matches!(grid.bounds(), (0 | 1, _));
    is_bare.then_some(grid.width)
}
