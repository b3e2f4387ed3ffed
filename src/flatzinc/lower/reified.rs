//! Functions and elements with `_reif` or `_imp`. Where one has no value, its condition is false.

use super::logic::{Formula, Test};
use super::{Lowering, Place};
use crate::constraints::Comparison::Equal;
use crate::engine::Values;
use crate::error::Result;
use crate::flatzinc::conditions::unreified;
use crate::flatzinc::syntax::{Expr, Operand};
use crate::flatzinc::views::{FAR, Term};

impl Lowering {
    /// Says whether it is one. It is applied to operands on which it has a value, and the control
    /// compares that with the result.
    pub(super) fn reified_function(&mut self, name: &str, arguments: &[Expr]) -> Result<bool> {
        let (Some((name, is_half)), Some((control, arguments))) =
            (unreified(name), arguments.split_last())
        else {
            return Ok(false);
        };
        // The place of the result, and that of an operand which must have one of some values.
        let (result_at, partial) = match (name, arguments) {
            ("int_times" | "int_max" | "int_min", [_, _, _]) => (2, None),
            ("int_abs", [_, _]) => (1, None),
            ("array_int_maximum" | "array_int_minimum", [_, _]) => (0, None),
            ("int_div" | "int_mod", [_, _, _]) => {
                (2, Some((1, Values::single(0).complement(-FAR, FAR))))
            }
            (_, [_, Expr::Array(items), _]) if name.ends_with("_element") && !items.is_empty() => {
                (2, Some((0, Values::between(1, items.len() as i64))))
            }
            _ => return Ok(false),
        };
        let operands = arguments
            .iter()
            .enumerate()
            .filter(|it| it.0 != result_at)
            .flat_map(|it| it.1.operands());
        let sizes = operands.map(|&operand| {
            let term = self.term(operand);
            self.bounds(term).1.max(-self.bounds(term).0)
        });
        let most = if name == "int_times" {
            sizes.fold(1, i64::saturating_mul)
        } else {
            sizes.fold(0, i64::max)
        };
        let (value, result) =
            (self.fresh(-most, most)?, self.term(arguments[result_at].operand()?));

        let (mut arguments, mut has_value) = (arguments.to_vec(), Test::Known(true));
        arguments[result_at] = Expr::Operand(Operand::Variable(value.root));
        if let Some((at, values)) = partial {
            let operand = self.term(arguments[at].operand()?);
            has_value = self.test(operand, &values);
            let safe = self.select(has_value.clone(), operand, 1)?;
            let safe = self.variable(safe).map(|var| self.placed(Place::Var(var)))?;
            arguments[at] = Expr::Operand(Operand::Variable(safe.root));
        }
        self.call(name, &arguments)?;
        let formula = Formula::All(vec![has_value, self.are_equal(value, result)?]);
        let control = self.truth(control.operand()?, true);
        if is_half { self.imply(control, formula) } else { self.equivalent(control, formula) }
            .map(|()| true)
    }

    /// It is `term` if a test holds, and otherwise a constant.
    pub(super) fn select(&mut self, test: Test, term: Term, otherwise: i64) -> Result<Term> {
        let ((low, high), constant) = (self.bounds(term), Term::constant(otherwise));
        if let Test::Known(holds) = self.settled(test.clone()) {
            return Ok(if holds { term } else { constant });
        }
        let selected = self.fresh(low.min(otherwise), high.max(otherwise))?;
        self.compare(test.clone(), selected, Equal, term)?;
        self.compare(!test, selected, Equal, constant).map(|()| selected)
    }
}
