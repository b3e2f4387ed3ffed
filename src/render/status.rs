//! How a puzzle came out, and what it took.

use std::fmt;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::network::Sense;
use crate::search::{Best, End, Stats};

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
    #[serde(flatten)]
    best: Option<Best>,
    status: Status,
    count: u64,
    exact: bool,
}

impl Summary {
    pub fn new(stats: &Stats) -> Self {
        let exact = stats.end == End::Exhausted;
        Self { best: stats.best, ..Self::counting(Status::of(stats), stats.solutions, exact) }
    }

    pub fn counting(status: Status, count: u64, exact: bool) -> Self {
        Self { best: None, status, count, exact }
    }
}

/// The only objective that is ever implied is the number of colours of a graph.
impl Serialize for Best {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { value, is_implied, is_optimal, .. } = *self;
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("objective", &value)?;
        fields.serialize_entry("optimal", &is_optimal)?;
        if is_implied {
            fields.serialize_entry("colors", &value)?;
            fields.serialize_entry("fewest", &is_optimal)?;
        }
        fields.end()
    }
}

impl fmt::Display for Best {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { value, sense, is_implied, is_optimal } = *self;
        let (amount, extreme) = match sense {
            _ if is_implied && value == 1 => ("1 colour".to_owned(), "fewest"),
            _ if is_implied => (format!("{value} colours"), "fewest"),
            Sense::Minimize => (format!("objective {value}"), "least"),
            Sense::Maximize => (format!("objective {value}"), "greatest"),
        };
        match is_optimal {
            true => write!(f, "{amount}, the {extreme} possible"),
            false => write!(f, "{amount}, which may not be the {extreme}"),
        }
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
