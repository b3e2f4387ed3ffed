//! What the threads of a comparison do with each puzzle, wherever it comes from.

use std::sync::{Arc, Mutex, PoisonError};

use crate::cli::Exit;
use crate::cli::each::{Job, Puzzle};
use crate::cli::models::Prepared;
use crate::cli::output::{Text, lock};
use crate::cli::progress::Progress;
use crate::error::{Error, Result};
use crate::render::Style;
use crate::search::Givens;
use crate::tasks::compare::{Entry, Field, Isomorphs, Ledger};

pub(super) struct Contest {
    entries: Vec<Entry>,
    isomorphs: u32,
    seed: u64,
    ledger: Mutex<Ledger>,
    pub progress: Progress,
}

/// What a thread keeps for one network.
pub(super) struct Ground {
    field: Field,
    isomorphs: Option<Isomorphs>,
    lowest: i64,
}

impl Contest {
    pub fn new(entries: Vec<Entry>, isomorphs: u32, seed: u64, progress: Progress) -> Self {
        let ledger = Mutex::new(Ledger::new(entries.len()));
        Self { entries, isomorphs, seed, ledger, progress }
    }

    /// Runs every entry on every form of a puzzle.
    pub fn hold(&self, ground: &mut Ground, puzzle: Givens, file: &str, index: u64) -> Result<()> {
        if self.isomorphs > 1 && puzzle.codes(0).is_empty() {
            return Err(Error::input("--isomorphs needs bare grids, and this is a model"));
        }
        for form in 0..self.isomorphs {
            let seed = self.seed.wrapping_add(index);
            let codes = ground.isomorphs.as_ref().map(|it| it.form(puzzle.codes(0), form, seed));
            let puzzle =
                codes.as_ref().map_or(puzzle, |it| Givens::new(it, it.len(), ground.lowest));
            let Some(heat) = ground.field.race(puzzle, file, (index, form))? else { break };
            lock(&self.ledger).add(heat);
        }
        Ok(())
    }

    pub fn finish(self) -> Ledger {
        self.ledger.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Job for Contest {
    type State = Ground;

    fn set_up(&self, prepared: &Arc<Prepared>) -> Result<Ground> {
        let network = &prepared.strategy.compiled.network;
        let isomorphs = (self.isomorphs > 1).then(|| Isomorphs::new(network)).transpose()?;
        Ok(Ground {
            field: Field::new(network, &self.entries)?,
            isomorphs,
            lowest: prepared.lowest,
        })
    }

    fn answer(&self, ground: &mut Ground, puzzle: &Puzzle, _: &mut Text) -> Result<Exit> {
        self.hold(ground, puzzle.givens, puzzle.name, puzzle.index)?;
        let done = lock(&self.ledger).puzzles();
        self.progress.show(done as u64, None);
        Ok(Exit::Done)
    }

    /// There is one report for all puzzles, and so no line to keep paired.
    fn stand_in(&self, _: Style, _: u64, _: &Error, _: &mut Vec<u8>) {}
}
