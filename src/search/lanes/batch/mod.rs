//! Searches a batch of puzzles in lanes: hundreds of depth-first searches in step.
//!
//! A round deals one open subtree to each lane, sweeps them all a few times, and replaces each by
//! nothing, by itself, or by the two sides of a guess. While there are puzzles to spare each has
//! one lane. After that the idle lanes take further subtrees of the puzzles that are left, so a
//! single hard puzzle fills the vector too.

mod job;
mod rows;
mod scores;
mod solutions;
mod status;

use std::ops::ControlFlow;
use std::sync::Arc;

use crate::constraints::all_different::sweep::{Plan, sweep};
use crate::engine::{LANES, LaneDomains, Simd};
use crate::error::Result;
use crate::lists::Lists;
use crate::platform::Instant;
use crate::presolve::Compiled;
use crate::search::{End, Givens, Goal, Method, Request, SolutionSink, Stats};
use crate::stop::Stop;
use job::{Job, Round, RowSink};
use rows::Packer;
use solutions::Solutions;
use status::Classifier;

/// Fewer leave lanes still moving; more sweep lanes that have already failed.
const SWEEPS_PER_ROUND: usize = 4;
/// Puzzles finish out of order, so their solutions are held back. With a higher limit than this
/// they are searched one at a time instead, and streamed.
const MAX_HELD_SOLUTIONS: u64 = 16;

/// Ends the report of the puzzle with this index. It may go on with one that is paused.
type Finish<'a> = &'a mut dyn FnMut(usize, &Stats, &mut dyn SolutionSink) -> Result<()>;

pub(crate) struct BatchLanes {
    plan: Arc<Plan>,
    classifier: Classifier,
    packer: Packer,
    solutions: Solutions,
    store: LaneDomains,
    /// By lane. Those in use come first; the others keep their memory for later.
    jobs: Vec<Job>,
    /// By puzzle of the batch.
    all_stats: Vec<Stats>,
    /// The rows of the solutions that wait for their turn.
    held: Vec<u64>,
    /// Rounds after which a puzzle with no solution yet ends as [`End::Paused`].
    max_rounds: u64,
}

impl BatchLanes {
    /// In a trial, this plus a given's code says that the cell has any other value.
    pub const DENIED: u8 = 128;

    pub fn new(compiled: &Compiled, plan: Arc<Plan>, simd: Simd) -> Self {
        Self {
            classifier: Classifier::new(compiled, &plan),
            packer: Packer::new(compiled, &plan),
            solutions: Solutions::new(&compiled.network, &plan),
            store: LaneDomains::new(simd, plan.words),
            jobs: (0..LANES).map(|_| Job::default()).collect(),
            all_stats: Vec::new(),
            held: Vec::new(),
            max_rounds: u64::MAX,
            plan,
        }
    }

    /// Gives up on puzzles that show no solution in this many rounds, and leaves them paused.
    pub fn with_max_rounds(self, rounds: u64) -> Self {
        Self { max_rounds: rounds.min(job::MAX_CARRIED - 1), ..self }
    }

    /// After a cancellation, puzzles that were not begun are not reported.
    pub fn run(&mut self, request: Request, sink: &mut dyn SolutionSink) -> Result<()> {
        self.run_with(request, sink, &mut |_, stats, sink| {
            sink.finish(stats);
            Ok(())
        })
    }

    /// Like [`run`](Self::run), but leaves the end of each puzzle's report to `finish`.
    pub fn run_with(
        &mut self,
        request: Request,
        sink: &mut dyn SolutionSink,
        finish: Finish,
    ) -> Result<()> {
        let (Request { givens, goal, stop }, plan) = (request, Arc::clone(&self.plan));
        self.packer.read_as(&plan, givens.lowest, None);
        if goal.shows_solutions && goal.limit > MAX_HELD_SOLUTIONS {
            let mut solutions = self.solutions.clone();
            for puzzle in (0..givens.puzzles()).take_while(|_| !stop.is_cancelled()) {
                let alone = Request { givens: givens.only(puzzle), ..request };
                self.run_rounds(alone, |_, row: &[u64]| solutions.show(&plan, (row, None), sink));
                finish(puzzle, &self.all_stats[0], sink)?;
            }
            return Ok(());
        }
        let (mut rows, mut puzzles) = (std::mem::take(&mut self.held), Vec::new());
        self.run_rounds(request, |puzzle, row: &[u64]| {
            puzzles.push(puzzle);
            rows.extend_from_slice(row);
            ControlFlow::Continue(())
        });
        let holds = self.solutions.check(&plan, &rows, &mut self.store);
        let by_puzzle = Lists::grouped(givens.puzzles(), puzzles.iter().copied().zip(0..));
        for (puzzle, stats) in self.all_stats.iter().enumerate() {
            let _ = by_puzzle[puzzle].iter().try_for_each(|&at| {
                let row = &rows[at * plan.words..][..plan.words];
                self.solutions.show(&plan, (row, holds[at].then(|| givens.only(puzzle))), sink)
            });
            finish(puzzle, stats, sink)?;
        }
        rows.clear();
        self.held = rows;
        Ok(())
    }

    /// Seeks one solution of each puzzle, whose codes may [deny](Self::DENIED) values.
    pub fn try_each(&mut self, givens: Givens, stop: &Stop) -> impl Iterator<Item = End> {
        self.packer.read_as(&self.plan, givens.lowest, Some(Self::DENIED));
        let goal = Goal { limit: 1, shows_solutions: false };
        self.run_rounds(Request { givens, goal, stop }, |_, _: &[u64]| ControlFlow::Continue(()));
        let ends = self.all_stats.iter().map(|stats| stats.end);
        ends.chain(std::iter::repeat(End::Stopped)).take(givens.puzzles())
    }

    /// Searches the puzzles side by side, and leaves stats for each one that it began.
    fn run_rounds(&mut self, Request { givens, goal, stop }: Request, mut sink: impl RowSink) {
        let Self { plan, classifier, packer, store, jobs, all_stats, max_rounds, .. } = self;
        let (plan, max_rounds, mut waiting) = (&**plan, *max_rounds, 0..givens.puzzles());
        let timeout = stop.time_left().map_or(f64::INFINITY, |timeout| timeout.as_secs_f64());
        let mut clock = Instant::now();
        let mut active = 0;
        for puzzle in waiting.by_ref().take(jobs.len()) {
            jobs[active].begin(puzzle);
            packer.pack(plan, givens.codes(puzzle), store, active);
            active += 1;
        }
        all_stats.clear();
        all_stats.resize(waiting.end, Stats::default());
        while active > 0 {
            let busy = share_idle_lanes(store, &mut jobs[..active]);
            store.transpose();
            sweep(store, plan, SWEEPS_PER_ROUND);
            classifier.classify(store, plan);
            store.transpose();

            // A puzzle is charged its lanes' share of the time, as if it had run alone.
            let started = std::mem::replace(&mut clock, Instant::now());
            let seconds_per_lane = (clock - started).as_secs_f64() / busy as f64;
            let mut allowed = timeout;
            if stop.is_cancelled() {
                (waiting.end, allowed) = (waiting.start, 0.0);
                all_stats.truncate(waiting.end);
            }
            let sink = &mut sink;
            let mut round = Round { store, plan, classifier, goal, max_rounds, sink };
            for lane in (0..active).rev() {
                let job = &mut jobs[lane];
                job.charge(seconds_per_lane);
                let end = match job.advance(&mut round, lane) {
                    ControlFlow::Break(end) => end,
                    _ if job.stats.seconds >= allowed => End::Stopped,
                    _ => continue,
                };
                let propagations = job.stats.propagations * SWEEPS_PER_ROUND as u64;
                all_stats[job.puzzle] =
                    Stats { end, propagations, method: Method::Lanes, ..job.stats };
                if let Some(puzzle) = waiting.next() {
                    job.begin(puzzle);
                    packer.pack(plan, givens.codes(puzzle), round.store, lane);
                } else {
                    active -= 1;
                    jobs.swap(lane, active);
                    round.store.copy_row(active, lane);
                }
            }
        }
    }
}

/// Lends the lanes that have no puzzle to those that do. Returns the number of lanes in use.
fn share_idle_lanes(store: &mut LaneDomains, jobs: &mut [Job]) -> usize {
    let mut busy = jobs.len();
    for (jobs_left, job) in (1..jobs.len() + 1).rev().zip(jobs) {
        if busy == LANES {
            break;
        }
        busy = job.borrow(store, busy..busy + (LANES - busy).div_ceil(jobs_left));
    }
    busy
}
