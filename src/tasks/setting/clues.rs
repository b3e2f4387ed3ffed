//! The clues of a puzzle, and the network that some of them make.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::editing;
use crate::engine::Var;
use crate::error::{Error, Result};
use crate::network::{Constraint, Erasure, Network, Passage};
use crate::presolve::may_be_interval;
use crate::search::Restriction;

/// One statement or given value, as its author wrote it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Clue {
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    /// Its first byte in the model file.
    #[serde(skip)]
    pub(crate) start: Option<usize>,
}

impl Clue {
    /// The statement. A given reads like `r1c2 == 5`.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where it begins, counted from 1, if it is in a model file and is not a word of a board.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(f, "line {line}: "))?;
        f.write_str(&self.text)
    }
}

pub(super) struct Entry<'a> {
    /// `None` for a given that is in no model file.
    pub passage: Option<&'a Passage>,
    /// The positions of its constraints in the network.
    pub constraints: Range<usize>,
    /// Unless there are none, they are all that it says. It is then switched on and off without
    /// compiling anything.
    pub restrictions: Vec<Restriction>,
}

impl Entry<'_> {
    pub fn is_linked(&self) -> bool {
        self.passage.is_some_and(|passage| passage.is_linked)
    }

    /// The position of its variable and the value, if it is a given that is in no model file.
    pub fn loose_given(&self) -> Option<(usize, i64)> {
        let (position, values) = self.restrictions.first().filter(|_| self.passage.is_none())?;
        Some((*position, values.bounds()?.0))
    }
}

pub(super) struct Clues<'a> {
    pub network: &'a Arc<Network>,
    pub entries: Vec<Entry<'a>>,
    /// Whether the entries are those of the model file, and it says all of the rules.
    has_text: bool,
    /// By variable: its position in a solution, unless it is a helper.
    positions: Vec<Option<usize>>,
}

impl<'a> Clues<'a> {
    /// Each restriction must leave one value.
    pub fn of_givens(
        network: &'a Arc<Network>,
        givens: impl IntoIterator<Item = Restriction>,
    ) -> Self {
        let entry = |given| Entry { passage: None, constraints: 0..0, restrictions: vec![given] };
        let entries = givens.into_iter().map(entry).collect();
        Self { network, entries, has_text: false, positions: network.positions() }
    }

    /// The statements of its model file, and the values that were fixed afterwards.
    pub fn of_network(network: &'a Arc<Network>) -> Result<Self> {
        let mut clues = Self::of_givens(network, []);
        let (script, all) = (network.script.as_deref(), network.constraints());
        let passages = script.map_or(&[][..], |script| &script.passages);
        let has_links = passages.iter().any(|passage| passage.is_linked);
        for passage in passages {
            let constraints = passage.constraints.clone();
            // What a statement says may change when a linked one goes, so none is a restriction.
            let restrictions = clues.restrictions(&all[constraints.clone()]).filter(|_| !has_links);
            let restrictions = restrictions.unwrap_or_default();
            clues.entries.push(Entry { passage: Some(passage), constraints, restrictions });
        }
        let mut is_extended = script.is_some_and(|script| script.variables < network.len());
        for index in script.map_or(0, |script| script.constraints)..all.len() {
            let constraints = index..index + 1;
            let restrictions = clues.restrictions(&all[constraints.clone()]);
            match restrictions.filter(|it| it[0].1.len() == 1) {
                Some(restrictions) => {
                    clues.entries.push(Entry { passage: None, constraints, restrictions })
                }
                None => is_extended = true,
            }
        }
        if has_links && is_extended {
            return Err(Error::unsuitable(
                "these clues depend on each other, so the model is loaded again without each, which would lose \
                 what was added to its network",
            ));
        }
        Ok(Self { has_text: !is_extended, ..clues })
    }

    fn restrictions(&self, constraints: &[Constraint]) -> Option<Vec<Restriction>> {
        let restriction = |constraint: &Constraint| {
            let (var, values) = constraint.relation.as_member()?;
            // Narrowing makes no hole in an interval.
            let fits = values.runs().len() == 1 || !may_be_interval(self.network, var);
            Some((self.position(var).filter(|_| fits)?, values.clone()))
        };
        constraints.iter().map(restriction).collect()
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn has_links(&self) -> bool {
        self.entries.iter().any(Entry::is_linked)
    }

    /// Whether every clue is switched without compiling anything.
    pub fn are_all_restrictions(&self) -> bool {
        self.entries.iter().all(|entry| !entry.restrictions.is_empty())
    }

    pub fn position(&self, var: Var) -> Option<usize> {
        self.positions[var.index()]
    }

    pub fn clue(&self, index: usize) -> Clue {
        let entry = &self.entries[index];
        let written = entry.passage.map(|passage| &passage.clue);
        let given = entry.loose_given().map(|(position, value)| {
            format!("{} == {value}", self.network.declared(self.network.variables()[position]).name)
        });
        let text = written.map(|clue| clue.text.clone()).or(given).unwrap_or_default();
        // A word of a board is found by its cell, and a link or a typed board has other lines.
        let has_line = entry
            .passage
            .is_some_and(|it| !matches!(it.erasure, Erasure::Declared { cell: Some(_), .. }));
        let start = entry.passage.and_then(|passage| Some(passage.spans.first()?.start));
        Clue { text, line: written.filter(|_| has_line).map(|clue| clue.line), start }
    }

    /// The positions of the shown variables that a clue speaks of, in order, and whether it can
    /// tell apart no two solutions that agree on those.
    pub fn scope(&self, index: usize) -> (Vec<usize>, bool) {
        let entry = &self.entries[index];
        let constraints = self.network.constraints()[entry.constraints.clone()].iter();
        let vars = constraints.flat_map(|constraint| constraint.relation.scope());
        // No other clue has a share in its unnamed helpers.
        let vars = vars.filter(|&var| !self.network.declared(var).is_unnamed());
        let restricted = entry.restrictions.iter().map(|it| Some(it.0));
        let all: Vec<_> = vars.map(|var| self.position(var)).chain(restricted).collect();
        let mut scope: Vec<usize> = all.iter().flatten().copied().collect();
        let is_whole = scope.len() == all.len() && !entry.is_linked();
        scope.sort_unstable();
        scope.dedup();
        (scope, is_whole)
    }

    /// The restrictions of the clues that are `kept`.
    pub fn kept_restrictions<'k>(
        &'k self,
        kept: &'k [bool],
    ) -> impl Iterator<Item = &'k Restriction> {
        let entries = self.entries.iter().zip(kept).filter(|(_, is_kept)| **is_kept);
        entries.flat_map(|(entry, _)| &entry.restrictions)
    }

    /// The network of the `kept` clues, less their restrictions. Each says what it says in the
    /// whole puzzle, even if it read the notes of one that is gone.
    pub fn filtered(&self, kept: &[bool]) -> Arc<Network> {
        let mut is_posted = vec![true; self.network.constraints().len()];
        for (entry, is_kept) in self.entries.iter().zip(kept) {
            is_posted[entry.constraints.clone()].fill(*is_kept && entry.restrictions.is_empty());
        }
        match is_posted.contains(&false) {
            true => Arc::new(self.network.filtered(|index| is_posted[index])),
            false => Arc::clone(self.network),
        }
    }

    /// Whether every clue that others may depend on is `kept`.
    pub fn keeps_links(&self, kept: &[bool]) -> bool {
        self.entries.iter().zip(kept).all(|(entry, &is_kept)| is_kept || !entry.is_linked())
    }

    /// The network of the file with only the `kept` clues, less their restrictions, if it loads.
    pub fn rewritten(&self, kept: &[bool]) -> Option<Arc<Network>> {
        if self.keeps_links(kept) {
            return Some(self.filtered(kept));
        }
        let network = self.network.script.as_ref()?.source.load(&self.text(kept)?).ok()?;
        let shown = |network: &Network| -> Vec<_> {
            network.variables().iter().map(|&var| network.values(var).clone()).collect()
        };
        (shown(&network) == shown(self.network)).then(|| Arc::new(network))
    }

    /// The puzzle of the `kept` clues, as it would be read from what is written out.
    pub fn puzzle(&self, kept: &[bool]) -> Result<Network> {
        let entries = || self.entries.iter().zip(kept.iter().copied());
        let is_dropped = |at: usize| entries().any(|it| !it.1 && it.0.constraints.contains(&at));
        let mut network = match (&self.network.script, self.text(kept)) {
            (Some(script), Some(text)) => script.source.load(&text)?,
            _ if self.entries.iter().all(|it| it.constraints.is_empty()) => {
                Network::clone(self.network)
            }
            _ => self.network.filtered(|at| !is_dropped(at)),
        };
        for (at, value) in entries().filter(|it| it.1).filter_map(|it| it.0.loose_given()) {
            network.fix(network.variables()[at], value)?;
        }
        Ok(network)
    }

    /// The model file with only the `kept` statements.
    pub fn text(&self, kept: &[bool]) -> Option<String> {
        let dropped = self.entries.iter().zip(kept).filter(|(_, is_kept)| !**is_kept);
        let script = self.network.script.as_ref().filter(|_| self.has_text)?;
        Some(editing::without(&script.text, dropped.filter_map(|(entry, _)| entry.passage)))
    }
}
