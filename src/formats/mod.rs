//! Reads puzzles from text. `docs/formats.md` lists the forms.
//!
//! `detect` tells what a file is, and `reader` hands out its puzzles. `grids` reads the many ways to write a grid, and `text` gives each
//! the lines around it. `document` does the same for JSON, YAML, XML and `csv`. `rules` uses or
//! refuses whatever they find beside the cells. `graph` reads DIMACS, and `import` the puzzles of
//! other tools. Only the command line reads files of puzzles.

mod borders;
#[cfg(feature = "cli")]
mod csv;
#[cfg(feature = "cli")]
mod detect;
#[cfg(feature = "cli")]
mod document;
mod graph;
#[cfg(feature = "cli")]
mod grids;
#[cfg(feature = "cli")]
mod import;
#[cfg(feature = "cli")]
mod item;
#[cfg(feature = "cli")]
#[cfg(feature = "cli")]
mod lines;
pub(crate) mod model_text;
#[cfg(feature = "cli")]
mod node;
#[cfg(feature = "cli")]
mod plain;
#[cfg(feature = "cli")]
mod reader;
#[cfg(feature = "cli")]
mod rules;
#[cfg(feature = "cli")]
mod source;
mod symbols;
#[cfg(all(test, feature = "cli"))]
mod tests;
#[cfg(feature = "cli")]
mod text;

pub(crate) use borders::is_border;
#[cfg(feature = "cli")]
pub(crate) use detect::is_puzzle;
pub(crate) use graph::Graph;
#[cfg(feature = "cli")]
pub(crate) use import::Import;
#[cfg(feature = "cli")]
pub(crate) use item::{Batch, Format, Grid, Item, Marks, Notation, Shape, Variant};
#[cfg(feature = "cli")]
pub(crate) use lines::Writer;
#[cfg(feature = "cli")]
pub(crate) use plain::Plain;
#[cfg(feature = "cli")]
pub(crate) use reader::Reader;
pub(crate) use symbols::{MAX_SIDE, Symbols};

/// A smaller grid could as well be a date or a list, so it is read only where nothing else could be.
#[cfg(feature = "cli")]
const MIN_SIDE: usize = 4;
/// The shortest text that can be a whole puzzle.
#[cfg(feature = "cli")]
const MIN_PUZZLE_BYTES: usize = MIN_SIDE * MIN_SIDE;

/// The line at fault, and the cause.
type Flaw = (usize, String);

/// The longest file that is read whole: any but lines of grids or links, and CSV.
pub(crate) const MAX_MODEL_BYTES: usize = 1 << 26;
