//! Booleans, as tests of the network's variables, and the clauses between them.

use std::ops::Not;

use super::{Lowering, Place};
use crate::constraints::{Clause, Guarded, Linear, Member, Relation};
use crate::engine::{Values, Var};
use crate::error::Result;
use crate::flatzinc::program::{Condition, Reified};
use crate::flatzinc::syntax::Operand;
use crate::flatzinc::views::{FAR, Sum, Term};

/// With so few values, one equality is enough for a variable to have bits.
pub(super) const FEW_VALUES: u64 = 64;

#[derive(Clone)]
pub(super) enum Test {
    Known(bool),
    Open(Member),
}

impl Not for Test {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Known(holds) => Self::Known(!holds),
            Self::Open(Member { var, values }) => {
                Self::Open(Member { var, values: values.complement(-FAR, FAR) })
            }
        }
    }
}

/// A condition on the network's variables.
#[derive(Clone)]
pub(super) enum Formula {
    Any(Vec<Test>),
    All(Vec<Test>),
    Sum(Linear),
}

impl Not for Formula {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Any(tests) => Self::All(tests.into_iter().map(Test::not).collect()),
            Self::All(tests) => Self::Any(tests.into_iter().map(Test::not).collect()),
            Self::Sum(sum) => Self::Sum(sum.opposite()),
        }
    }
}

impl Lowering {
    pub(super) fn reified(
        &mut self,
        Reified { control, is_half, condition }: &Reified,
    ) -> Result<()> {
        let mut tests = |all: &[(Operand, bool)]| {
            Vec::from_iter(all.iter().map(|&(it, value)| self.truth(it, value)))
        };
        let formula = match condition {
            Condition::Any(booleans) => Formula::Any(tests(booleans)),
            Condition::All(booleans) => Formula::All(tests(booleans)),
            Condition::In(item, values) => {
                let item = self.term(*item);
                Formula::Any(vec![self.test(item, values)])
            }
            Condition::Sum(terms, comparison, bound) => {
                let terms = terms.iter().map(|&(weight, operand)| (weight, self.term(operand)));
                let sum = Sum::new(terms, *comparison, *bound);
                self.sum(sum)?
            }
        };
        let control = self.truth(*control, true);
        if *is_half { self.imply(control, formula) } else { self.equivalent(control, formula) }
    }

    pub(super) fn equivalent(&mut self, test: Test, formula: Formula) -> Result<()> {
        if !matches!(test, Test::Known(true)) {
            self.imply(!test.clone(), !formula.clone())?;
        }
        self.imply(test, formula)
    }

    pub(super) fn imply(&mut self, guard: Test, formula: Formula) -> Result<()> {
        match formula {
            Formula::Any(tests) => self.clause(tests.into_iter().chain([!guard])),
            Formula::All(tests) => {
                tests.into_iter().try_for_each(|test| self.clause([test, !guard.clone()]))
            }
            Formula::Sum(sum) => match self.settled(guard) {
                Test::Known(false) => Ok(()),
                Test::Known(true) => self.plain_sum(sum),
                Test::Open(guard) => {
                    self.literal(guard).and_then(|guard| self.guarded_sum(guard, sum))
                }
            },
        }
    }

    pub(super) fn truth(&mut self, boolean: Operand, value: bool) -> Test {
        let term = self.term(boolean);
        self.equals(term, value.into())
    }

    pub(super) fn equals(&self, term: Term, value: i64) -> Test {
        self.test(term, &Values::single(value))
    }

    /// That a term takes one of some values.
    pub(super) fn test(&self, term: Term, values: &Values) -> Test {
        if let Some(constant) = term.as_constant() {
            return Test::Known(values.contains(constant));
        }
        match (&self.places[term.root], [0, 1].map(|bit| values.contains(term.at(bit)))) {
            (&Place::Var(var), _) => Test::Open(Member { var, values: term.preimage(values) }),
            (Place::Test(member), [false, true]) => Test::Open(member.clone()),
            (Place::Test(member), [true, false]) => !Test::Open(member.clone()),
            (_, [either, _]) => Test::Known(either),
        }
    }

    /// The same, with only the values that its variable has left.
    pub(super) fn settled(&self, test: Test) -> Test {
        let Test::Open(Member { var, values }) = test else { return test };
        let declared = self.network.values(var);
        match declared.intersection(&values) {
            all if all == *declared => Test::Known(true),
            none if none.bounds().is_none() => Test::Known(false),
            values => Test::Open(Member { var, values }),
        }
    }

    /// At least one of them holds.
    pub(super) fn clause(&mut self, tests: impl IntoIterator<Item = Test>) -> Result<()> {
        let mut open = Vec::new();
        for test in tests {
            match self.settled(test) {
                Test::Known(true) => return Ok(()),
                Test::Known(false) => {}
                Test::Open(member) => open.push(member),
            }
        }
        if open.iter().all(|member| member.var == open[0].var) {
            match open.first() {
                Some(first) => self
                    .network
                    .redeclare(first.var, Values::union(open.iter().map(|it| &it.values))),
                None => self.is_refuted = true,
            }
            return Ok(());
        }
        let literals =
            open.into_iter().map(|member| self.literal(member)).collect::<Result<_>>()?;
        self.post(Clause(literals))
    }

    /// A settled test in a form that a learner has a literal for: a bound, one value, all but one,
    /// or else a new bit.
    pub(super) fn literal(&mut self, member: Member) -> Result<Member> {
        let (declared, (least, greatest)) =
            (self.network.values(member.var), self.network.bounds(member.var));
        let (low, high) = member.values.bounds().expect("it is open");
        let is_bound =
            (low == least || high == greatest) && declared.within(low, high) == member.values;
        let is_equality = low == high || member.values.len() + 1 == declared.len();
        if is_bound || is_equality && self.hold_by_value(member.var, FEW_VALUES) {
            return Ok(member);
        }
        // A test and its opposite share one.
        let is_opposite = low == least;
        let member = if is_opposite { member.opposite(&self.network) } else { member };
        Ok(Member { var: self.bit(member)?, values: Values::single((!is_opposite).into()) })
    }

    /// A variable that is 1 if a test holds, and otherwise 0.
    pub(super) fn bit(&mut self, member: Member) -> Result<Var> {
        let member = match self.settled(Test::Open(member)) {
            Test::Known(holds) => return self.variable(Term::constant(holds.into())),
            Test::Open(member) => member,
        };
        let key = (member.var, member.values.clone());
        if let Some(&bit) = self.bits.get(&key) {
            return Ok(bit);
        }
        let bit = self.helper(Values::between(0, 1))?;
        self.bits.insert(key, bit);
        if member.values.runs().len() > 1 || member.opposite(&self.network).values.runs().len() > 1
        {
            self.hold_by_value(member.var, FEW_VALUES);
        }
        self.guard(Member { var: bit, values: Values::single(0) }, member.opposite(&self.network))?;
        self.guard(Member { var: bit, values: Values::single(1) }, member).map(|()| bit)
    }

    pub(super) fn guard(&mut self, guard: Member, body: impl Into<Relation>) -> Result<()> {
        self.post(Guarded { guard, body: vec![body.into()] })
    }

    /// A new Boolean, as the test that it is 1.
    pub(super) fn fresh_test(&mut self) -> Result<Test> {
        self.fresh(0, 1).map(|bit| self.equals(bit, 1))
    }
}
