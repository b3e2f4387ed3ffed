//! What [`Solver::explain`](crate::Solver::explain) and [`Solver::rate`](crate::Solver::rate) give:
//! the steps that a person could follow, easiest first, and the rating of the hardest.

// The network is seen as `units` and `clues`. In each position the `ladder` asks `patterns` and
// `trials` for their easiest `findings`, and the `explainer` applies them all to the `marks`. The
// `path` then keeps what the answer needs, as `steps` that `wording` puts into sentences.

mod clues;
mod difficulty;
mod explainer;
mod findings;
mod groups;
mod ladder;
mod marks;
mod opening;
mod path;
mod patterns;
mod scale;
mod sheet;
mod steps;
#[cfg(test)]
mod tests;
mod trials;
mod units;
mod wording;

pub(crate) use difficulty::{Difficulty, Grader};
pub(crate) use explainer::{Explainer, Extent};
pub(crate) use findings::Because;
pub use scale::Rating;
pub(crate) use scale::Technique;
pub use steps::{Explanation, Premise, Step};
pub(crate) use steps::{Mark, Role, Verdict};
