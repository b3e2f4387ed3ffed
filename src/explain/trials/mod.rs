//! The techniques that try something out: a clue on its own, or an assumption and what follows.

mod budget;
mod cases;
mod direct;
mod forcing;
mod nested;
mod proof;
mod trial;

pub(super) use direct::{CLUE, CLUE_EXCLUSION, LAST_IN_CLUE};
pub(super) use forcing::ChainKind;
pub(super) use nested::DEPTHS;
pub(super) use trial::Trial;
