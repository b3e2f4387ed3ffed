//! Counts what each rule does. Without a meter, the fixpoint runs a loop that never mentions one.

use super::Rule;
use crate::engine::{Change, Domains, Var};

/// What a propagator is there for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Source {
    Rule(Rule),
    /// Trials that only a policy asked for.
    Lookahead,
    /// The model's sums, tables and so on.
    Constraints,
    /// The user's own propagators.
    Custom,
}

impl std::fmt::Display for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Rule(rule) => rule.fmt(f),
            Self::Lookahead => f.write_str("lookahead"),
            Self::Constraints => f.write_str("constraints"),
            Self::Custom => f.write_str("custom"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Usage {
    pub source: Source,
    pub calls: u64,
    pub removals: u64,
}

/// A total for each source, sorted by source.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Usages(Vec<Usage>);

impl Usages {
    pub fn add(&mut self, usage: Usage) {
        match self.0.binary_search_by_key(&usage.source, |total| total.source) {
            Ok(at) => {
                self.0[at].calls += usage.calls;
                self.0[at].removals = self.0[at].removals.saturating_add(usage.removals);
            }
            Err(at) => self.0.insert(at, usage),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Usage> {
        self.0.iter().copied()
    }
}

#[derive(Default)]
pub(super) struct Meter {
    pub usages: Usages,
    /// Scratch: the blocks that one call wrote, and what they held.
    written: Vec<(Var, u16, u64)>,
}

impl Meter {
    /// Credits `source` with so many calls, and with every write since `mark`.
    pub fn record(&mut self, source: Source, calls: u64, domains: &Domains, mark: usize) {
        let mut removals = 0;
        self.written.clear();
        self.written.extend(domains.changes_since(mark).map(|c| (c.var, c.block, c.before)));
        self.written.sort_by_key(|write| (write.0, write.1));
        for writes in self.written.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (var, block, before) = writes[0];
            removals = u64::saturating_add(
                removals,
                match block {
                    Change::LOW => domains.min(var).abs_diff(before as i64),
                    Change::HIGH => domains.max(var).abs_diff(before as i64),
                    _ => (before ^ domains.block(var, block.into()) as u64).count_ones().into(),
                },
            );
        }
        self.usages.add(Usage { source, calls, removals });
    }
}
