//! Reads puzzles from text. `docs/formats.md` lists the forms.
//!
//! `detect` tells what a file is, `source` opens it, and `reader` hands out its puzzles.
//!
//! - `grids` reads the many ways to write a grid, and `text` gives each the lines around it.
//! - `document` finds grids in JSON, YAML and XML, and `table` in CSV.
//! - `rules` holds whatever those find beside the cells, which is then either used or refused.
//! - `links` finds the puzzle in a link, and `import` turns those of other tools into model files.
//! - `export` writes puzzles for some of those tools.
//! - `pzpr` reads and writes the pencil puzzles of puzz.link.
//! - `solo` reads the ids of that game, and `graph` reads DIMACS.

mod csv;
mod detect;
mod document;
pub(crate) mod export;
mod graph;
mod grid_writer;
mod grids;
pub(crate) mod heading;
mod import;
mod item;
mod lex;
mod lines;
mod links;
pub(crate) mod map;
pub(crate) mod model_text;
mod node;
mod notation;
mod parsed;
mod pzpr;
mod reader;
mod rules;
mod solo;
mod source;
mod symbols;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod vocabulary;

pub(crate) use detect::is_puzzle;
pub(crate) use graph::Graph;
pub(crate) use grid_writer::GridWriter;
pub(crate) use import::{Import, Shown};
pub(crate) use item::{Batch, Grid, Item, Marks, Variant};
pub(crate) use notation::{Format, Notation, Shape};
pub(crate) use pzpr::Sheet;
pub(crate) use reader::Reader;
pub(crate) use symbols::Symbols;

/// The widest grid that is read.
pub(crate) const MAX_SIDE: usize = 100;
/// The most values that are written as characters, unless the user names more.
const MAX_CHARACTERS: usize = 35;
/// A smaller grid could as well be a date or a list, so it is read only where nothing else could
/// be.
const MIN_SIDE: usize = 4;
/// The shortest text that can be a whole puzzle.
const MIN_PUZZLE_BYTES: usize = MIN_SIDE * MIN_SIDE;

/// A line of the input, and what is wrong or odd there.
type LineError = (usize, String);

/// The side of the square that has so many cells, if one does.
fn square_side(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|side| side * side == cells)
}

/// The cells that have the label of the one before them, or of the one above.
fn like_a_neighbour<T: Eq>(labels: &[T], side: usize) -> impl Iterator<Item = usize> {
    (0..labels.len()).filter(move |&at| {
        (at % side > 0 && labels[at - 1] == labels[at])
            || (at >= side && labels[at - side] == labels[at])
    })
}
