//! Calls rules, functions and built-ins.

use std::rc::Rc;

use super::names::{Callee, LIBRARY};
use super::{Evaluator, Frame};
use crate::language::builtins::{Builtin, Call};
use crate::language::diagnostic::{Diagnostic, Result, Span, fail};
use crate::language::syntax::{Argument, Body, Definition, Name, Parameter};
use crate::language::term::{Label, Term};
use crate::language::value::Value;

impl Evaluator<'_> {
    pub(super) fn call(
        &mut self,
        name: &Name,
        arguments: &[Argument],
        span: Span,
    ) -> Result<Value> {
        let (definition, scope) = match self.callee(name)? {
            Callee::Defined(definition, scope) => (definition, scope),
            Callee::Builtin(builtin) => return self.call_builtin(builtin, name, arguments, span),
        };
        if self.calls.iter().any(|active| Rc::ptr_eq(active, &definition)) {
            fail!("`{}` calls itself, and recursion is not allowed", name.text);
        }
        let is_subexpression = self.is_subexpression(span);
        let given = self.match_arguments(&definition, arguments)?;
        if scope == LIBRARY && self.frame.scope != LIBRARY {
            check_cells(&definition, &given)?;
        }
        self.calls.push(Rc::clone(&definition));
        let frame = Frame { scope, first_local: self.locals.len(), states: None };
        let outcome = self.hidden_if(is_subexpression, |this| {
            this.in_frame(frame, |this| this.run_definition(&definition, given))
        });
        self.calls.pop();
        outcome.map_err(|error| error.within(format!("in this call of `{}`", name.text), span))
    }

    fn call_builtin(
        &mut self,
        builtin: &Builtin,
        name: &Name,
        arguments: &[Argument],
        span: Span,
    ) -> Result<Value> {
        if let Some(named) = arguments.iter().find_map(|argument| argument.name.as_ref()) {
            fail!(at named.span, "`{}` takes no named arguments", name.text);
        }
        // The usual numbers of arguments need no allocation.
        let args: &[Value] = match arguments {
            [only] => &[self.evaluate(&only.value)?],
            [first, second] => &[self.evaluate(&first.value)?, self.evaluate(&second.value)?],
            _ => &self.evaluate_all(arguments.iter().map(|argument| &argument.value))?,
        };
        let source = &self.sources[span.source as usize].text;
        let puzzle = self.modules.puzzle.map_or("", |at| &self.sources[at as usize].text);
        builtin.call(Call { context: &mut self.context, args, source, span, puzzle })
    }

    /// A value for each parameter that was given one.
    fn match_arguments(
        &mut self,
        definition: &Definition,
        arguments: &[Argument],
    ) -> Result<Vec<Option<Value>>> {
        let parameters = &definition.parameters;
        let rest = parameters.iter().position(|parameter| parameter.takes_rest);
        let mut given = vec![None; parameters.len()];
        let mut positional = 0..rest.unwrap_or(parameters.len());
        let mut gathered = Vec::with_capacity(rest.map_or(0, |_| arguments.len()));
        let place_of = |name: &Name| {
            let place = parameters.iter().position(|parameter| parameter.name.text == name.text);
            let known = parameters.iter().map(|parameter| &*parameter.name.text);
            place.ok_or_else(|| name.unknown("parameter", known))
        };
        for Argument { name, value: expression } in arguments {
            let value = self.evaluate(expression)?;
            match name.as_ref().map(place_of).transpose()?.or_else(|| positional.next()) {
                Some(at) if given[at].is_none() => given[at] = Some(value),
                Some(at) => {
                    fail!(at expression.span, "`{}` is given twice", parameters[at].name.text)
                }
                None if rest.is_some() => gathered.push(value),
                None => fail!(at expression.span, "too many arguments for `{}`", usage(definition)),
            }
        }

        if let Some(rest) = rest.filter(|_| !gathered.is_empty()) {
            // One list stands for its items, so a rule takes a row as readily as its cells.
            let is_one_list = matches!(&gathered[..], [only] if only.is_list());
            let all = if is_one_list { gathered.remove(0) } else { Value::list(gathered)? };
            if given[rest].replace(all).is_some() {
                fail!("`{}` is given twice", parameters[rest].name.text);
            }
        }
        let is_missing = |&at: &usize| given[at].is_none() && parameters[at].default.is_none();
        if let Some(at) = (0..parameters.len()).find(is_missing) {
            return Err(misuse(definition, format!("needs its `{}`", parameters[at].name.text)));
        }
        Ok(given)
    }

    fn run_definition(
        &mut self,
        definition: &Definition,
        given: Vec<Option<Value>>,
    ) -> Result<Value> {
        for (Parameter { name, default, .. }, value) in definition.parameters.iter().zip(given) {
            let value = match (value, default) {
                (None, Some(default)) => self.evaluate(default)?,
                (value, _) => value.expect("`match_arguments` refuses a missing argument"),
            };
            self.bind_local(name, value)?;
        }
        match &definition.body {
            Body::Function(result) => self.evaluate(result),
            Body::Rule(block) => {
                if self.is_drawing() {
                    self.tell_of_call();
                }
                let (helpers_before, mut conditions) = (self.helpers_declared, Vec::new());
                let first_shape = self.shapes_drawn();
                self.run_block(block, &mut conditions)?;
                let mut all = Term::all(conditions)?;
                if self.helpers_declared > helpers_before {
                    all = all.labelled(Label::Existential)?;
                }
                // Under a layer, a call does not mean what another tool's clue of that name does.
                if self.scribe.is_some()
                    && self.frame.scope == LIBRARY
                    && self.context.readings.are_plain()
                {
                    all = self.as_call(definition, all, first_shape)?;
                }
                Ok(Value::of_condition(all))
            }
        }
    }
}

/// A number among the cells of a shipped rule is a slip, which would quietly state another rule.
fn check_cells(definition: &Definition, given: &[Option<Value>]) -> Result<()> {
    let mut parameters = definition.parameters.iter().zip(given);
    let cells = parameters.find(|(it, _)| it.takes_rest && &*it.name.text == "cells");
    let items = cells.and_then(|(_, cells)| cells.as_ref()?.items().ok());
    let number =
        |item| if let Value::Term(Term::Const(number)) = item { Some(number) } else { None };
    let Some(number) = items.into_iter().flatten().find_map(number) else { return Ok(()) };
    Err(misuse(definition, format!("takes cells such as r1c2, and {number} is none")))
}

/// `problem` is the rest of a sentence about the definition.
fn misuse(definition: &Definition, problem: String) -> Diagnostic {
    let error = Diagnostic::new(format!("`{}` {problem}", definition.name.text));
    error.help(format!("it is called as `{}`", usage(definition)))
}

fn usage(definition: &Definition) -> String {
    let each = definition.parameters.iter().map(|parameter| match parameter {
        Parameter { name, takes_rest: true, .. } => format!("{}...", name.text),
        Parameter { name, default: Some(_), .. } => format!("{} = ...", name.text),
        Parameter { name, .. } => name.text.to_string(),
    });
    format!("{}({})", definition.name.text, each.collect::<Vec<_>>().join(", "))
}
