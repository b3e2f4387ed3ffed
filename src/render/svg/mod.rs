//! Pictures of puzzles, as their rules' `draw` statements have them.

mod caption;
mod digits;
mod outline;
mod pen;
mod plate;
mod scene;
mod shapes;
mod sheet;
mod swatch;
mod walls;

pub(crate) use digits::Filling;
pub(crate) use pen::CELL;
pub(crate) use plate::Plate;
pub(crate) use scene::Scene;
pub(crate) use sheet::document;
pub(crate) use walls::labels;
