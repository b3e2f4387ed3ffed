//! The statements `minimize` and `maximize`.

use super::Evaluator;
use crate::constraints::Comparison;
use crate::engine::{Values, Var};
use crate::language::context::Context;
use crate::language::diagnostic::{Result, Span, fail};
use crate::language::file::File;
use crate::language::syntax::{Expr, Statement, StatementKind, parse_expression};
use crate::language::term::{Op, Term};
use crate::language::value::Value;
use crate::network::{Objective, Origin, Role, Sense};

/// What its helpers and constraints are called.
const NAME: &str = "the objective";

impl Evaluator<'_> {
    /// The two words are no keywords, so `minimize (a + b)` and `minimize -a` parse as conditions.
    /// This is the objective that such a statement is, unless the model has that name itself.
    pub(super) fn as_objective(
        &mut self,
        statement: &Statement,
        file: &File,
    ) -> Result<Option<Statement>> {
        let Statement { kind: StatementKind::Constrain(..), span } = *statement else {
            return Ok(None);
        };
        let text = &file.text[span.range()];
        let split = |sense: Sense| Some((sense, text.strip_prefix(sense.name())?));
        let Some((sense, rest)) = Sense::ALL.into_iter().find_map(split) else { return Ok(None) };
        let word = self.interner.get(sense.name());
        let is_objective = match rest.trim_start().chars().next() {
            Some('(') => self.defined(&word).is_none(),
            Some('[' | '-') | None => self.bound(&word).is_none(),
            Some(_) => false,
        };
        if !is_objective {
            return Ok(None);
        }
        let rest = Span { start: span.end - rest.len() as u32, ..span };
        let goal = parse_expression(&file.text, rest, &self.interner, &mut self.context.budget)?;
        Ok(Some(Statement { kind: StatementKind::Objective(sense, goal), span }))
    }

    pub(super) fn declare_objective(&mut self, sense: Sense, goal: &Expr) -> Result<()> {
        if self.context.network.objective().is_some() {
            fail!("a model has only one objective");
        }
        let worst = if sense == Sense::Minimize { Op::Max } else { Op::Min };
        let (mut terms, mut vars) = (vec![self.evaluate_as(goal, Value::term)?], Vec::new());
        self.pay(terms[0].size())?;
        while let Some(term) = terms.pop() {
            match term.node().filter(|node| node.op == worst) {
                Some(node) => terms.extend(node.args.iter().cloned()),
                None => vars.push(self.variable_for(term)?),
            }
        }
        Ok(self.context.network.set_objective(Objective::new(sense, vars))?)
    }

    /// The comparison rules out the assignments under which the term is undefined. It is a rule of
    /// the game wherever it is written, since a setter's tool must not take it for a clue.
    fn variable_for(&mut self, term: Term) -> Result<Var> {
        if let Some(var) = term.var() {
            return Ok(var);
        }
        let (Context { network, budget, .. }, (low, high)) = (&mut self.context, term.bounds());
        let var = network.declare(NAME.to_owned(), Values::between(low, high), Role::Helper)?;
        let definition = term.compare(Comparison::Equal, Term::of(var, network))?;
        let origin = Origin::named(NAME);
        self.lowering.post(network, &definition, &origin, budget).map(|()| var)
    }
}
