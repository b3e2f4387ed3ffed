//! Builds terms that stand for numbers.

use hashbrown::HashMap;

use super::{Args, Op, Term};
use crate::language::diagnostic::{Diagnostic, Result, fail};

/// Below this many terms, looking through them beats a hash table.
const FEW_TERMS: usize = 32;

/// Rounds down. `None` for a divisor of zero, or on overflow.
pub fn divide(a: i64, b: i64) -> Option<i64> {
    Some(a.checked_div(b)? - i64::from(a % b != 0 && (a < 0) != (b < 0)))
}

/// What [`divide`] leaves. It has the sign of the divisor.
pub fn remainder(a: i64, b: i64) -> Option<i64> {
    let truncated = a.checked_rem(b)?;
    Some(if truncated != 0 && (truncated < 0) != (b < 0) { truncated + b } else { truncated })
}

fn overflow() -> Diagnostic {
    Diagnostic::limit("overflow: the result does not fit in 64 bits")
}

/// A weighted sum while it is built.
#[derive(Default)]
pub struct Sum {
    weights: Vec<i64>,
    args: Args,
    constant: i64,
    /// Where each variable is in `args`, once there are many.
    places: Option<HashMap<usize, usize>>,
}

impl Sum {
    fn reserve(&mut self, terms: usize) {
        self.weights.reserve(terms);
        self.args.reserve(terms);
    }

    pub fn add(&mut self, weight: i64, term: &Term) -> Result<()> {
        let times = |value: i64| weight.checked_mul(value).ok_or_else(overflow);
        match (term, term.node().map(|node| (&node.op, &node.args))) {
            (Term::Const(value), _) => {
                self.constant = self.constant.checked_add(times(*value)?).ok_or_else(overflow)?
            }
            (_, Some((Op::Sum(weights, constant), args))) => {
                self.add(weight, &Term::Const(*constant))?;
                self.reserve(args.len() + 1);
                weights
                    .iter()
                    .zip(args)
                    .try_for_each(|(&inner, arg)| self.add(times(inner)?, arg))?;
            }
            _ => {
                let place = self.place_of(term);
                self.weights[place] =
                    self.weights[place].checked_add(weight).ok_or_else(overflow)?;
            }
        }
        Ok(())
    }

    /// The flat sum, in which each variable occurs once.
    #[inline]
    pub fn finish(self) -> Result<Term> {
        if self.args.is_empty() { Ok(Term::Const(self.constant)) } else { self.into_node() }
    }

    fn into_node(self) -> Result<Term> {
        let Self { mut weights, mut args, .. } = self;
        if weights.contains(&0) {
            let matters = |(weight, arg): &(i64, Term)| {
                *weight != 0 || arg.node().is_some_and(|node| node.is_partial)
            };
            (weights, args) = weights.into_iter().zip(args).filter(matters).unzip();
        }
        if args.is_empty() {
            return Ok(Term::Const(self.constant));
        } else if weights == [1] && self.constant == 0 {
            return Ok(args.remove(0));
        }
        let constant = i128::from(self.constant);
        let (mut low, mut high, mut magnitude) = (constant, constant, constant.abs());
        for (&weight, arg) in weights.iter().zip(&args) {
            let (a, b) = arg.wide_bounds();
            let (a, b) = (a * i128::from(weight), b * i128::from(weight));
            (low, high) = (low.saturating_add(a.min(b)), high.saturating_add(a.max(b)));
            magnitude =
                magnitude.saturating_add(a.abs().max(b.abs()).max(i128::from(weight).abs()));
        }
        // Terms that cancel must not overflow on the way either.
        let is_safe = magnitude <= crate::network::MAX_TOTAL_MAGNITUDE.into();
        Term::build(
            Op::Sum(weights, self.constant),
            args,
            if is_safe { (low, high) } else { (0, magnitude) },
        )
    }

    fn place_of(&mut self, term: &Term) -> usize {
        let end = self.args.len();
        let known = term.var().and_then(|var| {
            let among_first =
                self.args.iter().take(FEW_TERMS).position(|arg| arg.var() == Some(var));
            among_first.or_else(|| {
                (end >= FEW_TERMS)
                    .then(|| *self.places.get_or_insert_default().entry(var.index()).or_insert(end))
            })
        });
        if known.is_none_or(|place| place == end) {
            self.args.push(term.clone());
            self.weights.push(0);
        }
        known.unwrap_or(end)
    }
}

impl Term {
    /// A sum to add terms to one at a time.
    pub fn empty_sum() -> Sum {
        Sum::default()
    }

    /// A flat sum in which each variable occurs once.
    pub fn sum(terms: impl IntoIterator<Item = (i64, Term)>) -> Result<Self> {
        let (mut sum, terms) = (Sum::default(), terms.into_iter());
        let count = terms.size_hint().0;
        for (weight, term) in terms {
            if sum.args.is_empty() && term.constant().is_none() {
                sum.reserve(count);
            }
            sum.add(weight, &term)?;
        }
        sum.finish()
    }

    pub fn minus(self, other: Self) -> Result<Self> {
        Self::sum([(1, self), (-1, other)])
    }

    pub fn times(self, other: Self) -> Result<Self> {
        match (self, other) {
            (Self::Const(weight), term) | (term, Self::Const(weight)) => {
                Self::sum([(weight, term)])
            }
            (a, b) => {
                let ((a_low, a_high), (b_low, b_high)) = (a.wide_bounds(), b.wide_bounds());
                let corners = [a_low * b_low, a_low * b_high, a_high * b_low, a_high * b_high];
                let bounds = hull(corners.into_iter().map(|corner| (corner, corner)));
                Self::build(Op::Multiply, [a, b], bounds)
            }
        }
    }

    /// `op` is [`Op::Divide`] or [`Op::Remainder`].
    pub fn divided(self, op: Op, divisor: Self) -> Result<Self> {
        let is_quotient = matches!(op, Op::Divide);
        match (&self, &divisor) {
            (_, Self::Const(0)) => fail!("division by zero"),
            (Self::Const(a), Self::Const(b)) => {
                let exact = if is_quotient { divide(*a, *b) } else { remainder(*a, *b) };
                return exact.map(Self::Const).ok_or_else(overflow);
            }
            _ => {}
        }
        let ((low, high), (by_low, by_high)) = (self.wide_bounds(), divisor.wide_bounds());
        let bounds = match (is_quotient, by_low > 0) {
            (true, true) => (
                low.div_euclid(by_low).min(low.div_euclid(by_high)),
                high.div_euclid(by_low).max(high.div_euclid(by_high)),
            ),
            (true, false) => (-high.max(-low), high.max(-low)),
            (false, _) => ((by_low + 1).min(0), (by_high - 1).max(0)),
        };
        Self::build(op, [self, divisor], bounds)
    }

    pub fn abs(self) -> Result<Self> {
        match self.wide_bounds() {
            (0.., _) => Ok(self),
            (_, ..=0) => Self::sum([(-1, self)]),
            (low, high) => Self::build(Op::Abs, vec![self], (0, high.max(-low))),
        }
    }

    /// `op` is [`Op::Min`] or [`Op::Max`]. Many terms make a balanced tree of pairs.
    pub fn extreme(op: Op, terms: &[Self]) -> Result<Self> {
        let (a, b) = match terms {
            [] => fail!("there is nothing to take the least or greatest of"),
            [only] => return Ok(only.clone()),
            _ if terms.iter().all(|term| term.constant().is_some()) => {
                let known = terms.iter().filter_map(Self::constant);
                let extreme = if matches!(op, Op::Min) { known.min() } else { known.max() };
                return Ok(Self::Const(extreme.expect("there are at least two")));
            }
            _ => terms.split_at(terms.len() / 2),
        };
        let (a, b) = (Self::extreme(op.clone(), a)?, Self::extreme(op.clone(), b)?);
        let pick = if matches!(op, Op::Min) { i128::min } else { i128::max };
        let bounds = (
            pick(a.wide_bounds().0, b.wide_bounds().0),
            pick(a.wide_bounds().1, b.wide_bounds().1),
        );
        Self::build(op, [a, b], bounds)
    }

    /// The item at `index`, counted from 1.
    pub fn element(index: Self, mut items: Vec<Self>) -> Result<Self> {
        if items.is_empty() {
            fail!("an empty list has no item to select");
        }
        let bounds = hull(items.iter().map(Self::wide_bounds));
        items.insert(0, index);
        Self::build(Op::Element, items, bounds)
    }

    /// How many conditions hold before the first that does not.
    pub fn leading(conditions: Vec<Self>) -> Result<Self> {
        let is_true = |it: &&Self| it.constant() == Some(1);
        let sure = conditions.iter().take_while(is_true).count();
        let open = conditions[sure..].iter().take_while(|it| it.constant() != Some(0));
        let open: Args = open.cloned().collect();
        let bounds = (0, open.len() as i128);
        Self::sum([(1, Self::build(Op::Leading, open, bounds)?), (sure as i64, Self::TRUE)])
    }

    pub fn choose(condition: Self, then: Self, otherwise: Self) -> Result<Self> {
        match condition {
            Self::Const(holds) => Ok(if holds != 0 { then } else { otherwise }),
            _ => {
                let bounds = hull([then.wide_bounds(), otherwise.wide_bounds()].into_iter());
                Self::build(Op::Choose, vec![condition, then, otherwise], bounds)
            }
        }
    }
}

fn hull(bounds: impl Iterator<Item = (i128, i128)>) -> (i128, i128) {
    bounds.fold((i128::MAX, i128::MIN), |all, one| (all.0.min(one.0), all.1.max(one.1)))
}
