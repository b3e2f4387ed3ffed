//! Which entry prunes more at the root.

use super::run::Place;
use crate::engine::{Var, ones};
use crate::search::Root;

/// A candidate that one entry removes at the root, and another keeps.
#[derive(Clone, Debug)]
pub(crate) struct Witness {
    pub place: Place,
    pub file: String,
    /// By cell, if the puzzle is a bare grid.
    pub givens: Vec<Option<i64>>,
    pub var: Var,
    pub name: String,
    pub value: i64,
}

/// How one entry stands to another, on the puzzles where both reached the root.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Standing<'a> {
    /// There is no such puzzle.
    Unknown,
    Equal,
    Dominates(&'a Witness),
    IsDominated(&'a Witness),
    /// What only the one removes, and what only the other does.
    Incomparable(&'a Witness, &'a Witness),
}

/// The first candidate among `vars` that `remover` has lost and `keeper` has not.
pub(super) fn gap(remover: &Root, keeper: &Root, vars: &[Var]) -> Option<(Var, i64)> {
    let Root::Reached(kept) = keeper else { return None };
    let left = match remover {
        Root::Unknown => return None,
        Root::Refuted => None,
        Root::Reached(left) => Some(left),
    };
    let mut blocks = vars.iter().flat_map(|&var| (0..kept.blocks(var)).map(move |at| (var, at)));
    blocks.find_map(|(var, block)| {
        let first = kept.value_of(var, block, 0);
        let lost = kept.block(var, block) & !left.map_or(0, |left| left.window(var, first));
        Some((var, first + ones(lost).next()? as i64))
    })
}
