//! The `minimize` command.

use std::io::{self, Write};
use std::time::Instant;

use clap::Args;

use super::tool::{Options, Tool, unless_complete};
use crate::cli::Exit;
use crate::cli::each::Puzzle;
use crate::cli::output::Text;
use crate::error::{Error, Result};
use crate::named::Named;
use crate::render::{Style, on_one_line};
use crate::tasks::setting::{Setter, Symmetry, Verdict, check_whole};

#[derive(Args)]
pub(in crate::cli) struct Minimize {
    /// Drop clues only together with their images; see `list symmetries`
    #[arg(long, value_name = "NAME", value_parser = Symmetry::named, default_value = "none")]
    symmetry: Symmetry,
    #[command(flatten)]
    pub(super) options: Options,
    /// Print no trace
    #[arg(long, help_heading = "Output")]
    quiet: bool,
}

impl Tool for Minimize {
    const UNIT: &str = "clues tried";

    fn answer(&self, setter: &mut Setter, puzzle: &Puzzle, text: &mut Text) -> Result<Exit> {
        let (Puzzle { index, name, .. }, printer) = (puzzle, &puzzle.prepared.printer);
        let is_grid = !puzzle.givens.codes(0).is_empty();
        if !is_grid && puzzle.model.is_none() {
            return Err(Error::input(format!("{name} has no clues to drop")));
        } else if !is_grid && self.options.format == Style::Line {
            return Err(Error::input(format!(
                "{name} comes back as a model file, which is no line"
            )));
        } else if !is_grid {
            check_whole(&puzzle.prepared.strategy.compiled.network)?;
        }
        let started = Instant::now();
        let mut trace = |verdict: Verdict| {
            let clues: Vec<String> = verdict.clues.iter().map(on_one_line).collect();
            let fate = if verdict.is_dropped { "dropped" } else { "kept" };
            let (seconds, left) = (started.elapsed().as_secs_f64(), verdict.left);
            let line = format!("{seconds:8.3} s {left:5} left  {fate:7} {}\n", clues.join("; "));
            let _ = io::stderr().write_all(line.as_bytes());
        };
        // Threads would mix the traces of a batch, so it gets only a line for each puzzle.
        let trace = (puzzle.is_alone && !self.quiet).then_some(&mut trace as &mut dyn FnMut(_));
        let minimized = setter.minimize(self.symmetry, trace);
        let placed = |error| Error::input(format!("{name}: puzzle {index}: {error}"));
        let Some(draft) = minimized.map_err(placed)? else {
            printer.undrafted(&mut text.answers, *index);
            text.remark(format_args!(
                "warning: puzzle {index} was stopped before it was shown unique"
            ));
            return Ok(Exit::TimedOut);
        };
        if !is_grid && !puzzle.is_first && self.options.format == Style::Text {
            text.answers.extend_from_slice(b"---\n");
        }
        printer.drafted(&mut text.answers, *index, &draft, is_grid.then(|| draft.givens()));
        let (clues, seconds) = (draft.clues, started.elapsed().as_secs_f64());
        if !draft.is_minimal() {
            text.remark(format_args!(
                "warning: puzzle {index} was stopped at {clues} clues; it is unique, but may not be minimal"
            ));
        } else if !self.quiet {
            text.remark(format_args!("puzzle {index}: {clues} clues left, in {seconds:.3} s"));
        }
        Ok(unless_complete(draft.is_minimal()))
    }
}
