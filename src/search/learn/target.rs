//! Target phases (Biere and Fleury, POS 2020): the longest trail without a conflict since the last
//! restart. Deciding as it did climbs towards a solution, where saved phases drift.

use super::trail::{Lit, Trail};

/// The default has every candidate removed, for good.
#[derive(Default)]
pub(super) struct Target {
    /// By candidate.
    is_placed: Vec<bool>,
    /// The length of the trail that it was taken from. `None` if it never changes.
    len: Option<usize>,
}

impl Target {
    pub fn new(candidates: usize) -> Self {
        Self { is_placed: vec![true; candidates], len: Some(0) }
    }

    pub fn fixed(is_placed: Vec<bool>) -> Self {
        Self { is_placed, len: None }
    }

    pub fn is_placed(&self, candidate: usize) -> bool {
        self.is_placed.get(candidate) == Some(&true)
    }

    pub fn on_conflict(&mut self, trail: &Trail) {
        let sound: &[Lit] = &trail.lits()[..trail.end_of(trail.level().saturating_sub(1))];
        if let Some(len) = self.len.as_mut().filter(|len| **len < sound.len()) {
            *len = sound.len();
            for lit in sound {
                self.is_placed
                    .get_mut(lit.atom())
                    .into_iter()
                    .for_each(|it| *it = lit.is_positive());
            }
        }
    }

    pub fn on_restart(&mut self) {
        self.len = self.len.and(Some(0));
    }
}
