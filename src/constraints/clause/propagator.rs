//! Unit propagation: when all tests but one have failed, that one holds.

use crate::constraints::Member;
use crate::constraints::member::MemberMask;
use crate::constraints::shared::Declared;
use crate::engine::{Conflict, Domains, Literal, Propagator, Reason, Var, cost};

pub struct UnitRule {
    /// Those that could last hold are kept in front, where they end the next look at once.
    tests: Vec<MemberMask>,
    /// Beside each test, the literal that it fails, if all have one. Writes then state their reason.
    failures: Option<Vec<Literal>>,
}

impl UnitRule {
    pub fn new(tests: &[Member], declared: &dyn Declared, domains: &Domains) -> Self {
        let failure = |test| as_literal(test, declared).map(|literal| !literal);
        Self {
            tests: tests.iter().map(|test| MemberMask::new(test, domains)).collect(),
            failures: tests.iter().map(failure).collect(),
        }
    }
}

/// The literal that says the same as a test, if there is one.
fn as_literal(test: &Member, declared: &dyn Declared) -> Option<Literal> {
    let (var, (least, greatest)) = (test.var, declared.bounds(test.var));
    let opposite = test.opposite(declared);
    match (test.values.within(least, greatest).runs(), opposite.values.runs()) {
        (&[(low, high)], _) if low == high => Some(Literal::Is(var, low)),
        (_, &[(low, high)]) if low == high => Some(Literal::IsNot(var, low)),
        (&[(low, high)], _) if low == least => Some(Literal::AtMost(var, high)),
        (&[(low, high)], _) if high == greatest => Some(Literal::AtLeast(var, low)),
        _ => None,
    }
}

impl Propagator for UnitRule {
    fn scope(&self) -> Vec<Var> {
        self.tests.iter().map(|test| test.var).collect()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let mut possible = 0;
        for at in 0..self.tests.len() {
            let (may_hold, may_fail) = self.tests[at].may_hold_and_fail(domains);
            if may_hold {
                self.tests.swap(possible, at);
                self.failures.iter_mut().for_each(|failures| failures.swap(possible, at));
                possible += 1;
                if possible == 2 || !may_fail {
                    return Ok(());
                }
            }
        }
        match (possible, &self.failures) {
            (0, Some(failures)) => Err(domains.fail(failures)),
            (0, None) => Err(Conflict),
            (_, Some(failures)) => domains.infer(!failures[0], &failures[1..]),
            (_, None) => self.tests[0].force(domains, true),
        }
    }

    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        let fails = self.tests.iter().all(|test| !test.may_hold_and_fail(domains).0);
        if fails {
            self.tests.iter().for_each(|test| test.add_premises(false, domains, reason));
        }
        fails
    }

    fn cost(&self) -> u8 {
        cost::PAIR
    }
}
