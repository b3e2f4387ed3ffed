//! Writes the JSON of f-puzzles, by the tables that its importer reads it with.

mod calls;
mod drawings;

use serde_json::{Value as Json, json};

use super::houses::Houses;
use super::{Manuscript, Refusal, add_fog_triggers, needs};
use crate::engine::Var;
use crate::formats::import::fpuzzles::MAX_SIDE;
use crate::formats::model_text::{CellName, usual_regions};
use crate::network::transcript::{Claim, Condition, Form};

struct Writer<'t> {
    houses: Houses<'t>,
    side: usize,
    /// Its regions are those that the library's rules go by.
    has_regions: bool,
    /// By cell: the digits that it may take.
    digits: Vec<Vec<i64>>,
    json: Json,
}

pub(crate) fn write(manuscript: &Manuscript, warnings: &mut Vec<String>) -> Result<Json, Refusal> {
    let Manuscript { words, transcript, fog, givens } = manuscript;
    let mut houses = Houses::new(transcript, MAX_SIDE)?;
    let (grid, side, lines) = (houses.grid, houses.grid.width, houses.lines());
    let flaws = [
        (grid.height != side, "a grid that is not square"),
        (grid.values.runs() != [(1, side as i64)], "other digits than 1 to its side"),
        (!houses.differ(&lines), "rows or columns that may repeat a digit"),
        (transcript.network.variables().len() > grid.cells.len(), "variables off the grid"),
    ];
    if let Some((_, flaw)) = flaws.iter().find(|flaw| flaw.0) {
        return Err(vec![flaw.to_string()]);
    }
    let regions = houses.regions().filter(|all| all.iter().all(|region| region.len() == side));
    houses.imply(&lines);
    houses.imply(regions.as_deref().unwrap_or_default());
    let (digits, json) = (vec![grid.values.iter().collect(); side * side], json!({ "size": side }));
    let mut writer = Writer { houses, side, has_regions: regions.is_some(), digits, json };
    for &(var, value) in givens {
        writer
            .confine(var, |digit| digit == value)
            .ok_or_else(|| vec!["a given off its digits".into()])?;
    }
    manuscript.write_claims(|claim| writer.claim(claim))?;

    let Writer { houses, digits, mut json, .. } = writer;
    let cell = |(at, usual): (usize, usize)| {
        let mut cell = match &digits[at][..] {
            [given] => json!({ "value": given, "given": true }),
            some if some.len() < side => json!({ "givenPencilMarks": some }),
            _ => json!({}),
        };
        let region = regions.iter().flatten().position(|region| region.contains(&houses.cell(at)));
        if region != Some(usual) {
            cell["region"] = region.into();
        }
        cell
    };
    let cells = Vec::from_iter(usual_regions(side).enumerate().map(cell));
    json["grid"] = cells.chunks(side).collect();
    for (key, text) in [("title", &words.title), ("author", &words.author)] {
        text.iter().for_each(|text| json[key] = text.as_str().into());
    }
    json["ruleset"] = words.rules.as_str().into();
    let shapes = transcript.own_shapes.iter();
    let lost = shapes.filter(|shape| drawings::add(&mut json, side, shape, None).is_none()).count();
    warnings.extend((lost > 0).then(|| format!("f-puzzles cannot draw {lost} of its own shapes")));
    if let Some(fog) = fog {
        json["foglight"] = fog.lit.iter().map(|&at| id(CellName::at(at, side))).collect();
        if fog.lit.is_empty() {
            push(&mut json, "negative", "foglight".into());
        }
        add_fog_triggers(&mut json, fog, |at| digits[at].len() == 1);
    }
    Ok(json)
}

fn id(cell: CellName) -> String {
    cell.to_string().to_uppercase()
}

fn push(json: &mut Json, key: &str, item: Json) {
    match json[key].as_array_mut() {
        Some(items) => items.push(item),
        None => json[key] = json!([item]),
    }
}

impl Writer<'_> {
    fn claim(&mut self, claim: &Claim) -> Option<()> {
        match claim {
            Claim::Call(call, body) => {
                self.switch(call).or_else(|| self.clue(call)).or_else(|| self.claim(body))
            }
            Claim::All(parts) => parts.iter().try_for_each(|part| self.claim(part)),
            Claim::Any(_) => None,
            Claim::Plain(condition) => self.condition(condition),
        }
    }

    fn condition(&mut self, condition: &Condition) -> Option<()> {
        let cells = self.ids(&condition.vars)?;
        let (key, clue) = match (&condition.vars[..], &condition.form) {
            _ if self.houses.is_implied(condition) => return Some(()),
            (&[var], _) => return self.confine(var, |digit| condition.holds(&[digit])),
            (all, Form::Distinct) if all.len() == self.side => {
                ("extraregion", json!({ "cells": cells }))
            }
            (_, Form::Distinct) => ("killercage", json!({ "cells": cells })),
            (all, Form::Sum(weights, total))
                if all.len() < self.side && self.houses.are_peers(all) =>
            {
                needs(weights.iter().all(|&weight| weight == 1))?;
                ("killercage", json!({ "cells": cells, "value": total.to_string() }))
            }
            _ => return None,
        };
        push(&mut self.json, key, clue);
        Some(())
    }

    fn confine(&mut self, var: Var, allows: impl Fn(i64) -> bool) -> Option<()> {
        let digits = &mut self.digits[self.houses.index(var)?];
        digits.retain(|&digit| allows(digit));
        needs(!digits.is_empty())
    }

    fn ids(&self, cells: &[Var]) -> Option<Vec<String>> {
        cells.iter().map(|&cell| self.houses.name(cell).map(id)).collect()
    }
}
