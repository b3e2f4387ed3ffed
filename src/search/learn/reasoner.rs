//! Propagation over groups, clauses and propagators, cheapest first, with a reason for everything.

use super::bridge::Bridge;
use super::clauses::Clauses;
use super::groups::Groups;
use super::trail::{Clash, Lit, Reason, Trail};
use crate::search::propagation::{Culprit, Halt};
use crate::stop::{Stopped, Watch};

/// A propagator call counts for about as much as looking at this many literals.
const WORK_PER_PROPAGATOR: u64 = 40;

pub(super) struct Reasoner {
    pub trail: Trail,
    pub clauses: Clauses,
    pub groups: Groups,
    bridge: Option<Bridge>,
    /// How much of the trail the clauses have seen.
    seen_by_clauses: usize,
    /// The model has no solution.
    pub is_refuted: bool,
    pub propagations: u64,
}

impl Reasoner {
    pub fn new(
        candidates: usize,
        groups: Groups,
        bridge: Option<Bridge>,
        extra: &[Vec<Lit>],
    ) -> Self {
        let (mut trail, mut clauses) = (Trail::new(candidates), Clauses::new(candidates));
        let mut is_refuted = false;
        for lits in extra {
            match lits[..] {
                [] => is_refuted = true,
                [only] if trail.is_open(only.candidate()) => trail.assign(only, Reason::Decision),
                [only] => is_refuted |= trail.is_false(only),
                _ => drop(clauses.add(lits, 0)),
            }
        }
        Self { trail, clauses, groups, bridge, seen_by_clauses: 0, is_refuted, propagations: 0 }
    }

    /// Literals and watches looked at so far.
    pub fn work(&self) -> u64 {
        let calls = self.bridge.as_ref().map_or(0, Bridge::propagations);
        self.groups.work + self.clauses.work + self.propagations + WORK_PER_PROPAGATOR * calls
    }

    pub fn propagate(&mut self, watch: &mut Watch) -> Result<Option<Clash>, Stopped> {
        loop {
            watch.step()?;
            if let Err(clash) = self.propagate_natively() {
                return Ok(Some(clash));
            }
            match self
                .bridge
                .as_mut()
                .map_or(Ok(false), |bridge| bridge.propagate(&mut self.trail, watch))
            {
                Ok(true) => {}
                Ok(false) => return Ok(None),
                Err(Halt::Conflict(Culprit::Propagator(at))) => {
                    return Ok(Some(Clash::Propagator(at as u32)));
                }
                Err(_) => return Err(Stopped),
            }
        }
    }

    fn propagate_natively(&mut self) -> Result<(), Clash> {
        let Self { trail, clauses, groups, .. } = self;
        loop {
            groups.take_in(trail)?;
            let end = trail.len();
            self.propagations += (end - self.seen_by_clauses) as u64;
            for position in std::mem::replace(&mut self.seen_by_clauses, end)..end {
                clauses.propagate(!trail.lits()[position], trail).map_err(Clash::Clause)?;
            }
            if trail.len() == end && !groups.place_next(trail)? {
                return Ok(());
            }
        }
    }

    /// Opens a level, with a decision unless `lit` is true already.
    pub fn decide(&mut self, lit: Lit) {
        self.trail.open_level();
        self.bridge.iter_mut().for_each(Bridge::open_level);
        if !self.trail.is_true(lit) {
            self.trail.assign(lit, Reason::Decision);
        }
    }

    #[inline]
    pub fn undo_to(&mut self, level: usize, on_undo: impl FnMut(Lit)) {
        if level < self.trail.level() {
            self.groups.undo_to(&self.trail, self.trail.end_of(level));
            self.trail.undo_to(level, on_undo);
            self.seen_by_clauses = self.trail.len();
            self.bridge.iter_mut().for_each(|bridge| bridge.undo_to(&self.trail));
        }
    }

    /// Appends the false literals that forced a true one that is no decision.
    #[inline]
    pub fn explain(&self, lit: Lit, into: &mut Vec<Lit>) {
        match self.trail.record(lit).reason {
            Reason::Decision => {}
            Reason::Peer(peer) => into.push(!peer),
            Reason::Group(group) => {
                into.extend(self.groups.members(group).filter(|&member| member != lit))
            }
            Reason::Clause(clause) => {
                let lits = self.clauses.lits(clause);
                into.push(Lit(lits[0].0 ^ lits[1].0 ^ lit.0));
                into.extend_from_slice(&lits[2..]);
            }
            Reason::Propagator(index) => self.ask(index, Some(lit), into),
        }
    }

    /// Appends literals that are all false, though one must be true.
    pub fn explain_clash(&self, clash: Clash, into: &mut Vec<Lit>) {
        match clash {
            Clash::Peers(a, b) => into.extend([!a, !b]),
            Clash::Group(group) => into.extend(self.groups.members(group)),
            Clash::Clause(clause) => into.extend_from_slice(self.clauses.lits(clause)),
            Clash::Propagator(index) => self.ask(index, None, into),
        }
    }

    fn ask(&self, propagator: u32, removal: Option<Lit>, into: &mut Vec<Lit>) {
        self.bridge
            .iter()
            .for_each(|bridge| bridge.explain(propagator, removal, &self.trail, into));
    }
}
