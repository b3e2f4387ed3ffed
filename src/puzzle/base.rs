//! What the puzzles of one network share: all but their givens.

use std::fmt;
use std::sync::{Arc, Mutex};

use super::spelling::Spelling;
use super::template::Template;
use crate::engine::Var;
use crate::error::{Error, Result};
use crate::flatzinc::Outputs;
use crate::formats::{Graph, Marks, Shape};
use crate::network::Network;
use crate::platform::threads::lock;
use crate::presolve::Compiled;
use crate::search::{Settings, Strategy};
use crate::stop::Stop;

#[derive(Debug)]
pub(crate) struct Base {
    pub network: Arc<Network>,
    pub kind: Kind,
    /// As the input wrote its values, and as a line of output does.
    pub spelling: Spelling,
    pub line_spelling: Spelling,
    pub unread: Unread,
    /// Without derived constraints, and with them.
    compiled: Mutex<[Option<Arc<Compiled>>; 2]>,
}

/// What it was read from, and so what it can be written as.
#[derive(Debug)]
pub(crate) enum Kind {
    /// It holds the place of a puzzle, in a solver that has only choices.
    Absent,
    /// A model file or anything that was turned into one, or a network built in Rust.
    Model,
    Grid(Arc<Template>, Shape),
    /// A grid of pencil marks, with no rules of its own.
    Marks(Arc<Template>, Marks),
    Graph(Arc<Template>, Graph),
    FlatZinc(Outputs),
}

impl Base {
    /// Its values are written as numbers.
    pub fn plain(network: Network) -> Self {
        Self {
            network: Arc::new(network),
            kind: Kind::Model,
            spelling: Spelling::numbers(),
            line_spelling: Spelling::numbers(),
            unread: Unread::default(),
            compiled: Mutex::default(),
        }
    }

    /// Its values are written as grids of `shape` were. The default shape is the usual way.
    pub fn new(network: Network, kind: Kind, template: &Template, shape: Shape) -> Result<Self> {
        let symbols = template.notation.symbols_for(shape);
        let line_spelling = Spelling::characters(&network, &symbols)?;
        let spelling = match shape.has_numbers {
            true => Spelling::numbers_like(&symbols),
            false => line_spelling.clone(),
        };
        Ok(Self { kind, spelling, line_spelling, ..Self::plain(network) })
    }

    /// For a network with the same variables, and fewer solutions.
    pub fn with(&self, network: Network) -> Self {
        let (spelling, line_spelling) = (self.spelling.clone(), self.line_spelling.clone());
        let unread = Unread(self.unread.0.clone());
        Self { spelling, line_spelling, unread, ..Self::plain(network) }
    }

    /// The value of a grid's first symbol.
    pub fn lowest(&self) -> i64 {
        self.network.grid().map_or(1, |grid| grid.bounds().0)
    }

    /// A value by its name, a cell's in the puzzle's own symbols, and any other as a number.
    pub fn spell(&self, var: Var, value: i64) -> String {
        let names = self.network.grid().map_or(&[][..], |grid| grid.names_for(var));
        match usize::try_from(value).ok().and_then(|at| names.get(at)) {
            Some(name) => name.clone(),
            None if self.is_cell(var) => self.spelling.word(Some(value)),
            None => value.to_string(),
        }
    }

    pub fn is_cell(&self, var: Var) -> bool {
        self.network.grid().is_some_and(|grid| grid.has_var(var))
    }

    pub fn check_posed(&self) -> Result<()> {
        if matches!(self.kind, Kind::Absent) {
            return Err(Error::usage("this solver has no puzzle; `Solver::on` gives it one"));
        }
        Ok(())
    }

    pub fn strategy(&self, settings: Settings) -> Result<Strategy> {
        self.check_posed()?;
        self.network.check_owns(settings.propagators.iter().flat_map(|make| make().scope()))?;
        Strategy::of_compiled(self.compiled(!settings.skips_derived, &settings.stop)?, settings)
    }

    /// It compiles the network the first time.
    pub fn compiled(&self, derives: bool, stop: &Stop) -> Result<Arc<Compiled>> {
        Ok(match &mut lock(&self.compiled)[usize::from(derives)] {
            Some(compiled) => Arc::clone(compiled),
            none => {
                let compiled = Compiled::within(Arc::clone(&self.network), derives, stop)?;
                Arc::clone(none.insert(Arc::new(compiled)))
            }
        })
    }
}

/// The parts of an input that only a person can read, such as its written rules.
#[derive(Debug, Default)]
pub(crate) struct Unread(pub Vec<&'static str>);

impl Unread {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for Unread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "these parts were not read, and may state more rules: {}", self.0.join(", "))
    }
}
