//! What groups and clues are called: the model's own name, or else the statement as it was written.

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use crate::constraints::Relation;
use crate::engine::Var;
use crate::explain::clues::{Clue, ClueKind};
use crate::explain::quoting::{list, title};
use crate::explain::units::{Units, each_once};
use crate::network::{Grid, Instance, Network, Origin, Place};

/// More cells than this are not listed in a name.
const MAX_LISTED_CELLS: usize = 4;

/// By group.
pub fn group_names(units: &Units) -> Vec<Arc<str>> {
    let network = units.network();
    let mut origins = HashMap::<(Vec<Var>, Vec<i64>), &Origin>::new();
    let mut groups_on_line = HashMap::<usize, usize>::new();
    for constraint in network.constraints() {
        let offsets = match &constraint.relation {
            Relation::Distinct(vars) => vec![0; vars.0.len()],
            Relation::DistinctShifted(terms) => terms.0.iter().map(|term| term.offset).collect(),
            // It may imply that its two cells differ.
            Relation::TableConstraint(table) if table.vars.len() == 2 => vec![0; 2],
            _ => continue,
        };
        let origin = &constraint.origin;
        let known = origins.entry((constraint.relation.scope(), offsets)).or_insert(origin);
        if known.name.is_none() && origin.name.is_some() {
            *known = origin;
        }
        if let Relation::TableConstraint(_) = constraint.relation {
            continue;
        }
        origin.clue.iter().for_each(|clue| *groups_on_line.entry(clue.line).or_default() += 1);
    }
    let groups = units.groups.iter().map(|group| {
        let key = (
            each_once(group.vars()).into_vec(),
            group.terms.iter().map(|term| term.offset).collect(),
        );
        let origin = origins.get(&key).copied().cloned().unwrap_or_default();
        let is_part =
            origin.clue.as_ref().is_some_and(|clue| groups_on_line.get(&clue.line) != Some(&1));
        name(&origin, "group", is_part && origin.name.is_none(), &key.0, network)
    });
    groups.collect()
}

/// A pair on a line, and a sum, show by their reasoning which part of a statement they are.
pub fn clue_name(clue: &Clue, is_on_line: bool, network: &Network) -> Arc<str> {
    let is_part = matches!(clue.kind, ClueKind::Part) && !is_on_line && clue.sum(network).is_none();
    let kind = if let ClueKind::House = clue.kind { "group" } else { "rule" };
    // A call in a loop does not say where it is.
    let is_placed = |call: &Arc<Instance>| {
        is_on_line || clue.cells.iter().any(|&it| call.text.contains(&network.called(it)))
    };
    let is_part = is_part || !clue.origin().instance.as_ref().is_none_or(is_placed);
    name(clue.origin(), kind, is_part, &clue.cells, network)
}

fn name(origin: &Origin, kind: &str, is_part: bool, cells: &[Var], network: &Network) -> Arc<str> {
    let place = || {
        if let Some(grid) = network.grid().filter(|grid| grid.is_drawn()) {
            return centre(grid, cells).map(|place| format!(" at {place}")).unwrap_or_default();
        }
        let mut names: Vec<String> = cells.iter().map(|&it| network.called(it)).collect();
        // A layer's variable goes by the name of its cell.
        let mut seen = HashSet::new();
        names.retain(|name| seen.insert(name.clone()));
        if names.len() > MAX_LISTED_CELLS {
            names.truncate(MAX_LISTED_CELLS - 1);
            names.push(format!("{} more", seen.len() - names.len()));
        }
        if names.is_empty() { String::new() } else { format!(" on {}", list(names, "and")) }
    };
    match title(origin) {
        Some(title) if is_part => title + &place(),
        Some(title) => title,
        None => format!("the {kind}{}", place()),
    }
    .into()
}

/// The cell or corner where some edges meet, if they do.
fn centre(grid: &Grid, vars: &[Var]) -> Option<Place> {
    let places: Vec<Place> = vars.iter().map(|&var| grid.place_of(var)).collect::<Option<_>>()?;
    let touches_all = |at: &Place| {
        places.iter().all(|it| at.row.abs_diff(it.row).max(at.column.abs_diff(it.column)) <= 1)
    };
    let first = *places.iter().find(|place| place.is_side())?;
    grid.edges.as_ref()?.kind.ends(first).into_iter().find(touches_all).filter(|_| places.len() > 1)
}
