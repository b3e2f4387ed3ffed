//! Propagation over groups, bounds, clauses and propagators, cheapest first, with a reason for
//! everything.

use std::sync::Arc;

use super::bounds::Bounds;
use super::clauses::Clauses;
use super::encoding::Encoding;
use super::groups::Groups;
use super::hall::HallSets;
use super::propagators::NetworkPropagators;
use super::trail::{Cause, Conflict, Lit, Trail};
use crate::engine::Literal;
use crate::lists::Lists;
use crate::search::Strategy;
use crate::search::propagation::{Culprit, Halt};
use crate::search::residual::Residual;
use crate::stop::{Stopped, Timer};

/// A propagator call counts for about as much as looking at this many literals.
const WORK_PER_PROPAGATOR: u64 = 40;

pub(super) struct Propagation {
    pub trail: Trail,
    pub clauses: Clauses,
    implications: Arc<Lists<Lit>>,
    pub groups: Groups,
    hall_sets: HallSets,
    seeks_hall_sets: bool,
    pub bounds: Bounds,
    residual: Arc<Residual>,
    pub propagators: Option<NetworkPropagators>,
    /// How much of the trail the implications have seen, and the clauses.
    seen_by_implications: usize,
    seen_by_clauses: usize,
    /// The model has no solution.
    pub is_refuted: bool,
    pub propagations: u64,
}

impl Propagation {
    pub fn new(strategy: &Strategy, residual: &Arc<Residual>, encoding: &Encoding) -> Self {
        let Encoding { clauses, implications, bounds, is_encoded } = encoding;
        let mut this = Self {
            trail: Trail::new(residual.len()),
            clauses: Clauses::new(residual.len()),
            implications: Arc::clone(implications),
            groups: Groups::new(Arc::clone(residual)),
            hall_sets: HallSets::new(residual.exact),
            // Rules that the user chose are exactly those that run.
            seeks_hall_sets: strategy.settings.rules.is_none() && residual.has_houses(),
            bounds: Bounds::new(Arc::clone(residual)),
            residual: Arc::clone(residual),
            propagators: NetworkPropagators::new(strategy, residual, is_encoded),
            seen_by_implications: 0,
            seen_by_clauses: 0,
            is_refuted: false,
            propagations: 0,
        };
        for (&(var, value), atom) in bounds.iter().zip(residual.len()..) {
            let lit = this.lit(Literal::AtMost(var, value));
            assert_eq!(lit, Ok(Lit::placed(atom)), "each is open, and new");
        }
        for lits in clauses.iter() {
            match *lits {
                [] => this.is_refuted = true,
                [only] => this.add_unit(only),
                _ => drop(this.clauses.add(lits, 0)),
            }
        }
        this
    }

    /// The literal that says the same, unless that was settled before the learner began: then
    /// whether it is true. An interval has none for a single value.
    pub fn lit(&mut self, literal: Literal) -> Result<Lit, bool> {
        match literal {
            Literal::Is(var, value) => self.residual.lit(var, value).ok_or_else(|| {
                assert!(!self.residual.is_interval(var), "an interval has only bounds");
                self.residual.bounds(var) == (value, value)
            }),
            Literal::AtMost(var, value) => {
                let lit = self.bounds.at_most(var, value, &mut self.trail);
                self.grow();
                lit
            }
            _ => self.lit(!literal).map(|lit| !lit).map_err(|holds| !holds),
        }
    }

    /// Makes room for new bound literals.
    fn grow(&mut self) {
        self.groups.grow(self.trail.atoms());
        self.clauses.grow(self.trail.atoms());
    }

    /// The trail must be at the root.
    pub fn add_unit(&mut self, lit: Lit) {
        if self.trail.is_open(lit.atom()) {
            self.trail.assign(lit, Cause::Decision);
        }
        self.is_refuted |= self.trail.is_false(lit);
    }

    /// Adds a clause that was learnt elsewhere. The trail must be at the root.
    pub fn adopt(&mut self, lits: &[Lit], glue: u32) {
        if !self.trail.is_any_true(lits) {
            match Vec::from_iter(lits.iter().copied().filter(|&lit| !self.trail.is_false(lit)))[..]
            {
                [] => self.is_refuted = true,
                [only] => self.add_unit(only),
                ref open => drop(self.clauses.add(open, glue)),
            }
        }
    }

    /// Literals and watches looked at so far.
    pub fn work(&self) -> u64 {
        let of_propagators = self.propagators.as_ref().map_or(0, |it| {
            WORK_PER_PROPAGATOR * (it.fixpoint.propagations + it.fixpoint.surcharge) + it.work
        });
        let natively =
            self.groups.work + self.hall_sets.work + self.bounds.work + self.clauses.work;
        natively + self.propagations + of_propagators
    }

    pub fn propagate(&mut self, timer: &mut Timer) -> Result<Option<Conflict>, Stopped> {
        loop {
            timer.step()?;
            if let Err(conflict) = self.propagate_natively() {
                return Ok(Some(conflict));
            }
            let Some(propagators) = &mut self.propagators else { return Ok(None) };
            let outcome = propagators.propagate(&mut self.trail, &mut self.bounds, timer);
            self.grow();
            match outcome {
                Ok(true) => {}
                Ok(false) => return Ok(None),
                Err(Halt::Conflict(Culprit::Propagator(at))) => {
                    return Ok(Some(Conflict::Propagator(at as u32)));
                }
                Err(_) => return Err(Stopped),
            }
        }
    }

    fn propagate_natively(&mut self) -> Result<(), Conflict> {
        let Self { trail, clauses, groups, hall_sets, bounds, .. } = self;
        loop {
            if !self.implications.is_empty() {
                clauses.work += imply(&self.implications, self.seen_by_implications, trail)?;
                self.seen_by_implications = trail.len();
            }
            bounds.take_in(trail)?;
            groups.wave(trail)?;
            let start = std::mem::replace(&mut self.seen_by_clauses, trail.len());
            self.propagations += (trail.len() - start) as u64;
            clauses.propagate(start, trail).map_err(Conflict::Clause)?;
            if groups.has_seen(trail)
                && (self.implications.is_empty() || self.seen_by_implications == trail.len())
                && bounds.has_seen(trail)
                && !(self.seeks_hall_sets && hall_sets.propagate(groups, trail))
                && !bounds.follow_candidates(trail)
            {
                return Ok(());
            }
        }
    }

    /// Opens a level, with a decision unless `lit` is true already.
    pub fn decide(&mut self, lit: Lit) {
        self.trail.open_level();
        self.propagators.iter_mut().for_each(NetworkPropagators::open_level);
        if !self.trail.is_true(lit) {
            self.trail.assign(lit, Cause::Decision);
        }
    }

    #[inline]
    pub fn undo_to(&mut self, level: usize, on_undo: impl FnOnce(&[Lit])) {
        if level < self.trail.level() {
            self.groups.undo_to(&self.trail, self.trail.end_of(level));
            self.trail.undo_to(level, on_undo);
            self.hall_sets.undo_to(self.trail.len());
            self.bounds.undo_to(&self.trail);
            (self.seen_by_implications, self.seen_by_clauses) =
                (self.trail.len(), self.trail.len());
            self.propagators.iter_mut().for_each(|propagators| propagators.undo_to(&self.trail));
        }
    }

    /// Appends the false literals that forced a true one that is no decision.
    #[inline]
    pub fn explain(&mut self, lit: Lit, into: &mut Vec<Lit>) {
        match self.trail.record(lit).cause {
            Cause::Decision => {}
            Cause::Peer(other) | Cause::Implied(other) => into.push(!other),
            Cause::Group(group) => self.groups.append_members(group, |member| member != lit, into),
            Cause::Hall(set) => self.hall_sets.explain(set, &self.groups, into),
            Cause::Clause(clause) => {
                let lits = self.clauses.lits(clause);
                into.push(Lit(lits[0].0 ^ lits[1].0 ^ lit.0));
                into.extend_from_slice(&lits[2..]);
            }
            Cause::Candidates => {
                let before = self.trail.record(lit).position as usize;
                self.bounds.spell(self.bounds.meaning(lit), before, &self.trail, into);
            }
            Cause::Propagator(inference) => self.propagators.iter_mut().for_each(|it| {
                into.extend_from_slice(it.explain(lit, inference, &self.trail, &self.bounds))
            }),
        }
    }

    /// Whether time ran out while reasons were worked out, which is slow on a wide variable.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.propagators.as_ref().is_some_and(|it| it.fixpoint.domains.alarm.has_rung)
    }

    /// Appends literals that are all false, though one must be true.
    pub fn explain_conflict(&mut self, conflict: Conflict, into: &mut Vec<Lit>) {
        match conflict {
            Conflict::Peers(a, b) => into.extend([!a, !b]),
            Conflict::Group(group) => into.extend(self.groups.members(group)),
            Conflict::Clause(clause) => into.extend_from_slice(self.clauses.lits(clause)),
            Conflict::Propagator(at) => (self.propagators.iter_mut())
                .for_each(|it| it.explain_conflict(at, &self.trail, &self.bounds, into)),
        }
    }
}

/// Assigns all that the trail implies from `start` on, and returns the work.
#[inline(never)]
fn imply(implications: &Lists<Lit>, mut start: usize, trail: &mut Trail) -> Result<u64, Conflict> {
    let mut work = 0;
    while let Some(&lit) = trail.lits().get(start) {
        start += 1;
        let implied =
            if lit.index() < implications.len() { &implications[lit.index()] } else { &[] };
        work += 2 + implied.len() as u64;
        for &implied in implied {
            if trail.is_open(implied.atom()) {
                trail.assign(implied, Cause::Implied(lit));
            } else if trail.is_false(implied) {
                return Err(Conflict::Peers(lit, !implied));
            }
        }
    }
    Ok(work)
}
