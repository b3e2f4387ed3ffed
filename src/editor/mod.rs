//! A model file that is changed by drawing on its board.
//!
//! The text is all that there is. A [`Document`] says what is in it, and an [`Edit`] gives another
//! text, in which every comment is kept.
//!
//! ```
//! use pencilmark::editor::{Brush, Document, Edit};
//!
//! let blank = Document::new("use sudoku(size = 4) # a small one\n");
//! let (brush, strokes) = (Brush::Rule("thermo".into()), vec![vec![[1, 1], [1, 2], [2, 2]]]);
//! let (drawn, _) = blank.apply(&Edit::Draw { brush, strokes })?;
//! assert!(drawn.text().ends_with("# a small one\nuse variants\n\nthermo(r1c1, r1c2, r2c2)\n"));
//! assert_eq!(drawn.puzzle()?.solver().count()?.count(), 48);
//! # Ok::<(), pencilmark::Error>(())
//! ```

mod calls;
mod clues;
mod document;
mod edit;
mod layout;
mod maps;
mod outline;
mod palette;
mod regions;
mod signature;
mod size;
#[cfg(test)]
mod tests;
mod vocabulary;

pub use crate::render::Scenes;
pub use document::{Cell, Document};
pub use edit::{Brush, Edit};
pub use layout::Layout;
pub use outline::{Entry, Field, Location, Outline};
pub use palette::Tool;
pub use signature::Gesture;
pub use vocabulary::Word;
