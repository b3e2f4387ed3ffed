//! What [`Solver::explain`](crate::Solver::explain) and [`Solver::rate`](crate::Solver::rate) give:
//! the steps that a person could follow, easiest first, and the rating of the hardest.

// The network is seen as `units` and `clues`. In each position the `finders` ask `patterns` and
// `trials` for their easiest `findings`, and the `explainer` applies them all to the `marks`. The
// `path` then keeps what the answer needs, as `steps` that `wording` puts into sentences.

mod clues;
mod difficulty;
mod explainer;
mod finders;
mod findings;
mod fog;
mod folding;
mod groups;
mod marks;
mod path;
mod patterns;
mod pruning;
mod quoting;
mod rating;
mod restating;
mod start;
mod steps;
mod store;
#[cfg(test)]
mod tests;
mod trials;
mod units;
mod wording;

pub(crate) use difficulty::{Difficulty, Grader, rate};
pub(crate) use explainer::{Explainer, Extent};
pub(crate) use findings::{Because, Link};
pub(crate) use fog::Fogged;
pub use rating::Rating;
pub(crate) use rating::{Technique, WORDS};
pub use steps::{Explanation, Premise, Step};
pub(crate) use steps::{Mark, PremiseKind, Verdict};
