//! Any constraint as a circuit of `and` and `or`, which narrows hundreds of lanes at once.
//!
//! As in the sweep, a lane is one bit of a vector and a candidate is one vector. A circuit has no
//! branch on any lane's data, so it costs the same for every lane together as for one.

mod connected;
mod crossings;
mod gates;
mod menus;
mod stage;
mod sums;
mod weave;
mod wiring;

pub(crate) use stage::Stage;
pub(crate) use wiring::Wiring;
