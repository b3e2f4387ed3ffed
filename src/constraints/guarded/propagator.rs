//! Half-reification (Feydy, Somogyi and Stuckey, CP 2011). Under a true guard the body propagates.
//! Under an open one it is only tried, and a failure makes the guard false.

use super::Guarded;
use crate::constraints::member::MemberMask;
use crate::constraints::shared::{Builder, Conjunction};
use crate::constraints::{Comparison, Linear, Primitive, Relation};
use crate::engine::{Conflict, Domains, Propagator, Reason, Var};

/// A longer sum is tried instead if some of its terms must differ, since its propagator knows that.
const MAX_CHECKED_TERMS: usize = 3;

pub struct HalfReified {
    guard: MemberMask,
    body: Conjunction,
    /// They take the place of a trial, if every part of the body has one.
    checks: Option<Vec<Check>>,
    scope: Vec<Var>,
}

/// A relation whose failure shows in the domains, with no write.
enum Check {
    Member(MemberMask),
    AtMost(Vec<(i64, Var)>, i64),
}

impl Check {
    fn new(relation: &Relation, &Builder { presolved, domains, .. }: &Builder) -> Option<Self> {
        match relation {
            Relation::Member(member) => Some(Self::Member(MemberMask::new(member, domains))),
            Relation::Linear(Linear { terms, comparison: Comparison::AtMost, bound }) => {
                let is_plain = terms.len() <= MAX_CHECKED_TERMS
                    || presolved.peer_terms(terms).len() == terms.len();
                is_plain.then(|| Self::AtMost(terms.clone(), *bound))
            }
            _ => None,
        }
    }

    #[inline]
    fn may_hold(&self, domains: &Domains) -> bool {
        let least = |&(weight, var): &(i64, Var)| {
            weight * if weight > 0 { domains.min(var) } else { domains.max(var) }
        };
        match self {
            Self::Member(member) => member.may_hold_and_fail(domains).0,
            Self::AtMost(terms, bound) => terms.iter().map(least).sum::<i64>() <= *bound,
        }
    }
}

impl HalfReified {
    pub fn new(guarded: &Guarded, builder: &mut Builder) -> Self {
        Self {
            guard: MemberMask::new(&guarded.guard, builder.domains),
            body: Conjunction::of(&guarded.body, builder),
            checks: guarded.body.iter().map(|part| Check::new(part, builder)).collect(),
            scope: guarded.scope(),
        }
    }

    /// It is a conflict only if the trial was stopped, which is no failure of the body.
    fn may_hold(&mut self, domains: &mut Domains) -> Result<bool, Conflict> {
        if let Some(checks) = &self.checks {
            return Ok(checks.iter().all(|check| check.may_hold(domains)));
        }
        let mark = domains.trail().len();
        let outcome = self.guard.force(domains, true).and_then(|()| self.body.propagate(domains));
        domains.undo_to(mark);
        domains.spend(self.scope.len())?;
        Ok(outcome.is_ok())
    }
}

impl Propagator for HalfReified {
    fn scope(&self) -> Vec<Var> {
        self.scope.clone()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        match self.guard.may_hold_and_fail(domains) {
            (false, _) => Ok(()),
            (true, false) => self.body.propagate(domains),
            (true, true) if self.may_hold(domains)? => Ok(()),
            (true, true) => self.guard.force(domains, false),
        }
    }

    /// Where the guard was made false, the opposite of that makes it true.
    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        let is_true = !self.guard.may_hold_and_fail(domains).1;
        if is_true {
            self.guard.add_premises(true, domains, reason);
        }
        is_true && self.body.explain(domains, reason)
    }

    fn cost(&self) -> u8 {
        self.body.cost()
    }
}
