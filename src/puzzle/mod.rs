//! Anything that a user has, opened.
//!
//! An [`Input`] says where the puzzles are. Its `stream` numbers what the readers of `formats`
//! find, and the `loader` gives each a network: its own, or that of the `template` if it is a bare
//! grid.

mod base;
mod each;
mod heading;
mod input;
mod loader;
mod model_file;
pub(crate) mod shown;
mod spelling;
mod stream;
mod template;

use std::path::Path;
use std::sync::Arc;

use crate::constraints::Relation;
use crate::drawing::Drawing;
use crate::engine::{Values, Var};
use crate::error::{Error, Result};
use crate::network::{Clue, Network, Origin};
use crate::search::{Cube, Givens, Narrowed};

pub(crate) use base::{Base, Kind, Unread};
pub use input::{Input, Puzzles};
pub(crate) use loader::Loader;
pub(crate) use spelling::Spelling;
pub(crate) use stream::{Content, Piece, Stream};
pub(crate) use template::Template;

/// A grid, a link, a model file or a graph, ready to be [solved](Self::solver) or
/// [drawn](Self::svg).
///
/// ```
/// use pencilmark::Puzzle;
///
/// let puzzle = Puzzle::open("12..3....14....1")?;
/// let solution = puzzle.solver().solve()?.expect("it can be solved");
/// assert_eq!(solution[puzzle.find("r1c3").expect("the grid has it")], 3);
/// # Ok::<(), pencilmark::Error>(())
/// ```
///
/// Clones share one compiled network, as do the grids of one [`Input`].
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) base: Arc<Base>,
    pub(crate) name: Arc<str>,
    line: usize,
    /// The givens that its network does not know of, as in [`Givens`].
    codes: Vec<u8>,
    lowest: i64,
    warnings: Vec<String>,
}

impl Puzzle {
    /// The one puzzle in a text of any format, such as a grid or a link. For a path, use
    /// [`from_file`](Self::from_file). [`Input`] reads several, and has the options.
    pub fn open(text: &str) -> Result<Self> {
        Input::new().text(text).open()
    }

    /// The one puzzle in a file of any format.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self> {
        Input::new().file(path).open()
    }

    pub(crate) fn absent() -> Self {
        let mut base = Base::plain(Network::new());
        base.kind = Kind::Absent;
        LoadedPuzzles::of(base, "<no puzzle>").puzzle(0)
    }

    /// The same rules under other givens, with nothing compiled again.
    ///
    /// They replace those of a bare grid or of an earlier call, and a setter's tools take them for
    /// the only clues. Each must be one of the 255 values from the least that any variable has.
    ///
    /// ```
    /// use pencilmark::{Model, Puzzle};
    ///
    /// let queens = Puzzle::from(Model::named("queens")?.load()?);
    /// let first = queens.variables()[0];
    /// assert_eq!(queens.with_givens(&[(first, 1)])?.solver().count()?.count(), 4);
    /// assert_eq!(queens.with_givens(&[(first, 2)])?.solver().count()?.count(), 8);
    /// # Ok::<(), pencilmark::Error>(())
    /// ```
    pub fn with_givens(&self, givens: &[(Var, i64)]) -> Result<Self> {
        let (network, shown) = (&self.base.network, self.variables());
        network.check_owns(givens.iter().map(|given| given.0))?;
        let lowest = network.lowest_shown();
        let (mut codes, positions) = (vec![0; shown.len()], network.positions());
        for &(var, value) in givens {
            let name = &network.declared(var).name;
            let position = positions[var.index()].filter(|_| network.values(var).contains(value));
            let position = position
                .ok_or_else(|| Error::usage(format!("`{name}` cannot be given {value}")))?;
            let code = u8::try_from(value - lowest + 1).map_err(|_| {
                Error::limit(format!("{value} is past the limit of 255 values from {lowest}"))
            })?;
            if ![0, code].contains(&std::mem::replace(&mut codes[position], code)) {
                return Err(Error::usage(format!("`{name}` is given two values")));
            }
        }
        Ok(Self { codes, lowest, ..self.clone() })
    }

    /// The same rules under the givens of each grid, as [`with_givens`](Self::with_givens) does.
    ///
    /// The grids follow each other, with a byte for each cell: its value, or 0 if it is open. So
    /// the values of the puzzle's grid must begin at 1.
    pub fn with_grids(&self, grids: &[u8]) -> Result<Vec<Self>> {
        let grids = grids.chunks(self.check_grids(grids)?);
        Ok(grids.map(|codes| Self { codes: codes.to_vec(), lowest: 1, ..self.clone() }).collect())
    }

    /// The number of cells in each grid, or the error that [`with_grids`](Self::with_grids) gives.
    pub fn check_grids(&self, grids: &[u8]) -> Result<usize> {
        let grid = self.base.network.grid().filter(|grid| grid.has_vars());
        let Some((cells, (1, high @ ..=255))) = grid.map(|it| (it.vars().count(), it.bounds()))
        else {
            let cause = "grids of numbers need a model whose cells hold from 1 up to at most 255";
            return Err(Error::unsuitable(cause));
        };
        if !grids.len().is_multiple_of(cells) {
            return Err(Error::input(format!("{} cells are no grids of {cells}", grids.len())));
        }
        // The greatest is found in vectors, and a position is not.
        let wrong = grids.iter().copied().max().filter(|&value| i64::from(value) > high);
        let Some(at) = wrong.and_then(|value| memchr::memchr(value, grids)) else {
            return Ok(cells);
        };
        let (cell, value, grid) =
            (self.name_of(self.variables()[at % cells]), grids[at], at / cells);
        let cause =
            format!("the grid at index {grid} has {value} in {cell}, which holds 1 to {high}");
        Err(Error::input(cause))
    }

    /// The puzzle that has only the solutions in one of its [cubes](crate::Solver::split).
    pub fn within(&self, cube: &Cube) -> Result<Self> {
        cube.check_fits(&self.base.network)?;
        let Narrowed { codes, lowest, mut network } =
            cube.narrow(&self.base.network, self.givens());
        if let Some(optimum) = cube.optimum {
            network = Some(network.as_ref().unwrap_or(&self.base.network).reaching(optimum));
        }
        let base = network.map_or_else(|| Arc::clone(&self.base), |it| self.base.with(it).into());
        Ok(Self { base, codes, lowest, ..self.clone() })
    }

    /// The cells of its grid, with `None` for a hole. There are no rows unless cells have values.
    pub fn rows(&self) -> Vec<&[Option<Var>]> {
        let grid = self.base.network.grid().filter(|grid| grid.has_vars());
        grid.into_iter().flat_map(|grid| grid.rows()).collect()
    }

    /// The variables of a solution: the grid row by row, then the others as they were declared.
    pub fn variables(&self) -> &[Var] {
        self.base.network.variables()
    }

    /// The variable of this name, such as `r1c2` or `queen[3]`.
    pub fn find(&self, name: &str) -> Option<Var> {
        self.base.network.find(name)
    }

    /// What a variable is called. It panics if the puzzle has no such variable.
    pub fn name_of(&self, var: Var) -> &str {
        &self.base.network.declared(var).name
    }

    /// What was odd about its text, or was skipped.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The parts of a link that only a person can read, such as its written rules. If the puzzle
    /// turns out not to be unique, they may be why.
    pub fn unread(&self) -> &[&'static str] {
        &self.base.unread.0
    }

    /// All its rules and givens as a network, which more can be added to.
    pub fn to_network(&self) -> Network {
        let mut network = Network::clone(&self.base.network);
        for (var, value) in self.given_values() {
            let clue = Clue { text: format!("{} == {value}", self.name_of(var)), line: self.line };
            let origin = Origin { clue: Some(Arc::new(clue)), ..Origin::default() };
            network.post(Relation::member(var, Values::single(value)), origin);
        }
        network
    }

    /// That of its network, with the givens that the network does not know of.
    pub(crate) fn drawing(&self) -> Result<Drawing> {
        let (mut drawing, givens) = (self.base.network.drawing()?, self.given_values());
        drawing.limits.extend(givens.into_iter().map(|(var, value)| (var, Values::single(value))));
        Ok(drawing)
    }

    pub(crate) fn givens(&self) -> Givens<'_> {
        Givens::new(&self.codes, self.codes.len(), self.lowest)
    }

    pub(crate) fn given_values(&self) -> Vec<(Var, i64)> {
        self.givens().values().map(|(at, value)| (self.variables()[at], value)).collect()
    }

    /// Whether a search can take the two together.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.base, &other.base)
            && !self.codes.is_empty()
            && (self.codes.len(), self.lowest) == (other.codes.len(), other.lowest)
    }
}

impl From<Network> for Puzzle {
    fn from(network: Network) -> Self {
        LoadedPuzzles::of(Base::plain(network), "<network>").puzzle(0)
    }
}

/// Successive puzzles with one network: any number of bare grids, or one puzzle of another kind.
pub(crate) struct LoadedPuzzles {
    pub base: Arc<Base>,
    pub name: Arc<str>,
    /// Where the first begins.
    line: usize,
    codes: Vec<u8>,
    cells: usize,
}

impl LoadedPuzzles {
    pub fn of(base: impl Into<Arc<Base>>, name: &str) -> Self {
        Self { base: base.into(), name: name.into(), line: 1, codes: Vec::new(), cells: 0 }
    }

    pub fn givens(&self) -> Givens<'_> {
        Givens::new(&self.codes, self.cells, self.base.lowest())
    }

    pub fn puzzle(&self, at: usize) -> Puzzle {
        Puzzle {
            base: Arc::clone(&self.base),
            name: Arc::clone(&self.name),
            line: self.line,
            codes: self.givens().codes(at).to_vec(),
            lowest: self.base.lowest(),
            warnings: Vec::new(),
        }
    }
}
