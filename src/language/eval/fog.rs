//! Reads the fog of a drawing from the notes that `models/variants/fog.puzzle` makes.

use crate::drawing::{Fog, Trigger};
use crate::language::context::Context;
use crate::language::diagnostic::Result;
use crate::language::value::Value;

const LIT: &str = "fog_lit";
const TRIGGER: &str = "fog_trigger";
const ONLY_TRIGGERS: &str = "fog_only_triggers";

pub(super) fn is_topic(topic: &str) -> bool {
    [LIT, TRIGGER, ONLY_TRIGGERS].contains(&topic)
}

pub(super) fn is_noted(context: &Context) -> bool {
    [LIT, TRIGGER].iter().any(|topic| !context.notes.written(topic).is_empty())
}

pub(super) fn read(context: &Context) -> Result<Option<Fog>> {
    if !is_noted(context) {
        return Ok(None);
    }
    let [lights, triggers] = [LIT, TRIGGER].map(|topic| context.notes.written(topic));
    let geometry = context.geometry()?;
    let cells = |list: &Value| list.leaves(|cell| geometry.index(cell));
    let trigger = |note: &Value| match note.len()? {
        2 => Ok(Trigger { solved: cells(&note.item(0))?, cleared: cells(&note.item(1))? }),
        _ => Err(note.expected("the two lists of a fog trigger")),
    };
    let mut lit = cells(&Value::list(lights.iter().cloned())?)?;
    lit.sort_unstable();
    lit.dedup();
    Ok(Some(Fog {
        height: geometry.grid.height,
        width: geometry.grid.width,
        lit,
        triggers: triggers.iter().map(trigger).collect::<Result<_>>()?,
        clears_around: context.notes.written(ONLY_TRIGGERS).is_empty(),
    }))
}
