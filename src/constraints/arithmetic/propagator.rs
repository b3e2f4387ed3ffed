//! On bounds, by one test: whether some ranges of the operands can give a result in its range.
//!
//! While neither operand changes its sign, every operation but the remainder is monotone in each,
//! so its extremes lie at the corners. A bound is moved by bisection to where the test first passes
//! (box consistency; Benhamou, McAllester and Van Hentenryck, ILPS 1994), and a reason is widened
//! in the same way to where it last fails. So no operation needs its inverse.

use super::{Arithmetic, Operation};
use crate::constraints::shared::{add_bounds, free_bounds};
use crate::engine::{Conflict, Domains, Propagator, Reason, Var, cost};

/// The least and the greatest value.
type Range = (i64, i64);
/// Those of the operands, and then of the result.
type Ranges = [Range; 3];

fn intersection(a: Range, b: Range) -> Option<Range> {
    Some((a.0.max(b.0), a.1.min(b.1))).filter(|(low, high)| low <= high)
}

fn hull(a: Range, b: Range) -> Range {
    (a.0.min(b.0), a.1.max(b.1))
}

fn by_sign(range: Range) -> impl Iterator<Item = Range> {
    let signs = [(i64::MIN, -1), (0, 0), (1, i64::MAX)];
    signs.into_iter().filter_map(move |sign| intersection(range, sign))
}

/// The value nearest to `from` that passes a test, which all from there up to `to` pass.
fn nearest(mut from: i64, mut to: i64, passes: impl Fn(i64) -> bool) -> i64 {
    if passes(from) {
        return from;
    }
    while from.abs_diff(to) > 1 {
        let middle = from.midpoint(to);
        *(if passes(middle) { &mut to } else { &mut from }) = middle;
    }
    to
}

impl Operation {
    /// A range that holds every result, for operands that each have one sign.
    fn image(self, a: Range, b: Range) -> Range {
        if self == Self::Remainder
            && let (least, greatest) = Self::Quotient.image(a, b)
            && least < greatest
        {
            // It starts again with each quotient, and never exceeds a dividend of its sign.
            return match b.0 > 0 {
                true => (0, if a.0 > 0 { a.1.min(b.1 - 1) } else { b.1 - 1 }),
                false => (if a.1 < 0 { a.0.max(b.0 + 1) } else { b.0 + 1 }, 0),
            };
        }
        let corners = [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)];
        let results = corners.map(|(a, b)| self.apply(a, b));
        results.into_iter().fold((i64::MAX, i64::MIN), |all, result| hull(all, (result, result)))
    }
}

impl Arithmetic {
    fn ranges(&self, domains: &Domains) -> Ranges {
        let [a, b] = self.operands;
        [a, b, self.result].map(|var| (domains.min(var), domains.max(var)))
    }

    /// The different operands, with their places among the ranges.
    fn places(&self) -> impl Iterator<Item = (usize, Var)> {
        self.operands.into_iter().enumerate().take(if self.is_unary() { 1 } else { 2 })
    }

    /// The part of the result's range that the operands may reach. It shrinks when any range does.
    fn reach(&self, [a, b, result]: Ranges) -> Option<Range> {
        let partners = |a: Range| by_sign(if self.is_unary() { a } else { b });
        let images = by_sign(a).flat_map(|a| partners(a).map(move |b| self.operation.image(a, b)));
        images.filter_map(|image| intersection(image, result)).reduce(hull)
    }

    /// A maximum, or with a `sign` of -1 a minimum. They are common, and need no bisection.
    fn narrow_extreme(&self, sign: i64, domains: &mut Domains) -> Result<(), Conflict> {
        let signed = |(low, high): Range| if sign > 0 { (low, high) } else { (-high, -low) };
        let [a, b, result] = self.ranges(domains).map(signed);
        let result = intersection(result, (a.0.max(b.0), a.1.max(b.1))).ok_or(Conflict)?;
        let beside = |own: Range, other: Range| {
            (if other.1 < result.0 { result.0 } else { own.0 }, result.1)
        };
        let ranges = [
            (self.result, result),
            (self.operands[0], beside(a, b)),
            (self.operands[1], beside(b, a)),
        ];
        ranges
            .into_iter()
            .try_for_each(|(var, range)| domains.restrict(var, signed(range).0, signed(range).1))
    }

    fn may_hold_with(&self, mut ranges: Ranges, place: usize, range: Range) -> bool {
        ranges[place] = range;
        self.reach(ranges).is_some()
    }
}

impl Propagator for Arithmetic {
    fn scope(&self) -> Vec<Var> {
        self.places().map(|place| place.1).chain([self.result]).collect()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        match self.operation {
            Operation::Max if !self.is_unary() => return self.narrow_extreme(1, domains),
            Operation::Min if !self.is_unary() => return self.narrow_extreme(-1, domains),
            _ => {}
        }
        let (low, high) = self.reach(self.ranges(domains)).ok_or(Conflict)?;
        domains.restrict(self.result, low, high)?;
        for (place, var) in self.places() {
            let ranges = self.ranges(domains);
            let (least, greatest) = ranges[place];
            let low = nearest(least, greatest, |to| self.may_hold_with(ranges, place, (least, to)));
            let high =
                nearest(greatest, low, |to| self.may_hold_with(ranges, place, (to, greatest)));
            domains.restrict(var, low, high)?;
        }
        Ok(())
    }

    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        let mut ranges = self.ranges(domains);
        if self.reach(ranges).is_some() {
            return false;
        }
        for (place, var) in self.places().chain([(2, self.result)]) {
            let ((least, greatest), free) = (ranges[place], free_bounds(reason, var));
            let low =
                nearest(free.0, least, |to| !self.may_hold_with(ranges, place, (to, greatest)));
            let high =
                nearest(free.1, greatest, |to| !self.may_hold_with(ranges, place, (low, to)));
            ranges[place] = (low, high);
            add_bounds(reason, var, low, high);
        }
        true
    }

    fn cost(&self) -> u8 {
        cost::TWO_PASSES
    }
}
