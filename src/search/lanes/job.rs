//! One puzzle's search while it has lanes.

use std::ops::ControlFlow;

use super::verdict::{Judge, Verdict};
use crate::propagate::sweep::{Board, Plan};
use crate::search::{End, Goal, Tally};

/// A frontier of more words than this gets one lane, so that it stops widening.
const MAX_FRONTIER_WORDS: usize = 1 << 22;

#[derive(Default)]
pub(super) struct Job {
    pub puzzle: usize,
    /// The rows of the open subtrees. The last is the next in depth-first order.
    pub frontier: Vec<u64>,
    /// How many of them are on the board.
    pub lanes: usize,
    pub tally: Tally,
}

impl Job {
    /// Moves the next subtrees onto the board, from lane `first` on: one, and up to `extra` more.
    #[inline(always)]
    pub fn deal(&mut self, board: &mut Board, words: usize, first: usize, extra: usize) {
        let mut end = self.frontier.len();
        let most = if end > MAX_FRONTIER_WORDS { 1 } else { 1 + extra };
        self.lanes = 0;
        while end > 0 && self.lanes < most {
            board.write_row(first + self.lanes, &self.frontier[end - words..end]);
            end -= words;
            self.lanes += 1;
        }
        self.frontier.truncate(end);
    }

    /// Takes the swept subtrees back, replacing each by what follows from it. Breaks when the
    /// search is over.
    ///
    /// Solutions are reported in depth-first order however many lanes the job has, so the result
    /// does not depend on the vector width or on the other puzzles. A solution that is found
    /// ahead of its turn waits in the frontier.
    #[inline(always)]
    pub fn collect(
        &mut self,
        (board, plan, judge): (&Board, &Plan, &Judge),
        first: usize,
        goal: Goal,
        report: &mut impl FnMut(usize, &[u64]) -> ControlFlow<()>,
    ) -> ControlFlow<End> {
        let mut lanes = first..first + self.lanes;
        while goal.shows_solutions && !lanes.is_empty() {
            match judge.read(board.last_word(lanes.start)) {
                Verdict::Failed => self.fail(),
                Verdict::Solved => {
                    let end = self.frontier.len();
                    self.frontier.extend(board.row(lanes.start));
                    let flow = report(self.puzzle, &self.frontier[end..]);
                    self.frontier.truncate(end);
                    self.succeed(goal)?;
                    flow.map_break(|()| End::Stopped)?;
                }
                _ => break,
            }
            lanes.start += 1;
        }

        for lane in lanes.rev() {
            match judge.read(board.last_word(lane)) {
                Verdict::Failed => self.fail(),
                Verdict::Solved if !goal.shows_solutions => self.succeed(goal)?,
                Verdict::Solved | Verdict::Moving => self.frontier.extend(board.row(lane)),
                Verdict::Stalled { word, shift } => self.split(board, plan, lane, word, shift),
            }
        }
        if self.frontier.is_empty() {
            ControlFlow::Break(End::Exhausted)
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Pushes the row without the cell's lowest value, and on top of it the row with only that.
    #[inline(always)]
    fn split(&mut self, board: &Board, plan: &Plan, lane: usize, word: usize, shift: u32) {
        self.tally.nodes += 1;
        let start = self.frontier.len();
        self.frontier.extend(board.row(lane));
        self.frontier.extend(board.row(lane));
        let (rest, guess) = self.frontier[start..].split_at_mut(plan.words);
        let cell = rest[word] & ((1 << plan.values) - 1) << shift;
        let lowest = cell & cell.wrapping_neg();
        rest[word] ^= lowest;
        guess[word] ^= cell ^ lowest;
    }

    #[inline(always)]
    fn fail(&mut self) {
        self.tally.nodes += 1;
        self.tally.failures += 1;
    }

    #[inline(always)]
    fn succeed(&mut self, goal: Goal) -> ControlFlow<End> {
        self.tally.nodes += 1;
        self.tally.count_solution(goal)
    }
}
