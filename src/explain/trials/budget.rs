//! Bounds the work on one puzzle by counts, never by the clock.
//!
//! A price depends only on the numbers of candidates and on the clues, and not on the order
//! in which anything is tried.

use crate::explain::clues::Clues;

/// For trials of large clues, for nested proofs, and for proofs by cases. Each takes a second or two.
const SCANNING: u64 = 40_000_000_000;
const NESTING: u64 = 9_000_000_000;
const SPLITTING: u64 = 30_000_000_000;
/// For choosing one value to reveal.
const REVEALING: u64 = 50_000_000;
/// The most contradictions that the proofs by cases may meet.
const MAX_FAILURES: usize = 5_000;
/// What the singles of a trial cost for each open candidate, in the measure of clues.
const COST_OF_SINGLES: u64 = 100;

#[derive(Default)]
pub struct Budget {
    /// What a trial costs in all clues, and in the large ones.
    all_clues: u64,
    large_clues: u64,
    scanning: u64,
    nesting: u64,
    splitting: u64,
    failures: usize,
    /// The outer assumptions that nested proofs have been charged for.
    pub assumptions: usize,
}

impl Budget {
    pub fn new(clues: &Clues) -> Self {
        let cost = |of_small: bool| -> u64 {
            let clues_of_kind = (0..clues.all.len()).filter(|&it| clues.is_small(it) == of_small);
            clues_of_kind.map(|clue| clues.cost(clue) as u64).fold(0, u64::saturating_add)
        };
        // Nothing is remembered of a large clue, and one trial wakes it several times.
        let large_clues = cost(false).saturating_mul(4);
        let all_clues = cost(true).saturating_add(large_clues);
        Self { all_clues, large_clues, ..Self::default() }
    }

    pub fn restart(&mut self) {
        *self =
            Self { all_clues: self.all_clues, large_clues: self.large_clues, ..Self::default() };
    }

    /// Whether plain trials are charged for.
    pub fn has_large_clues(&self) -> bool {
        self.large_clues > 0
    }

    /// Pays for so many plain trials, if it can.
    pub fn scan(&mut self, trials: usize) -> bool {
        let spent = self.scanning.saturating_add(self.large_clues.saturating_mul(trials as u64));
        let is_affordable = spent <= SCANNING;
        if is_affordable {
            self.scanning = spent;
        }
        is_affordable
    }

    /// Whether so many outer assumptions can be paid for, with a trial of each `open` candidate.
    pub fn can_nest(&self, assumptions: usize, open: usize) -> bool {
        self.nesting_after(assumptions, open) <= NESTING
    }

    pub fn nest(&mut self, assumptions: usize, open: usize) {
        self.nesting = self.nesting_after(assumptions, open);
        self.assumptions += assumptions;
    }

    fn nesting_after(&self, assumptions: usize, open: usize) -> u64 {
        let trials = (assumptions as u64).saturating_mul(open as u64);
        self.nesting.saturating_add(self.trial(open).saturating_mul(trials))
    }

    fn trial(&self, open: usize) -> u64 {
        self.all_clues.saturating_add(open as u64 * COST_OF_SINGLES)
    }

    /// Pays for one trial in a proof by cases, if it can.
    pub fn try_case(&mut self, open: usize) -> bool {
        self.splitting = self.splitting.saturating_add(self.trial(open));
        self.splitting <= SPLITTING
    }

    /// Counts a contradiction of a proof by cases, and says whether that may go on.
    pub fn fail(&mut self) -> bool {
        self.failures += 1;
        self.failures <= MAX_FAILURES
    }

    /// How many values may be tried, in choosing one to reveal.
    pub fn choices(&self) -> usize {
        1 + (REVEALING / self.all_clues.max(1)) as usize
    }
}
