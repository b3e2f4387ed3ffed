//! Pictures of puzzles, as their rules' `draw` statements have them.

mod answers;
mod diagram;
mod digits;
mod image;
mod outline;
mod pen;
mod shapes;

pub(crate) use diagram::{Diagram, labels};
pub(crate) use digits::Filling;
pub(crate) use image::{Image, document};
pub(crate) use pen::{CELL, Xy};
