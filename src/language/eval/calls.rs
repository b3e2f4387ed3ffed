//! Calls rules, functions and built-ins.

use std::rc::Rc;

use super::names::{Callee, LIBRARY};
use super::{Evaluator, Frame};
use crate::language::builtins::{self, Builtin};
use crate::language::diagnostic::{Diagnostic, Result, Span, fail};
use crate::language::syntax::{Argument, Body, Definition, Name, Parameter};
use crate::language::term::{Label, Term};
use crate::language::value::Value;
use crate::named::unknown;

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
        let is_aside = self.is_aside(span);
        let given = self.match_arguments(&definition, arguments)?;
        if scope == LIBRARY && self.frame.scope != LIBRARY {
            check_cells(&definition, &given)?;
        }
        self.calls.push(Rc::clone(&definition));
        let frame = Frame { scope, first_local: self.locals.len(), states: None };
        let outcome = self.muted_if(is_aside, |this| {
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
            return Err(
                Diagnostic::new(format!("`{}` takes no named arguments", name.text)).at(named.span)
            );
        }
        let source = Rc::clone(&self.sources[span.source as usize]);
        let site = builtins::Site { text: &source.text, span };
        // The usual numbers of arguments need no allocation.
        let values: &[Value] = match arguments {
            [only] => &[self.evaluate(&only.value)?],
            [first, second] => &[self.evaluate(&first.value)?, self.evaluate(&second.value)?],
            _ => {
                &arguments.iter().map(|it| self.evaluate(&it.value)).collect::<Result<Vec<_>>>()?
            }
        };
        builtin.call(self, values, site)
    }

    /// A value for each parameter that was given one.
    fn match_arguments(
        &mut self,
        definition: &Definition,
        arguments: &[Argument],
    ) -> Result<Vec<Option<Value>>> {
        let Definition { name: callee, parameters, .. } = definition;
        let rest = parameters.iter().position(|parameter| parameter.takes_rest);
        let mut given = vec![None; parameters.len()];
        let (mut positional, mut gathered) = (
            0..rest.unwrap_or(parameters.len()),
            Vec::with_capacity(rest.map_or(0, |_| arguments.len())),
        );
        for Argument { name, value: expression } in arguments {
            let value = self.evaluate(expression)?;
            let place = match name {
                Some(name) => Some(
                    parameters
                        .iter()
                        .position(|parameter| parameter.name.text == name.text)
                        .ok_or_else(|| {
                            let known = parameters.iter().map(|parameter| &*parameter.name.text);
                            Diagnostic::from(unknown("parameter", &name.text, known)).at(name.span)
                        })?,
                ),
                None => positional.next(),
            };
            let problem = match place {
                Some(place) if given[place].is_none() => {
                    given[place] = Some(value);
                    continue;
                }
                Some(place) => format!("`{}` is given twice", parameters[place].name.text),
                None if rest.is_some() => {
                    gathered.push(value);
                    continue;
                }
                None => format!("too many arguments for `{}`", usage(definition)),
            };
            return Err(Diagnostic::new(problem).at(expression.span));
        }

        if let Some(rest) = rest.filter(|_| !gathered.is_empty()) {
            // One list stands for its items, so a rule takes a row as readily as its cells.
            let all = if matches!(&gathered[..], [only] if only.is_list()) {
                gathered.remove(0)
            } else {
                Value::list(gathered)?
            };
            if given[rest].replace(all).is_some() {
                fail!("`{}` is given twice", parameters[rest].name.text);
            }
        }
        match parameters
            .iter()
            .zip(&given)
            .find(|(parameter, value)| value.is_none() && parameter.default.is_none())
        {
            Some((missing, _)) => {
                Err(Diagnostic::new(format!("`{}` needs its `{}`", callee.text, missing.name.text))
                    .help(format!("it is called as `{}`", usage(definition))))
            }
            None => Ok(given),
        }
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
                let (helpers_before, mut conditions) = (self.helpers_declared, Vec::new());
                self.run_block(block, &mut conditions)?;
                let all = Term::all(conditions)?;
                let has_helpers = self.helpers_declared > helpers_before;
                Ok(Value::of_condition(if has_helpers {
                    all.labelled(Label::Existential)?
                } else {
                    all
                }))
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
    let error =
        format!("`{}` takes cells such as r1c2, and {number} is none", definition.name.text);
    Err(Diagnostic::new(error).help(format!("it is called as `{}`", usage(definition))))
}

fn usage(definition: &Definition) -> String {
    let each = definition.parameters.iter().map(|Parameter { name, takes_rest, default }| {
        let suffix = if *takes_rest {
            "..."
        } else if default.is_some() {
            " = ..."
        } else {
            ""
        };
        format!("{}{suffix}", name.text)
    });
    format!("{}({})", definition.name.text, each.collect::<Vec<_>>().join(", "))
}
