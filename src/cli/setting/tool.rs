//! What the tools that answer each puzzle of the input have in common.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::time::Instant;

use clap::Args;

use crate::cli::Exit;
use crate::cli::batch::Run;
use crate::cli::each::{Job, Puzzle};
use crate::cli::models::Prepared;
use crate::cli::options::{Budget, Source};
use crate::cli::output::Text;
use crate::cli::progress::Progress;
use crate::error::{Error, Result};
use crate::named::Named;
use crate::render::{Stats, Style};
use crate::search::{Settings, Tally};
use crate::tasks::setting::Setter;

#[derive(Args)]
pub(super) struct Options {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub budget: Budget,
    /// text, line or json
    #[arg(long, value_name = "FORMAT", value_parser = Style::named, default_value = "text", help_heading = "Output")]
    pub format: Style,
    /// Report time and counters for each puzzle, on standard error or in the JSON
    #[arg(long, help_heading = "Output")]
    stats: bool,
}

impl Options {
    pub fn run(&self, tool: &impl Tool) -> Result<Exit> {
        run(tool, &self.source, self.budget.settings(), self.format, self.stats)
    }
}

pub(super) trait Tool: Sync {
    /// What its progress on one puzzle is counted in.
    const UNIT: &str;
    /// Whether its answers in text take several lines, and so need a gap between them.
    const NEEDS_GAPS: bool = true;

    fn answer(&self, setter: &mut Setter, puzzle: &Puzzle, text: &mut Text) -> Result<Exit>;
}

pub(super) fn run(
    tool: &impl Tool,
    source: &Source,
    settings: Settings,
    style: Style,
    has_stats: bool,
) -> Result<Exit> {
    // Answers that go to the terminal show progress by themselves.
    let puzzles = (!io::stdout().is_terminal()).then(|| Progress::new("puzzles"));
    Run::new(source, settings, style)?.each(&InHand { tool, style, has_stats, puzzles })
}

pub(super) fn unless_complete(is_complete: bool) -> Exit {
    if is_complete { Exit::Done } else { Exit::TimedOut }
}

struct InHand<'a, T> {
    tool: &'a T,
    style: Style,
    has_stats: bool,
    puzzles: Option<Progress>,
}

impl<T: Tool> InHand<'_, T> {
    fn leave_gap(&self, is_first: bool, out: &mut Vec<u8>) {
        out.extend((T::NEEDS_GAPS && self.style == Style::Text && !is_first).then_some(b'\n'));
    }
}

impl<T: Tool> Job for InHand<'_, T> {
    type State = ();

    fn set_up(&self, _: &Arc<Prepared>) -> Result<()> {
        Ok(())
    }

    fn answer(&self, (): &mut (), puzzle: &Puzzle, text: &mut Text) -> Result<Exit> {
        self.leave_gap(puzzle.is_first, &mut text.answers);
        let own = puzzle.is_alone.then(|| Progress::new(T::UNIT));
        let progress = |done, total| match &own {
            Some(own) => own.show(done, Some(total)),
            None => self.puzzles.iter().for_each(|all| all.show(puzzle.index, None)),
        };
        let mut setter = Setter::new(&puzzle.prepared.strategy, puzzle.givens, &progress);
        let started = Instant::now();
        let exit = self.tool.answer(&mut setter, puzzle, text)?;
        let seconds = puzzle.setup_seconds + started.elapsed().as_secs_f64();
        let tally = Tally { seconds, ..setter.tally() };
        let stats = Stats { engine: tally.method.name(), simd: None, tally };
        match (self.has_stats, self.style) {
            (false, _) => {}
            (true, Style::Json) => stats.join_last_object(&mut text.answers),
            (true, _) => text.remark(format_args!("puzzle {}: {stats}", puzzle.index)),
        }
        Ok(exit)
    }

    fn stand_in(&self, style: Style, index: u64, error: &Error, out: &mut Vec<u8>) {
        self.leave_gap(index == 1, out);
        style.error(out, index, error);
    }
}
