//! Loads files, and hands them their parameters.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::names::{LIBRARY, ScopeId};
use super::{Evaluator, Frame};
use crate::language::Model;
use crate::language::diagnostic::{Diagnostic, Result, Span, fail};
use crate::language::file::File;
use crate::language::library::{self, VARIANTS_NAME};
use crate::language::syntax::{
    Argument, Expr, Ident, Name, StatementKind, parse_expression, parse_statements,
};
use crate::language::value::Value;
use crate::named::unknown;
use crate::platform::files;

const MAX_IMPORT_DEPTH: usize = 16;

/// What is known about a file that has been used.
struct Module {
    /// The same for two ways of naming one file.
    identity: PathBuf,
    directory: PathBuf,
    scope: ScopeId,
    /// What `use` passed and no `param` has taken yet.
    arguments: Vec<(Name, Value)>,
    parameters: Vec<(Ident, Value)>,
    is_loading: bool,
}

#[derive(Default)]
pub(super) struct Modules {
    loaded: Vec<Module>,
    /// The user's settings that no `param` has taken yet.
    settings: Vec<(String, Value)>,
    inferred_size: Option<Value>,
}

impl Evaluator<'_> {
    pub(super) fn run_model(&mut self, model: &Model) -> Result<()> {
        for (parameter, text) in &model.settings {
            let name = format!("the value of `{parameter}`");
            let (source, span) =
                self.add_source(File { name, text: text.clone().into(), ..File::default() });
            let parsed =
                parse_expression(&source.text, span, &self.interner, &mut self.context.budget)?;
            let value = self.evaluate(&parsed)?;
            self.modules.settings.push((parameter.clone(), value));
        }
        self.modules.inferred_size = model.inferred_size.map(|size| Value::number(size as i64));
        self.run_file(&model.file, Vec::new(), !model.file.is_shipped)?;

        if let Some((parameter, _)) = self.modules.settings.first() {
            let declared = self.modules.loaded.iter().flat_map(|module| &module.parameters);
            let known: BTreeSet<&str> = declared.map(|(name, _)| &**name).collect();
            return Err(unknown("parameter", parameter, known.iter().copied()).into());
        } else if self.context.network.variables().is_empty() {
            let error = Diagnostic::new(format!("{} declares no variables", model.file.name));
            return Err(error.help("begin with `use sudoku`, `grid` or `var`"));
        }
        Ok(())
    }

    pub(super) fn add_source(&mut self, source: File) -> (Rc<File>, Span) {
        let (span, source) = (Span::new(self.sources.len(), 0..source.text.len()), Rc::new(source));
        self.sources.push(Rc::clone(&source));
        (source, span)
    }

    fn module(&mut self) -> &mut Module {
        let is_current = |module: &&mut Module| module.scope == self.frame.scope;
        self.modules.loaded.iter_mut().rfind(is_current).expect("only a file has a top level")
    }

    fn run_file(
        &mut self,
        file: &File,
        arguments: Vec<(Name, Value)>,
        holds_clues: bool,
    ) -> Result<ScopeId> {
        let (source, span) = self.add_source(file.clone());
        let statements =
            parse_statements(&source.text, span, &self.interner, &mut self.context.budget)?;
        let (module, scope) = (self.modules.loaded.len(), self.names.add_scope());
        self.modules.loaded.push(Module {
            identity: identity(file),
            directory: file.path.as_deref().and_then(Path::parent).unwrap_or(Path::new("")).into(),
            scope,
            arguments,
            is_loading: true,
            parameters: Vec::new(),
        });
        self.in_frame(Frame { scope, first_local: self.locals.len(), states: None }, |this| {
            let mut declared = Vec::new();
            for statement in &statements {
                match &statement.kind {
                    StatementKind::Define(definition) => this.define(definition)?,
                    StatementKind::Param(name, _) => declared.push(&*name.text),
                    _ => {}
                }
            }
            let mut passed = this.module().arguments.iter().map(|(name, _)| name);
            if let Some(name) = passed.find(|name| !declared.contains(&&*name.text)) {
                return Err(name.unknown("parameter", declared.into_iter()));
            }
            this.run_top_level(&statements, file, holds_clues)
        })?;
        self.modules.loaded[module].is_loading = false;
        Ok(scope)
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
            self.pay(passed.len())?;
            let name = name.clone().ok_or_else(|| unnamed().at(value.span))?;
            if passed.iter().any(|(earlier, _)| earlier.text == name.text) {
                fail!(at name.span, "`{}` is given twice", name.text);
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
        self.names.import(used, self.frame.scope);
        Ok(())
    }

    fn open(&mut self, target: &Name, is_path: bool) -> Result<File> {
        if is_path {
            return Ok(File::used(&self.module().directory.join(&*target.text))?);
        }
        let missing = || target.unknown("model", library::model_names().chain([VARIANTS_NAME]));
        Ok(File::shipped(&target.text, library::model(&target.text).ok_or_else(missing)?))
    }

    fn load_once(
        &mut self,
        file: &File,
        arguments: Vec<(Name, Value)>,
        span: Span,
    ) -> Result<ScopeId> {
        let (loaded, identity) = (&self.modules.loaded, identity(file));
        let Some(known) = loaded.iter().position(|module| module.identity == identity) else {
            if loaded.iter().filter(|module| module.is_loading).count() > MAX_IMPORT_DEPTH {
                fail!(limit: "past the import depth limit of {MAX_IMPORT_DEPTH}");
            }
            return self
                .run_file(file, arguments, false)
                .map_err(|error| error.within("in the file used here".to_owned(), span));
        };
        let module = &loaded[known];
        let agrees = |(name, value): &(Name, Value)| {
            module.parameters.iter().any(|(own, taken)| *own == name.text && taken.is(value))
        };
        if module.is_loading {
            fail!("{} uses itself", file.name);
        } else if !arguments.iter().all(agrees) {
            fail!("{} is already in use with other parameters", file.name);
        }
        Ok(module.scope)
    }

    /// The user's setting wins, then what `use` passed, then the inferred size, then the default.
    pub(super) fn declare_parameter(&mut self, name: &Name, default: &Expr) -> Result<()> {
        let passed =
            self.module().arguments.extract_if(.., |(key, _)| key.text == name.text).next();
        let passed = passed.map(|(_, value)| value);
        let Modules { settings, inferred_size, .. } = &mut self.modules;
        let set =
            settings.extract_if(.., |(key, _)| **key == *name.text).next().map(|(_, value)| value);
        let inferred = inferred_size.take_if(|_| &*name.text == "size");
        let value = set.or(passed).or(inferred).map_or_else(|| self.evaluate(default), Ok)?;
        self.module().parameters.push((name.text.clone(), value.clone()));
        self.bind_global(name, value)
    }
}

fn identity(file: &File) -> PathBuf {
    let canonical = file.path.as_deref().and_then(files::real_path);
    canonical.unwrap_or_else(|| PathBuf::from(&file.name))
}
