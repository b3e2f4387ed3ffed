//! The length is a place at which a test can fail, and none has before.

use super::Prefix;
use crate::constraints::member::MemberMask;
use crate::engine::{Conflict, Domains, Literal, Propagator, Reason, Var, cost};

pub struct FirstFailure {
    tests: Vec<MemberMask>,
    length: Var,
}

impl FirstFailure {
    pub fn new(Prefix { tests, length }: &Prefix, domains: &Domains) -> Self {
        let tests = tests.iter().map(|test| MemberMask::new(test, domains)).collect();
        Self { tests, length: *length }
    }

    /// Whether the test at a place may hold, and whether it may fail. Past the last, one has failed.
    fn at(&self, place: i64, domains: &Domains) -> (bool, bool) {
        self.tests.get(place as usize).map_or((false, true), |it| it.may_hold_and_fail(domains))
    }
}

impl Propagator for FirstFailure {
    fn scope(&self) -> Vec<Var> {
        self.tests.iter().map(|test| test.var).chain([self.length]).collect()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let length = self.length;
        domains.restrict(length, 0, self.tests.len() as i64)?;
        for place in 0.. {
            match self.at(place, domains) {
                (false, _) => domains.restrict(length, 0, place)?,
                (_, false) => domains.remove(length, place)?,
                _ if place < domains.min(length) => {
                    self.tests[place as usize].force(domains, true)?
                }
                _ => {}
            }
            if place >= domains.max(length) {
                break;
            }
        }
        let last = domains.value(length).and_then(|place| self.tests.get(place as usize));
        last.map_or(Ok(()), |test| test.force(domains, false))
    }

    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        let (length, least) = (self.length, domains.min(self.length));
        let ends = |&place: &i64| !self.at(place, domains).0 || place > domains.max(length);
        let end = (0..).find(ends).expect("the tests end");
        if end > domains.max(length) {
            reason.push(Literal::AtMost(length, end - 1));
        } else if let Some(test) = self.tests.get(end as usize) {
            test.add_premises(false, domains, reason);
        }
        reason.push(Literal::AtLeast(length, least.min(end + 1)));
        for place in least.max(0)..=end.min(domains.max(length)) {
            if !domains.contains(length, place) {
                reason.push(Literal::IsNot(length, place));
            } else if self.at(place, domains).1 {
                return false;
            } else {
                self.tests[place as usize].add_premises(true, domains, reason);
            }
        }
        true
    }

    fn cost(&self) -> u8 {
        cost::ONE_PASS
    }
}
