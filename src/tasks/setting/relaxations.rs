//! Tries a puzzle with some of its clues left out.
//!
//! Givens are switched by narrowing domains. Only a change in the other clues is compiled, so
//! nothing that the compiler derived from a clue outlives it.

use std::sync::Arc;

use super::Setter;
use super::clues::Clues;
use crate::engine::Literal;
use crate::error::{Error, Result};
use crate::network::Network;
use crate::search::{Monitor, Prober, Restriction, Strategy};

/// `None` if a search ran out of its budget.
pub(super) type Answer = Result<Option<bool>>;

type Posed<'p, 'a> = (&'p mut Prober, &'p mut Monitor<'a>);

pub(super) struct Relaxations<'r, 'a> {
    pub setter: &'r mut Setter<'a>,
    pub clues: &'r Clues<'a>,
    /// The work that one question gets.
    pub budget: u64,
    /// If set, a clue that is left out still passes its notes to the others.
    keeps_notes: bool,
    /// By clue: whether it is compiled into `prober`.
    compiled: Option<Vec<bool>>,
    /// `None` if the file does not load with only those.
    prober: Option<Prober>,
}

impl<'r, 'a> Relaxations<'r, 'a> {
    pub fn new(setter: &'r mut Setter<'a>, clues: &'r Clues<'a>) -> Self {
        Self { setter, clues, budget: u64::MAX, keeps_notes: false, compiled: None, prober: None }
    }

    pub fn keep_notes(&mut self, keeps_notes: bool) {
        (self.keeps_notes, self.compiled) = (keeps_notes, None);
    }

    /// Poses the puzzle of the `kept` clues and one restriction more, if its file loads.
    fn pose(&mut self, kept: &[bool], also: Option<&Restriction>) -> Result<Option<Posed<'_, 'a>>> {
        let Setter { strategy, monitor, .. } = &mut *self.setter;
        monitor.timer.look()?;
        let entries = self.clues.entries.iter().zip(kept);
        let wanted = entries.map(|(entry, &is_kept)| is_kept && entry.restrictions.is_empty());
        if self.compiled.as_ref().is_none_or(|it| !wanted.clone().eq(it.iter().copied())) {
            let network = match self.keeps_notes {
                true => Some(self.clues.filtered(kept)),
                false => self.clues.rewritten(kept),
            };
            self.prober = network.map(|network| prober_for(strategy, network)).transpose()?;
            self.compiled = Some(wanted.collect());
        }
        let Some(prober) = &mut self.prober else { return Ok(None) };
        prober.pose(self.clues.kept_restrictions(kept).chain(also), monitor)?;
        Ok(Some((prober, monitor)))
    }

    /// A file that does not load counts as solvable: it shows no conflict.
    pub fn is_solvable(&mut self, kept: &[bool], also: Option<&Restriction>) -> Answer {
        let budget = self.budget;
        let Some((prober, monitor)) = self.pose(kept, also)? else { return Ok(Some(true)) };
        prober.exists(None, budget, monitor)
    }

    /// Whether the `kept` clues leave just `solution`, given that they do with `dropped`.
    pub fn stays_unique(&mut self, kept: &[bool], dropped: &[usize], solution: &[i64]) -> Answer {
        // Another solution breaks a dropped clue, so it differs where that clue can see.
        let (scopes, are_whole): (Vec<_>, Vec<_>) =
            dropped.iter().map(|&index| self.clues.scope(index)).unzip();
        let rest = 0..if are_whole.contains(&false) { solution.len() } else { 0 };
        let has_links = dropped.iter().any(|&index| self.clues.entries[index].is_linked());

        let budget = self.budget;
        let Some((prober, monitor)) = self.pose(kept, None)? else { return Ok(Some(false)) };
        let positions = scopes.into_iter().flatten().chain(rest);
        match is_forced(prober, positions, solution, budget, monitor)? {
            // Without a note, a rule may forbid the solution itself.
            Some(true) if has_links => prober.exists(None, u64::MAX, monitor),
            answer => Ok(answer),
        }
    }
}

/// A prober for a network like that of `strategy`, under the same settings.
pub(super) fn prober_for(strategy: &Strategy, network: Arc<Network>) -> Result<Prober> {
    Ok(match Arc::ptr_eq(&network, &strategy.compiled.network) {
        true => Prober::new(strategy),
        false => Prober::new(&Strategy::new(network, strategy.settings().clone())?),
    })
}

/// Whether every solution of the posed puzzle agrees with `solution` at the `positions`.
pub(super) fn is_forced(
    prober: &mut Prober,
    positions: impl IntoIterator<Item = usize>,
    solution: &[i64],
    budget: u64,
    monitor: &mut Monitor,
) -> Answer {
    // A second solution is mostly the first with a few values swapped.
    prober.hint(solution);
    for position in positions {
        let (var, value) = (prober.network().variables()[position], solution[position]);
        match prober.exists(Some(Literal::IsNot(var, value)), budget, monitor)? {
            Some(false) => prober.establish(Literal::Is(var, value), monitor)?,
            differs => return Ok(differs.map(|_| false)),
        }
    }
    Ok(Some(true))
}

/// A random solution of the prober's network.
pub(super) fn fill(prober: &mut Prober, seed: u64, monitor: &mut Monitor) -> Result<Vec<i64>> {
    let none = "the model has no solution to make a puzzle of; `check` says why";
    let is_filled = prober.fill(seed, u64::MAX, monitor)?;
    is_filled.then(|| prober.solution()).ok_or_else(|| Error::unsuitable(none))
}
