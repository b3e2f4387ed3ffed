//! Clues on two cells that say the same of them and are joined end to end, whichever statements
//! they are from: a whisper, a thermometer, a run of dots.

use hashbrown::HashMap;
use petgraph::unionfind::UnionFind;

use super::clue::Clue;
use crate::constraints::{Relation, Table, TableConstraint};
use crate::engine::Var;
use crate::explain::units::each_once;
use crate::lists::Lists;
use crate::network::{Constraint, Network};

pub struct Line {
    /// At least two.
    pub clues: Vec<usize>,
    pub cells: Vec<Var>,
}

/// The two cells of a clue that is one table on them.
pub fn as_pair(clue: &Clue) -> Option<([Var; 2], &Table)> {
    let [Constraint { relation: Relation::TableConstraint(pair), .. }] = &clue.constraints[..]
    else {
        return None;
    };
    let TableConstraint { vars, table } = pair;
    Some((vars[..].try_into().ok().filter(|_| clue.cells.len() == 2)?, table))
}

/// A line may branch, and close once. Any more is a rule over an area, such as non-consecutive.
pub fn find(clues: &[Clue], network: &Network) -> Vec<Line> {
    let (mut joined, mut kinds, mut first_at) =
        (UnionFind::new(clues.len()), HashMap::new(), HashMap::new());
    for (index, clue) in clues.iter().enumerate() {
        let has_digits = |cells: &[Var; 2]| cells.iter().all(|&var| network.values(var).len() > 2);
        let Some((cells, table)) = as_pair(clue).filter(|it| has_digits(&it.0)) else { continue };
        let turned = each_once(table.rows().map(|row| [row[1], row[0]]));
        let rows = turned.min(table.rows().map(|row| [row[0], row[1]]).collect());
        let unseen = kinds.len();
        let kind = *kinds.entry(rows).or_insert(unseen);
        for cell in cells {
            joined.union(*first_at.entry((kind, cell)).or_insert(index), index);
        }
    }
    let members = Lists::grouped(clues.len(), joined.into_labeling().into_iter().zip(0..));
    let line = |members: &[usize]| {
        let pairs = each_once(members.iter().map(|&it| &clues[it].cells));
        let cells = each_once(pairs.iter().copied().flatten().copied()).into_vec();
        (pairs.len() <= cells.len()).then(|| Line { clues: members.to_vec(), cells })
    };
    members.iter().filter(|members| members.len() > 1).filter_map(line).collect()
}
