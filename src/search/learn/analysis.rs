//! Derives a clause from a conflict: resolves to the first unique implication point, then drops
//! the literals that the others imply (Sörensson and Biere, SAT 2009).
//!
//! A removal that a placement caused is always replaced by that placement. Many removals share
//! one, so clauses are less than half as long, and they are woken far less often.

use super::activity::Activity;
use super::propagate::Propagation;
use super::trail::{Cause, Conflict, Lit, Trail};

/// How deep minimization follows reasons.
const MAX_DEPTH: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// It is in the clause, was resolved away, or follows from the clause.
    Implied,
    NotImplied,
}

#[derive(Default)]
pub(super) struct Analysis {
    /// The result. After backjumping, the first is open and the second is the latest of the rest.
    pub clause: Vec<Lit>,
    /// By atom.
    marks: Vec<Mark>,
    marked: Vec<Lit>,
    /// Explanations that are being worked through, one on top of another.
    pending: Vec<Lit>,
    levels: Levels,
    /// Otherwise removals from earlier levels gain no activity, which suits groups alone.
    bumps_all: bool,
    pub work: u64,
}

/// Counts distinct levels.
#[derive(Default)]
struct Levels {
    /// By level: the count that last met it, and the earliest position that it met there.
    stamps: Vec<(u64, u32)>,
    stamp: u64,
}

impl Levels {
    fn count(&mut self, lits: &[Lit], trail: &Trail) -> u32 {
        self.stamp += 1;
        self.stamps.resize(self.stamps.len().max(trail.level() + 1), (0, 0));
        let mut count = 0;
        for record in lits.iter().map(|&lit| trail.record(lit)) {
            let (stamp, earliest) = &mut self.stamps[record.level as usize];
            let is_new = std::mem::replace(stamp, self.stamp) != self.stamp;
            *earliest = if is_new { record.position } else { record.position.min(*earliest) };
            count += u32::from(is_new);
        }
        count
    }

    /// A literal can follow from those last counted only if one of its own level came before it.
    #[inline]
    fn may_imply(&self, level: u32, position: u32) -> bool {
        let (stamp, earliest) = self.stamps[level as usize];
        stamp == self.stamp && earliest < position
    }
}

/// Of a learnt clause: the level to backjump to, and the number of levels that it spans.
pub(super) struct Backjump {
    pub level: usize,
    pub glue: u32,
}

impl Analysis {
    pub fn new(bumps_all: bool) -> Self {
        Self { bumps_all, ..Self::default() }
    }

    /// `None` if the conflict rests on no decision. If it was stopped, the clause means nothing.
    pub fn analyze(
        &mut self,
        conflict: Conflict,
        propagation: &mut Propagation,
        activity: &mut Activity,
    ) -> Option<Backjump> {
        self.pending.clear();
        self.marks.resize(propagation.trail.atoms(), Mark::Unseen);
        propagation.explain_conflict(conflict, &mut self.pending);
        // A propagator may find a conflict later than the level at which it arose.
        let levels = self.pending.iter().map(|&lit| propagation.trail.record(lit).level);
        let level = levels.max().filter(|&level| level > 0)?;
        if let Conflict::Clause(clause) = conflict {
            self.touch(clause, propagation);
        }
        self.resolve(level, propagation);
        let trail = &propagation.trail;
        let took_part =
            |lit: &&Lit| self.bumps_all || !lit.is_positive() || trail.record(**lit).level == level;
        self.marked.iter().filter(took_part).for_each(|lit| activity.bump(lit.atom()));
        activity.decay();

        self.minimize(propagation);
        self.work += 4 * self.marked.len() as u64;
        self.marked.drain(..).for_each(|lit| self.marks[lit.atom()] = Mark::Unseen);

        let trail = &propagation.trail;
        let latest = (1..self.clause.len()).max_by_key(|&at| trail.record(self.clause[at]).level);
        let level = latest.map_or(0, |at| trail.record(self.clause[at]).level as usize);
        if let Some(at) = latest {
            self.clause.swap(1, at);
        }
        Some(Backjump { level, glue: self.levels.count(&self.clause[1..], trail).max(1) })
    }

    /// The decisions that led to a true literal.
    pub fn decisions_behind(&mut self, lit: Lit, propagation: &mut Propagation) -> Vec<Lit> {
        let (mut decisions, mut pending) = (Vec::new(), vec![!lit]);
        self.marks.resize(propagation.trail.atoms(), Mark::Unseen);
        while let Some(lit) = pending.pop() {
            let record = *propagation.trail.record(lit);
            if self.marks[lit.atom()] == Mark::Unseen && record.level > 0 {
                self.marks[lit.atom()] = Mark::Implied;
                self.marked.push(lit);
                decisions.extend((record.cause == Cause::Decision).then_some(!lit));
                propagation.explain(!lit, &mut pending);
            }
        }
        self.marked.drain(..).for_each(|lit| self.marks[lit.atom()] = Mark::Unseen);
        decisions
    }

    fn touch(&mut self, clause: u32, Propagation { clauses, trail, .. }: &mut Propagation) {
        clauses.touch(clause, |lits| self.levels.count(lits, trail) - 1);
    }

    fn resolve(&mut self, level: u32, propagation: &mut Propagation) {
        self.clause.clear();
        self.clause.push(Lit(0));
        let (mut unresolved, mut position) = (0, propagation.trail.end_of(level as usize));
        loop {
            self.work += self.pending.len() as u64;
            while let Some(lit) = self.pending.pop() {
                let record = propagation.trail.record(lit);
                if self.marks[lit.atom()] == Mark::Unseen && record.level > 0 {
                    self.marks[lit.atom()] = Mark::Implied;
                    self.marked.push(lit);
                    if record.level == level {
                        unresolved += 1;
                    } else if let Cause::Peer(peer) = record.cause {
                        self.pending.push(!peer);
                    } else {
                        self.clause.push(lit);
                    }
                }
            }
            let earlier = &propagation.trail.lits()[..position];
            let is_unresolved = |lit: &Lit| self.marks[lit.atom()] == Mark::Implied;
            position = earlier.iter().rposition(is_unresolved).expect("one is unresolved");
            let lit = earlier[position];
            unresolved -= 1;
            if unresolved == 0 || propagation.is_stopped() {
                self.clause[0] = !lit;
                return;
            }
            propagation.explain(lit, &mut self.pending);
            if let Cause::Clause(clause) = propagation.trail.record(lit).cause {
                self.touch(clause, propagation);
            }
        }
    }

    fn minimize(&mut self, propagation: &mut Propagation) {
        self.levels.count(&self.clause[1..], &propagation.trail);
        let mut kept = 1;
        for at in 1..self.clause.len() {
            let lit = self.clause[at];
            self.clause[kept] = lit;
            kept += usize::from(!self.follows(lit, propagation, 0));
        }
        self.clause.truncate(kept);
    }

    /// Whether the reason for a false literal rests only on the clause.
    fn follows(&mut self, lit: Lit, propagation: &mut Propagation, depth: usize) -> bool {
        let record = *propagation.trail.record(lit);
        if record.cause == Cause::Decision
            || depth == MAX_DEPTH
            || propagation.is_stopped()
            || !self.levels.may_imply(record.level, record.position)
        {
            return false;
        }
        let start = self.pending.len();
        propagation.explain(!lit, &mut self.pending);
        self.work += (self.pending.len() - start) as u64;
        let follows = (start..self.pending.len()).all(|at| {
            let premise = self.pending[at];
            if self.marks[premise.atom()] == Mark::Unseen {
                let is_implied = propagation.trail.record(premise).level == 0
                    || self.follows(premise, propagation, depth + 1);
                self.marks[premise.atom()] =
                    if is_implied { Mark::Implied } else { Mark::NotImplied };
                self.marked.push(premise);
            }
            self.marks[premise.atom()] == Mark::Implied
        });
        self.pending.truncate(start);
        follows
    }
}
