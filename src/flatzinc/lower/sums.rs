//! Linear conditions. Many are something else in disguise: a test, a clause, a count or an edge.

use super::logic::{FEW_VALUES, Formula, Test};
use super::{Lowering, Place};
use crate::constraints::{Comparison, Count, Distinct, Linear, Member};
use crate::engine::Values;
use crate::error::{Error, Result};
use crate::flatzinc::views::{Sum, Term};
use crate::network::MAX_TOTAL_MAGNITUDE;
use crate::presolve::MAX_CHEAP_VALUES;

/// Fewer tests of one weight each get a bit, rather than a count.
const MIN_COUNTED: usize = 3;
/// Two variables with so few values are compared value by value, under a guard too.
const MAX_COMPARED_VALUES: u64 = 4 * FEW_VALUES;
/// A sum of so few Booleans is kept as it is, since a learner makes clauses of it.
const MAX_TABULATED: usize = 7;

impl Lowering {
    /// If the guard holds, `a` compares with `b`.
    pub(super) fn compare(
        &mut self,
        guard: Test,
        a: Term,
        comparison: Comparison,
        b: Term,
    ) -> Result<()> {
        let formula = self.sum(Sum::new([(1, a), (-1, b)], comparison, 0))?;
        self.imply(guard, formula)
    }

    pub(super) fn sum(&mut self, mut sum: Sum) -> Result<Formula> {
        let [least, greatest] = self.range(&sum)?;
        let (can_hold, must_hold) = match sum.comparison {
            Comparison::AtMost => (least <= sum.bound, greatest <= sum.bound),
            Comparison::Equal => ((least..=greatest).contains(&sum.bound), least == greatest),
            Comparison::Unequal => {
                (least < greatest || least != sum.bound, !(least..=greatest).contains(&sum.bound))
            }
        };
        if !can_hold || must_hold {
            return Ok(Formula::Any(vec![Test::Known(can_hold)]));
        }
        let is_bit = |term: &(i128, usize)| self.bounds(Term::of(term.1)) == (0, 1);
        if sum.comparison == Comparison::AtMost && sum.terms.iter().all(is_bit) {
            let lightest = sum.terms.iter().map(|term| term.0.abs()).min().unwrap_or(0);
            let is_low =
                |&(weight, root): &(i128, usize)| self.equals(Term::of(root), (weight < 0).into());
            if greatest - lightest <= sum.bound {
                return Ok(Formula::Any(sum.terms.iter().map(is_low).collect()));
            } else if least + lightest > sum.bound {
                return Ok(Formula::All(sum.terms.iter().map(is_low).collect()));
            }
        }
        self.count_tests(&mut sum)?;
        if let Some((root, values)) = sum.as_test() {
            return Ok(Formula::Any(vec![self.test(Term::of(root), &values)]));
        }
        let terms =
            sum.terms.iter().map(|&(weight, root)| Ok((weight as i64, self.root_variable(root)?)));
        let terms = Linear::merged(terms.collect::<Result<_>>()?);
        Ok(Formula::Sum(Linear { terms, comparison: sum.comparison, bound: sum.bound as i64 }))
    }

    /// The least and the greatest that its terms add up to.
    fn range(&self, sum: &Sum) -> Result<[i128; 2]> {
        let (mut range, mut reach) = ([0; 2], 0i128);
        for &(weight, root) in &sum.terms {
            let (low, high) = self.bounds(Term::of(root));
            reach = reach.saturating_add(
                weight.abs().saturating_mul(low.abs().max(high.abs()).max(1).into()),
            );
            if reach > MAX_TOTAL_MAGNITUDE.into() {
                return Err(Error::limit("overflow: this sum may reach past the limit of ±2^61"));
            }
            let [a, b] = [low, high].map(|end| weight * i128::from(end));
            range = [range[0] + a.min(b), range[1] + a.max(b)];
        }
        Ok(range)
    }

    /// Puts the total of a count in the place of bits that have one weight, if some are tests or
    /// there are no others.
    fn count_tests(&mut self, sum: &mut Sum) -> Result<()> {
        let is_test =
            |lowering: &Self, root: usize| matches!(lowering.places[root], Place::Test(_));
        let (mut bits, others): (Vec<_>, _) =
            sum.terms.iter().partition(|term| self.bounds(Term::of(term.1)) == (0, 1));
        sum.terms = others;
        bits.sort_by_key(|term| term.0.abs());
        for alike in bits.chunk_by(|a: &(i128, usize), b| a.0.abs() == b.0.abs()) {
            let is_worth_it =
                alike.len() == bits.len() || alike.iter().any(|term| is_test(self, term.1));
            if alike.len() < MIN_COUNTED || !is_worth_it {
                sum.terms.extend(alike);
                continue;
            }
            // A bit of the rarer sign is counted when it is 0.
            let sign = if 2 * alike.iter().filter(|term| term.0 > 0).count() >= alike.len() {
                1
            } else {
                -1
            };
            let tests = alike
                .iter()
                .map(|term| self.equals(Term::of(term.1), (term.0.signum() == sign).into()));
            let tests = tests.collect();
            sum.bound -=
                alike.iter().map(|term| term.0).filter(|it| it.signum() != sign).sum::<i128>();
            let total = self.fresh(0, alike.len() as i64)?;
            self.count(tests, total)?;
            sum.terms.push((sign * alike[0].0.abs(), total.root));
        }
        Ok(())
    }

    /// `total` of the tests hold.
    pub(super) fn count(&mut self, tests: Vec<Test>, mut total: Term) -> Result<()> {
        let mut open = Vec::new();
        for test in tests {
            match self.settled(test) {
                Test::Known(holds) => total.offset -= i64::from(holds),
                Test::Open(member) => open.push(self.literal(member)?),
            }
        }
        self.narrow(total, &Values::between(0, open.len() as i64))?;
        if open.is_empty() || self.is_refuted {
            return Ok(());
        }
        let total = self.variable(total)?;
        self.post(Count { tests: open, total })
    }

    fn is_on_bits(&self, sum: &Linear) -> bool {
        sum.terms.iter().all(|term| self.network.values(term.1).len() <= 2)
    }

    /// Whether it is on two variables that both have bits, or are now given them.
    fn is_pair_by_value(&mut self, sum: &Linear, most: u64) -> bool {
        let [(_, a), (_, b)] = sum.terms[..] else { return false };
        self.span(a).max(self.span(b)) < most
            && self.hold_by_value(a, most)
            && self.hold_by_value(b, most)
    }

    pub(super) fn plain_sum(&mut self, sum: Linear) -> Result<()> {
        match (&sum.terms[..], sum.comparison) {
            (&[(weight, a), (other, b)], Comparison::Unequal)
                if weight == -other
                    && sum.bound % weight == 0
                    && !self.is_on_bits(&sum)
                    && self.is_pair_by_value(&sum, MAX_CHEAP_VALUES) =>
            {
                match sum.bound / weight {
                    0 => return self.post(Distinct(vec![a, b])),
                    gap => self.offsets.add(a, b, gap),
                }
                Ok(())
            }
            ([_, _], Comparison::Equal) => {
                self.is_pair_by_value(&sum, FEW_VALUES);
                self.post(sum)
            }
            _ => self.post(sum),
        }
    }

    /// But for a pair with bits, only inequalities are guarded: those are told from bounds alone.
    pub(super) fn guarded_sum(&mut self, guard: Member, sum: Linear) -> Result<()> {
        if sum.comparison == Comparison::AtMost
            || sum.terms.len() <= MAX_TABULATED && self.is_on_bits(&sum)
            || self.is_pair_by_value(&sum, MAX_COMPARED_VALUES)
        {
            return self.guard(guard, sum);
        }
        let at_most =
            |bound| Linear { comparison: Comparison::AtMost, bound, terms: sum.terms.clone() };
        let [below, above] = [at_most(sum.bound - 1), at_most(sum.bound).opposite()];
        if sum.comparison == Comparison::Equal {
            self.guard(guard.clone(), below.opposite())?;
            return self.guard(guard, above.opposite());
        }
        let sides = [self.fresh_test()?, self.fresh_test()?];
        for (side, sum) in sides.iter().zip([below, above]) {
            self.equivalent(side.clone(), Formula::Sum(sum))?;
        }
        self.imply(Test::Open(guard), Formula::Any(sides.into()))
    }
}
