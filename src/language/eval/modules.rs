//! Loads files, and hands them their parameters.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::rc::Rc;

use super::attachments::Attachments;
use super::names::{LIBRARY, ScopeId};
use super::{Evaluator, Frame};
use crate::language::Model;
use crate::language::diagnostic::{Diagnostic, Result, Span, fail};
use crate::language::file::File;
use crate::language::library::{self, VARIANTS_NAME};
use crate::language::syntax::{
    Argument, Expr, Ident, Name, Statement, StatementKind, parse_expression, parse_statements,
};
use crate::language::value::Value;
use crate::named::unknown;
use crate::platform::files;

const MAX_IMPORT_DEPTH: usize = 16;

/// What is known about a file that has been used.
pub(super) struct Module {
    /// The same for two ways of naming one file.
    identity: PathBuf,
    directory: PathBuf,
    pub scope: ScopeId,
    /// What `use` passed and no `param` has taken yet.
    arguments: Vec<(Name, Value, Span)>,
    pub parameters: Vec<Parameter>,
    /// The name in the `use` statement that loaded it, and all of that statement.
    pub used_by: Option<(Name, Span)>,
    pub is_shipped: bool,
    is_loading: bool,
}

pub(super) struct Parameter {
    pub name: Ident,
    pub value: Value,
    /// Whether it was set or passed.
    is_given: bool,
    /// The expression that gave it, unless it was set.
    pub span: Option<Span>,
}

#[derive(Default)]
pub(super) struct Modules {
    pub loaded: Vec<Module>,
    pub attachments: Attachments,
    /// The source of the file that is being solved, unless that is shipped.
    pub puzzle: Option<u32>,
    /// The first that has a board or a `clue` statement.
    pub with_clues: Option<usize>,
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
        self.modules.attachments.kept = model.files.clone();
        self.modules.inferred_size = model.inferred_size.map(|size| Value::number(size as i64));
        self.modules.puzzle = (!model.file.is_shipped).then_some(self.sources.len() as u32);
        self.run_file(&model.file, Vec::new(), None)?;

        if let Some((parameter, _)) = self.modules.settings.first() {
            let declared = self.modules.loaded.iter().flat_map(|module| &module.parameters);
            let known: BTreeSet<&str> = declared.map(|it| &*it.name).collect();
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
        arguments: Vec<(Name, Value, Span)>,
        used_by: Option<(Name, Span)>,
    ) -> Result<ScopeId> {
        let (source, span) = self.add_source(file.clone());
        let statements =
            parse_statements(&source.text, span, &self.interner, &mut self.context.budget)?;
        // A file that declares its clues has rules for its other statements.
        let holds_clues =
            self.modules.puzzle == Some(span.source) && !statements.iter().any(has_clue);
        // A shipped model's comment speaks for those that it uses.
        let is_spoken_for =
            used_by.as_ref().is_some_and(|it| self.sources[it.1.source as usize].is_shipped);
        let (module, scope) = (self.modules.loaded.len(), self.names.add_scope());
        self.modules.loaded.push(Module {
            identity: identity(file),
            directory: file.directory().into(),
            scope,
            arguments,
            used_by,
            is_shipped: file.is_shipped,
            is_loading: true,
            parameters: Vec::new(),
        });
        self.in_frame(Frame { scope, first_local: self.locals.len(), states: None }, |this| {
            let mut declared = Vec::new();
            for statement in &statements {
                match &statement.kind {
                    StatementKind::Define(definition) => this.define(definition)?,
                    StatementKind::File(name, body) => this.attach(file, name, *body)?,
                    StatementKind::Param(name, _) => declared.push(&*name.text),
                    _ => {}
                }
            }
            let mut passed = this.module().arguments.iter().map(|it| &it.0);
            if let Some(name) = passed.find(|name| !declared.contains(&&*name.text)) {
                return Err(name.unknown("parameter", declared.into_iter()));
            }
            this.run_top_level(&statements, file, holds_clues)?;
            if this.is_drawing() && !is_spoken_for {
                this.tell_of_file(file);
            }
            Ok(())
        })?;
        self.modules.loaded[module].is_loading = false;
        Ok(scope)
    }

    pub(super) fn import(
        &mut self,
        target: &Name,
        is_path: bool,
        arguments: &[Argument],
        span: Span,
    ) -> Result<()> {
        let mut passed: Vec<(Name, Value, Span)> = Vec::new();
        for Argument { name, value } in arguments {
            let unnamed = || {
                Diagnostic::new("a model's parameters are given by name").help("write `size = 6`")
            };
            self.pay(passed.len())?;
            let name = name.clone().ok_or_else(|| unnamed().at(value.span))?;
            if passed.iter().any(|(earlier, ..)| earlier.text == name.text) {
                fail!(at name.span, "`{}` is given twice", name.text);
            }
            passed.push((name, self.evaluate_written(value)?, value.span));
        }
        let used = if !is_path && *target.text == *VARIANTS_NAME {
            if !passed.is_empty() {
                fail!("`{VARIANTS_NAME}` has no parameters");
            }
            LIBRARY
        } else {
            let file = self.open(target, is_path).map_err(|error| error.at(target.span))?;
            self.load_once(&file, passed, (target.clone(), span))?
        };
        self.names.import(used, self.frame.scope);
        Ok(())
    }

    fn open(&mut self, target: &Name, is_path: bool) -> Result<File> {
        if is_path {
            let path = self.module().directory.join(&*target.text);
            let attachments = &mut self.modules.attachments;
            return match attachments.find(&path) {
                Some(file) => Ok(file.clone()),
                None if self.sources[target.span.source as usize].is_sealed => {
                    fail!("a model that comes from a link cannot use files")
                }
                None => Ok(attachments.read(&path)?),
            };
        }
        let missing = || target.unknown("model", library::usable_names());
        let (path, text) = library::usable(&target.text).ok_or_else(missing)?;
        Ok(File::shipped(path, text))
    }

    fn load_once(
        &mut self,
        file: &File,
        arguments: Vec<(Name, Value, Span)>,
        used_by: (Name, Span),
    ) -> Result<ScopeId> {
        let (loaded, identity) = (&self.modules.loaded, identity(file));
        let Some(known) = loaded.iter().position(|module| module.identity == identity) else {
            if loaded.iter().filter(|module| module.is_loading).count() > MAX_IMPORT_DEPTH {
                fail!(limit: "past the import depth limit of {MAX_IMPORT_DEPTH}");
            }
            let span = used_by.0.span;
            return self
                .run_file(file, arguments, Some(used_by))
                .map_err(|error| error.within("in the file used here".to_owned(), span));
        };
        let module = &loaded[known];
        let agrees = |(name, value, _): &(Name, Value, Span)| {
            module.parameters.iter().any(|own| own.name == name.text && own.value.is(value))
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
        let passed = self.module().arguments.extract_if(.., |it| it.0.text == name.text).next();
        let passed = passed.map(|(_, value, span)| (value, Some(span)));
        let Modules { settings, inferred_size, .. } = &mut self.modules;
        let set =
            settings.extract_if(.., |(key, _)| **key == *name.text).next().map(|it| (it.1, None));
        let inferred = inferred_size.take_if(|_| &*name.text == "size").map(|size| (size, None));
        let given = set.or(passed).or(inferred);
        let is_given = given.is_some();
        let (value, span) = match given {
            Some(given) => given,
            None => (self.evaluate_written(default)?, Some(default.span)),
        };
        let parameter = Parameter { name: name.text.clone(), value: value.clone(), is_given, span };
        self.module().parameters.push(parameter);
        self.bind_global(name, value)
    }

    /// A `size` only shapes the empty board, so it must not be given beside another.
    pub(super) fn check_size(&mut self, sides: [usize; 2]) -> Result<()> {
        let size = self.module().parameters.iter().find(|it| it.is_given && &*it.name == "size");
        let size = size.and_then(|size| size.value.leaves(Value::known).ok());
        match size.is_some_and(|size| !size.iter().cycle().zip(sides).all(|(&a, b)| a == b as i64))
        {
            true => fail!(
                "the board is {}x{}, which is not the `size` that was given",
                sides[0],
                sides[1]
            ),
            false => Ok(()),
        }
    }

    /// Notes that the current file has a board or a `clue` statement.
    pub(super) fn declares_clues(&mut self) {
        let current = self.modules.loaded.iter().rposition(|it| it.scope == self.frame.scope);
        self.modules.with_clues = self.modules.with_clues.or(current);
    }
}

fn has_clue(statement: &Statement) -> bool {
    match &statement.kind {
        StatementKind::Clue(_) => true,
        StatementKind::For(_, block) => block.iter().any(has_clue),
        StatementKind::If(branches, last) => {
            branches.iter().flat_map(|it| &it.1).chain(last).any(has_clue)
        }
        _ => false,
    }
}

fn identity(file: &File) -> PathBuf {
    let canonical = file.real_path.clone().or_else(|| files::real_path(file.path.as_deref()?));
    canonical.unwrap_or_else(|| PathBuf::from(&file.name))
}
