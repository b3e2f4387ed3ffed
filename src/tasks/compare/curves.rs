//! Cost by how full a puzzle is, and its spread over a puzzle's isomorphs.

use super::run::{Run, RunEnd, percentile};
use crate::named::Named;

/// What puzzles are grouped by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    Clues,
    Holes,
}

impl Named for Axis {
    const KIND: &str = "measure";
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Clues, "clues", "The number of givens"),
        (Self::Holes, "holes", "The share of cells that are open, in percent"),
    ];
}

impl Axis {
    fn of(self, run: &Run) -> u32 {
        let holes = f64::from(run.cells - run.clues);
        match self {
            Self::Clues => run.clues,
            Self::Holes => (100.0 * holes / f64::from(run.cells.max(1))).round() as u32,
        }
    }
}

/// One entry's runs at one point of an axis. A median is `None` unless half of them finished.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Level {
    pub at: u32,
    pub puzzles: usize,
    pub search_free: usize,
    pub stuck: usize,
    pub timeouts: usize,
    pub median_nodes: Option<f64>,
    pub median_failures: Option<f64>,
    pub median_propagations: Option<f64>,
    pub median_seconds: Option<f64>,
    pub median_spread: Option<f64>,
}

pub(crate) fn levels(runs: &[Run], axis: Axis) -> Vec<Level> {
    let mut runs = runs.to_vec();
    runs.sort_by_key(|run| axis.of(run));
    let level = |runs: &[Run]| {
        let count = |end: RunEnd| runs.iter().filter(|run| run.end == end).count();
        let median = |cost: fn(&Run) -> f64| {
            let costs =
                runs.iter().map(|run| if run.is_finished() { cost(run) } else { f64::INFINITY });
            percentile(costs, 50)
        };
        Level {
            at: axis.of(&runs[0]),
            puzzles: runs.len(),
            search_free: count(RunEnd::SearchFree),
            stuck: count(RunEnd::Stuck),
            timeouts: count(RunEnd::TimedOut),
            median_nodes: median(|run| run.nodes as f64),
            median_failures: median(|run| run.failures as f64),
            median_propagations: median(|run| run.propagations as f64),
            median_seconds: median(|run| run.seconds),
            median_spread: spread(runs, 50),
        }
    };
    runs.chunk_by(|a, b| axis.of(a) == axis.of(b)).map(level).collect()
}

/// A percentile of the most propagations that a puzzle's isomorphs took, divided by the fewest.
/// A puzzle counts only if it has several, and all were finished.
pub(crate) fn spread(runs: &[Run], percent: usize) -> Option<f64> {
    let mut runs = runs.to_vec();
    runs.sort_by_key(|run| (run.place.0, run.propagations));
    let puzzles = runs.chunk_by(|a, b| a.place.0 == b.place.0);
    let whole = puzzles.filter(|forms| forms.len() > 1 && forms.iter().all(Run::is_finished));
    let cost = |run: &Run| run.propagations.max(1) as f64;
    percentile(whole.map(|forms| cost(&forms[forms.len() - 1]) / cost(&forms[0])), percent)
}
