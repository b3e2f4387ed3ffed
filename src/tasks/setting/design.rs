//! What kind of puzzle to generate.

use super::Symmetry;
use crate::constraints::Relation;
use crate::engine::Var;
use crate::error::{Error, Result};
use crate::explain::Difficulty;
use crate::named::Named;
use crate::network::{Grid, Network};
use crate::tasks::squares::Spread;

/// What [`Solver::generate`](crate::Solver::generate) makes. With no further choices, that is the
/// network with givens added: enough for one solution, and none to spare.
#[derive(Clone, Debug)]
#[must_use]
pub struct Design {
    pub(crate) symmetry: Symmetry,
    pub(crate) most_givens: Option<usize>,
    pub(crate) difficulty: Option<Difficulty>,
    pub(crate) attempts: u64,
    pub(crate) largest_cage: Option<usize>,
    pub(crate) is_jigsaw: bool,
    pub(crate) holes: Option<(usize, Spread)>,
}

impl Default for Design {
    fn default() -> Self {
        Self {
            symmetry: Symmetry::None,
            most_givens: None,
            difficulty: None,
            attempts: 10_000,
            largest_cage: None,
            is_jigsaw: false,
            holes: None,
        }
    }
}

impl Design {
    /// Givens in any places and any number.
    pub fn new() -> Self {
        Self::default()
    }

    /// Places the givens symmetrically, by a name such as `rotate180`.
    pub fn symmetry(self, name: &str) -> Result<Self> {
        Ok(Self { symmetry: Symmetry::named(name)?, ..self })
    }

    /// Accepts only puzzles with at most this many givens added.
    pub fn clues(self, most: usize) -> Self {
        Self { most_givens: Some(most), ..self }
    }

    /// Accepts only puzzles of a difficulty: a word such as `hard`, ratings such as `3.0-4.4`, or
    /// the hardest technique that they need, such as `x-wing`.
    pub fn difficulty(self, difficulty: &str) -> Result<Self> {
        Ok(Self { difficulty: Some(Difficulty::parse(difficulty)?), ..self })
    }

    /// Gives up after this many attempts at one puzzle, rather than 10,000.
    pub fn attempts(self, attempts: u64) -> Self {
        Self { attempts, ..self }
    }

    /// Tiles the grid with killer cages of up to `largest` cells, in place of givens.
    pub fn cages(self, largest: usize) -> Self {
        Self { largest_cage: Some(largest), ..self }
    }

    /// Draws irregular regions for each puzzle, which take the place of any boxes.
    pub fn jigsaw(self) -> Self {
        Self { is_jigsaw: true, ..self }
    }

    /// Empties so many cells of a random Latin square; evenly over rows and columns if `balanced`.
    /// The result has a solution, but need not be unique.
    pub fn holes(self, holes: usize, balanced: bool) -> Self {
        let spread = if balanced { Spread::Balanced } else { Spread::Plain };
        Self { holes: Some((holes, spread)), ..self }
    }

    pub(crate) fn only_adds_givens(&self) -> bool {
        self.largest_cage.is_none() && !self.is_jigsaw
    }

    /// Refuses choices that contradict each other or the network.
    pub(super) fn check(&self, network: &Network) -> Result<()> {
        network.refuse_objective("`generate`")?;
        let steers_givens = self.symmetry != Symmetry::None || self.most_givens.is_some();
        let draws = !self.only_adds_givens();
        let grid = network.grid().filter(|grid| grid.vars().count() == network.variables().len());
        let square = grid.filter(|grid| {
            let side = grid.width;
            grid.height == side && grid.values.len() == side as u64 && !grid.cells.contains(&None)
        });
        let problem = if self.attempts == 0 {
            "there must be at least one attempt"
        } else if self.holes.is_some() && (steers_givens || draws) {
            "holes go with no symmetry, clue target, cages or jigsaw"
        } else if self.holes.is_some() && self.difficulty.is_some() {
            "a square with holes need not be unique, so it has no difficulty"
        } else if self.holes.is_some() && !square.is_some_and(|grid| is_latin(network, grid)) {
            "holes are made in a plain Latin square, such as the model `qwh`"
        } else if self.largest_cage.is_some() && steers_givens {
            "cages take the place of givens, so they go with no symmetry or clue target"
        } else if self.largest_cage.is_some_and(|largest| largest < 2) {
            "the largest cage must have at least 2 cells"
        } else if draws && (grid.is_none() || network.source().is_none()) {
            "cages and regions are drawn on a model whose variables are the cells of a grid"
        } else if self.is_jigsaw && square.is_none() {
            "a jigsaw needs a square grid with as many values as rows"
        } else {
            return Ok(());
        };
        Err(Error::usage(problem))
    }
}

fn is_latin(network: &Network, grid: &Grid) -> bool {
    let lie_in_line = |vars: &[Var]| {
        let (at, side) =
            (|var: &Var| var.index() - grid.cells[0].map_or(0, Var::index), grid.width);
        vars.iter().all(|var| at(var) / side == at(&vars[0]) / side)
            || vars.iter().all(|var| at(var) % side == at(&vars[0]) % side)
    };
    let is_line = |relation: &Relation| relation.as_distinct().is_some_and(lie_in_line);
    grid.bounds().0 == 1
        && network.len() == grid.cells.len()
        && network.constraints().iter().all(|constraint| is_line(&constraint.relation))
}
