//! Maps, which have a label for each cell and the same label for the cells of a region.

use std::hash::Hash;

use hashbrown::HashMap;

use super::cages::{self, locate};
use crate::formats::lex::words;
use crate::formats::node::Node;
use crate::formats::{MAX_SIDE, MIN_PUZZLE_BYTES, MIN_SIDE, like_a_neighbour, square_side};

/// For each cell, its region. They are numbered from 0 as they first appear.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RegionMap(pub Vec<usize>);

/// The labels on one line: short words if they stand apart, and otherwise characters.
pub fn labels(line: &str) -> Vec<&str> {
    let words = |line| words(line).flat_map(|word| word.split('-')).filter(|word| !word.is_empty());
    match words(line).count() >= MIN_SIDE && words(line).all(|word| word.len() <= 2) {
        true => words(line).collect(),
        false => words(line).flat_map(|word| word.matches(|_| true)).collect(),
    }
}

/// A puzzle has no value beside itself, and only its blanks are much more than a row's worth.
pub fn is_map<T: Eq + Hash>(labels: &[T]) -> bool {
    let Some(side @ MIN_SIDE..=MAX_SIDE) = square_side(labels.len()) else { return false };
    let is_small = |area: usize| 2 * area <= 3 * side;
    // In a puzzle, the first cell that is like its neighbour is a blank, which settles it.
    let first_is_small =
        |at: usize| is_small(labels.iter().filter(|&it| *it == labels[at]).count());
    like_a_neighbour(labels, side).next().is_some_and(first_is_small)
        && 3 * like_a_neighbour(labels, side).count() >= labels.len()
        && RegionMap::new(labels).areas().into_iter().all(is_small)
}

impl RegionMap {
    pub fn new<T: Eq + Hash>(labels: impl IntoIterator<Item = T>) -> Self {
        let mut numbers = HashMap::new();
        let number = |label| {
            let next = numbers.len();
            *numbers.entry(label).or_insert(next)
        };
        Self(labels.into_iter().map(number).collect())
    }

    pub fn of_text(text: &str) -> Option<Self> {
        // Most texts are puzzles, and their blanks show that at once.
        (text.len() >= MIN_PUZZLE_BYTES && !text.contains('.')).then_some(())?;
        (text.matches('0').count() <= 2 * text.len().isqrt()).then_some(())?;
        let labels: Vec<_> = text.lines().flat_map(labels).collect();
        is_map(&labels).then(|| Self::new(labels))
    }

    /// Rows of labels, or a list of cells for each region.
    pub fn of_node(node: &Node) -> Option<Self> {
        let node = node.unwrapped();
        if let Some(text) = node.text() {
            return Self::of_text(text);
        } else if node.items().len() > MAX_SIDE {
            return None;
        }
        node.leaves().and_then(|rows| Self::of_text(&rows.join("\n"))).or_else(|| {
            let regions = node.items().iter().map(|region| cages::places(region.unwrapped()));
            let regions: Vec<_> = regions.collect::<Option<_>>()?;
            let side = regions.len();
            regions.iter().all(|region| region.len() == side).then_some(())?;
            let mut labels = vec![None; side * side];
            for (place, cell) in locate(&regions.concat(), side).ok()?.into_iter().enumerate() {
                labels[cell] = Some(place / side);
            }
            (!labels.contains(&None) && is_map(&labels)).then(|| Self::new(labels))
        })
    }

    pub fn areas(&self) -> Vec<usize> {
        let mut areas = vec![0; self.0.iter().max().map_or(0, |last| last + 1)];
        self.0.iter().for_each(|&region| areas[region] += 1);
        areas
    }
}
