//! Finds the values, rules and functions that each file can see.
//!
//! A file sees its own names, then those of the files that it uses, latest first. So a user's
//! name never changes what a shipped rule means, and a new shipped name never breaks a user's file.

use std::rc::Rc;

use hashbrown::HashMap;

use super::Evaluator;
use crate::error::Error;
use crate::language::builtins::{self, Builtin};
use crate::language::context::GRID_NAMES;
use crate::language::diagnostic::{Diagnostic, Result, Span, fail};
use crate::language::file::File;
use crate::language::library::{self, VARIANTS, VARIANTS_NAME};
use crate::language::syntax::{Definition, Ident, Name, StatementKind, parse_statements};
use crate::language::value::Value;
use crate::named::closest;
use crate::network::Sense;

pub(super) type ScopeId = usize;

/// The scope of the variant library, which has no names until they are called.
pub(super) const LIBRARY: ScopeId = 0;

/// The names of one file.
#[derive(Default)]
struct Scope {
    values: HashMap<Ident, Value>,
    definitions: HashMap<Ident, Rc<Definition>>,
    /// Itself, then all that it uses, directly or not, latest first.
    visible: Vec<ScopeId>,
    /// What its calls have been found to mean.
    callees: HashMap<Ident, Callee>,
}

#[derive(Clone)]
pub(super) enum Callee {
    Defined(Rc<Definition>, ScopeId),
    Builtin(&'static Builtin),
}

pub(super) struct Names {
    scopes: Vec<Scope>,
    /// The library's definitions that were asked for, each with whether users may call it.
    library: HashMap<Ident, (Rc<Definition>, bool)>,
    /// By file of the library: its place among the sources.
    library_sources: [Option<usize>; VARIANTS.len()],
}

impl Names {
    pub fn new() -> Self {
        let scopes = vec![Scope { visible: vec![LIBRARY], ..Scope::default() }];
        Self { scopes, library: HashMap::new(), library_sources: [None; VARIANTS.len()] }
    }

    pub fn add_scope(&mut self) -> ScopeId {
        self.scopes.push(Scope { visible: vec![self.scopes.len()], ..Scope::default() });
        self.scopes.len() - 1
    }

    /// Makes all that is visible in `used` visible in `user` too.
    pub fn import(&mut self, used: ScopeId, user: ScopeId) {
        let added = self.scopes[used].visible.clone();
        let Scope { visible, callees, .. } = &mut self.scopes[user];
        visible.retain(|scope| !added.contains(scope));
        visible.splice(1..1, added);
        callees.clear();
    }
}

impl Evaluator<'_> {
    fn scope(&mut self) -> &mut Scope {
        &mut self.names.scopes[self.frame.scope]
    }

    pub(super) fn bind_global(&mut self, name: &Name, value: Value) -> Result<()> {
        let inserted = self.scope().values.try_insert(name.text.clone(), value);
        inserted.map(drop).map_err(|_| defined_twice(name))
    }

    pub(super) fn define(&mut self, definition: &Rc<Definition>) -> Result<()> {
        let name = &definition.name;
        let inserted =
            self.scope().definitions.try_insert(name.text.clone(), Rc::clone(definition));
        inserted.map(drop).map_err(|_| defined_twice(name))
    }

    fn visible_scopes(&self) -> impl Iterator<Item = (ScopeId, &Scope)> {
        self.names.scopes[self.frame.scope].visible.iter().map(|&id| (id, &self.names.scopes[id]))
    }

    fn uses_library(&self) -> bool {
        self.names.scopes[self.frame.scope].visible.contains(&LIBRARY)
    }

    /// A name that is bound in a block, a call or a file.
    #[inline]
    pub(super) fn bound(&self, name: &Ident) -> Option<&Value> {
        let local = self.locals[self.frame.first_local..].iter().rfind(|local| local.0 == *name);
        let global = || self.visible_scopes().find_map(|(_, scope)| scope.values.get(name));
        local.map(|local| &local.1).or_else(global)
    }

    pub(super) fn look_up(&mut self, name: &Name) -> Result<Value> {
        match self.bound(&name.text) {
            Some(value) => Ok(value.clone()),
            None => (self.context.grid_name(&name.text))
                .unwrap_or_else(|| Err(self.unknown_name(name)))
                .map_err(|error| error.at(name.span)),
        }
    }

    #[cold]
    fn unknown_name(&self, name: &Name) -> Diagnostic {
        let error = Diagnostic::new(format!("unknown name `{}`", name.text));
        if self.callable_names().contains(&&*name.text) {
            return error.help(format!("to call it, write `{}()`", name.text));
        } else if is_sense(name) {
            return error.help(MISPLACED_OBJECTIVE);
        }
        let locals = self.locals[self.frame.first_local..].iter().map(|local| &local.0);
        let globals = self.visible_scopes().flat_map(|(_, scope)| scope.values.keys());
        let known = locals.chain(globals).map(|name| &**name);
        error.suggest(&name.text, known.chain(GRID_NAMES))
    }

    /// A rule or a function of the model's own files.
    pub(super) fn defined(&self, name: &Ident) -> Option<Callee> {
        self.visible_scopes().find_map(|(id, scope)| {
            Some(Callee::Defined(Rc::clone(scope.definitions.get(name)?), id))
        })
    }

    pub(super) fn callee(&mut self, name: &Name) -> Result<Callee> {
        if let Some(known) = self.scope().callees.get(&name.text) {
            return Ok(known.clone());
        }
        let defined = self.defined(&name.text);
        // No definition of the library has a builtin's name, so it is searched last.
        let callee = match defined.or_else(|| builtins::find(&name.text).map(Callee::Builtin)) {
            Some(callee) => callee,
            None => self.find_in_library(name)?.ok_or_else(|| self.unknown_callable(name))?,
        };
        self.scope().callees.insert(name.text.clone(), callee.clone());
        Ok(callee)
    }

    fn find_in_library(&mut self, name: &Name) -> Result<Option<Callee>> {
        if !self.uses_library() {
            return Ok(None);
        } else if !self.names.library.contains_key(&name.text) {
            let Some(located) = library::locate(&name.text) else { return Ok(None) };
            let parsed = self.parse_from_library(located)?;
            self.names.library.insert(name.text.clone(), parsed);
        }
        let (definition, is_public) = &self.names.library[&name.text];
        let is_visible = *is_public || self.frame.scope == LIBRARY;
        Ok(is_visible.then(|| Callee::Defined(Rc::clone(definition), LIBRARY)))
    }

    fn parse_from_library(&mut self, located: library::Located) -> Result<(Rc<Definition>, bool)> {
        let (name, text) = VARIANTS[located.file];
        let source = *self.names.library_sources[located.file].get_or_insert(self.sources.len());
        if source == self.sources.len() {
            self.add_source(File::shipped(name, text));
        }
        let span = Span::new(source, located.range);
        let last = parse_statements(text, span, &self.interner, &mut self.context.budget)?.pop();
        match last.map(|statement| statement.kind) {
            Some(StatementKind::Define(definition)) => Ok((definition, located.is_public)),
            _ => fail!("internal error: a paragraph of {name} is not one definition"),
        }
    }

    /// Those of a rule that the first file can call, each with whether it takes the rest.
    pub(super) fn required_parameters(&mut self, rule: &str) -> Result<Vec<(String, bool)>, Error> {
        self.frame.scope = self.modules.loaded[0].scope;
        match self.callee(&Name { text: self.interner.get(rule), span: Span::new(0, 0..0) }) {
            Ok(Callee::Defined(definition, _)) => {
                let required = definition.parameters.iter().filter(|it| it.default.is_none());
                Ok(required.map(|it| (it.name.text.to_string(), it.takes_rest)).collect())
            }
            _ => {
                let names =
                    self.callable_names().into_iter().filter(|it| builtins::find(it).is_none());
                let meant = closest(rule, names).map(|it| format!("did you mean `{it}`?"));
                let help = meant.unwrap_or_else(|| "see `pencilmark list variants`".to_owned());
                Err(Error::usage(format!("unknown rule `{}`; {help}", rule.escape_debug())))
            }
        }
    }

    fn callable_names(&self) -> Vec<&str> {
        let defined = self.visible_scopes().flat_map(|(_, scope)| scope.definitions.keys());
        let shipped = library::variants().filter(|_| self.uses_library()).map(|entry| entry.name);
        let mut names: Vec<&str> = defined.map(|name| &**name).collect();
        names.extend(shipped.chain(builtins::names()).map(|name| -> &str { name }));
        names
    }

    fn unknown_callable(&self, name: &Name) -> Diagnostic {
        let error =
            Diagnostic::new(format!("unknown rule or function `{}`", name.text)).at(name.span);
        if library::variants().any(|entry| *entry.name == *name.text) {
            return error.help(format!("it is in the variant library: add `use {VARIANTS_NAME}`"));
        } else if is_sense(name) {
            return error.help(MISPLACED_OBJECTIVE);
        }
        let error = error.help("`pencilmark list variants` has the rules of the library");
        error.suggest(&name.text, self.callable_names().into_iter())
    }
}

const MISPLACED_OBJECTIVE: &str = "an objective is a statement at the top level of a file";

fn is_sense(name: &Name) -> bool {
    Sense::ALL.iter().any(|sense| *sense.name() == *name.text)
}

fn defined_twice(name: &Name) -> Diagnostic {
    Diagnostic::new(format!("`{}` is already defined in this file", name.text)).at(name.span)
}
