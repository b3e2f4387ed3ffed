//! The techniques that try something out: a clue on its own, or an assumption and what follows.

mod budget;
mod cases;
mod cheapest;
mod direct;
mod forcing;
mod naming;
mod nested;
mod proof;
mod splits;
mod trial;

pub(super) use cheapest::{ChainKind, LONG_CHAIN};
pub(super) use direct::{CLUE, CLUE_EXCLUSION, LAST_IN_CLUE, REQUIRED_DIGIT};
pub(super) use forcing::TIERS;
pub(super) use naming::NAMING;
pub(super) use nested::DEPTHS;
pub(super) use trial::Trial;
