//! The lines that take more than a call each.

use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;

use super::part::Part;
use super::strands::walks;
use super::writer::Writer;
use crate::formats::import::board::Board;
use crate::formats::import::statements::Written;
use crate::formats::model_text::{CellName, listed, unique};

const USUAL_GAP: i64 = 5;

pub(super) fn thermometers(writer: &mut Writer, constraint: Part) -> Written {
    let rule = if constraint.flag("slow", false) { "slow_thermo" } else { "thermo" };
    constraint.lines("thermometers")?.iter().try_for_each(|it| writer.calls.call_on(rule, it, 2))
}

pub(super) fn renbans(writer: &mut Writer, constraint: Part) -> Written {
    let walks = walks(&constraint.lines("lines")?);
    walks.iter().try_for_each(|walk| writer.calls.call_on("renban", walk, 2))
}

pub(super) fn whispers(writer: &mut Writer, constraint: Part) -> Written {
    let gap = constraint.number("minDifference")?.unwrap_or(USUAL_GAP);
    for line in constraint.lines("lines")? {
        match gap {
            1.. => writer.calls.whisper(&line, Some(gap), writer.board.digit_count())?,
            _ if unique(&line).len() > 1 => writer.decorate("line", &line, "green")?,
            _ => {}
        }
    }
    Ok(())
}

pub(super) fn arrows(writer: &mut Writer, constraint: Part) -> Written {
    for clue in constraint.clues("bulbsWithArrows")? {
        let (mut bulb, lines) = (unique(&clue.cells("bulbCells")?), clue.lines("arrows")?);
        bulb.sort_unstable();
        if !bulb.is_empty() && lines.iter().all(|line| line.len() < 2) {
            writer.decorate("circle", &bulb, "grey")?;
        }
        lines.iter().try_for_each(|line| writer.calls.arrow(&bulb, line))?;
    }
    Ok(())
}

pub(super) fn region_sums(writer: &mut Writer, constraint: Part) -> Written {
    let (board, walks) = (writer.board, walks(&constraint.lines("lines")?));
    if !walks.is_empty() && !board.has_regions() {
        return writer.refuse("it needs regions");
    }
    for walk in walks {
        let visits = visits(board, &walk);
        let parts = match constraint.flag("singleRegionTotals", false) {
            true => grouped(&walk, |cell| board.region(cell)),
            false => visits.clone(),
        };
        let is_closed = walk.first() == walk.last();
        let is_plain = unique(&walk).len() + usize::from(is_closed) == walk.len()
            && walk.iter().all(|&cell| board.region(cell).is_some());
        if is_plain && parts == visits {
            writer.needs_regions = true;
            writer.calls.call_on("region_sum_line", &walk, 2)?;
            continue;
        } else if parts.len() > 1 {
            let parts = parts.iter().map(|part| format!("[{}]", listed(part)));
            writer.calls.call("equal_sums", listed(parts))?;
        }
        writer.calls.call("draw line", listed(&walk) + ", color = \"blue\", size = 15")?;
    }
    Ok(())
}

/// The parts that the borders of regions cut a line into. The cells in no region count as one more.
fn visits(board: &Board, walk: &[CellName]) -> Vec<Vec<CellName>> {
    let mut joined = UnionFind::new(board.regions.len());
    for step in walk.windows(2).filter(|step| board.region(step[0]) == board.region(step[1])) {
        joined.union(board.index(step[0]), board.index(step[1]));
    }
    grouped(walk, |cell| joined.find(board.index(cell)))
}

fn grouped<K: Ord>(walk: &[CellName], key: impl Fn(CellName) -> K) -> Vec<Vec<CellName>> {
    let mut groups: BTreeMap<K, Vec<CellName>> = BTreeMap::new();
    unique(walk).into_iter().for_each(|cell| groups.entry(key(cell)).or_default().push(cell));
    let mut groups = Vec::from_iter(groups.into_values());
    groups.sort_unstable();
    groups
}
