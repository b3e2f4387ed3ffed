//! How a puzzle came out, and what it took.

use std::fmt;

use serde::Serialize;

use crate::search::{End, Stats};
use crate::tasks::Fewest;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Solved,
    Unsolvable,
    /// Logic ran out.
    Stuck,
    /// Stopped before anything was found.
    Unknown,
    Error,
}

impl Status {
    pub fn of(stats: &Stats) -> Self {
        match (stats.solutions, stats.end) {
            (1.., _) => Self::Solved,
            (0, End::Exhausted) => Self::Unsolvable,
            (0, End::Paused) => Self::Stuck,
            (0, _) => Self::Unknown,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Stuck => "stuck",
            Self::Unknown => "unknown",
            Self::Error => "error",
        }
    }
}

/// What the answers that count solutions have in common.
#[derive(Serialize)]
pub(super) struct Summary {
    #[serde(skip_serializing_if = "Option::is_none")]
    colors: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fewest: Option<bool>,
    status: Status,
    count: u64,
    exact: bool,
}

impl Summary {
    pub fn new(stats: &Stats, fewest: Option<Fewest>) -> Self {
        let (colors, fewest) = fewest.map(|it| (it.colors, it.is_proven)).unzip();
        let exact = stats.end == End::Exhausted;
        Self { colors, fewest, ..Self::counting(Status::of(stats), stats.solutions, exact) }
    }

    pub fn counting(status: Status, count: u64, exact: bool) -> Self {
        Self { colors: None, fewest: None, status, count, exact }
    }
}

impl fmt::Display for Fewest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.colors == 1 { "" } else { "s" };
        let claim =
            if self.is_proven { "the fewest possible" } else { "which may not be the fewest" };
        write!(f, "{} colour{plural}, {claim}", self.colors)
    }
}

/// The counters of one puzzle, and what they were counted by.
#[derive(Serialize)]
pub(crate) struct Counters {
    engine: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    simd: Option<&'static str>,
    pub seconds: f64,
    nodes: u64,
    failures: u64,
    propagations: u64,
}

impl Counters {
    pub fn new(stats: &Stats, simd: Option<&'static str>) -> Self {
        let Stats { method, seconds, nodes, failures, propagations, .. } = *stats;
        Self { engine: method.name(), simd, seconds, nodes, failures, propagations }
    }
}

impl fmt::Display for Counters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { engine, simd, seconds, nodes, failures, propagations } = self;
        let simd = simd.map(|simd| format!(" ({simd})")).unwrap_or_default();
        write!(
            f,
            "{engine}{simd}, {seconds:.6} s, {nodes} nodes, {failures} failures, {propagations} propagations"
        )
    }
}
