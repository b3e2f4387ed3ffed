//! The value of a term under an assignment.

use super::{Op, Term, divide, remainder};
use crate::engine::Var;

/// A value for each of a batch of assignments.
pub type Column = [i64; 32];

impl Term {
    /// Every variable must be within its bounds; then nothing can overflow.
    pub fn evaluate(&self, value_of: &impl Fn(Var) -> i64) -> i64 {
        let node = match self {
            Self::Const(value) => return *value,
            Self::Var(var, _) => return value_of(*var),
            Self::Node(node) => node,
        };
        let arg = |index: usize| node.args[index].evaluate(value_of);
        let mut args = node.args.iter().map(|arg| arg.evaluate(value_of));
        match &node.op {
            Op::Sum(weights, constant) => {
                constant + args.zip(weights).map(|(arg, weight)| arg * weight).sum::<i64>()
            }
            Op::Multiply => arg(0) * arg(1),
            Op::Divide => divide(arg(0), arg(1)).unwrap_or(0),
            Op::Remainder => remainder(arg(0), arg(1)).unwrap_or(0),
            Op::Abs => arg(0).abs(),
            Op::Min => arg(0).min(arg(1)),
            Op::Max => arg(0).max(arg(1)),
            Op::Element => arg(arg(0).clamp(1, node.args.len() as i64 - 1) as usize),
            Op::Choose => arg(if arg(0) != 0 { 1 } else { 2 }),
            Op::Leading => args.take_while(|&holds| holds != 0).count() as i64,
            Op::Compare(comparison) => comparison.holds(arg(0)).into(),
            Op::In(values) => values.contains(arg(0)).into(),
            Op::Not => 1 - arg(0),
            Op::All => args.all(|holds| holds != 0).into(),
            Op::Any => args.any(|holds| holds != 0).into(),
            Op::Labelled(_) => arg(0),
            // It is checked as the relation that it would become, on its own values.
            global => {
                let relation = global.relation((0..node.args.len()).map(Var::new).collect());
                let relation = relation.expect("every other operation is a global constraint");
                relation.holds(&args.collect::<Vec<_>>()).into()
            }
        }
    }

    /// The same for a batch, with a column for each variable of `scope`, which is sorted. Each
    /// operation is then one plain loop.
    pub fn evaluate_batch(&self, scope: &[Var], columns: &[Column], out: &mut Column) {
        let column = |var: Var| &columns[scope.partition_point(|&other| other < var)];
        let node = match self {
            Self::Const(value) => return out.fill(*value),
            Self::Var(var, _) => return *out = *column(*var),
            Self::Node(node) => node,
        };
        let batch = Batch { args: &node.args, scope, columns };
        match &node.op {
            Op::Sum(weights, constant) => {
                batch.fold(*constant, out, |at, sum, arg| sum + weights[at] * arg)
            }
            Op::Multiply => batch.fold(1, out, |_, product, arg| product * arg),
            Op::Abs => batch.fold(0, out, |_, _, arg| arg.abs()),
            Op::Min => batch.fold(i64::MAX, out, |_, least, arg| least.min(arg)),
            Op::Max => batch.fold(i64::MIN, out, |_, greatest, arg| greatest.max(arg)),
            Op::Compare(comparison) => batch.fold(0, out, |_, _, arg| comparison.holds(arg).into()),
            Op::In(values) => batch.fold(0, out, |_, _, arg| values.contains(arg).into()),
            Op::All | Op::Labelled(_) => batch.fold(1, out, |_, all, arg| all & arg),
            Op::Any => batch.fold(0, out, |_, any, arg| any | arg),
            _ => {
                for (at, value) in out.iter_mut().enumerate() {
                    *value = self.evaluate(&|var| column(var)[at]);
                }
            }
        }
    }

    /// The value when the variables of `scope`, which is sorted, take `values`.
    pub fn evaluate_in(&self, scope: &[Var], values: &[i64]) -> i64 {
        self.evaluate(&|var| values[scope.partition_point(|&other| other < var)])
    }
}

struct Batch<'a> {
    args: &'a [Term],
    scope: &'a [Var],
    columns: &'a [Column],
}

impl Batch<'_> {
    /// `step` gets the place of an argument, the result so far, and the argument's value.
    #[inline(never)]
    fn fold(&self, start: i64, out: &mut Column, step: impl Fn(usize, i64, i64) -> i64) {
        let mut values = Column::default();
        out.fill(start);
        for (at, arg) in self.args.iter().enumerate() {
            arg.evaluate_batch(self.scope, self.columns, &mut values);
            out.iter_mut().zip(&values).for_each(|(out, &value)| *out = step(at, *out, value));
        }
    }
}
