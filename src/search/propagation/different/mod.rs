//! The rules that reason about variables that must differ, one to a file.

pub(super) mod band;
mod bounds;
mod families;
mod fish;
mod hall;
mod hidden_pairs;
mod hidden_singles;
mod intersections;
mod matching;
mod naked_pairs;
pub(super) mod naked_singles;
mod offset;
mod subsets;
#[cfg(test)]
mod tests;

pub(super) use bounds::Bounds;
pub(super) use fish::Fish;
pub(super) use hidden_pairs::HiddenPairs;
pub(super) use hidden_singles::HiddenSingles;
pub(super) use intersections::Intersections;
pub(super) use matching::Matching;
pub(super) use naked_pairs::NakedPairs;
pub(super) use offset::Offset;
pub(super) use subsets::Subsets;
