//! Tries a puzzle with some of its clues left out.
//!
//! Givens are switched by narrowing domains. A change in the other clues is first put to the
//! [`Switches`], under a budget. Failing that it is compiled, which gives presolve all that the
//! clues imply, and nothing that it derived from a clue outlives the clue.

use std::sync::Arc;

use super::Setter;
use super::clues::Clues;
use super::fairness::Fairness;
use super::switches::Switches;
use crate::engine::Literal;
use crate::error::{Error, Result};
use crate::network::Network;
use crate::presolve::may_be_interval;
use crate::search::{Monitor, Prober, Restriction, Strategy};

/// `None` if a search ran out of its budget.
pub(super) type Answer = Result<Option<bool>>;

type Posed<'p, 'a> = (&'p mut Prober, &'p mut Monitor<'a>);

pub(super) struct Relaxations<'r, 'a> {
    pub setter: &'r mut Setter<'a>,
    pub clues: &'r Clues<'a>,
    /// The work that one question gets.
    pub budget: u64,
    pub fairness: Option<Fairness<'r>>,
    /// If set, a clue that is left out still passes its notes to the others.
    keeps_notes: bool,
    /// By clue: whether it was kept when `prober` was compiled.
    compiled: Option<Vec<bool>>,
    /// `None` if the file does not load with only those.
    prober: Option<Prober>,
    /// Made for the first question that they suit.
    switches: Option<Switches>,
    /// How many questions in a row they have failed to answer, and how many they now sit out.
    misses: u32,
    to_skip: u32,
}

impl<'r, 'a> Relaxations<'r, 'a> {
    pub fn new(setter: &'r mut Setter<'a>, clues: &'r Clues<'a>) -> Self {
        Self {
            setter,
            clues,
            budget: u64::MAX,
            fairness: None,
            keeps_notes: false,
            compiled: None,
            prober: None,
            switches: None,
            misses: 0,
            to_skip: 0,
        }
    }

    pub fn keep_notes(&mut self, keeps_notes: bool) {
        (self.keeps_notes, self.compiled) = (keeps_notes, None);
    }

    fn is_compiled(&self, kept: &[bool]) -> bool {
        self.compiled.as_ref().is_some_and(|compiled| {
            let mut all = self.clues.entries.iter().zip(compiled).zip(kept);
            all.all(|((entry, was), is)| was == is || !entry.restrictions.is_empty())
        })
    }

    /// The answer of [`Switches::is_solvable`], if they suit the question and are worth asking.
    fn ask_switches(&mut self, kept: &[bool], broken: Option<usize>, solution: &[i64]) -> Answer {
        let has_notes = self.keeps_notes || self.clues.keeps_links(kept);
        if !has_notes || self.is_compiled(kept) || self.clues.are_all_restrictions() {
            return Ok(None);
        } else if let Some(fewer) = self.to_skip.checked_sub(1) {
            self.to_skip = fewer;
            return Ok(None);
        }
        let Setter { strategy, monitor, .. } = &mut *self.setter;
        monitor.timer.look()?;
        let switches = match &mut self.switches {
            Some(switches) => switches,
            none => none.insert(Switches::new(self.clues, solution, strategy, monitor)?),
        };
        let tuning = &strategy.settings().tuning.prober;
        let least = if broken.is_some() { tuning.uniqueness_budget } else { tuning.clash_budget };
        // Where compiled questions are hard too, learning has the most to gain.
        let budget = least + self.prober.as_ref().map_or(0, Prober::work) / 2;
        let answer = switches.is_solvable(kept, broken, budget, monitor)?;
        self.misses = if answer.is_some() { 0 } else { self.misses + 1 };
        self.to_skip = 2u32.saturating_pow(self.misses) - 1;
        Ok(answer)
    }

    /// Whether the `kept` clues clash. If so, it may drop some that have no part in that.
    pub fn narrow_clash(&mut self, kept: &mut [bool]) -> Answer {
        match self.narrow_by_switches(kept)? {
            None => Ok(self.is_solvable(kept, None)?.map(|is_solvable| !is_solvable)),
            answer => Ok(answer),
        }
    }

    /// The same, if the switches can tell.
    pub fn narrow_by_switches(&mut self, kept: &mut [bool]) -> Answer {
        let clashes = self.ask_switches(kept, None, &[])?.map(|is_solvable| !is_solvable);
        if let Some(switches) = self.switches.as_mut().filter(|_| clashes == Some(true)) {
            let used = switches.core(kept).into_iter().zip(&self.clues.entries);
            for (is_kept, (is_used, entry)) in kept.iter_mut().zip(used) {
                *is_kept &= is_used || (entry.is_linked() && !self.keeps_notes);
            }
        }
        Ok(clashes)
    }

    /// A clue that was needed may no longer be once another has gone, if clues pass notes. Nor
    /// does a rating always rise as clues go.
    pub fn is_one_pass_enough(&self) -> bool {
        !self.clues.has_links() && !matches!(self.fairness, Some(Fairness::Within(_)))
    }

    /// Hears that some clues have been tried. If one pass is enough, they stay as they now are.
    pub fn settle(&mut self, group: &[usize], are_kept: bool) -> Result<()> {
        let is_final = self.is_one_pass_enough();
        let Some(switches) = self.switches.as_mut().filter(|_| is_final) else { return Ok(()) };
        let monitor = &mut self.setter.monitor;
        group.iter().try_for_each(|&index| switches.settle(index, are_kept, monitor))
    }

    /// Poses the puzzle of the `kept` clues and one restriction more, if its file loads.
    fn pose(&mut self, kept: &[bool], also: Option<&Restriction>) -> Result<Option<Posed<'_, 'a>>> {
        let is_compiled = self.is_compiled(kept);
        let Setter { strategy, monitor, .. } = &mut *self.setter;
        monitor.timer.look()?;
        if !is_compiled {
            let network = match self.keeps_notes {
                true => Some(self.clues.filtered(kept)),
                false => self.clues.rewritten(kept),
            };
            self.prober = network.map(|network| prober_for(strategy, network)).transpose()?;
            self.compiled = Some(kept.to_vec());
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
        if !are_whole.contains(&false) {
            let is_loose = any(dropped, |&index| self.ask_switches(kept, Some(index), solution))?;
            if let Some(is_loose) = is_loose {
                return Ok(Some(!is_loose));
            }
        }
        let budget = self.budget;
        let Some((prober, monitor)) = self.pose(kept, None)? else { return Ok(Some(false)) };
        if !are_whole.contains(&false) {
            return is_forced(prober, scopes.into_iter().flatten(), solution, budget, monitor);
        }
        // Without a clue that others read, even the solution itself may be lost.
        prober.hint(solution);
        let found = prober.count(None, 2, |work| work > budget, |_| {}, monitor)?;
        Ok(found.map(|found| found == 1 && prober.solution() == solution))
    }
}

/// Whether `test` holds for any item. It is `None` if that rests on a test that is.
pub(super) fn any<T>(
    items: impl IntoIterator<Item = T>,
    mut test: impl FnMut(T) -> Answer,
) -> Answer {
    let mut answer = Some(false);
    for item in items {
        match test(item)? {
            Some(true) => return Ok(Some(true)),
            other => answer = answer.and(other),
        }
    }
    Ok(answer)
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
        let others: &[_] = match may_be_interval(prober.network(), var) {
            true => &[Literal::AtMost(var, value - 1), Literal::AtLeast(var, value + 1)],
            false => &[Literal::IsNot(var, value)],
        };
        match any(others, |&other| prober.exists(Some(other), budget, monitor))? {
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
