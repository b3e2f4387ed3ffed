//! Runs statements, and gathers the conditions that they state.

use super::Evaluator;
use crate::language::context::Context;
use crate::language::diagnostic::{Diagnostic, Result, Span, fail};
use crate::language::syntax::{Block, Clause, Expr, Name, Statement, StatementKind};
use crate::language::term::{Label, Term};
use crate::language::value::Value;
use crate::network::Origin;

/// They are searched one by one.
const MAX_LOCALS: usize = 1 << 12;

impl Evaluator<'_> {
    pub(super) fn run_outermost(&mut self, statement: &Statement, origin: Origin) -> Result<()> {
        let mut conditions = Vec::new();
        match &statement.kind {
            StatementKind::Use { target, is_path, arguments } => {
                self.import(target, *is_path, arguments, statement.span)
            }
            StatementKind::Param(name, default) => self.declare_parameter(name, default),
            StatementKind::Grid(grid) => self.declare_grid(grid),
            StatementKind::Edges(kind, values) => self.declare_edges(*kind, values),
            StatementKind::Show(picture) => self.declare_picture(picture),
            StatementKind::Objective(sense, goal) => self.declare_objective(*sense, goal),
            StatementKind::Define(_) | StatementKind::File(..) => Ok(()),
            StatementKind::Variables(variables) => {
                self.declare_variables(variables, Self::bind_global)
            }
            StatementKind::Let(names, value) => {
                let value = self.evaluate_written(value)?;
                self.destructure(names, value, Self::bind_global)
            }
            _ => self.run(statement, false, &mut conditions),
        }?;
        self.take_stated(0, &mut conditions);
        self.post(&conditions, &origin)
    }

    pub(super) fn post(&mut self, conditions: &[Term], origin: &Origin) -> Result<()> {
        for condition in conditions {
            self.pay(condition.size())?;
            let Context { network, budget, .. } = &mut self.context;
            match &mut self.scribe {
                Some(scribe) => scribe.record(condition, origin)?,
                None => self.lowering.post(network, condition, origin, budget)?,
            }
        }
        Ok(())
    }

    /// Adds what builtins have stated, but for the `earlier` conditions of an outer statement.
    fn take_stated(&mut self, earlier: usize, conditions: &mut Vec<Term>) {
        if self.context.stated.len() > earlier {
            self.helpers_declared += 1;
            conditions.extend(self.context.stated.drain(earlier..));
        }
    }

    pub(super) fn run_block(&mut self, block: &Block, conditions: &mut Vec<Term>) -> Result<()> {
        self.scoped(|this| {
            for statement in block {
                // In a scan, a condition that fails guards the statements after it.
                let has_failed = || conditions.last().and_then(Term::constant) == Some(0);
                if this.frame.states.is_some() && has_failed() {
                    break;
                }
                let earlier = this.context.stated.len();
                this.run(statement, true, conditions).map_err(|error| error.at(statement.span))?;
                this.take_stated(earlier, conditions);
            }
            Ok(())
        })
    }

    fn run(
        &mut self,
        statement: &Statement,
        is_nested: bool,
        conditions: &mut Vec<Term>,
    ) -> Result<()> {
        match &statement.kind {
            StatementKind::Constrain(condition, name) => {
                let mut condition = self.evaluate_stated(condition, is_nested)?;
                if let Some(name) = name
                    && !self.sources[name.span.source as usize].is_private
                {
                    let name = self.evaluate_as(name, |name| Ok(name.text()?.into()))?;
                    condition = condition.labelled(Label::Name(name))?;
                }
                conditions.extend(Some(condition).filter(|it| it.constant() != Some(1)));
                Ok(())
            }
            StatementKind::Let(names, value) => {
                let value = self.evaluate(value)?;
                self.destructure(names, value, Self::bind_local)
            }
            StatementKind::Variables(helpers)
                if helpers.is_helper && self.frame.states.is_none() =>
            {
                self.declare_variables(helpers, Self::bind_local)
            }
            StatementKind::Draw(shape, arguments, clauses) => self.draw(shape, arguments, clauses),
            StatementKind::Clue(clue) => self.declare_clue(clue),
            StatementKind::Assign(name, value) => self.assign_state(name, value),
            StatementKind::For(clauses, body) => {
                self.for_each(clauses, &mut |this| this.run_block(body, conditions))
            }
            StatementKind::If(branches, otherwise) => {
                self.run_branches(branches, otherwise, conditions)
            }
            StatementKind::Require(test, message) => self.require(test, message, statement.span),
            _ => fail!("this statement can only stand at the top level of a file"),
        }
    }

    /// A condition on variables makes its block an implication.
    fn run_branches(
        &mut self,
        branches: &[(Expr, Block)],
        otherwise: &Block,
        conditions: &mut Vec<Term>,
    ) -> Result<()> {
        let mut earlier = Vec::new();
        let mut last = otherwise;
        for (test, block) in branches {
            let test = self.evaluate_condition(test)?;
            match test.constant() {
                Some(0) => {}
                Some(_) => {
                    last = block;
                    break;
                }
                None => {
                    self.run_unless([&earlier[..], &[test.not()?]].concat(), block, conditions)?;
                    earlier.push(test);
                }
            }
        }
        self.run_unless(earlier, last, conditions)
    }

    /// The block must hold, unless one of the `exceptions` does.
    fn run_unless(
        &mut self,
        mut exceptions: Vec<Term>,
        block: &Block,
        conditions: &mut Vec<Term>,
    ) -> Result<()> {
        if exceptions.is_empty() {
            return self.run_block(block, conditions);
        } else if self.frame.states.is_some() {
            return Err(super::scan::depends_on_variables());
        }
        self.pay(exceptions.len())?;
        let mut inner = Vec::new();
        let outer = std::mem::replace(&mut self.is_conditional, true);
        let outcome = self.hidden_if(true, |this| this.run_block(block, &mut inner));
        self.is_conditional = outer;
        outcome?;
        exceptions.push(Term::all(inner)?);
        Term::any(exceptions).map(|implication| conditions.push(implication))
    }

    fn require(&mut self, condition: &Expr, message: &Expr, span: Span) -> Result<()> {
        if self.is_lenient || self.evaluate_as(condition, Value::decided)? {
            return Ok(());
        }
        let error = self.evaluate_as(message, |text| Ok(Diagnostic::new(text.text()?).at(span)))?;
        if self.calls.is_empty() && self.context.notes.were_read() {
            self.deferred.get_or_insert(error);
            return Ok(());
        }
        Err(if self.calls.is_empty() { error } else { error.blaming_caller() })
    }

    /// Runs `body` once for each combination of items that passes the filters.
    pub(super) fn for_each(
        &mut self,
        clauses: &[Clause],
        body: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        match clauses.split_first() {
            None => body(self),
            Some((Clause::If(test), rest)) if self.evaluate_as(test, Value::decided)? => {
                self.scoped(|this| this.for_each(rest, body))
            }
            Some((Clause::If(_), _)) => Ok(()),
            Some((Clause::For(names, list), rest)) => {
                let items = self.evaluate(list)?;
                items.items().map_err(|error| error.at(list.span))?.try_for_each(|item| {
                    self.scoped(|this| {
                        this.destructure(names, item, Self::bind_local)?;
                        this.for_each(rest, body)
                    })
                })
            }
        }
    }

    pub(super) fn bind_local(&mut self, name: &Name, value: Value) -> Result<()> {
        if self.locals.len() >= MAX_LOCALS {
            return Err(Diagnostic::past_limit(MAX_LOCALS, "names bound in blocks and calls"));
        }
        self.locals.push((name.text.clone(), value));
        Ok(())
    }

    /// One name takes the value; several take its items.
    fn destructure(&mut self, names: &[Name], value: Value, bind: Binder<Self>) -> Result<()> {
        if let [name] = names {
            return bind(self, name, value);
        } else if value.len().ok() != Some(names.len()) {
            let found =
                value.len().map_or(value.describe().to_owned(), |len| format!("a list of {len}"));
            let span = names[0].span.to(names[names.len() - 1].span);
            fail!(at span, "expected a list of {} to unpack, found {found}", names.len());
        }
        names.iter().zip(value.items()?).try_for_each(|(name, item)| bind(self, name, item))
    }
}

/// Binds a name, in the file or in the current block.
pub(super) type Binder<E> = fn(&mut E, &Name, Value) -> Result<()>;
