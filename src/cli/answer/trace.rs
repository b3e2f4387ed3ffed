//! `solve --trace`: the usual answer, and a page that plays its search.

use std::path::Path;
use std::time::Instant;

use super::page::Page;
use super::sheet::Sheet;
use super::task::Task;
use crate::cli::Exit;
use crate::cli::batch::Run;
use crate::cli::opened::Opened;
use crate::cli::options::Common;
use crate::cli::replace::PageFile;
use crate::error::{Error, Result};
use crate::named::Named;
use crate::render::{Narrator, Player};
use crate::search::{Engine, Goal, Settings};

pub(in crate::cli) fn run(goal: Goal, common: &Common, path: &Path) -> Result<Exit> {
    let settings = common.steering.settings(&common.budget);
    if !matches!(settings.engine, Engine::Auto | Engine::Dfs) {
        return Err(Error::input(format!(
            "--trace plays a depth-first search, and cannot follow `{}`; use the `dfs` engine",
            settings.engine.name()
        )));
    }
    let file = PageFile::new(path)?;
    let run =
        Run::new(&common.source, Settings { engine: Engine::Dfs, ..settings }, common.format)?;
    run.answer_only("a trace", |work| {
        let (started, mut sheet) = (Instant::now(), Sheet::new(&run, Task::Solve(goal), common));
        let Opened { prepared, batch, .. } =
            run.models.open(&work.name, work.puzzles, &mut sheet.text);
        let prepared = &*prepared?;
        (sheet.index, sheet.reading_seconds) = (work.index, work.reading_seconds);
        sheet.setup_seconds = started.elapsed().as_secs_f64();

        let compiled = &prepared.strategy.compiled;
        let narrator = Narrator::new(compiled, &prepared.symbols, prepared.has_numbers)?;
        let spell = narrator.spell();
        let player = Player::new(&work.name, &compiled.network, &spell)?;
        let puzzle = prepared.puzzles(batch.as_ref());
        let trace =
            prepared.strategy.trace(puzzle, goal, &mut Page::new(&mut sheet, prepared, puzzle))?;
        if trace.is_cut {
            let steps = trace.steps.len();
            sheet.text.remark(format_args!("warning: the trace is cut after {steps} steps"));
        }
        let _ = sheet.flush(true);
        file.replace(&player.search(&trace)?)?;
        Ok(sheet.exit)
    })
}
