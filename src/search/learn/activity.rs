//! Which atoms took part in the most recent conflicts (VSIDS), and how each last stood.

use super::trail::{Lit, Trail};

/// How much of the top of the heap is weighed for a decision.
const SHORTLIST: usize = 128;
const CEILING: f64 = 1e100;
const ABSENT: u32 = u32::MAX;

pub(super) struct Activity {
    /// By atom.
    scores: Vec<f64>,
    bump: f64,
    decay: f64,
    /// A binary heap of atoms, best first. It holds every open atom, and may hold others.
    heap: Vec<u32>,
    /// By atom: its place in the heap.
    places: Vec<u32>,
    /// By atom: whether it was true when it was last not open.
    pub phases: Vec<bool>,
}

impl Activity {
    pub fn new(scores: Vec<f64>, decay: f64) -> Self {
        let atoms = scores.len();
        let (places, phases) = (vec![ABSENT; atoms], vec![true; atoms]);
        let mut activity = Self { scores, bump: 1.0, decay, heap: Vec::new(), places, phases };
        (0..atoms).for_each(|atom| activity.insert(atom));
        activity
    }

    /// New atoms are tried last.
    #[inline]
    pub fn grow(&mut self, atoms: usize) {
        for atom in self.scores.len()..atoms {
            self.scores.push(0.0);
            self.places.push(ABSENT);
            self.phases.push(true);
            self.insert(atom);
        }
    }

    /// A copy of the first so many atoms, which takes them all to be open.
    pub fn reopened(&self, atoms: usize) -> Self {
        let (scores, phases) = (self.scores[..atoms].to_vec(), self.phases[..atoms].to_vec());
        Self { bump: self.bump, phases, ..Self::new(scores, self.decay) }
    }

    pub fn score(&self, atom: usize) -> f64 {
        self.scores[atom]
    }

    #[inline]
    pub fn bump(&mut self, atom: usize) {
        self.scores[atom] += self.bump;
        if self.places[atom] != ABSENT {
            self.sift_up(self.places[atom] as usize);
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
    pub fn on_undo(&mut self, lits: &[Lit]) {
        for lit in lits {
            self.phases[lit.atom()] = lit.is_positive();
            self.insert(lit.atom());
        }
    }

    /// Of the open atoms near the top, the one whose activity times its `weight` is greatest.
    /// No weight may exceed 1.
    pub fn best(&mut self, trail: &Trail, weight: impl Fn(usize) -> f64) -> Option<usize> {
        let mut best = (0.0, self.top(trail)?);
        for atom in self.heap.iter().take(SHORTLIST).map(|&atom| atom as usize) {
            if trail.is_open(atom)
                && self.scores[atom] > best.0
                && self.scores[atom] * weight(atom) > best.0
            {
                best = (self.scores[atom] * weight(atom), atom);
            }
        }
        Some(best.1)
    }

    /// The most active of the open atoms.
    pub fn top(&mut self, trail: &Trail) -> Option<usize> {
        loop {
            let atom = *self.heap.first()? as usize;
            if trail.is_open(atom) {
                return Some(atom);
            }
            self.places[atom] = ABSENT;
            self.heap.swap_remove(0);
            if !self.heap.is_empty() {
                self.sift_down(0);
            }
        }
    }

    #[inline]
    fn insert(&mut self, atom: usize) {
        if self.places[atom] == ABSENT {
            self.heap.push(atom as u32);
            self.sift_up(self.heap.len() - 1);
        }
    }

    #[inline]
    fn score_at(&self, place: usize) -> f64 {
        self.scores[self.heap[place] as usize]
    }

    #[inline]
    fn put(&mut self, atom: u32, place: usize) {
        self.heap[place] = atom;
        self.places[atom as usize] = place as u32;
    }

    fn sift_up(&mut self, mut place: usize) {
        let (atom, score) = (self.heap[place], self.score_at(place));
        while place > 0 && self.score_at((place - 1) / 2) < score {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(atom, place);
    }

    fn sift_down(&mut self, mut place: usize) {
        let (atom, score) = (self.heap[place], self.score_at(place));
        while 2 * place + 1 < self.heap.len() {
            let (left, right) = (2 * place + 1, (2 * place + 2).min(self.heap.len() - 1));
            let child = if self.score_at(right) > self.score_at(left) { right } else { left };
            if self.score_at(child) <= score {
                break;
            }
            self.put(self.heap[child], place);
            place = child;
        }
        self.put(atom, place);
    }
}
