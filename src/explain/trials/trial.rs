//! Follows an assumption through singles and clues.

use std::collections::VecDeque;
use std::ops::Range;

use super::budget::Budget;
use crate::explain::clues::{ClueKind, Clues};
use crate::explain::findings::Link;
use crate::explain::marks::{Cause, Marks};
use crate::explain::units::{Candidate, Unit};
use crate::stop::{Setup, Stopped, Timer};

/// The queue of the large clues, which run last.
const LARGE: usize = 3;

/// A contradiction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Failure {
    Emptied(Unit),
    Broken(usize),
}

/// Links that end in a contradiction, and the earlier events of the trail that they rely on.
#[derive(Default)]
pub struct Proof {
    pub links: Vec<Link<Candidate>>,
    pub needs: Vec<usize>,
}

/// The marks of one puzzle, with what it takes to try things on them and take them back.
pub struct Trial {
    pub marks: Marks,
    pub clues: Clues,
    /// By candidate: whether it is in a known solution, so that assuming it is a waste of time.
    pub is_true: Vec<bool>,
    /// By clue: how many candidates its cells had when it last had nothing to say.
    pub fixpoint_at: Vec<usize>,
    /// The same, for when it last required no value that another cell could take.
    pub undemanding_at: Vec<usize>,
    /// The proofs that [`Cause::Refuted`] refers to.
    pub lemmas: Vec<Proof>,
    /// The failed literals: candidates that lead to a contradiction when they are taken the wrong
    /// way. Then the length of the trail when they were sought.
    pub failed: Vec<Candidate>,
    pub probed_at: usize,
    pub budget: Budget,
    /// By variable: one more than the failures of proofs by cases that it had a part in.
    pub weights: Vec<u64>,
    /// The small clues that were written, those that were derived, the houses, and the large clues.
    waiting: [VecDeque<usize>; LARGE + 1],
    is_waiting: Vec<bool>,
}

impl Trial {
    pub fn new(marks: Marks, setup: &Setup) -> Self {
        let clues = Clues::new(&marks.units, setup);
        Self {
            is_true: vec![false; marks.units.candidates().len()],
            fixpoint_at: vec![usize::MAX; clues.all.len()],
            undemanding_at: vec![usize::MAX; clues.all.len()],
            is_waiting: vec![false; clues.all.len()],
            weights: vec![1; marks.units.network().len()],
            budget: Budget::new(&clues),
            marks,
            clues,
            lemmas: Vec::new(),
            failed: Vec::new(),
            probed_at: usize::MAX,
            waiting: Default::default(),
        }
    }

    /// Drops what it knows of the marks, which are about to gain candidates.
    pub fn forget(&mut self) {
        self.fixpoint_at.fill(usize::MAX);
        self.undemanding_at.fill(usize::MAX);
        self.failed.clear();
        self.probed_at = usize::MAX;
        self.weights.fill(1);
        self.budget.restart();
    }

    pub fn now(&self) -> usize {
        self.marks.trail().len()
    }

    /// The open candidates that may be false.
    pub fn suspects(&self) -> Vec<Candidate> {
        self.marks.open().filter(|&candidate| !self.is_true[candidate]).collect()
    }

    /// Places or removes a candidate, and follows that for so many waves of singles. The caller
    /// undoes it.
    pub fn assume(
        &mut self,
        candidate: Candidate,
        holds: bool,
        waves: usize,
    ) -> Result<(), Failure> {
        let start = self.now();
        if holds {
            self.marks.place(candidate, Cause::Stated);
        } else {
            self.marks.remove(candidate, Cause::Stated);
        }
        self.observe(start, waves)
    }

    /// By candidate: how many open ones it settles, for each of those given.
    pub fn look_ahead(
        &mut self,
        candidates: &[Candidate],
        timer: &mut Timer,
    ) -> Result<Vec<usize>, Stopped> {
        let (root, mut settled) = (self.now(), vec![0; self.is_true.len()]);
        for &candidate in candidates {
            timer.step()?;
            let _ = self.assume(candidate, true, usize::MAX);
            settled[candidate] = self.now() - root;
            self.marks.undo_to(root);
        }
        Ok(settled)
    }

    /// Acts on the events from `seen` on. A wave places all the singles that there are, so what
    /// some number of waves can reach does not depend on any order.
    pub fn observe(&mut self, mut seen: usize, mut waves: usize) -> Result<(), Failure> {
        let outcome = loop {
            if let Some(unit) = self.marks.emptied() {
                break Err(Failure::Emptied(unit));
            }
            if self.marks.singles().is_empty() {
                self.wake_clues(seen);
                seen = self.now();
                let Some(clue) = self.next_clue() else { break Ok(()) };
                if self.clues.run(clue, &self.marks).is_err() {
                    break Err(Failure::Broken(clue));
                }
                self.clues.removed.iter().for_each(|&it| self.marks.remove(it, Cause::Clue(clue)));
                // Its own removals are no news to it.
                self.is_waiting[clue] = true;
                self.wake_clues(seen);
                (self.is_waiting[clue], seen) = (false, self.now());
            } else if waves == 0 {
                break Ok(());
            } else {
                waves -= 1;
                self.place_singles();
            }
        };
        while self.next_clue().is_some() {}
        outcome
    }

    fn place_singles(&mut self) {
        let wave = self.marks.singles().len();
        for index in 0..wave {
            let unit = self.marks.singles()[index];
            if let Some(single) = self.marks.single(unit) {
                self.marks.place(single, Cause::Last(unit));
                if self.marks.emptied().is_some() {
                    return;
                }
            }
        }
        self.marks.forget_singles(wave);
    }

    /// Queues the clues on the cells that events from `start` on have narrowed.
    pub fn wake_clues(&mut self, start: usize) {
        if self.clues.all.is_empty() {
            return;
        }
        let mut previous = None;
        for event in &self.marks.trail()[start..] {
            let var = self.marks.units.var(event.candidate);
            if previous.replace(var) == Some(var) {
                continue;
            }
            for &clue in &self.clues.on[var.index()] {
                if !std::mem::replace(&mut self.is_waiting[clue], true) {
                    let queue = match self.clues.all[clue].kind {
                        _ if !self.clues.is_small(clue) => LARGE,
                        ClueKind::Statement | ClueKind::Part => 0,
                        ClueKind::House => 2,
                        _ => 1,
                    };
                    self.waiting[queue].push_back(clue);
                }
            }
        }
    }

    pub fn next_clue(&mut self) -> Option<usize> {
        self.next_small_clue().or_else(|| self.next_among(LARGE..LARGE + 1))
    }

    pub fn next_small_clue(&mut self) -> Option<usize> {
        self.next_among(0..LARGE)
    }

    #[inline]
    fn next_among(&mut self, queues: Range<usize>) -> Option<usize> {
        let next = self.waiting[queues].iter_mut().find_map(VecDeque::pop_front);
        next.inspect(|&clue| self.is_waiting[clue] = false)
    }
}
