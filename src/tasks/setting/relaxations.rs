//! Tries a puzzle with some of its clues left out.
//!
//! Givens are switched by narrowing domains. Only a change in the other clues is compiled, so
//! nothing that the compiler derived from a clue outlives it.

use std::sync::Arc;

use rand::Rng;

use super::clues::Clues;
use crate::error::{Error, Result};
use crate::network::Network;
use crate::search::{Abort, Literal, Monitor, Prober, Strategy};

pub(super) struct Relaxations<'a> {
    pub clues: &'a Clues<'a>,
    strategy: &'a Strategy,
    /// If set, a clue that is left out still passes its notes to the others.
    keeps_notes: bool,
    /// By clue: whether it is compiled into `prober`.
    compiled: Option<Vec<bool>>,
    /// `None` if the file does not load with only those.
    prober: Option<Prober>,
}

impl<'a> Relaxations<'a> {
    /// `strategy` is that of the whole network.
    pub fn new(clues: &'a Clues<'a>, strategy: &'a Strategy) -> Self {
        Self { clues, strategy, keeps_notes: false, compiled: None, prober: None }
    }

    pub fn keeping_notes(self) -> Self {
        Self { keeps_notes: true, ..self }
    }

    /// A prober for the network of the `kept` clues. Their restrictions are not yet posed.
    pub fn prober(&mut self, kept: &[bool]) -> Result<Option<&mut Prober>> {
        let entries = self.clues.entries.iter().zip(kept);
        let wanted = entries.map(|(entry, &is_kept)| is_kept && entry.restrictions.is_empty());
        if self
            .compiled
            .as_ref()
            .is_none_or(|compiled| !wanted.clone().eq(compiled.iter().copied()))
        {
            let network = match self.keeps_notes {
                true => Some(self.clues.filtered(kept)),
                false => self.clues.rewritten(kept),
            };
            self.prober = network.map(|network| prober_for(self.strategy, network)).transpose()?;
            self.compiled = Some(wanted.collect());
        }
        Ok(self.prober.as_mut())
    }

    /// A prober that has been posed the puzzle of the `kept` clues.
    pub fn pose(
        &mut self,
        kept: &[bool],
        monitor: &mut Monitor,
    ) -> Result<Option<&mut Prober>, Abort> {
        monitor.look()?;
        let clues = self.clues;
        let mut prober = self.prober(kept)?;
        prober
            .iter_mut()
            .try_for_each(|prober| prober.pose(clues.kept_restrictions(kept), monitor))?;
        Ok(prober)
    }

    /// Whether the `kept` clues leave just `solution`, given that they do with `dropped`. It is
    /// `None` if some question takes more work than `budget`.
    pub fn stays_unique(
        &mut self,
        kept: &[bool],
        dropped: &[usize],
        solution: &[i64],
        budget: u64,
        monitor: &mut Monitor,
    ) -> Result<Option<bool>, Abort> {
        // Another solution breaks a dropped clue, so it differs where that clue can see.
        let (scopes, are_whole): (Vec<_>, Vec<_>) =
            dropped.iter().map(|&index| self.clues.scope(index)).unzip();
        let rest = 0..if are_whole.contains(&false) { solution.len() } else { 0 };
        let has_links = dropped.iter().any(|&index| self.clues.entries[index].is_linked());

        let Some(prober) = self.pose(kept, monitor)? else { return Ok(Some(false)) };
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
) -> Result<Option<bool>, Abort> {
    // A second solution is mostly the first with a few values swapped.
    prober.hint(solution);
    for position in positions {
        let (var, value) = (prober.network().variables()[position], solution[position]);
        match prober.exists(Some(Literal::is_not(var, value)), budget, monitor)? {
            Some(false) => prober.establish(Literal::is(var, value), monitor)?,
            differs => return Ok(differs.map(|_| false)),
        }
    }
    Ok(Some(true))
}

/// A random solution of the prober's network.
pub(super) fn fill(
    prober: &mut Prober,
    random: &mut impl Rng,
    monitor: &mut Monitor,
) -> Result<Vec<i64>, Abort> {
    match prober.fill(random.next_u64(), u64::MAX, monitor)? {
        true => Ok(prober.solution()),
        false => Err(Error::unsuitable(
            "the model has no solution to make a puzzle of; `check` says why",
        )
        .into()),
    }
}
