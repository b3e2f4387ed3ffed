//! Conditions on how many tests hold, which need no sum and no table.

use super::helpers::as_test;
use super::{Attempt, Lowerer};
use crate::constraints::{Comparison, Count, Member, Relation};
use crate::engine::Values;
use crate::language::term::{Node, Op, Term};

impl Lowerer<'_, '_> {
    /// One count, if the condition compares tests on different variables with a constant or
    /// equates them with a variable. It is then as strong as a table.
    pub(super) fn count(&mut self, condition: &Node) -> Attempt<Option<Relation>> {
        let (Op::Compare(_) | Op::In(_), Some(Node { op: Op::Sum(weights, constant), args, .. })) =
            (&condition.op, condition.args[0].node())
        else {
            return Ok(None);
        };
        let Some(weight) = args.iter().position(Term::is_condition).map(|at| weights[at]) else {
            return Ok(None);
        };
        let (mut tests, mut total) = (Vec::<Member>::with_capacity(args.len()), None);
        for (&own, arg) in weights.iter().zip(args) {
            match (as_test(arg), arg.var()) {
                (Some(test), _) if own == weight => tests.push(test),
                (_, Some(var)) if own == -weight && total.is_none() => total = Some(var),
                _ => return Ok(None),
            }
        }
        let mut vars: Vec<_> = tests.iter().map(|test| test.var).chain(total).collect();
        vars.sort_unstable();
        if tests.len() < 2 || vars.windows(2).any(|pair| pair[0] == pair[1]) {
            return Ok(None);
        }
        let holds = |count: &i64| match (&condition.op, weight * count + constant) {
            (Op::In(values), sum) => values.contains(sum),
            (op, sum) => matches!(op, Op::Compare(comparison) if comparison.holds(sum)),
        };
        let total = match total {
            Some(var) if condition.op == Op::Compare(Comparison::Equal) && *constant == 0 => var,
            Some(_) => return Ok(None),
            None => match (0..=tests.len() as i64).filter(holds).collect::<Values>() {
                counts if counts.len() == 0 => return Ok(Some(Relation::never())),
                counts => self.helper(counts)?,
            },
        };
        Ok(Some(Count { tests, total }.into()))
    }
}
