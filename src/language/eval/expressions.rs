//! Evaluates expressions.

use std::sync::Arc;

use super::Evaluator;
use crate::language::diagnostic::{Result, fail};
use crate::language::syntax::{Expr, ExprKind};
use crate::language::term::Term;
use crate::language::value::{Caption, Value};

impl Evaluator<'_> {
    pub(super) fn evaluate(&mut self, expression: &Expr) -> Result<Value> {
        // A leaf binds nothing and goes no deeper. Its step is checked with the next one.
        match &expression.kind {
            ExprKind::Name(name) => {
                self.allowance.owe();
                self.look_up(name)
            }
            ExprKind::Number(number) => {
                self.allowance.owe();
                Ok(Value::number(*number))
            }
            _ => self
                .scoped(|this| this.evaluate_kind(expression))
                .map_err(|error| error.at(expression.span)),
        }
    }

    pub(super) fn evaluate_condition(&mut self, expression: &Expr) -> Result<Term> {
        match self.evaluate(expression)? {
            Value::Bool(holds) => Ok(Term::Const(holds.into())),
            Value::Term(term) if term.is_condition() => Ok(term),
            other => other.condition().map_err(|error| error.at(expression.span)),
        }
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
                let condition = self.evaluate_condition(operand)?;
                self.pay(condition.size())?;
                condition.not().map(Value::of_condition)
            }
            ExprKind::And(operands) => self.operands_until(operands, false, Term::all),
            ExprKind::Or(operands) => self.operands_until(operands, true, Term::any),
            ExprKind::Choose(parts) => self.choose(parts),
            ExprKind::Scan(scan) => self.scan(scan, expression.span).map(Value::of_condition),
        }
    }

    /// Stops after an operand that is known to settle the whole, so that it can guard the rest.
    fn operands_until(
        &mut self,
        operands: &[Expr],
        decisive: bool,
        join: fn(Vec<Term>) -> Result<Term>,
    ) -> Result<Value> {
        let mut open = Vec::new();
        for operand in operands {
            match self.evaluate_condition(operand)? {
                Term::Const(holds) if (holds != 0) == decisive => return Ok(Value::Bool(decisive)),
                Term::Const(_) => {}
                condition => open.push(condition),
            }
        }
        if open.is_empty() { Ok(Value::Bool(!decisive)) } else { join(open).map(Value::Term) }
    }

    fn choose(&mut self, [test, then, otherwise]: &[Expr; 3]) -> Result<Value> {
        let test = self.evaluate_condition(test)?;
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
        let mut text =
            String::with_capacity(parts.iter().map(|part| part.weight() as usize + 2).sum());
        if Value::spell_all(parts, separator, &mut text).is_some() {
            return Ok(Value::Text(text.into()));
        }
        let captions: Arc<[Caption]> = parts.iter().map(Value::caption).collect::<Result<_>>()?;
        let (parts, separator) = (Arc::clone(&captions), separator.to_owned());
        let spell = move |values: &[i64]| {
            parts.iter().map(|part| (part.spell)(values)).collect::<Vec<_>>().join(&separator)
        };
        Caption::new(&captions, spell).map(Value::Caption)
    }
}
