//! The `solve` and `count` commands: from a piece of work to its text.

mod fewest;
mod page;
mod sheet;
pub(super) mod task;
pub(super) mod trace;

use std::time::{Duration, Instant};

use super::batch::{Answer, Run};
use super::input::{Content, Work};
use super::opened::{Kept, Opened};
use super::options::Common;
use super::{Exit, graphs};
use crate::error::{Error, Result};
use crate::search::Engine;
use page::{Page, Worker};
use sheet::Sheet;
use task::Task;

pub(super) fn run(task: Task, common: &Common) -> Result<Exit> {
    let settings = common.steering.settings(&common.budget);
    if matches!(task, Task::Logic { .. }) && !matches!(settings.engine, Engine::Auto | Engine::Dfs)
    {
        return Err(Error::input("--logic does not search, so it runs only with the `dfs` engine"));
    }
    let run = Run::new(&common.source, settings, common.format)?;
    run.answer_all(|| Answerer { workers: Kept::default(), sheet: Sheet::new(&run, task, common) })
}

struct Answerer<'a> {
    workers: Kept<Worker>,
    sheet: Sheet<'a>,
}

impl Answer for Answerer<'_> {
    fn exit(&self) -> Exit {
        self.sheet.exit
    }

    fn answer(&mut self, work: Work) -> Duration {
        let (models, mut started) = (&self.sheet.run.models, Instant::now());
        (self.sheet.ticket, self.sheet.index) = (work.ticket, work.index);
        self.sheet.is_alone = work.is_alone;
        if let (Content::Graph(graph), Task::Solve(goal)) = (&work.puzzles, self.sheet.task)
            && !graphs::has_colors(models.source, graph)
        {
            let sheet = &mut self.sheet;
            graphs::warn(&mut sheet.text, &work.name, graph);
            sheet.reading_seconds = work.reading_seconds;
            if let Err(error) = sheet.color_with_fewest(&work.name, graph, goal) {
                sheet.refuse(&error, work.index + 1, true);
            }
            let _ = sheet.flush(true);
            return started.elapsed();
        }
        let Opened { prepared, batch, must_explain, .. } =
            models.open(&work.name, work.puzzles, &mut self.sheet.text);
        let len = batch.as_ref().map_or(1, |batch| batch.len());
        self.sheet.reading_seconds = work.reading_seconds / len as f64;
        let outcome = prepared.and_then(|prepared| {
            let puzzles = prepared.puzzles(batch.as_ref());
            let worker = self.workers.find(&prepared, || {
                Ok(match self.sheet.task {
                    Task::Logic { .. } => Worker::Logician(Box::new(prepared.strategy.logician())),
                    _ => Worker::Runner(prepared.strategy.runner()),
                })
            })?;
            self.sheet.setup_seconds = started.elapsed().as_secs_f64();
            started = Instant::now();
            Page::new(&mut self.sheet, &prepared, puzzles).fill(worker)
        });
        if let Err(error) = outcome {
            self.sheet.refuse(&error, work.index + len as u64, must_explain);
        }
        let spent = started.elapsed();
        let _ = self.sheet.flush(true);
        spent
    }
}
