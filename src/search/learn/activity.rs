//! Which candidates took part in the most recent conflicts (VSIDS), and how each last stood.

use super::trail::{Lit, Trail};

/// How much of the top of the heap is weighed for a decision.
const SHORTLIST: usize = 64;
const CEILING: f64 = 1e100;
const ABSENT: u32 = u32::MAX;

pub(super) struct Activity {
    /// By candidate.
    scores: Vec<f64>,
    bump: f64,
    decay: f64,
    /// A binary heap of candidates, best first. It holds every open candidate, and may hold others.
    heap: Vec<u32>,
    /// By candidate: its place in the heap.
    places: Vec<u32>,
    /// By candidate: whether it was placed when it was last not open.
    pub phases: Vec<bool>,
}

impl Activity {
    pub fn new(scores: Vec<f64>, decay: f64) -> Self {
        let candidates = scores.len();
        let (places, phases) = (vec![ABSENT; candidates], vec![true; candidates]);
        let mut activity = Self { scores, bump: 1.0, decay, heap: Vec::new(), places, phases };
        (0..candidates).for_each(|candidate| activity.insert(candidate));
        activity
    }

    #[inline]
    pub fn bump(&mut self, candidate: usize) {
        self.scores[candidate] += self.bump;
        if self.places[candidate] != ABSENT {
            self.sift_up(self.places[candidate] as usize);
        }
    }

    /// Makes later bumps count for more.
    pub fn decay(&mut self) {
        self.bump /= self.decay;
        if self.bump > CEILING {
            self.scores.iter_mut().for_each(|score| *score /= CEILING);
            self.bump /= CEILING;
        }
    }

    #[inline]
    pub fn on_undo(&mut self, lit: Lit) {
        self.phases[lit.candidate()] = lit.is_placement();
        self.insert(lit.candidate());
    }

    /// Of the open candidates near the top, the one whose activity times its `weight` is greatest.
    /// No weight may exceed 1.
    pub fn best(&mut self, trail: &Trail, weight: impl Fn(usize) -> f64) -> Option<usize> {
        let mut best = (0.0, self.top(trail)?);
        for candidate in self.heap.iter().take(SHORTLIST).map(|&candidate| candidate as usize) {
            if trail.is_open(candidate)
                && self.scores[candidate] > best.0
                && self.scores[candidate] * weight(candidate) > best.0
            {
                best = (self.scores[candidate] * weight(candidate), candidate);
            }
        }
        Some(best.1)
    }

    fn top(&mut self, trail: &Trail) -> Option<usize> {
        loop {
            let candidate = *self.heap.first()? as usize;
            if trail.is_open(candidate) {
                return Some(candidate);
            }
            self.places[candidate] = ABSENT;
            self.heap.swap_remove(0);
            if !self.heap.is_empty() {
                self.sift_down(0);
            }
        }
    }

    #[inline]
    fn insert(&mut self, candidate: usize) {
        if self.places[candidate] == ABSENT {
            self.heap.push(candidate as u32);
            self.sift_up(self.heap.len() - 1);
        }
    }

    #[inline]
    fn score_at(&self, place: usize) -> f64 {
        self.scores[self.heap[place] as usize]
    }

    #[inline]
    fn put(&mut self, candidate: u32, place: usize) {
        self.heap[place] = candidate;
        self.places[candidate as usize] = place as u32;
    }

    fn sift_up(&mut self, mut place: usize) {
        let (candidate, score) = (self.heap[place], self.score_at(place));
        while place > 0 && self.score_at((place - 1) / 2) < score {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(candidate, place);
    }

    fn sift_down(&mut self, mut place: usize) {
        let (candidate, score) = (self.heap[place], self.score_at(place));
        while 2 * place + 1 < self.heap.len() {
            let (left, right) = (2 * place + 1, (2 * place + 2).min(self.heap.len() - 1));
            let child = if self.score_at(right) > self.score_at(left) { right } else { left };
            if self.score_at(child) <= score {
                break;
            }
            self.put(self.heap[child], place);
            place = child;
        }
        self.put(candidate, place);
    }
}
