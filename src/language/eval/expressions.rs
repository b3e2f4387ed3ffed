//! Evaluates expressions.

use super::Evaluator;
use crate::language::diagnostic::{Result, fail};
use crate::language::syntax::{Arithmetic, Comparator, Expr, ExprKind};
use crate::language::term::{Op, Term};
use crate::language::value::{DynamicText, Value};

/// What a plain number or condition is charged. Each has a few leaves at most.
const PLAIN_STEPS: u64 = 3;

impl Evaluator<'_> {
    pub(super) fn evaluate(&mut self, expression: &Expr) -> Result<Value> {
        if let ExprKind::Arithmetic(..) = expression.kind
            && let Some(number) = self.plain_number(expression)
        {
            return self.pay(PLAIN_STEPS).map(|()| Value::number(number));
        }
        // A leaf binds nothing and goes no deeper. Its step is checked with the next one.
        match &expression.kind {
            ExprKind::Name(name) => {
                self.context.budget.pay_one_unchecked();
                self.look_up(name)
            }
            ExprKind::Number(number) => {
                self.context.budget.pay_one_unchecked();
                Ok(Value::number(*number))
            }
            _ => self
                .scoped(|this| this.evaluate_kind(expression))
                .map_err(|error| error.at(expression.span)),
        }
    }

    pub(super) fn evaluate_all<'e>(
        &mut self,
        all: impl IntoIterator<Item = &'e Expr>,
    ) -> Result<Vec<Value>> {
        all.into_iter().map(|expression| self.evaluate(expression)).collect()
    }

    /// A short cut for sums and comparisons of known numbers, which are most of a scan's work.
    fn plain_number(&self, expression: &Expr) -> Option<i64> {
        let leaf = |leaf: &Expr| match &leaf.kind {
            ExprKind::Number(number) => Some(*number),
            ExprKind::Name(name) => match self.bound(&name.text)? {
                Value::Term(Term::Const(number)) => Some(*number),
                _ => None,
            },
            _ => None,
        };
        let ExprKind::Arithmetic(first, rest) = &expression.kind else { return leaf(expression) };
        match &rest[..] {
            [(Arithmetic::Add, second)] => leaf(first)?.checked_add(leaf(second)?),
            [(Arithmetic::Subtract, second)] => leaf(first)?.checked_sub(leaf(second)?),
            _ => None,
        }
    }

    /// Up to `a < b < c`, so that a flat charge is fair.
    fn plain_condition(&self, expression: &Expr) -> Option<bool> {
        let ExprKind::Compare(first, rest) = &expression.kind else { return None };
        (rest.len() <= 2).then_some(())?;
        let (mut left, mut holds) = (self.plain_number(first)?, true);
        for (comparator, operand) in rest {
            let right = self.plain_number(operand)?;
            (holds, left) = (holds & comparator.holds(left, right)?, right);
        }
        Some(holds)
    }

    pub(super) fn evaluate_condition(&mut self, expression: &Expr) -> Result<Term> {
        if let Some(holds) = self.plain_condition(expression) {
            return self.pay(PLAIN_STEPS).map(|()| Term::Const(holds.into()));
        }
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
            ExprKind::Template(parts) => {
                let parts = self.evaluate_all(parts)?;
                self.context.join(&parts, "")
            }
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
                indexes.iter().try_fold(self.evaluate(list)?, |list, index| {
                    let at = self.evaluate(index)?;
                    self.context.select(&list, &at).map_err(|error| error.at(index.span))
                })
            }
            ExprKind::Negate(operand) => {
                Term::sum([(-1, self.evaluate_as(operand, Value::term)?)]).map(Value::Term)
            }
            ExprKind::Arithmetic(first, rest) => self.arithmetic(first, rest),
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
            ExprKind::And(operands) => self.short_circuit(operands, false, Term::all),
            ExprKind::Or(operands) => self.short_circuit(operands, true, Term::any),
            ExprKind::Choose(parts) => self.choose(parts),
            ExprKind::Scan(scan) => self.scan(scan, expression.span).map(Value::of_condition),
        }
    }

    /// Stops after an operand that is known to settle the whole, so that it can guard the rest.
    fn short_circuit(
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
                let sides = [a.dynamic_text()?, b.dynamic_text()?];
                let [then, otherwise] = sides.clone().map(|side| side.format);
                let side = move |values: &[i64]| {
                    let holds = test.evaluate(&|var| values[var.index()]) != 0;
                    if holds { then(values) } else { otherwise(values) }
                };
                DynamicText::new(&sides, side).map(Value::DynamicText)
            }
        }
    }

    fn arithmetic(&mut self, first: &Expr, rest: &[(Arithmetic, Expr)]) -> Result<Value> {
        let start = self.evaluate(first)?;
        if start.is_list() && rest.iter().all(|(operator, _)| *operator == Arithmetic::Add) {
            return self.concatenate(start, rest);
        }
        let mut result = start.term().map_err(|error| error.at(first.span))?;
        // A chain is all sums or all products.
        let mut sum = Term::empty_sum();
        let is_sum = matches!(rest, [(Arithmetic::Add | Arithmetic::Subtract, _), ..]);
        if is_sum {
            sum.add(1, &result)?;
        }
        for (operator, operand) in rest {
            let operand = self.evaluate_as(operand, Value::term)?;
            self.pay(operand.size())?;
            match operator {
                Arithmetic::Add => sum.add(1, &operand)?,
                Arithmetic::Subtract => sum.add(-1, &operand)?,
                Arithmetic::Multiply => result = result.times(operand)?,
                Arithmetic::Divide => result = result.divided(Op::Divide, operand)?,
                Arithmetic::Remainder => result = result.divided(Op::Remainder, operand)?,
            }
        }
        self.pay(result.size())?;
        if is_sum { sum.finish() } else { Ok(result) }.map(Value::Term)
    }

    fn concatenate(&mut self, first: Value, rest: &[(Arithmetic, Expr)]) -> Result<Value> {
        let mut lists = vec![first];
        for (_, operand) in rest {
            lists.push(self.evaluate_as(operand, |list| list.len().map(|_| list.clone()))?);
        }
        let mut items = Vec::new();
        for list in &lists {
            self.pay(list.len()?)?;
            items.extend(list.items()?);
        }
        Value::list(items)
    }

    /// `a < b < c` is `a < b and b < c`.
    fn compare_chain(&mut self, first: &Expr, rest: &[(Comparator, Expr)]) -> Result<Value> {
        let mut left = self.evaluate(first)?;
        let mut links = Vec::new();
        for (comparison, operand) in rest {
            let right = self.evaluate(operand)?;
            match self.context.compare(&left, *comparison, &right)? {
                only if rest.len() == 1 => return Ok(Value::of_condition(only)),
                Term::Const(1) => {}
                link => links.push(link),
            }
            left = right;
        }
        Term::all(links).map(Value::of_condition)
    }
}
