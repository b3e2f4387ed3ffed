//! Reads puzzles from text. `docs/formats.md` lists the forms.
//!
//! `detect` tells what a file is, and `reader` hands out its puzzles. `grids` reads the many ways to write a grid, and `text` gives each
//! the lines around it. `document` does the same for JSON, YAML, XML and `csv`. `rules` uses or
//! refuses whatever they find beside the cells. `graph` reads DIMACS, and `import` the puzzles of
//! other tools.

mod borders;
mod csv;
mod detect;
mod document;
mod graph;
mod grids;
mod import;
mod item;
mod lines;
pub(crate) mod model_text;
mod node;
mod plain;
mod reader;
mod rules;
mod source;
mod symbols;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use detect::is_puzzle;
pub(crate) use graph::Graph;
pub(crate) use import::Import;
pub(crate) use item::{Batch, Format, Grid, Item, Marks, Notation, Shape, Variant};
pub(crate) use lines::Writer;
pub(crate) use plain::Plain;
pub(crate) use reader::Reader;
pub(crate) use symbols::{MAX_SIDE, Symbols};

/// A smaller grid could as well be a date or a list, so it is read only where nothing else could be.
const MIN_SIDE: usize = 4;
/// The shortest text that can be a whole puzzle.
const MIN_PUZZLE_BYTES: usize = MIN_SIDE * MIN_SIDE;

/// The line at fault, and the cause.
type Flaw = (usize, String);

/// The longest file that is read whole: any but lines of grids or links, and CSV.
const MAX_MODEL_BYTES: usize = 1 << 26;
