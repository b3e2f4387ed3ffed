//! Loads files, hands them their parameters, and finds the names that each can see.
//!
//! A file sees its own names, then those of the files that it uses, latest first. So a user's
//! name never changes what a shipped rule means, and a new shipped name never breaks a user's file.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use hashbrown::HashMap;

use super::{Evaluator, Frame};
use crate::language::diagnostic::{Diagnostic, Result, Source, Span, fail};
use crate::language::library::{self, VARIANTS, VARIANTS_NAME};
use crate::language::syntax::{
    Argument, Definition, Expr, Name, StatementKind, parse_expression, parse_statements,
};
use crate::language::value::Value;
use crate::language::{File, builtins};
use crate::named::unknown;

const MAX_IMPORT_DEPTH: usize = 16;
/// The module of the variant library, which has no names until they are called.
const LIBRARY: usize = 0;

#[derive(Default)]
struct Module {
    /// The same for two ways of naming one file.
    identity: PathBuf,
    directory: PathBuf,
    values: HashMap<Rc<str>, Value>,
    definitions: HashMap<Rc<str>, Rc<Definition>>,
    /// Itself, then all that it uses, directly or not, latest first.
    sees: Vec<usize>,
    /// What `use` passed and no `param` has taken yet.
    arguments: Vec<(Name, Value)>,
    parameters: Vec<Rc<str>>,
    is_loading: bool,
}

pub(super) struct Modules {
    loaded: Vec<Module>,
    /// The library's definitions that were asked for, each with whether users may call it.
    library: HashMap<Rc<str>, Option<(Rc<Definition>, bool)>>,
    /// By file of the library: its place among the sources.
    library_sources: HashMap<usize, usize>,
    /// The user's settings that no `param` has taken yet.
    settings: Vec<(String, Value)>,
    inferred_size: Option<Value>,
}

impl Default for Modules {
    fn default() -> Self {
        Self {
            loaded: vec![Module { sees: vec![LIBRARY], ..Module::default() }],
            library: HashMap::new(),
            library_sources: HashMap::new(),
            settings: Vec::new(),
            inferred_size: None,
        }
    }
}

impl Evaluator<'_> {
    pub(super) fn run_model(&mut self) -> Result<()> {
        let model = self.model;
        for (parameter, text) in &model.settings {
            let (source, span) = self.add_source(Source {
                name: format!("the value of `{parameter}`"),
                text: text.clone().into(),
            });
            let value = self.evaluate(&parse_expression(&source.text, span)?)?;
            self.modules.settings.push((parameter.clone(), value));
        }
        self.modules.inferred_size = model.inferred_size.map(|size| Value::number(size as i64));
        self.run_file(&model.file, Vec::new(), !model.file.is_shipped)?;

        if let Some((parameter, _)) = self.modules.settings.first() {
            let mut known: Vec<&str> = self
                .modules
                .loaded
                .iter()
                .flat_map(|module| &module.parameters)
                .map(|name| &**name)
                .collect();
            known.sort_unstable();
            known.dedup();
            return Err(unknown("parameter", parameter, known.into_iter()).into());
        } else if self.network.variables().is_empty() {
            let error = Diagnostic::new(format!("{} declares no variables", model.file.name));
            return Err(error.help("begin with `use sudoku`, `grid` or `var`"));
        }
        Ok(())
    }

    fn add_source(&mut self, source: Source) -> (Rc<Source>, Span) {
        let (span, source) = (Span::new(self.sources.len(), 0..source.text.len()), Rc::new(source));
        self.sources.push(Rc::clone(&source));
        (source, span)
    }

    fn module(&mut self) -> &mut Module {
        &mut self.modules.loaded[self.frame.module]
    }

    fn run_file(
        &mut self,
        file: &File,
        arguments: Vec<(Name, Value)>,
        holds_clues: bool,
    ) -> Result<usize> {
        let (source, span) =
            self.add_source(Source { name: file.name.clone(), text: file.text.clone() });
        let statements = parse_statements(&source.text, span)?;
        let module = self.modules.loaded.len();
        self.modules.loaded.push(Module {
            identity: identity(file),
            directory: file
                .path
                .as_deref()
                .and_then(Path::parent)
                .map(Path::to_owned)
                .unwrap_or_default(),
            sees: vec![module],
            arguments,
            is_loading: true,
            ..Module::default()
        });
        self.in_frame(Frame { module, first_local: self.locals.len(), states: None }, |this| {
            let mut declared = Vec::new();
            for statement in &statements {
                match &statement.kind {
                    StatementKind::Define(definition) => this.define(definition)?,
                    StatementKind::Param(name, _) => declared.push(&*name.text),
                    _ => {}
                }
            }
            if let Some((name, _)) =
                this.module().arguments.iter().find(|(name, _)| !declared.contains(&&*name.text))
            {
                return Err(Diagnostic::from(unknown(
                    "parameter",
                    &name.text,
                    declared.into_iter(),
                ))
                .at(name.span));
            }
            this.run_top_level(&statements, holds_clues.then_some(&source))
        })?;
        self.modules.loaded[module].is_loading = false;
        Ok(module)
    }

    pub(super) fn import(
        &mut self,
        target: &Name,
        is_path: bool,
        arguments: &[Argument],
    ) -> Result<()> {
        let mut passed: Vec<(Name, Value)> = Vec::new();
        for Argument { name, value } in arguments {
            let unnamed = || {
                Diagnostic::new("a model's parameters are given by name").help("write `size = 6`")
            };
            let name = name.clone().ok_or_else(|| unnamed().at(value.span))?;
            if passed.iter().any(|(earlier, _)| earlier.text == name.text) {
                return Err(
                    Diagnostic::new(format!("`{}` is given twice", name.text)).at(name.span)
                );
            }
            passed.push((name, self.evaluate(value)?));
        }
        let used = if !is_path && *target.text == *VARIANTS_NAME {
            if !passed.is_empty() {
                fail!("`{VARIANTS_NAME}` has no parameters");
            }
            LIBRARY
        } else {
            let file = self.open(target, is_path).map_err(|error| error.at(target.span))?;
            self.load_once(&file, passed, target.span)?
        };
        let newly_seen = self.modules.loaded[used].sees.clone();
        let sees = &mut self.module().sees;
        sees.retain(|module| !newly_seen.contains(module));
        sees.splice(1..1, newly_seen);
        Ok(())
    }

    fn open(&mut self, target: &Name, is_path: bool) -> Result<File> {
        if is_path {
            return Ok(File::read(&self.module().directory.join(&*target.text))?);
        }
        let missing =
            || unknown("model", &target.text, library::model_names().chain([VARIANTS_NAME]));
        Ok(File::shipped(&target.text, library::model(&target.text).ok_or_else(missing)?))
    }

    fn load_once(
        &mut self,
        file: &File,
        arguments: Vec<(Name, Value)>,
        span: Span,
    ) -> Result<usize> {
        let (loaded, identity) = (&self.modules.loaded, identity(file));
        let Some(known) = loaded.iter().position(|module| module.identity == identity) else {
            if loaded.iter().filter(|module| module.is_loading).count() > MAX_IMPORT_DEPTH {
                fail!("past the import depth limit of {MAX_IMPORT_DEPTH}");
            }
            return self
                .run_file(file, arguments, false)
                .map_err(|error| error.within("in the file used here".to_owned(), span));
        };
        let module = &loaded[known];
        let agrees = |(name, value): &(Name, Value)| {
            module.parameters.contains(&name.text) && module.values[&name.text].is(value)
        };
        if module.is_loading {
            fail!("{} uses itself", file.name);
        } else if !arguments.iter().all(agrees) {
            fail!("{} is already in use with other parameters", file.name);
        }
        Ok(known)
    }

    /// The user's setting wins, then what `use` passed, then the inferred size, then the default.
    pub(super) fn declare_parameter(&mut self, name: &Name, default: &Expr) -> Result<()> {
        let Modules { settings, inferred_size, loaded, .. } = &mut self.modules;
        let module = &mut loaded[self.frame.module];
        module.parameters.push(Rc::clone(&name.text));
        let set =
            settings.extract_if(.., |(key, _)| **key == *name.text).next().map(|(_, value)| value);
        let passed = module
            .arguments
            .extract_if(.., |(key, _)| key.text == name.text)
            .next()
            .map(|(_, value)| value);
        let inferred = inferred_size.take_if(|_| &*name.text == "size");
        let value = set.or(passed).or(inferred).map_or_else(|| self.evaluate(default), Ok)?;
        self.bind_global(name, value)
    }

    pub(super) fn bind_global(&mut self, name: &Name, value: Value) -> Result<()> {
        self.module()
            .values
            .try_insert(Rc::clone(&name.text), value)
            .map(drop)
            .map_err(|_| defined_twice(name))
    }

    fn define(&mut self, definition: &Rc<Definition>) -> Result<()> {
        let (name, definitions) = (&definition.name, &mut self.module().definitions);
        definitions
            .try_insert(Rc::clone(&name.text), Rc::clone(definition))
            .map(drop)
            .map_err(|_| defined_twice(name))
    }

    fn visible_modules(&self) -> impl Iterator<Item = &Module> {
        self.modules.loaded[self.frame.module]
            .sees
            .iter()
            .map(|&module| &self.modules.loaded[module])
    }

    fn sees_library(&self) -> bool {
        self.modules.loaded[self.frame.module].sees.contains(&LIBRARY)
    }

    pub(super) fn look_up(&self, name: &Name) -> Result<Value> {
        let locals = &self.locals[self.frame.first_local..];
        let local = locals.iter().rev().find(|local| local.0 == name.text).map(|local| &local.1);
        if let Some(value) = local
            .or_else(|| self.visible_modules().find_map(|module| module.values.get(&name.text)))
        {
            return Ok(value.clone());
        } else if let Some(value) = builtins::grid_name(self.geometry.as_ref(), &name.text) {
            return value;
        }
        let error = Diagnostic::new(format!("unknown name `{}`", name.text));
        if self.callable_names().contains(&&*name.text) {
            return Err(error.help(format!("to call it, write `{}()`", name.text)));
        }
        let globals = self.visible_modules().flat_map(|module| module.values.keys());
        let known = locals.iter().map(|local| &local.0).chain(globals).map(|name| &**name);
        Err(error.suggest(&name.text, known.chain(builtins::GRID_NAMES)))
    }

    /// A rule or a function, with the module that it belongs to.
    pub(super) fn find_definition(
        &mut self,
        name: &Rc<str>,
    ) -> Result<Option<(Rc<Definition>, usize)>> {
        for &module in &self.modules.loaded[self.frame.module].sees {
            if let Some(definition) = self.modules.loaded[module].definitions.get(name) {
                return Ok(Some((Rc::clone(definition), module)));
            }
        }
        if !self.sees_library() {
            return Ok(None);
        } else if !self.modules.library.contains_key(name) {
            let parsed = library::locate(name)
                .map(|located| self.parse_from_library(located))
                .transpose()?;
            self.modules.library.insert(Rc::clone(name), parsed);
        }
        let visible = self.modules.library[name]
            .as_ref()
            .filter(|(_, is_public)| *is_public || self.frame.module == LIBRARY);
        Ok(visible.map(|(definition, _)| (Rc::clone(definition), LIBRARY)))
    }

    fn parse_from_library(&mut self, located: library::Located) -> Result<(Rc<Definition>, bool)> {
        let (name, text) = VARIANTS[located.file];
        let source =
            *self.modules.library_sources.entry(located.file).or_insert(self.sources.len());
        if source == self.sources.len() {
            self.add_source(Source { name: File::shipped(name, text).name, text: text.into() });
        }
        match parse_statements(text, Span::new(source, located.range))?
            .pop()
            .map(|statement| statement.kind)
        {
            Some(StatementKind::Define(definition)) => Ok((definition, located.is_public)),
            _ => fail!("internal error: a paragraph of {name} is not one definition"),
        }
    }

    fn callable_names(&self) -> Vec<&str> {
        let defined =
            self.visible_modules().flat_map(|module| module.definitions.keys()).map(|name| &**name);
        let shipped = library::variants().filter(|_| self.sees_library()).map(|entry| entry.name);
        let mut names: Vec<&str> = defined.collect();
        names.extend(shipped.chain(builtins::names()).map(|name| -> &str { name }));
        names
    }

    pub(super) fn unknown_callable(&self, name: &Name) -> Diagnostic {
        let error =
            Diagnostic::new(format!("unknown rule or function `{}`", name.text)).at(name.span);
        if library::variants().any(|entry| *entry.name == *name.text) {
            return error.help(format!("it is in the variant library: add `use {VARIANTS_NAME}`"));
        }
        error.suggest(&name.text, self.callable_names().into_iter())
    }
}

fn identity(file: &File) -> PathBuf {
    let canonical = file.path.as_ref().and_then(|path| path.canonicalize().ok());
    canonical.unwrap_or_else(|| PathBuf::from(&file.name))
}

fn defined_twice(name: &Name) -> Diagnostic {
    Diagnostic::new(format!("`{}` is already defined in this file", name.text)).at(name.span)
}
