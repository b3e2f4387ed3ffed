//! What makes one cell a better guess than another with as many candidates.
//!
//! A guess acts on the open cells of its houses. Those in an intersection with it count against
//! it, since what it takes from them tells the rest of neither house anything new. On hard 9x9
//! puzzles that leaves a third fewer nodes than counting all alike.

use std::cmp::Reverse;

use crate::constraints::all_different::sweep::Plan;
use crate::engine::{At, Var};
use crate::presolve::Compiled;

/// With more, their counts would run out of planes.
const MAX_PARTS: usize = 1024;

/// The planes that one part counts. A longer list is cut, and a shorter one padded.
#[inline(always)]
pub(super) const fn terms(values: usize) -> usize {
    if values > 2 { 2 * values - 3 } else { 2 }
}

/// The score of a cell is the sum of two parts, each of an intersection or else of a house.
pub(super) struct Scores {
    /// The [`terms`] of each part in turn. The first part is always 0.
    pub parts: Vec<At>,
    /// By cell.
    pub parts_of: Vec<[At; 2]>,
    /// Scratch: the opposite of each cell's `open` plane.
    pub fixed: At,
    /// The first plane that it does not use.
    pub end: At,
}

impl Scores {
    pub fn new(compiled: &Compiled, plan: &Plan) -> Self {
        let (fixed, zero) = (plan.end, plan.end + plan.cells.len() as At);
        let cell = |var: &Var| plan.cell_of[var.index()];
        let mut parts = vec![zero; terms(plan.values)];
        let mut parts_of = vec![[0; 2]; plan.cells.len()];
        let mut offer = |to: &[Var], if_open: &[Var], if_fixed: &[Var]| {
            let part = parts.len() / terms(plan.values);
            let mut is_used = false;
            for var in to.iter().filter(|_| part < MAX_PARTS) {
                if let Some(slot) = parts_of[cell(var)].iter_mut().find(|slot| **slot == 0) {
                    (*slot, is_used) = (part as At, true);
                }
            }
            if is_used {
                parts.extend(if_open.iter().map(|var| plan.open + cell(var) as At));
                parts.extend(if_fixed.iter().map(|var| fixed + cell(var) as At));
                parts.resize((part + 1) * terms(plan.values), zero);
            }
        };

        let (cliques, mut intersections) = (&compiled.cliques, compiled.intersections.clone());
        let is_full = |clique: usize| cliques[clique].members.len() == plan.values;
        intersections.retain(|at| is_full(at.house) && is_full(at.other));
        intersections.sort_by_key(|at| Reverse(at.shared));
        for at in intersections {
            let shared = Vec::from_iter(cliques[at.house].common(&cliques[at.other]));
            offer(&shared, &at.remainders(cliques).concat(), &shared);
        }
        for house in compiled.houses().filter(|house| house.members.len() == plan.values) {
            offer(&house.members, &house.members, &[]);
        }
        Self { parts, parts_of, fixed, end: zero + 1 }
    }
}
