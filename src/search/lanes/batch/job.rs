//! One puzzle's search while it has a lane.
//!
//! Its own lane holds the node that a plain depth-first search would be at, and lanes that it
//! borrows hold the subtrees that come next. Solutions are reported in depth-first order however
//! many lanes it has, so they do not depend on the other puzzles or on the threads.
//!
//! Nor may the point at which it gives up. So a row in the frontier carries, in its spare bits,
//! the rounds spent on borrowed lanes just before it, and they count once it is reached.

use std::ops::{ControlFlow, Range};

use super::status::{Classifier, Status};
use crate::constraints::all_different::sweep::{Plan, SPARE_BITS};
use crate::engine::LaneDomains;
use crate::search::{End, Goal, Stats};

/// A frontier of more words than this borrows no lanes, so that it stops widening.
const MAX_FRONTIER_WORDS: usize = 1 << 22;

const CARRY_SHIFT: usize = u64::BITS as usize - SPARE_BITS;
/// The most rounds that a row can carry. A limit on rounds must be less, or else without end.
pub(super) const MAX_CARRIED: u64 = (1 << SPARE_BITS) - 1;

/// Hears of a solution: its puzzle and its row.
pub(super) trait RowSink: FnMut(usize, &[u64]) -> ControlFlow<()> {}
impl<F: FnMut(usize, &[u64]) -> ControlFlow<()>> RowSink for F {}

/// A store that has just been swept and classified, and where its solutions go.
pub(super) struct Round<'a, F> {
    pub store: &'a mut LaneDomains,
    pub plan: &'a Plan,
    pub classifier: &'a Classifier,
    pub goal: Goal,
    /// Rounds after which a puzzle with no solution yet is given up.
    pub max_rounds: u64,
    pub sink: &'a mut F,
}

impl<F> Round<'_, F> {
    #[inline(always)]
    fn status(&self, lane: usize) -> Status {
        Status::read(self.store.last_word(lane))
    }
}

#[derive(Default)]
pub(super) struct Job {
    pub puzzle: usize,
    /// The rows of the subtrees that are not in the store. The last is the next in order.
    frontier: Vec<u64>,
    borrowed: Range<usize>,
    /// By borrowed lane: the rounds that its row was carrying.
    carried: Vec<u64>,
    /// The rounds that the search would have taken so far with no borrowed lanes.
    rounds: u64,
    /// Its `propagations` are rounds, for each lane.
    pub stats: Stats,
}

impl Job {
    #[inline(always)]
    pub fn begin(&mut self, puzzle: usize) {
        (self.puzzle, self.borrowed, self.stats) = (puzzle, 0..0, Stats::default());
        self.rounds = 0;
        self.frontier.clear();
    }

    /// Fills as many of the `offered` lanes as it has subtrees for. Returns the first one left.
    pub fn borrow(&mut self, store: &mut LaneDomains, offered: Range<usize>) -> usize {
        self.borrowed = offered.start..offered.start;
        self.carried.clear();
        while self.borrowed.end < offered.end
            && self.frontier.len() <= MAX_FRONTIER_WORDS
            && let Some(rounds) = self.pop_into(store, self.borrowed.end)
        {
            self.carried.push(rounds);
            self.borrowed.end += 1;
        }
        self.borrowed.end
    }

    #[inline(always)]
    pub fn charge(&mut self, seconds_per_lane: f64) {
        self.stats.seconds += seconds_per_lane;
        self.stats.propagations += 1;
        if !self.borrowed.is_empty() {
            self.stats.seconds += seconds_per_lane * self.borrowed.len() as f64;
            self.stats.propagations += self.borrowed.len() as u64;
        }
    }

    /// Acts on the statuses, and leaves the next node in its own lane. Breaks when there is none.
    #[inline(always)]
    pub fn advance<F: RowSink>(&mut self, round: &mut Round<F>, lane: usize) -> ControlFlow<End> {
        self.spend(1, round.max_rounds)?;
        let status = round.status(lane);
        if let Status::Stalled { .. } | Status::Moving = status {
            if !self.borrowed.is_empty() {
                self.give_back(round, false)?;
            }
            if let Status::Stalled { cell } = status {
                self.guess(round, lane, cell);
            }
            return ControlFlow::Continue(());
        }
        self.close(round, lane, status, true)?;
        if !self.borrowed.is_empty() {
            self.give_back(round, true)?;
        }
        match self.pop_into(round.store, lane) {
            Some(rounds) => self.spend(rounds, round.max_rounds),
            None => ControlFlow::Break(End::Exhausted),
        }
    }

    #[inline(always)]
    fn spend(&mut self, rounds: u64, max_rounds: u64) -> ControlFlow<End> {
        self.rounds += rounds;
        if self.rounds > max_rounds && self.stats.solutions == 0 {
            ControlFlow::Break(End::Paused)
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Counts a lane that has failed or is solved, and says whether it did. A solution that must
    /// be shown is left alone until it `is_next` in order.
    #[inline(always)]
    fn close<F: RowSink>(
        &mut self,
        round: &mut Round<F>,
        lane: usize,
        status: Status,
        is_next: bool,
    ) -> ControlFlow<End, bool> {
        let mut flow = ControlFlow::Continue(());
        match status {
            Status::Failed => {
                self.stats.nodes += 1;
                self.stats.failures += 1;
                return ControlFlow::Continue(true);
            }
            Status::Solved if !round.goal.shows_solutions => {}
            Status::Solved if is_next => {
                let end = self.frontier.len();
                self.frontier.extend(round.store.row(lane));
                flow = (round.sink)(self.puzzle, &self.frontier[end..]);
                self.frontier.truncate(end);
            }
            _ => return ControlFlow::Continue(false),
        }
        self.stats.nodes += 1;
        self.stats.count_solution(round.goal)?;
        flow.map_break(|()| End::Stopped).map_continue(|()| true)
    }

    /// Returns what is left of the borrowed lanes to the frontier.
    #[inline(never)]
    fn give_back<F: RowSink>(&mut self, round: &mut Round<F>, are_next: bool) -> ControlFlow<End> {
        let mut lanes = std::mem::take(&mut self.borrowed);
        let first = lanes.start;
        while are_next
            && !lanes.is_empty()
            && let status @ (Status::Failed | Status::Solved) = round.status(lanes.start)
        {
            self.spend(self.carried[lanes.start - first] + 1, round.max_rounds)?;
            self.close(round, lanes.start, status, true)?;
            lanes.start += 1;
        }
        for lane in lanes.rev() {
            let status = round.status(lane);
            if let Status::Stalled { cell } = status {
                self.guess(round, lane, cell);
            }
            if !self.close(round, lane, status, false)? {
                self.push(round.store, lane);
            }
            // A solution that waits will be swept again, and counted then.
            let rounds = self.carried[lane - first] + u64::from(status != Status::Solved);
            if let Some(last) = self.frontier.last_mut() {
                *last += rounds.min(MAX_CARRIED - (*last >> CARRY_SHIFT)) << CARRY_SHIFT;
            }
        }
        ControlFlow::Continue(())
    }

    /// Leaves the cell its lowest value, and pushes the row with all its others.
    #[inline(always)]
    fn guess<F>(&mut self, round: &mut Round<F>, lane: usize, cell: usize) {
        let Round { store, plan, classifier, .. } = round;
        let (word, shift) = classifier.place(cell);
        self.stats.nodes += 1;
        let start = self.frontier.len();
        self.push(store, lane);
        let bits = store.word_mut(lane, word);
        let values = *bits & ((1 << plan.values) - 1) << shift;
        let lowest = values & values.wrapping_neg();
        self.frontier[start + word] ^= lowest;
        *bits ^= values ^ lowest;
    }

    #[inline(always)]
    fn push(&mut self, store: &LaneDomains, lane: usize) {
        self.frontier.extend(store.row(lane));
        self.frontier.last_mut().into_iter().for_each(|last| *last &= (1 << CARRY_SHIFT) - 1);
    }

    /// Returns the rounds that the row carried, if there was a row.
    #[inline(always)]
    fn pop_into(&mut self, store: &mut LaneDomains, lane: usize) -> Option<u64> {
        let (start, carried) =
            (self.frontier.len().checked_sub(store.words)?, self.frontier.last()? >> CARRY_SHIFT);
        store.set_row(lane, self.frontier[start..].iter().copied());
        self.frontier.truncate(start);
        Some(carried)
    }
}
