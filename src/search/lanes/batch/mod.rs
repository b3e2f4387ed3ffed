//! Searches a batch of puzzles in lanes: hundreds of depth-first searches in step.
//!
//! A round deals one open subtree to each lane, sweeps them all a few times, and replaces each by
//! nothing, by itself, or by the two sides of a guess. While there are puzzles to spare each has
//! one lane. After that the idle lanes take further subtrees of the puzzles that are left, so a
//! single hard puzzle fills the vector too.

mod job;
mod rows;
mod status;

use std::ops::ControlFlow;
use std::sync::Arc;

use crate::constraints::all_different::sweep::{Plan, sweep};
use crate::engine::{LaneDomains, Simd};
use crate::error::Result;
use crate::platform::Instant;
use crate::presolve::Compiled;
use crate::search::{End, Givens, Goal, Method, Request, SolutionSink, Stats};
use crate::stop::Stop;
use job::{Job, Round, RowSink};
use rows::Packer;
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
    store: LaneDomains,
    /// By lane. Those in use come first; the others keep their memory for later.
    jobs: Vec<Job>,
    /// By puzzle of the batch.
    all_stats: Vec<Stats>,
    /// Solutions that wait for their turn: the puzzle and the start of the row, and then the rows.
    held: (Vec<(usize, usize)>, Vec<u64>),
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
            store: LaneDomains::new(simd, plan.words),
            jobs: (0..simd.lanes()).map(|_| Job::default()).collect(),
            all_stats: Vec::new(),
            held: Default::default(),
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
        let mut solution = Unpacked::new(&plan);
        self.packer.count_from(&plan, givens.lowest);
        if goal.shows_solutions && goal.limit > MAX_HELD_SOLUTIONS {
            for puzzle in (0..givens.puzzles()).take_while(|_| !stop.is_cancelled()) {
                let alone = Request { givens: givens.only(puzzle), ..request };
                self.run_rounds(alone, |_, row: &[u64]| sink.solution(solution.of(row)));
                finish(puzzle, &self.all_stats[0], sink)?;
            }
            return Ok(());
        }
        let (mut held, mut rows) = std::mem::take(&mut self.held);
        self.run_rounds(request, |puzzle, row: &[u64]| {
            held.push((puzzle, rows.len()));
            rows.extend_from_slice(row);
            ControlFlow::Continue(())
        });
        held.sort_by_key(|&(puzzle, _)| puzzle);
        let mut in_order = held.drain(..).peekable();
        for (puzzle, stats) in self.all_stats.iter().enumerate() {
            let mut flow = ControlFlow::Continue(());
            while let Some((_, start)) = in_order.next_if(|held| held.0 == puzzle) {
                if flow.is_continue() {
                    flow = sink.solution(solution.of(&rows[start..start + plan.words]));
                }
            }
            finish(puzzle, stats, sink)?;
        }
        drop(in_order);
        rows.clear();
        self.held = (held, rows);
        Ok(())
    }

    /// Seeks one solution of each puzzle, whose codes may [deny](Self::DENIED) values.
    pub fn try_each(&mut self, givens: Givens, stop: &Stop) -> impl Iterator<Item = End> {
        self.packer.count_from(&self.plan, givens.lowest);
        self.packer.deny_from(&self.plan, Self::DENIED);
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
    let (lanes, mut busy) = (store.simd().lanes(), jobs.len());
    for (jobs_left, job) in (1..jobs.len() + 1).rev().zip(jobs) {
        if busy == lanes {
            break;
        }
        busy = job.borrow(store, busy..busy + (lanes - busy).div_ceil(jobs_left));
    }
    busy
}

/// Turns solved rows into a value for each variable.
struct Unpacked<'a> {
    plan: &'a Plan,
    by_cell: Vec<i64>,
    /// Unused when cells and variables are in the same order, as they nearly always are.
    by_variable: Option<Vec<i64>>,
}

impl<'a> Unpacked<'a> {
    fn new(plan: &'a Plan) -> Self {
        let by_cell = vec![0; plan.cells.len()];
        Self { plan, by_variable: (!plan.cell_of.is_sorted()).then(|| by_cell.clone()), by_cell }
    }

    fn of(&mut self, row: &[u64]) -> &[i64] {
        rows::unpack(self.plan, row, &mut self.by_cell);
        let Some(by_variable) = &mut self.by_variable else { return &self.by_cell };
        for (value, &cell) in by_variable.iter_mut().zip(&self.plan.cell_of) {
            *value = self.by_cell[cell];
        }
        by_variable
    }
}
