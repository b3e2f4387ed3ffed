//! The builtins whose last argument is a function of the others.

use super::Lowering;
use super::logic::{FEW_VALUES, Formula, Test};
use crate::constraints::Comparison::{AtMost, Equal};
use crate::constraints::{Arithmetic, Operation};
use crate::engine::Values;
use crate::error::{Error, Result};
use crate::flatzinc::syntax::Expr;
use crate::flatzinc::views::{FAR, Term};

/// A function with one open operand is a table, if that has at most so many values.
const MAX_LISTED: u64 = 4 * FEW_VALUES;
/// It is even, and 2 to this power is past every domain.
const MAX_EXPONENT: i64 = 62;

/// Their meaning is MiniZinc's. A quotient is rounded towards zero.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Function {
    Product,
    Quotient,
    Remainder,
    Power,
    Abs,
}

impl Function {
    /// `None` where it has no value, or one that is past every domain.
    fn apply(self, a: i64, b: i64) -> Option<i64> {
        let value = match (self, a) {
            (Self::Product, _) => a.checked_mul(b),
            (Self::Quotient, _) => a.checked_div(b),
            (Self::Remainder, _) => a.checked_rem(b),
            (Self::Abs, _) => Some(a.abs()),
            (Self::Power, 1 | -1) => Some(if b % 2 == 0 { 1 } else { a }),
            (Self::Power, 0) => (b >= 0).then_some((b == 0).into()),
            (Self::Power, _) if b < 0 => Some(0),
            (Self::Power, _) => a.checked_pow(b.try_into().ok()?),
        };
        value.filter(|value| (-FAR..=FAR).contains(value))
    }
}

impl Lowering {
    /// Says whether it is one.
    pub(super) fn function(&mut self, name: &str, arguments: &[Expr]) -> Result<bool> {
        let (function, operands) = match (name, arguments) {
            ("int_times", [a, b, result]) => (Function::Product, [a, b, result]),
            ("int_div", [a, b, result]) => (Function::Quotient, [a, b, result]),
            ("int_mod", [a, b, result]) => (Function::Remainder, [a, b, result]),
            ("int_pow" | "int_pow_fixed", [a, b, result]) => (Function::Power, [a, b, result]),
            ("int_abs", [a, result]) => (Function::Abs, [a, a, result]),
            ("int_max" | "int_min", [a, b, result]) => {
                let [a, b, result] =
                    [a.operand()?, b.operand()?, result.operand()?].map(|it| self.term(it));
                return self.extreme(name == "int_max", &[a, b], result).map(|()| true);
            }
            ("array_int_maximum" | "array_int_minimum", [result, items]) => {
                let (items, result) = (self.terms(items)?, self.term(result.operand()?));
                return self.extreme(name == "array_int_maximum", &items, result).map(|()| true);
            }
            _ => return Ok(false),
        };
        let [a, b, result] = operands.map(Expr::operand);
        let [a, b, result] = [a?, b?, result?].map(|it| self.term(it));
        self.apply(function, a, b, result).map(|()| true)
    }

    fn apply(&mut self, function: Function, a: Term, b: Term, result: Term) -> Result<()> {
        let open = if a.scale != 0 { a } else { b };
        let is_unary = a.scale == 0 || b.scale == 0 || a.root == b.root;
        if is_unary && self.root_values(open).len() <= MAX_LISTED {
            let row = |value| Some([open.at(value), function.apply(a.at(value), b.at(value))?]);
            let rows = Vec::from_iter(self.root_values(open).iter().filter_map(row).flatten());
            return self.table(&[open, result], &rows);
        }
        match function {
            Function::Product => self.product(a, b, result),
            Function::Quotient | Function::Remainder => self.divide(function, a, b, result),
            Function::Power => self.power(a, b, result),
            Function::Abs => self.arithmetic(Operation::Abs, a, a, result),
        }
    }

    fn arithmetic(&mut self, operation: Operation, a: Term, b: Term, result: Term) -> Result<()> {
        let (operands, result) = ([self.variable(a)?, self.variable(b)?], self.variable(result)?);
        self.post(Arithmetic { operation, operands, result })
    }

    /// A factor that is 0 or 1 only switches the other on.
    fn product(&mut self, a: Term, b: Term, result: Term) -> Result<()> {
        let (bit, other) = if self.bounds(a) == (0, 1) { (a, b) } else { (b, a) };
        let is_on = self.equals(bit, 1);
        match (self.bounds(bit), self.bounds(other)) {
            ((0, 1), (0, 1)) => {
                self.narrow(result, &Values::between(0, 1))?;
                self.equivalent(
                    self.equals(result, 1),
                    Formula::All(vec![is_on, self.equals(other, 1)]),
                )
            }
            ((0, 1), (0.., high)) => {
                self.narrow(result, &Values::between(0, high))?;
                self.compare(Test::Known(true), result, AtMost, other)?;
                self.compare(is_on.clone(), other, AtMost, result)?;
                self.compare(!is_on, result, AtMost, Term::constant(0))
            }
            _ => self.arithmetic(Operation::Product, a, b, result),
        }
    }

    /// A term for its absolute value.
    fn magnitude(&mut self, term: Term) -> Result<Term> {
        let (low, high) = self.bounds(term);
        if low >= 0 {
            return Ok(term);
        }
        let magnitude = self.fresh(0, high.max(-low))?;
        self.arithmetic(Operation::Abs, term, term, magnitude).map(|()| magnitude)
    }

    /// The engine rounds down, which is the same on magnitudes.
    fn divide(&mut self, function: Function, a: Term, b: Term, result: Term) -> Result<()> {
        self.clause([!self.equals(b, 0)])?;
        let [a_below, b_below, below] =
            [a, b, result].map(|it| self.test(it, &Values::between(-FAR, -1)));
        let above = self.test(result, &Values::between(1, FAR));
        let (operation, b_below) = match function {
            Function::Quotient => (Operation::Quotient, b_below),
            _ => (Operation::Remainder, Test::Known(false)),
        };
        self.clause([a_below.clone(), b_below.clone(), !below.clone()])?;
        self.clause([!a_below.clone(), !b_below.clone(), !below])?;
        self.clause([!a_below.clone(), b_below.clone(), !above.clone()])?;
        self.clause([a_below, !b_below, !above])?;
        let [a, b, result] = [self.magnitude(a)?, self.magnitude(b)?, self.magnitude(result)?];
        self.arithmetic(operation, a, b, result)
    }

    /// A product of factors, of which each is the base if the exponent reaches it, and otherwise 1.
    fn power(&mut self, base: Term, exponent: Term, result: Term) -> Result<()> {
        let is_negative = self.test(exponent, &Values::between(-FAR, -1));
        self.clause([!is_negative.clone(), !self.equals(base, 0)])?;
        // Under a negative exponent, a base of 2 or more gives what 0 does under its opposite.
        let is_kept = self.fresh_test()?;
        self.equivalent(
            is_kept.clone(),
            Formula::Any(vec![!is_negative, self.test(base, &Values::between(-1, 1))]),
        )?;
        let (base, mut exponent) = (self.select(is_kept, base, 0)?, self.magnitude(exponent)?);
        if self.bounds(exponent).1 > MAX_EXPONENT {
            // Only its parity matters then.
            let (parity, reduced) = (self.fresh(0, 1)?, self.fresh(0, MAX_EXPONENT + 1)?);
            self.divide(Function::Remainder, exponent, Term::constant(2), parity)?;
            let is_small = self.test(exponent, &Values::between(0, MAX_EXPONENT));
            self.compare(is_small.clone(), reduced, Equal, exponent)?;
            self.compare(!is_small, reduced, Equal, Term { offset: MAX_EXPONENT, ..parity })?;
            exponent = reduced;
        }
        let (most, mut so_far) =
            (self.bounds(result).1.max(-self.bounds(result).0).max(1), Term::constant(1));
        for step in 1..=self.bounds(exponent).1 {
            let factor = self.select(self.test(exponent, &Values::between(step, FAR)), base, 1)?;
            let next = self.fresh(-most, most)?;
            self.arithmetic(Operation::Product, so_far, factor, next)?;
            so_far = next;
        }
        self.compare(Test::Known(true), so_far, Equal, result)
    }

    fn extreme(&mut self, is_greatest: bool, items: &[Term], result: Term) -> Result<()> {
        let operation = if is_greatest { Operation::Max } else { Operation::Min };
        let halves = match *items {
            [] => return Err(Error::input("there is nothing to take the least or greatest of")),
            [only] => return self.compare(Test::Known(true), only, Equal, result),
            _ => <[_; 2]>::from(items.split_at(items.len() / 2)),
        };
        let mut operand = |half: &[Term]| {
            let either = |a: (i64, i64), b: (i64, i64)| {
                (operation.apply(a.0, b.0), operation.apply(a.1, b.1))
            };
            let (low, high) =
                half.iter().map(|&it| self.bounds(it)).reduce(either).expect("it has an item");
            match *half {
                [only] => Ok(only),
                _ => self
                    .fresh(low, high)
                    .and_then(|own| self.extreme(is_greatest, half, own).map(|()| own)),
            }
        };
        let [a, b] = [operand(halves[0])?, operand(halves[1])?];
        self.arithmetic(operation, a, b, result)
    }
}
