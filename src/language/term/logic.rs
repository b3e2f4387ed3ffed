//! Builds terms that stand for conditions.

use smallvec::smallvec;

use super::{Args, Label, Op, Term};
use crate::constraints::Comparison;
use crate::engine::Values;
use crate::language::diagnostic::Result;

impl Comparison {
    /// Whether a number compares with zero in this way.
    pub(in crate::language) fn holds(self, number: i64) -> bool {
        match self {
            Self::Equal => number == 0,
            Self::Unequal => number != 0,
            Self::AtMost => number <= 0,
        }
    }
}

impl Term {
    /// A condition on `args` that is false wherever one of them is undefined.
    pub fn condition(op: Op, args: impl Into<Args>) -> Result<Self> {
        let args = args.into();
        if !args.iter().filter_map(Self::node).any(|node| node.is_partial) {
            return Self::total(op, args);
        }
        let mut parts = Vec::new();
        args.iter().try_for_each(|arg| arg.push_guards(&mut parts))?;
        parts.push(Self::total(op, args)?);
        Self::all(parts)
    }

    /// A condition that takes an undefined argument at the value that stands in for it.
    pub fn total(op: Op, args: impl Into<Args>) -> Result<Self> {
        let mut args = args.into();
        let op = match op {
            Op::Compare(comparison) => {
                let (low, high) = args[0].bounds();
                let (may_hold, may_fail) = match comparison {
                    Comparison::Equal => (low <= 0 && high >= 0, (low, high) != (0, 0)),
                    Comparison::Unequal => ((low, high) != (0, 0), low <= 0 && high >= 0),
                    Comparison::AtMost => (low <= 0, high > 0),
                };
                match args[0].as_shifted() {
                    _ if !may_hold || !may_fail => return Ok(Self::Const(may_hold.into())),
                    Some((weight, inner @ &Self::Var(_, (low, high)), offset)) => {
                        let at_zero = -offset * weight;
                        args[0] = inner.clone();
                        Op::In(match comparison {
                            Comparison::Equal => Values::single(at_zero),
                            Comparison::Unequal => Values::single(at_zero).complement(low, high),
                            Comparison::AtMost if weight > 0 => Values::between(low, at_zero),
                            Comparison::AtMost => Values::between(at_zero, high),
                        })
                    }
                    _ => Op::Compare(comparison),
                }
            }
            Op::In(values) => {
                let (low, high) = args[0].bounds();
                let values = values.within(low, high);
                if values.len() == 0 || values.len() > high.abs_diff(low) {
                    return Ok(Self::Const((values.len() > 0).into()));
                }
                Op::In(values)
            }
            other => other,
        };
        Self::build(op, args, (0, 1))
    }

    /// The term as `weight * inner + offset`, where the weight is 1 or -1.
    pub fn as_shifted(&self) -> Option<(i64, &Self, i64)> {
        match self.node().map(|node| (&node.op, &node.args[..])) {
            Some((Op::Sum(weights, offset), [inner])) if weights[0].abs() == 1 => {
                Some((weights[0], inner, *offset))
            }
            Some((Op::Sum(..), _)) => None,
            _ => Some((1, self, 0)),
        }
    }

    fn push_guards(&self, guards: &mut Vec<Self>) -> Result<()> {
        let Some(node) = self.node().filter(|node| node.is_partial) else { return Ok(()) };
        let (op, args) = (&node.op, &node.args);
        // Only the item that is selected needs to be defined.
        let if_selected = |selected: Result<Self>, item: &Self| {
            let mut inner = Vec::new();
            item.push_guards(&mut inner)?;
            Self::any(vec![selected?.not()?, Self::all(inner)?])
        };
        match op {
            Op::Choose => {
                guards.push(if_selected(Ok(args[0].clone()), &args[1])?);
                guards.push(if_selected(args[0].not(), &args[2])?);
            }
            Op::Element => {
                let index_in = |values| Self::condition(Op::In(values), vec![args[0].clone()]);
                guards.push(index_in(Values::between(1, args.len() as i64 - 1))?);
                for (position, item) in
                    (1..).zip(&args[1..]).filter(|(_, item)| item.node().is_some())
                {
                    guards.push(if_selected(index_in(Values::single(position)), item)?);
                }
            }
            _ => {
                args.iter().try_for_each(|arg| arg.push_guards(guards))?;
                if op.may_be_undefined(args) {
                    guards.push(Self::total(
                        Op::Compare(Comparison::Unequal),
                        vec![args[1].clone()],
                    )?);
                }
            }
        }
        Ok(())
    }

    /// `self` against `other`: equal, unequal, or at most.
    pub fn compare(self, comparison: Comparison, other: Self) -> Result<Self> {
        Self::relate(self, 0, comparison, other)
    }

    /// `a + gap` against `b`, where the gap is 0 or 1.
    pub fn relate(a: Self, gap: i64, comparison: Comparison, b: Self) -> Result<Self> {
        let is_small = |value: i64| i32::try_from(value).is_ok();
        match (&a, comparison, &b) {
            (Self::Const(a), _, Self::Const(b)) => {
                let difference = i128::from(*a) + i128::from(gap) - i128::from(*b);
                Ok(Self::Const(comparison.holds(difference.signum() as i64).into()))
            }
            // What the general way would come to, without its sum.
            (Self::Var(..), Comparison::Equal, &Self::Const(value)) if is_small(value) => {
                a.among(Values::single(value - gap))
            }
            _ => {
                let difference = Self::sum([(1, a), (-1, b), (gap, Self::TRUE)])?;
                Self::condition(Op::Compare(comparison), smallvec![difference])
            }
        }
    }

    pub fn among(self, values: Values) -> Result<Self> {
        match self {
            Self::Const(value) => Ok(Self::Const(values.contains(value).into())),
            _ => Self::condition(Op::In(values), smallvec![self]),
        }
    }

    pub fn all(conditions: Vec<Self>) -> Result<Self> {
        Self::join(Op::All, 1, conditions)
    }

    pub fn any(conditions: Vec<Self>) -> Result<Self> {
        Self::join(Op::Any, 0, conditions)
    }

    fn join(op: Op, neutral: i64, mut conditions: Vec<Self>) -> Result<Self> {
        conditions.retain(|condition| condition.constant() != Some(neutral));
        if conditions.iter().any(|condition| condition.constant().is_some()) {
            Ok(Self::Const(1 - neutral))
        } else if conditions.len() > 1 {
            Self::build(op, conditions, (0, 1))
        } else {
            Ok(conditions.pop().unwrap_or(Self::Const(neutral)))
        }
    }

    /// The opposite condition, with the negation pushed down as far as it goes.
    pub fn not(&self) -> Result<Self> {
        let Some(node) = self.node() else {
            return Ok(Self::Const((self.constant() == Some(0)).into()));
        };
        let opposites = || node.args.iter().map(Self::not).collect::<Result<Vec<_>>>();
        let first = || node.args[0].clone();
        match &node.op {
            _ if node.is_existential => Self::build(Op::Not, vec![self.clone()], (0, 1)),
            Op::Compare(Comparison::Equal) => {
                Self::total(Op::Compare(Comparison::Unequal), vec![first()])
            }
            Op::Compare(Comparison::Unequal) => {
                Self::total(Op::Compare(Comparison::Equal), vec![first()])
            }
            Op::Compare(Comparison::AtMost) => {
                Self::total(Op::Compare(Comparison::AtMost), vec![Self::TRUE.minus(first())?])
            }
            Op::In(values) => {
                let (low, high) = node.args[0].bounds();
                Self::total(Op::In(values.complement(low, high)), smallvec![first()])
            }
            Op::All => Self::any(opposites()?),
            Op::Any => Self::all(opposites()?),
            Op::Not => Ok(first()),
            Op::Labelled(_) => node.args[0].not(),
            _ => Self::build(Op::Not, vec![self.clone()], (0, 1)),
        }
    }

    pub fn labelled(self, label: Label) -> Result<Self> {
        Self::build(Op::Labelled(label), smallvec![self], (0, 1))
    }
}
