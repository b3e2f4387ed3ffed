//! Two learners that split a hard puzzle between them.
//!
//! One takes a candidate as its first decision, and the other its opposite. At counted points they
//! swap their short clauses, and split afresh. Together they need about as many conflicts as one
//! alone, so the team is the same on one thread as on two, and so is the solution that it finds.

use super::Learner;
use super::trail::Lit;
use crate::error::Result;
use crate::platform::threads;
use crate::search::interface::{Search, Step};
use crate::search::{End, Stats};
use crate::stop::{Stopped, Timer};

/// The glue of each clause, and its literals.
pub(super) type Outbox = Vec<(u32, Vec<Lit>)>;

/// It excludes each solution by a clause, so it suits a search for few. All its learners' atoms
/// must be candidates.
pub(in crate::search) struct Team<F> {
    /// The second joins once the puzzle has proved hard.
    members: Vec<Learner>,
    /// Makes the learner of this number.
    make: F,
    /// The conflicts of all members at which they next meet.
    meet_at: u64,
    /// The member that is at a solution.
    finder: Option<usize>,
    /// A clause against each earlier solution.
    excluded: Vec<Vec<Lit>>,
}

impl<F: Fn(usize) -> Learner> Team<F> {
    pub fn new(make: F) -> Self {
        let first = make(0);
        debug_assert!(!first.is_mixed && first.propagation.propagators.is_none());
        let meet_at = first.schedule.tuning.conflicts_alone;
        Self { members: vec![first], make, meet_at, finder: None, excluded: Vec::new() }
    }

    fn meet(&mut self, timer: &mut Timer) -> Result<(), Stopped> {
        if let [first] = &mut self.members[..] {
            let mut second = (self.make)(1);
            first.outbox = Some(first.propagation.clauses.learnt().collect());
            let known = &first.propagation.trail.lits()[..first.propagation.trail.end_of(0)];
            known.iter().for_each(|&lit| second.propagation.add_unit(lit));
            self.excluded.iter().for_each(|clause| second.propagation.adopt(clause, 0));
            (second.outbox, second.activity) =
                (Some(Vec::new()), first.activity.reopened(first.residual.len()));
            self.members.push(second);
        }
        for (from, to) in [(0, 1), (1, 0)] {
            let clauses = self.members[from].outbox.replace(Vec::new()).unwrap_or_default();
            self.members[to].undo_to(0);
            clauses.iter().for_each(|(glue, lits)| self.members[to].propagation.adopt(lits, *glue));
        }
        let split = self.members[0].best_split(timer)?;
        (self.members[0].side, self.members[1].side) = (split, split.map(|lit| !lit));
        self.meet_at = self.stats().failures + self.members[0].schedule.tuning.meeting_interval;
        Ok(())
    }

    /// Rules out the solution that a member is at.
    fn exclude(&mut self, finder: usize) {
        let Learner { propagation, residual, .. } = &self.members[finder];
        let placed = propagation.trail.lits().iter().filter(|lit| lit.is_positive());
        let others = placed.filter(|lit| residual.is_shown(lit.atom())).map(|&lit| !lit);
        let clause = Vec::from_iter(others);
        for member in &mut self.members {
            member.undo_to(0);
            member.is_at_solution = false;
            member.propagation.adopt(&clause, 0);
        }
        self.excluded.push(clause);
    }
}

impl<F: Fn(usize) -> Learner> Search for Team<F> {
    fn next(&mut self, until: u64, timer: &mut Timer) -> Result<Step> {
        if let Some(finder) = self.finder.take() {
            self.exclude(finder);
        }
        // A meeting goes back to the root, so it waits rather than undo what belief has placed.
        let is_due = self.stats().failures >= self.meet_at
            && (self.members.len() == 1
                || !self.members.iter().any(|it| it.schedule.is_on_belief()));
        if is_due && self.meet(timer).is_err() {
            return Ok(Step::End(End::Stopped));
        }
        let share = until.saturating_sub(self.work()).div_ceil(self.members.len() as u64);
        let is_parallel =
            self.members.len() > 1 && self.members[0].strategy.settings.threads.spare() > 0;
        // Each needs a timer of its own, and all have the same deadline.
        let turn = |member: &mut Learner| {
            member.next(member.work().saturating_add(share), &mut timer.clone())
        };
        // Both always finish their turns, or what follows would depend on the threads.
        let steps = match is_parallel {
            true => threads::map(&mut self.members, turn),
            false => self.members.iter_mut().map(turn).collect(),
        };
        for (member, step) in steps.into_iter().enumerate() {
            match step? {
                Step::End(End::Paused) => {}
                step => {
                    self.finder = (step == Step::Solution).then_some(member);
                    return Ok(step);
                }
            }
        }
        Ok(Step::End(End::Paused))
    }

    fn solution(&self, into: &mut Vec<i64>) {
        self.finder.iter().for_each(|&finder| self.members[finder].solution(into));
    }

    fn work(&self) -> u64 {
        self.members.iter().map(Learner::work).sum()
    }

    fn stats(&self) -> Stats {
        let mut stats = self.members[0].stats();
        self.members[1..].iter().for_each(|member| stats.add_counters(&member.stats()));
        stats
    }
}

impl Learner {
    /// Of the most active candidates, the one of which both sides propagate furthest, to a fixpoint
    /// or a conflict. The trail must be at the root.
    fn best_split(&mut self, timer: &mut Timer) -> Result<Option<Lit>, Stopped> {
        if self.propagation.propagate(timer)?.is_some() {
            self.propagation.is_refuted = true;
            return Ok(None);
        }
        let (root, mut best) = (self.propagation.trail.len(), None);
        for candidate in self.most_active(self.schedule.tuning.split_trials) {
            let mut merit = 1;
            for side in [Lit::placed(candidate), Lit::removed(candidate)] {
                self.propagation.decide(side);
                self.propagation.propagate(timer)?;
                merit *= self.propagation.trail.len() - root;
                self.propagation.undo_to(0, |_| {});
            }
            best = best.max(Some((merit, Lit::placed(candidate))));
        }
        Ok(best.map(|best| best.1))
    }
}
