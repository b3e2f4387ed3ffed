//! Writes puzzles in the terms of other tools.
//!
//! A call of a library rule becomes the tool's own clue, where that means the same. Otherwise what
//! the call comes to is written, part by part. A statement with a part that has no form is refused.

mod fpuzzles;
mod houses;
mod iss;

use hashbrown::HashSet;
use serde_json::{Value as Json, json};

use super::import::lz_string;
use super::model_text::CellName;
use crate::drawing::Fog;
use crate::engine::Var;
use crate::network::transcript::{Claim, Transcript};
pub(crate) use fpuzzles::write as fpuzzles;
pub(crate) use iss::write as iss;

pub(crate) const SUDOKUPAD: &str = "https://sudokupad.app/scl";
pub(crate) const FPUZZLES: &str = "https://www.f-puzzles.com/?load=";

/// What a puzzle says to its solvers.
pub(crate) struct Words {
    pub title: Option<String>,
    pub author: Option<String>,
    pub rules: String,
}

pub(crate) struct Manuscript {
    pub words: Words,
    pub transcript: Transcript,
    pub fog: Option<Fog>,
    /// Those of a bare grid, which its model does not know of.
    pub givens: Vec<(Var, i64)>,
}

/// All that a tool cannot hold, each by name.
type Refusal = Vec<String>;

impl Manuscript {
    /// `write` gives `None` for a claim that it has no form for.
    fn write_claims<'m>(
        &'m self,
        mut write: impl FnMut(&'m Claim) -> Option<()>,
    ) -> Result<(), Refusal> {
        let (mut refusal, mut seen) = (Vec::new(), HashSet::new());
        for (name, claim) in &self.transcript.claims {
            // A rule is named once, however often it is called.
            let kind = if let Claim::Call(call, _) = claim { &call.rule } else { name };
            refusal.extend((write(claim).is_none() && seen.insert(kind)).then(|| name.clone()));
        }
        if refusal.is_empty() { Ok(()) } else { Err(refusal) }
    }
}

fn needs(holds: bool) -> Option<()> {
    holds.then_some(())
}

/// No link is made that could not be read back.
pub(crate) fn link(address: &str, puzzle: &Json) -> Result<String, String> {
    let data = lz_string::compress(&puzzle.to_string()).ok_or_else(|| {
        format!("the puzzle is past the limit of {} characters in a link", lz_string::MAX_UNITS)
    })?;
    // Servers collapse slashes, and forms turn a plus into a space.
    Ok(address.to_owned() + &data.replace('/', "%2F").replace('+', "%2B"))
}

/// Once a puzzle has triggers SudokuPad clears nothing else, so the usual way takes one for each cell.
pub(crate) fn add_fog_triggers(puzzle: &mut Json, fog: &Fog, is_given: impl Fn(usize) -> bool) {
    if fog.clears_around && fog.triggers.is_empty() {
        return;
    }
    let names = |cells: &[usize]| {
        String::from_iter(cells.iter().map(|&at| CellName::at(at, fog.width).to_string()))
    };
    let trigger = |solved: &[usize], cleared: &[usize]| {
        json!({
            "trigger": { "type": "cellvalue", "cell": names(solved) },
            "effect": { "type": "foglight", "cells": names(cleared) },
        })
    };
    let mut triggers =
        Vec::from_iter(fog.triggers.iter().map(|it| trigger(&it.solved, &it.cleared)));
    let (cells, usual) = (0..fog.height * fog.width, Fog { lit: vec![], triggers: vec![], ..*fog });
    for solved in cells.clone().filter(|_| fog.clears_around) {
        let is_clear = usual.clear(|at| at == solved, &is_given);
        triggers
            .push(trigger(&[solved], &Vec::from_iter(cells.clone().filter(|&at| is_clear[at]))));
    }
    puzzle["triggereffect"] = triggers.into();
}
