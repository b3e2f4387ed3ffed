//! Generates the puzzles of a study on all threads. Each sample has a seed of its own, so the
//! number of threads changes none of them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::args::Compare;
use super::contest::Contest;
use crate::cli::Exit;
use crate::cli::batch::Run;
use crate::cli::each::Job;
use crate::cli::models::with_settings;
use crate::error::{Error, Result};
use crate::language::Model;
use crate::search::{Givens, Settings, Strategy};
use crate::stop::Stop;
use crate::tasks::compare::{Axis, CLUE_COUNTS, HOLE_PERCENTS, thinned_grids};
use crate::tasks::squares::{Spread, square_with_holes};

const SAMPLES: u32 = 15;
/// Large enough to show the peak, and small enough for shaving to finish.
const ORDER: &str = "20";

/// Returns what the puzzles were, for the report.
pub(super) fn run(
    axis: Axis,
    args: &Compare,
    run: &Run,
    contest: &Contest,
) -> Result<(String, Exit)> {
    let model = match axis {
        Axis::Clues if args.balanced => {
            return Err(Error::input("--balanced applies only to `--study holes`"));
        }
        Axis::Clues => Model::named("sudoku")?,
        Axis::Holes => Model::named("qwh")?.set("size", ORDER),
    };
    // Making puzzles must not depend on the clock.
    let stop = Stop { timeout: None, ..run.models.settings.stop.clone() };
    let prepared = run
        .models
        .prepare(with_settings(model, &args.source).load_within(&stop)?, Default::default())?;
    let network = &prepared.strategy.compiled.network;
    let side = network.variables().len().isqrt();
    let maker = Strategy::new(Arc::clone(network), Settings { stop, ..Settings::default() })?;
    let spread = if args.balanced { Spread::Balanced } else { Spread::Plain };
    let (name, points) = match (axis, spread) {
        (Axis::Clues, _) => (format!("generated Sudoku of {side}x{side}"), CLUE_COUNTS.len()),
        (_, Spread::Plain) => (format!("generated QWH of order {side}"), HOLE_PERCENTS.len()),
        _ => (format!("generated balanced QWH of order {side}"), HOLE_PERCENTS.len()),
    };

    let samples = u64::from(args.samples.unwrap_or(SAMPLES));
    let (next, done) = (AtomicU64::new(0), AtomicU64::new(0));
    let work = || -> Result<()> {
        let (mut ground, mut runner) = (contest.set_up(&prepared)?, maker.runner());
        while let sample = next.fetch_add(1, Ordering::Relaxed)
            && sample < samples
            && !run.is_halted()
        {
            let mut random = Pcg64Mcg::seed_from_u64(args.budget.seed ^ sample << 32);
            let square = |percent| {
                square_with_holes(side, (side * side * percent + 50) / 100, spread, &mut random)
            };
            let puzzles = match axis {
                Axis::Holes => HOLE_PERCENTS.into_iter().map(square).collect::<Result<_>>()?,
                Axis::Clues => thinned_grids(&mut runner, side, &mut random)?,
            };
            let total = Some(samples * points as u64);
            done.fetch_add((points - puzzles.len()) as u64, Ordering::Relaxed);
            for (index, codes) in (sample * points as u64 + 1..).zip(&puzzles) {
                contest.hold(&mut ground, Givens::new(codes, codes.len(), 1), &name, index)?;
                contest.progress.show(done.fetch_add(1, Ordering::Relaxed) + 1, total);
            }
        }
        Ok(())
    };
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let threads = run.models.settings.threads.size().min(samples as usize);
        let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
        let own = work();
        let joined = helpers
            .into_iter()
            .map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        joined.fold(own, Result::and)
    })?;
    Ok((name, if run.is_halted() { Exit::Interrupted } else { Exit::Done }))
}
