//! Runs statements, and gathers the conditions that they state.

use std::sync::Arc;

use super::Evaluator;
use crate::language::File;
use crate::language::allowance::past_limit;
use crate::language::diagnostic::{Diagnostic, Result, fail};
use crate::language::syntax::{Block, Clause, Expr, Name, Statement, StatementKind};
use crate::language::term::{Label, Term};
use crate::language::value::Value;
use crate::network::{Clue, Origin};

/// An error is slow to make, so only so many are passed over.
const STEPS_PER_FAULT: u64 = 20_000;
/// They are searched one by one.
const MAX_LOCALS: usize = 1 << 12;

impl Evaluator<'_> {
    /// Each statement is one clue if it comes from `clues`, and otherwise a rule of the game.
    pub(super) fn run_top_level(
        &mut self,
        statements: &[Statement],
        clues: Option<&File>,
        is_shipped: bool,
    ) -> Result<()> {
        let (mut line, mut counted) = (1, 0);
        for statement in statements {
            let range = statement.span.range();
            let clue = clues.map(|source| {
                line += memchr::memchr_iter(b'\n', &source.text.as_bytes()[counted..range.start])
                    .count();
                counted = range.start;
                Arc::new(Clue { text: source.text[range].to_owned(), line })
            });
            let first = self.network.constraints().len();
            self.notes.recent.clear();
            self.transcript.forget_givens();
            let outcome = self.run_outermost(statement, Origin { clue: clue.clone(), name: None });
            let posted = first..self.network.constraints().len();
            if states_conditions(statement) {
                self.sketch_statement(statement.span, clue.as_ref(), posted.clone(), is_shipped);
            }
            if let Some(clue) = clue.filter(|_| states_conditions(statement)) {
                let topics = std::mem::take(&mut self.notes.recent);
                self.transcript.add_statement(clue, statement.span, &self.network, posted, topics);
            }
            match outcome.map_err(|error| error.at(statement.span)) {
                // It may only lack a note that a later clue makes.
                Err(error) if clues.is_some() && self.notes.were_read() => {
                    self.unmet.get_or_insert(error);
                    self.pay(STEPS_PER_FAULT)?;
                }
                outcome => outcome?,
            }
        }
        Ok(())
    }

    fn run_outermost(&mut self, statement: &Statement, origin: Origin) -> Result<()> {
        match &statement.kind {
            StatementKind::Use { target, is_path, arguments } => {
                self.import(target, *is_path, arguments)
            }
            StatementKind::Param(name, default) => self.declare_parameter(name, default),
            StatementKind::Grid(grid) => self.declare_grid(grid),
            StatementKind::Show(picture) => self.declare_picture(picture),
            StatementKind::Define(_) => Ok(()),
            StatementKind::Variables { is_helper, arrays, values } => {
                self.declare_variables(*is_helper, arrays, values, Self::bind_global)
            }
            StatementKind::Let(names, value) => {
                let value = self.evaluate(value)?;
                self.destructure(names, value, Self::bind_global)
            }
            _ => {
                let mut conditions = Vec::new();
                self.run(statement, &mut conditions)?;
                for condition in &conditions {
                    self.pay(condition.size())?;
                    self.lowering.post(
                        &mut self.network,
                        condition,
                        &origin,
                        &mut self.allowance,
                    )?;
                }
                Ok(())
            }
        }
    }

    pub(super) fn run_block(&mut self, block: &Block, conditions: &mut Vec<Term>) -> Result<()> {
        self.scoped(|this| {
            for statement in block {
                // In a scan, a condition that fails guards the statements after it.
                if this.frame.states.is_some()
                    && conditions.last().and_then(Term::constant) == Some(0)
                {
                    break;
                }
                this.run(statement, conditions).map_err(|error| error.at(statement.span))?;
            }
            Ok(())
        })
    }

    fn run(&mut self, statement: &Statement, conditions: &mut Vec<Term>) -> Result<()> {
        match &statement.kind {
            StatementKind::Constrain { condition, name } => {
                let mut condition = self.state(condition)?;
                if let Some(name) = name
                    && !self.sources[name.span.source as usize].is_private
                {
                    condition = condition.labelled(Label::Name(
                        self.evaluate_as(name, |name| Ok(name.text()?.into()))?,
                    ))?;
                }
                conditions
                    .extend(Some(condition).filter(|condition| condition.constant() != Some(1)));
                Ok(())
            }
            StatementKind::Let(names, value) => {
                let value = self.evaluate(value)?;
                self.destructure(names, value, Self::bind_local)
            }
            StatementKind::Variables { is_helper: true, arrays, values }
                if self.frame.states.is_none() =>
            {
                self.declare_variables(true, arrays, values, Self::bind_local)
            }
            StatementKind::Draw(shape, arguments, clauses) => self.draw(shape, arguments, clauses),
            StatementKind::Assign(name, value) => self.assign_state(name, value),
            StatementKind::For(clauses, body) => {
                self.for_each(clauses, &mut |this| this.run_block(body, conditions))
            }
            StatementKind::If(branches, otherwise) => {
                self.run_branches(branches, otherwise, conditions)
            }
            StatementKind::Require { condition, message } => {
                self.require(condition, message, statement)
            }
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

    fn run_unless(
        &mut self,
        mut excuses: Vec<Term>,
        block: &Block,
        conditions: &mut Vec<Term>,
    ) -> Result<()> {
        if excuses.is_empty() {
            return self.run_block(block, conditions);
        } else if self.frame.states.is_some() {
            return Err(super::scan::depends_on_variables());
        }
        self.pay(excuses.len())?;
        let mut inner = Vec::new();
        self.muted_if(true, |this| this.run_block(block, &mut inner))?;
        excuses.push(Term::all(inner)?);
        Term::any(excuses).map(|implication| conditions.push(implication))
    }

    fn require(&mut self, condition: &Expr, message: &Expr, statement: &Statement) -> Result<()> {
        if self.evaluate_as(condition, Value::decided)? {
            return Ok(());
        }
        let error =
            Diagnostic::new(self.evaluate_as(message, |message| Ok(message.text()?.to_owned()))?)
                .at(statement.span);
        if self.calls.is_empty() && self.notes.were_read() {
            self.unmet.get_or_insert(error);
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
            return Err(past_limit(MAX_LOCALS as u64, "names bound in blocks and calls"));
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
            let error = Diagnostic::new(format!(
                "expected a list of {} to unpack, found {found}",
                names.len()
            ));
            return Err(error.at(names[0].span.to(names[names.len() - 1].span)));
        }
        names.iter().zip(value.items()?).try_for_each(|(name, item)| bind(self, name, item))
    }
}

fn states_conditions(statement: &Statement) -> bool {
    use StatementKind::{Constrain, For, If};
    matches!(statement.kind, Constrain { .. } | For(..) | If(..))
}

/// Binds a name, in the file or in the current block.
pub(super) type Binder<E> = fn(&mut E, &Name, Value) -> Result<()>;
