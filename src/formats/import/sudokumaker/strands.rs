//! Lines that share a cell are one renban, or one region sum line, however they were drawn.

use std::collections::{BTreeMap, BTreeSet};

use crate::formats::model_text::CellName;

/// A walk along every step of each set of joined lines. It goes back on itself where they branch.
pub(super) fn walks(lines: &[Vec<CellName>]) -> Vec<Vec<CellName>> {
    let mut unwalked: BTreeMap<CellName, BTreeSet<CellName>> = BTreeMap::new();
    for step in lines.iter().flat_map(|line| line.windows(2)).filter(|step| step[0] != step[1]) {
        unwalked.entry(step[0]).or_default().insert(step[1]);
        unwalked.entry(step[1]).or_default().insert(step[0]);
    }
    // From a loose end, a plain line is walked once.
    let mut starts = lines.concat();
    starts.sort_by_key(|cell| unwalked.get(cell).is_none_or(|next| next.len() != 1));
    let walks = starts.into_iter().map(|start| walk(start, &mut unwalked));
    walks.filter(|walk| walk.len() > 1).collect()
}

fn walk(start: CellName, unwalked: &mut BTreeMap<CellName, BTreeSet<CellName>>) -> Vec<CellName> {
    let (mut walk, mut way_back, mut needed) = (vec![start], vec![start], 1);
    while let Some(&here) = way_back.last() {
        if let Some(next) = unwalked.get_mut(&here).and_then(BTreeSet::pop_first) {
            unwalked.entry(next).or_default().remove(&here);
            way_back.push(next);
            needed = walk.len() + 1;
        } else {
            way_back.pop();
        }
        walk.extend(way_back.last());
    }
    walk.truncate(needed);
    walk
}
