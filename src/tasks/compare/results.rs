//! The results of all puzzles. They may arrive in any order, and read the same.

use super::contenders::{PuzzleRuns, Witness};
use super::run::Run;
use super::score::Score;
use crate::search::propagation::Usages;

#[derive(Clone, Debug)]
pub(crate) struct Results {
    /// By entry. All have their puzzles in one order.
    runs: Vec<Vec<Run>>,
    /// By entry.
    usages: Vec<Usages>,
    /// By the entry that removes, and then the one that keeps: the earliest in the input.
    witnesses: Vec<Option<Witness>>,
}

/// One entry's totals divided by another's, over the puzzles that both finished.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ratios {
    pub puzzles: usize,
    pub nodes: f64,
    /// `None` if the other had none.
    pub failures: Option<f64>,
    pub seconds: f64,
}

/// How one entry stands to another, on the puzzles where both reached the root.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Standing<'a> {
    /// There is no such puzzle.
    Unknown,
    Equal,
    Dominates(&'a Witness),
    IsDominated(&'a Witness),
    /// What only the one removes, and what only the other does.
    Incomparable(&'a Witness, &'a Witness),
}

impl Results {
    pub fn new(entries: usize) -> Self {
        Self {
            runs: vec![Vec::new(); entries],
            usages: vec![Usages::default(); entries],
            witnesses: vec![None; entries * entries],
        }
    }

    pub fn add(&mut self, puzzle_runs: PuzzleRuns) {
        for (entry, (run, usages)) in puzzle_runs.runs.into_iter().enumerate() {
            self.runs[entry].push(run);
            usages.iter().for_each(|usage| self.usages[entry].add(usage));
        }
        for (known, found) in self.witnesses.iter_mut().zip(puzzle_runs.witnesses) {
            *known = known.take().into_iter().chain(found).min_by_key(|witness| witness.place);
        }
    }

    pub fn entries(&self) -> usize {
        self.runs.len()
    }

    pub fn puzzles(&self) -> usize {
        self.runs.first().map_or(0, Vec::len)
    }

    pub fn score(&self, entry: usize) -> Score {
        Score::new(&self.runs[entry], &self.usages[entry])
    }

    fn pairs(&self, one: usize, other: usize) -> impl Iterator<Item = (&Run, &Run)> + Clone {
        self.runs[one].iter().zip(&self.runs[other])
    }

    pub fn ratios(&self, entry: usize, baseline: usize) -> Option<Ratios> {
        let both = self.pairs(entry, baseline).filter(|(a, b)| a.is_finished() && b.is_finished());
        let ratio = |cost: fn(&Run) -> f64| {
            let above: f64 = both.clone().map(|pair| cost(pair.0)).sum();
            above / both.clone().map(|pair| cost(pair.1)).sum::<f64>()
        };
        let (nodes, seconds) = (ratio(|run| run.nodes as f64), ratio(|run| run.seconds));
        let failures = Some(ratio(|run| run.failures as f64)).filter(|it| it.is_finite());
        Some(Ratios { puzzles: both.count(), nodes, failures, seconds }).filter(|it| it.puzzles > 0)
    }

    pub fn witness(&self, remover: usize, keeper: usize) -> Option<&Witness> {
        self.witnesses[remover * self.entries()..][..self.entries()][keeper].as_ref()
    }

    pub fn standing(&self, one: usize, other: usize) -> Standing<'_> {
        let have_roots = |(a, b): (&Run, &Run)| a.candidates.and(b.candidates).is_some();
        match (self.witness(one, other), self.witness(other, one)) {
            (Some(ours), Some(theirs)) => Standing::Incomparable(ours, theirs),
            (Some(ours), None) => Standing::Dominates(ours),
            (None, Some(theirs)) => Standing::IsDominated(theirs),
            (None, None) if self.pairs(one, other).any(have_roots) => Standing::Equal,
            (None, None) => Standing::Unknown,
        }
    }
}
