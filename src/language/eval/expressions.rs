//! Evaluates expressions.

use std::sync::Arc;

use super::Evaluator;
use crate::language::diagnostic::{Result, fail};
use crate::language::syntax::{Expr, ExprKind};
use crate::language::term::Term;
use crate::language::value::{Caption, Value};

impl Evaluator<'_> {
    pub(super) fn evaluate(&mut self, expression: &Expr) -> Result<Value> {
        self.scoped(|this| this.evaluate_kind(expression))
            .map_err(|error| error.at(expression.span))
    }

    /// Evaluates and converts, blaming the expression if it is of the wrong kind.
    pub(super) fn evaluate_as<T>(
        &mut self,
        expression: &Expr,
        convert: impl FnOnce(&Value) -> Result<T>,
    ) -> Result<T> {
        convert(&self.evaluate(expression)?).map_err(|error| error.at(expression.span))
    }

    fn evaluate_kind(&mut self, expression: &Expr) -> Result<Value> {
        match &expression.kind {
            ExprKind::Number(number) => Ok(Value::number(*number)),
            ExprKind::Bool(holds) => Ok(Value::Bool(*holds)),
            ExprKind::None => Ok(Value::None),
            ExprKind::Text(text) => Ok(Value::Text(text.clone())),
            ExprKind::Template(parts) => self.fill_in(parts),
            ExprKind::Name(name) => self.look_up(name),
            ExprKind::List(items) => Value::try_list(items.iter().map(|item| self.evaluate(item))),
            ExprKind::Comprehension(item, clauses) => {
                let mut items = Vec::new();
                self.for_each(clauses, &mut |this| {
                    this.evaluate(item).map(|item| items.push(item))
                })?;
                Value::list(items)
            }
            ExprKind::Call(name, arguments) => self.call(name, arguments, expression.span),
            ExprKind::Index(list, indexes) => {
                let list = self.evaluate(list)?;
                self.select(list, indexes)
            }
            ExprKind::Negate(operand) => {
                Term::sum([(-1, self.evaluate_as(operand, Value::term)?)]).map(Value::Term)
            }
            ExprKind::Arithmetic(first, rest) => self.calculate(first, rest),
            ExprKind::Range(ends) => Ok(Value::Range(
                self.evaluate_as(&ends[0], Value::known)?,
                self.evaluate_as(&ends[1], Value::known)?,
            )),
            ExprKind::Compare(first, rest) => self.compare_chain(first, rest),
            ExprKind::Not(operand) => {
                let condition = self.evaluate_as(operand, Value::condition)?;
                self.pay(condition.size())?;
                condition.not().map(Value::of_condition)
            }
            ExprKind::And(operands) => {
                Term::all(self.operands_until(operands, 0)?).map(Value::of_condition)
            }
            ExprKind::Or(operands) => {
                Term::any(self.operands_until(operands, 1)?).map(Value::of_condition)
            }
            ExprKind::Choose(parts) => self.choose(parts),
            ExprKind::Scan(scan) => self.scan(scan).map(Value::of_condition),
        }
    }

    /// Stops after an operand that is known to settle the whole, so that it can guard the rest.
    fn operands_until(&mut self, operands: &[Expr], decisive: i64) -> Result<Vec<Term>> {
        let mut conditions = Vec::with_capacity(operands.len());
        for operand in operands {
            conditions.push(self.evaluate_as(operand, Value::condition)?);
            if conditions.last().and_then(Term::constant) == Some(decisive) {
                break;
            }
        }
        Ok(conditions)
    }

    fn choose(&mut self, [test, then, otherwise]: &[Expr; 3]) -> Result<Value> {
        let test = self.evaluate_as(test, Value::condition)?;
        if let Some(holds) = test.constant() {
            return self.evaluate(if holds != 0 { then } else { otherwise });
        }
        let is_condition = |value: &Value| {
            matches!(value, Value::Bool(_)) || value.term().is_ok_and(|term| term.is_condition())
        };
        match [self.evaluate(then)?, self.evaluate(otherwise)?] {
            [a, b] if is_condition(&a) && is_condition(&b) => {
                self.pay(test.size())?;
                let sides = [
                    Term::all(vec![test.clone(), a.term()?])?,
                    Term::all(vec![test.not()?, b.term()?])?,
                ];
                Term::any(sides.into()).map(Value::of_condition)
            }
            [a, b] if a.term().is_ok() && b.term().is_ok() => {
                Term::choose(test, a.term()?, b.term()?).map(Value::Term)
            }
            [a, b] if a.is_list() || b.is_list() => {
                fail!("a condition on variables cannot choose between lists")
            }
            [a, b] => {
                let sides = [a.caption()?, b.caption()?];
                let [then, otherwise] = sides.clone().map(|side| side.spell);
                let side = move |values: &[i64]| {
                    if test.evaluate(&|var| values[var.index()]) != 0 {
                        then(values)
                    } else {
                        otherwise(values)
                    }
                };
                Caption::new(&sides, side).map(Value::Caption)
            }
        }
    }

    fn fill_in(&mut self, parts: &[Expr]) -> Result<Value> {
        let parts = parts.iter().map(|part| self.evaluate(part)).collect::<Result<Vec<_>>>()?;
        self.join(&parts, "")
    }

    /// Puts values one after another as text.
    pub(in crate::language) fn join(&mut self, parts: &[Value], separator: &str) -> Result<Value> {
        parts.iter().try_for_each(|part| self.pay(part.weight() as usize + separator.len()))?;
        if let Some(words) = parts.iter().map(Value::spelling).collect::<Option<Vec<_>>>() {
            return Ok(Value::Text(words.join(separator).into()));
        }
        let captions: Arc<[Caption]> = parts.iter().map(Value::caption).collect::<Result<_>>()?;
        let (parts, separator) = (Arc::clone(&captions), separator.to_owned());
        let spell = move |values: &[i64]| {
            parts.iter().map(|part| (part.spell)(values)).collect::<Vec<_>>().join(&separator)
        };
        Caption::new(&captions, spell).map(Value::Caption)
    }
}
