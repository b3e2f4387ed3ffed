//! A finished comparison, with the names that people know its parts by.

use crate::tasks::compare::{Axis, Label, Results, Score, Standing};

pub(crate) struct Report {
    pub title: Option<String>,
    /// The files, or the study.
    pub input: String,
    /// By entry.
    pub labels: Vec<Label>,
    pub results: Results,
    pub limit: u64,
    pub timeout: Option<f64>,
    pub axis: Option<Axis>,
    pub has_isomorphs: bool,
}

impl Report {
    pub(super) fn entries(&self) -> std::ops::Range<usize> {
        0..self.labels.len()
    }

    /// Whether some entry learns. Only then is anything said of reasons and clauses.
    pub(super) fn learns(&self) -> bool {
        self.labels.iter().any(|label| label.reasons.is_some())
    }

    /// The first entry of each set of rules. Order and reasons make no difference at the root.
    pub(super) fn rule_sets(&self) -> impl Iterator<Item = usize> + Clone {
        self.entries().filter(|&entry| {
            self.labels[..entry].iter().all(|earlier| earlier.rules != self.labels[entry].rules)
        })
    }

    /// How an entry stands to each other set of rules.
    pub(super) fn standings(&self, entry: usize) -> impl Iterator<Item = (usize, Standing<'_>)> {
        let others = self
            .rule_sets()
            .filter(move |&other| self.labels[other].rules != self.labels[entry].rules);
        others.map(move |other| (other, self.results.standing(entry, other)))
    }

    /// Each entry with its score.
    pub(super) fn scores(&self) -> impl Iterator<Item = (usize, Score)> {
        self.entries().map(|entry| (entry, self.results.score(entry)))
    }

    /// What was run, in a sentence.
    pub(super) fn summary(&self) -> String {
        let puzzles = super::units::count(self.results.puzzles() as u64);
        let noun = if self.results.puzzles() == 1 { "puzzle" } else { "puzzles" };
        let isomorphs = if self.has_isomorphs { ", isomorphs included," } else { "" };
        let goal = match self.limit {
            1 => "the first solution".to_owned(),
            limit => format!("{limit} solutions"),
        };
        let timeout = self.timeout.map_or_else(String::new, |time| format!(" or after {time} s"));
        format!(
            "{puzzles} {noun}{isomorphs} from {}. A search stops at {goal}{timeout}.",
            self.input
        )
    }
}
