//! Fog: its lights, and what clears it.

use std::collections::BTreeMap;

use super::part::Part;
use super::writer::{Clearing, Writer};
use crate::formats::import::json::label;
use crate::formats::import::statements::Written;
use crate::formats::model_text::{CellName, listed};

/// What a digit in the cell `c` may clear, by its number.
const PATTERNS: [&str; 6] = [
    "[c]",
    "neighbours(c)",
    "moves(c, [[-1, -1], [-1, 1], [1, -1], [1, 1]])",
    "moves(c, [[-2, -1], [-2, 1], [-1, -2], [-1, 2], [1, -2], [1, 2], [2, -1], [2, 1]])",
    "rows[row(c)]",
    "columns[column(c)]",
];
/// Those that make a cell and the eight around it.
const AROUND: [usize; 3] = [0, 1, 2];

/// Up to version 1.4, the lights also had a trigger for each of some cells.
pub(super) fn lights(writer: &mut Writer, constraint: Part) -> Written {
    writer.fog.light(constraint.cells("cells")?);
    let keeps_usual = constraint.flag("useDefaults", false);
    let triggers = constraint.json["triggers"].as_object().filter(|_| writer.minor <= 4);
    for (id, json) in triggers.into_iter().flatten() {
        let id = id.parse::<u64>().map_or_else(|_| id.as_str().into(), Into::into);
        let solved = Part { json: &id, ..constraint }.cell()?;
        writer
            .fog
            .trigger(&[solved], &Part { json, ..constraint }.items("triggers", Part::cell)?)?;
        let clearing = writer.clearing.get_or_insert_default();
        if keeps_usual {
            clearing.patterns.extend(AROUND);
            clearing.overrides.insert(solved);
        }
    }
    Ok(())
}

/// A trigger and its effects share a label.
pub(super) fn clearing(writer: &mut Writer, constraint: Part) -> Written {
    writer.fog.light([]);
    let labelled =
        |key| constraint.each(key, |it| Ok((label(&it.json["label"]), it.cells("cells")?)));
    let mut effects: BTreeMap<String, Vec<CellName>> = BTreeMap::new();
    for (label, cells) in labelled("effects")? {
        effects.entry(label).or_default().extend(cells);
    }
    for (label, solved) in BTreeMap::from_iter(labelled("triggers")?) {
        if let Some(cleared) = effects.get(&label).filter(|it| !it.is_empty() && !solved.is_empty())
        {
            writer.fog.trigger(&solved, cleared)?;
        }
    }
    let clearing = writer.clearing.get_or_insert_default();
    clearing.overrides.extend(constraint.cells("overrides")?);
    for pattern in constraint.each("patterns", Part::integer)? {
        match usize::try_from(pattern).ok().filter(|&at| at < PATTERNS.len()) {
            Some(pattern) => drop(clearing.patterns.insert(pattern)),
            None => writer.problems.push(format!("its pattern {pattern} is unknown")),
        }
    }
    Ok(())
}

/// Once all the constraints are read.
pub(super) fn finish(writer: &mut Writer) -> Written {
    let Some(Clearing { patterns, overrides }) = writer.clearing.take() else { return Ok(()) };
    writer.fog.clears_around = overrides.is_empty() && patterns.iter().eq(&AROUND);
    if writer.fog.clears_around || patterns.is_empty() {
        return Ok(());
    }
    let cleared = Vec::from_iter(patterns.iter().map(|&pattern| PATTERNS[pattern])).join(" + ");
    let cells = match overrides.is_empty() {
        true => "cells".to_owned(),
        false => format!("except(cells, [{}])", listed(overrides)),
    };
    writer.fog.triggers.push(format!("for c in {cells} {{ fog_trigger([c], {cleared}) }}"))
}
