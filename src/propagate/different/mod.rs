//! The rules that reason about variables that must differ, one to a file.

mod hidden_pairs;
mod hidden_singles;
mod intersections;
mod matching;
mod naked_pairs;
pub(super) mod naked_singles;
#[cfg(test)]
mod tests;

pub(super) use hidden_pairs::HiddenPairs;
pub(super) use hidden_singles::HiddenSingles;
pub(super) use intersections::Intersections;
pub(super) use matching::Matching;
pub(super) use naked_pairs::NakedPairs;
