//! What a solver can see of a puzzle under fog, and how far that leads.

mod figures;
mod glimpses;
mod hiding;

use std::sync::Arc;

use crate::drawing::{Drawing, Fog};
use crate::engine::{Literal, Var};
use crate::error::Result;
use crate::network::{Constraint, Network};
use crate::search::{Givens, Monitor, Prober, Settings, Strategy};
use hiding::{Hidden, Hiding};

/// A puzzle under fog.
pub(crate) struct Fogged {
    /// With the givens of a bare grid.
    pub(super) network: Network,
    fog: Fog,
    hiding: Hiding,
}

/// What is seen of it at one time.
pub(super) struct View {
    /// By constraint.
    is_seen: Vec<bool>,
    /// What some of the others show of themselves, each with the position of that one.
    glimpses: Vec<(usize, Constraint)>,
}

impl View {
    pub fn is_whole(&self) -> bool {
        !self.is_seen.contains(&false)
    }

    /// The constraints of which it shows more than an `earlier` one: each as its position, and
    /// whether it is now whole.
    pub fn since<'v>(&'v self, earlier: &'v Self) -> impl Iterator<Item = (usize, bool)> + 'v {
        let whole = (0..self.is_seen.len()).filter(|&at| self.is_seen[at] && !earlier.is_seen[at]);
        let key = |(at, glimpse): &(usize, Constraint)| (*at, glimpse.relation.scope());
        let is_new = move |new: &&_| earlier.glimpses.iter().all(|old| key(old) != key(new));
        whole
            .map(|at| (at, true))
            .chain(self.glimpses.iter().filter(is_new).map(|it| (it.0, false)))
    }
}

impl Fogged {
    /// `None` if there is no fog.
    pub fn new(network: &Network, givens: Givens) -> Result<Option<Self>> {
        let Some(script) = network.script.as_ref().filter(|it| it.has_fog) else { return Ok(None) };
        let Drawing { fog: Some(fog), clues, .. } = network.drawing()? else { return Ok(None) };
        let mut network = network.clone();
        givens.values().try_for_each(|(at, value)| network.fix(network.variables()[at], value))?;
        Ok(Some(Self { hiding: Hiding::new(&network, script, &clues), network, fog }))
    }

    pub(super) fn view(&self, is_solved: impl Fn(Var) -> bool) -> View {
        let var = |at: usize| self.network.grid().and_then(|grid| grid.cells[at]);
        let is_given = |at: usize| self.hiding.givens.contains(&at);
        let is_clear = self.fog.clear(|at| var(at).is_some_and(&is_solved), is_given);
        let constraints = self.network.constraints();
        let mut view = View { is_seen: vec![true; constraints.len()], glimpses: Vec::new() };
        let unseen =
            self.network.grid().into_iter().flat_map(|it| self.hiding.unseen(&is_clear, it));
        for Hidden { constraints: positions, drawing, .. } in unseen {
            for &at in positions {
                view.is_seen[at] = false;
                let shown = glimpses::of(&constraints[at], drawing, &is_clear, &self.network);
                view.glimpses.extend(shown.into_iter().map(|glimpse| (at, glimpse)));
            }
        }
        view
    }

    pub(super) fn strategy(&self, view: &View, settings: &Settings) -> Result<Strategy> {
        let mut network = self.network.filtered(|at| view.is_seen[at]);
        for (_, Constraint { relation, origin }) in &view.glimpses {
            network.post(relation.clone(), origin.clone());
        }
        Strategy::new(Arc::new(network), settings.clone())?.in_bits()
    }

    /// If the one `solution` cannot be reached without a guess, the values that can.
    pub fn short_of_a_guess(
        &self,
        solution: &[i64],
        settings: &Settings,
    ) -> Result<Option<Vec<(Var, i64)>>> {
        let (shown, mut is_solved) = (self.network.variables(), vec![false; self.network.len()]);
        let mut view = self.view(|_| false);
        while !view.is_whole() {
            let found = forced(&self.strategy(&view, settings)?, solution, &is_solved)?;
            found.into_iter().for_each(|var| is_solved[var.index()] = true);
            let earlier = std::mem::replace(&mut view, self.view(|var| is_solved[var.index()]));
            if view.since(&earlier).next().is_none() {
                let solved = shown.iter().filter(|var| is_solved[var.index()]);
                let solved = Vec::from_iter(solved.map(|&var| (var, solution[var.index()])));
                return Ok((solved.len() < shown.len()).then_some(solved));
            }
        }
        Ok(None)
    }
}

/// The variables that no solution gives another value than this one does, but for those that are
/// known to be such.
pub(super) fn forced(strategy: &Strategy, solution: &[i64], is_known: &[bool]) -> Result<Vec<Var>> {
    let shown = strategy.compiled.network.variables();
    strategy.compiled.require_bits("fog", shown.iter().copied())?;
    let (mut prober, monitor) = (Prober::new(strategy), &mut Monitor::start(strategy.stop()));
    prober.pose(&[], monitor)?;
    let (known, mut open): (Vec<Var>, Vec<Var>) = shown.iter().partition(|it| is_known[it.index()]);
    let truth = |var: Var| Literal::Is(var, solution[var.index()]);
    known.into_iter().try_for_each(|var| prober.establish(truth(var), monitor))?;
    let mut forced = Vec::new();
    while let Some(var) = open.pop() {
        let other = Literal::IsNot(var, solution[var.index()]);
        if prober.exists(Some(other), u64::MAX, monitor)? == Some(true) {
            open.retain(|it| prober.assignment()[it.index()] == solution[it.index()]);
        } else {
            prober.establish(truth(var), monitor)?;
            forced.push(var);
        }
    }
    Ok(forced)
}
