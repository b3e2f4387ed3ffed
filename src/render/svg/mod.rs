//! Pictures of puzzles, as their rules' `draw` statements have them.

mod answers;
mod diagram;
mod digits;
pub(crate) mod fog;
mod image;
mod ink;
mod outline;
mod pen;
mod shapes;

pub(crate) use diagram::{Diagram, grid_lines, labels, points, ruling};
pub(crate) use digits::{Filling, MAX_MARKS};
pub(crate) use image::{Image, document, thumbnail};
pub(crate) use ink::Ink;
pub(crate) use outline::outline;
pub(crate) use pen::{CELL, WHITE, Xy, baseline};
pub(crate) use shapes::{Layer, Painter, depth, layer};
