//! Lanes first, and the portfolio for the few puzzles that they make no headway on.

use std::ops::ControlFlow;

use super::{End, Givens, Goal, Lanes, Portfolio, Report, Search, Tally};
use crate::error::Result;
use crate::platform::Instant;
use crate::stop::Stop;

/// Several times what the hardest known 9x9 puzzles take.
const PATIENCE_IN_ROUNDS: u64 = 8_000;
const MAX_LIMIT_WITHOUT_LANES: u64 = 2;

pub(crate) struct Relay {
    /// It is called when lanes are first wanted, and gives none if they do not suit the network.
    make_lanes: Option<Box<dyn FnOnce() -> Option<Lanes> + Send>>,
    lanes: Option<Lanes>,
    portfolio: Portfolio,
}

impl Relay {
    pub fn new(
        make_lanes: impl FnOnce() -> Option<Lanes> + Send + 'static,
        portfolio: Portfolio,
    ) -> Self {
        Self { make_lanes: Some(Box::new(make_lanes)), lanes: None, portfolio }
    }
}

impl Search for Relay {
    fn run(
        &mut self,
        puzzles: Givens,
        goal: Goal,
        stop: &Stop,
        report: &mut dyn Report,
    ) -> Result<()> {
        // Lanes take some hundred rounds to go deep, and a model file brings no batch to share them.
        let is_wanted = puzzles.cells > 0 || goal.limit > MAX_LIMIT_WITHOUT_LANES;
        let mut setup_seconds = 0.0;
        if let Some(make_lanes) = self.make_lanes.take_if(|_| is_wanted) {
            let started = Instant::now();
            self.lanes = make_lanes().map(|lanes| lanes.with_patience(PATIENCE_IN_ROUNDS));
            setup_seconds = started.elapsed().as_secs_f64();
        }
        let Some(lanes) = self.lanes.as_mut().filter(|_| is_wanted) else {
            return self.portfolio.run(puzzles, goal, stop, report);
        };
        let mut handover = Handover {
            portfolio: &mut self.portfolio,
            puzzles,
            puzzle: 0,
            goal,
            stop,
            report,
            setup_seconds,
            outcome: Ok(()),
        };
        lanes.run(puzzles, goal, stop, &mut handover)?;
        handover.outcome
    }
}

/// Passes on the report of lanes, with the portfolio's in place of each puzzle that is stuck.
struct Handover<'a> {
    portfolio: &'a mut Portfolio,
    puzzles: Givens<'a>,
    puzzle: usize,
    goal: Goal,
    stop: &'a Stop,
    report: &'a mut dyn Report,
    /// It counts towards the first puzzle.
    setup_seconds: f64,
    outcome: Result<()>,
}

impl Report for Handover<'_> {
    fn solution(&mut self, assignment: &[i64]) -> ControlFlow<()> {
        if self.outcome.is_ok() { self.report.solution(assignment) } else { ControlFlow::Break(()) }
    }

    fn finish(&mut self, tally: &Tally) {
        let tally =
            &Tally { seconds: tally.seconds + std::mem::take(&mut self.setup_seconds), ..*tally };
        match (&self.outcome, tally.end) {
            (Err(_), _) => {}
            (_, End::Stuck) => {
                self.outcome = self.portfolio.search(
                    self.puzzles.only(self.puzzle),
                    self.goal,
                    self.stop,
                    tally,
                    self.report,
                )
            }
            _ => self.report.finish(tally),
        }
        self.puzzle += 1;
    }
}
