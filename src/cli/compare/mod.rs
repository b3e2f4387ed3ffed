//! The `compare` command.

mod args;
mod contest;
mod study;

use std::time::Duration;

use super::batch::Run;
use super::progress::Progress;
use super::{Exit, output};
use crate::error::Result;
use crate::render::Style;
use crate::render::compare::Report;
use crate::search::{Engine, Settings};
use crate::tasks::compare::Axis;
pub(super) use args::Compare;
use contest::Contest;

/// For a study that is given none. Weak rules can take hours on an unlucky puzzle.
const STUDY_TIMEOUT: Duration = Duration::from_millis(500);
/// A grid's rotations and reflections.
const SYMMETRIES: u32 = 8;

pub(super) fn run(args: &Compare) -> Result<Exit> {
    let mut settings =
        Settings { engine: Engine::Dfs, skips_derived: args.no_derived, ..args.budget.settings() };
    let timeout = args.budget.timeout.or(args.study.map(|_| STUDY_TIMEOUT));
    settings.stop.timeout = timeout;
    let run = Run::new(&args.source, settings, Style::Text)?;
    let _until_printed = run.answer_at_the_end();

    let (labels, entries) = args.entries(&run.models.settings);
    let isomorphs =
        args.isomorphs.unwrap_or(if args.study == Some(Axis::Clues) { SYMMETRIES } else { 1 });
    let contest = Contest::new(entries, isomorphs, args.budget.seed, Progress::new("puzzles"));
    let (input, exit) = match args.study {
        Some(axis) => study::run(axis, args, &run, &contest)?,
        None => (file_names(args), run.each(&contest)?),
    };
    let ledger = contest.finish();
    if ledger.puzzles() == 0 && exit != Exit::Done {
        return Ok(exit);
    }

    let has_timeouts = (0..ledger.entries()).any(|entry| ledger.score(entry).timeouts() > 0);
    let report = Report {
        title: args.title.clone(),
        input,
        labels,
        ledger,
        limit: args.limit.get(),
        timeout: timeout.map(|timeout| timeout.as_secs_f64()),
        axis: args.study.or(args.by),
        has_isomorphs: isomorphs > 1,
    };
    let _ = output::print(&args.format.render(&report))?;
    Ok(exit.max(if has_timeouts { Exit::TimedOut } else { Exit::Done }))
}

fn file_names(args: &Compare) -> String {
    let names = args.source.files.iter().map(|path| path.display().to_string());
    let names: Vec<String> =
        names.map(|it| if it == "-" { "<stdin>".to_owned() } else { it }).collect();
    if names.is_empty() { "<stdin>".to_owned() } else { names.join(", ") }
}
