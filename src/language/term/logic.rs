//! Builds terms that stand for conditions.

use super::{Label, Op, Term};
use crate::language::diagnostic::Result;
use crate::network::{Sign, Values};

impl Term {
    /// A condition on `args` that is false wherever one of them is undefined.
    pub fn condition(op: Op, args: Vec<Self>) -> Result<Self> {
        let mut parts = Vec::new();
        args.iter().try_for_each(|arg| arg.push_guards(&mut parts))?;
        parts.push(Self::total(op, args)?);
        Self::all(parts)
    }

    /// A condition that takes an undefined argument at the value that stands in for it.
    pub fn total(op: Op, mut args: Vec<Self>) -> Result<Self> {
        let op = match op {
            Op::Compare(sign) => {
                let (low, high) = args[0].bounds();
                let values = match sign {
                    Sign::Equal => Values::single(0),
                    Sign::Unequal => Values::from_runs(vec![(i64::MIN, -1), (1, i64::MAX)]),
                    Sign::AtMost => Values::between(i64::MIN, 0),
                };
                let is_decided =
                    [0, high.abs_diff(low) + 1].contains(&values.within(low, high).len());
                match args[0].as_shifted() {
                    _ if is_decided => return Ok(Self::Const(values.contains(low).into())),
                    Some((weight, inner, offset)) if inner.var().is_some() => {
                        let undo =
                            |&(a, b): &(i64, i64)| ((a - offset) * weight, (b - offset) * weight);
                        let runs = values
                            .within(low, high)
                            .runs()
                            .iter()
                            .map(undo)
                            .map(|(a, b)| (a.min(b), a.max(b)))
                            .collect();
                        args[0] = inner.clone();
                        Op::In(Values::from_runs(runs))
                    }
                    _ => Op::Compare(sign),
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
                    guards.push(Self::total(Op::Compare(Sign::Unequal), vec![args[1].clone()])?);
                }
            }
        }
        Ok(())
    }

    /// `self` against `other`: equal, unequal, or at most.
    pub fn compare(self, sign: Sign, other: Self) -> Result<Self> {
        Self::condition(Op::Compare(sign), vec![self.minus(other)?])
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
            Op::Compare(Sign::Equal) => Self::total(Op::Compare(Sign::Unequal), vec![first()]),
            Op::Compare(Sign::Unequal) => Self::total(Op::Compare(Sign::Equal), vec![first()]),
            Op::Compare(Sign::AtMost) => {
                Self::total(Op::Compare(Sign::AtMost), vec![Self::TRUE.minus(first())?])
            }
            Op::In(values) => {
                let (low, high) = node.args[0].bounds();
                Self::total(Op::In(values.complement(low, high)), vec![first()])
            }
            Op::All => Self::any(opposites()?),
            Op::Any => Self::all(opposites()?),
            Op::Not => Ok(first()),
            Op::Labelled(_) => node.args[0].not(),
            _ => Self::build(Op::Not, vec![self.clone()], (0, 1)),
        }
    }

    pub fn labelled(self, label: Label) -> Result<Self> {
        Self::build(Op::Labelled(label), vec![self], (0, 1))
    }
}
