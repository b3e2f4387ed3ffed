//! Answers a graph that was given no number of colours.

use std::time::Instant;

use super::page::Page;
use super::sheet::Sheet;
use crate::cli::Exit;
use crate::error::Result;
use crate::formats::{Graph, Shape};
use crate::render::Style;
use crate::search::Goal;
use crate::tasks::fewest_colors;

impl Sheet<'_> {
    pub(super) fn color_with_fewest(
        &mut self,
        name: &str,
        graph: &Graph,
        goal: Goal,
    ) -> Result<()> {
        let (run, index, started) = (self.run, self.index, Instant::now());
        let mould = run.models.mould_for_graphs(name)?;
        let (descent, strategy) = fewest_colors(graph, mould, &run.models.settings, goal)?;
        let mut prepared = run.models.with_printer(strategy, Shape::default())?;
        prepared.printer.fewest = descent.fewest();
        self.setup_seconds = started.elapsed().as_secs_f64();
        descent
            .report(&prepared.strategy, &mut Page::new(self, &prepared, prepared.puzzles(None)))?;

        let Some(fewest) = descent.fewest() else { return Ok(()) };
        let is_in_answer = self.common.format != Style::Line && self.is_printing();
        if !is_in_answer {
            self.text.remark(format_args!("puzzle {index}: {fewest}"));
        }
        if !fewest.is_proven {
            self.exit = self.exit.max(Exit::TimedOut);
        }
        Ok(())
    }
}
