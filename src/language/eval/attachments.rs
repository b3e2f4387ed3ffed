//! Files that are written out inside another, so that a model needs nothing beside it.

use std::path::{Component, Path, PathBuf};

use super::Evaluator;
use crate::error::Error;
use crate::language::diagnostic::{Result, Span, fail};
use crate::language::file::{File, UsedFiles, recall};
use crate::language::syntax::Name;

/// By the path that `use` finds them at.
#[derive(Default)]
pub(super) struct Attachments {
    attached: Vec<(PathBuf, File)>,
    /// The files that had to be read instead.
    read: Vec<(PathBuf, File)>,
    pub kept: Option<UsedFiles>,
}

impl Attachments {
    pub fn find(&self, path: &Path) -> Option<&File> {
        let key = tidy(path);
        self.attached.iter().find(|it| it.0 == key).map(|it| &it.1)
    }

    pub fn read(&mut self, path: &Path) -> Result<File, Error> {
        let (key, file) = (tidy(path), recall(self.kept.as_ref(), path, || File::used(path))?);
        if !self.read.iter().any(|it| it.0 == key) {
            self.read.push((key, file.clone()));
        }
        Ok(file)
    }

    /// A `file` statement for each that was read, as a model in that `directory` would write it.
    pub fn statements(&self, directory: &Path) -> Result<String, Error> {
        let (mut statements, directory) = (String::new(), tidy(directory));
        for (path, File { name, text, is_private, .. }) in &self.read {
            if *is_private {
                let cause = format!("{name} is not a .puzzle file, so it is never written out");
                return Err(Error::unsuitable(cause));
            }
            let path = relative(path, &directory).display().to_string().replace('\\', "/");
            statements += &format!("\nfile \"{path}\" {{\n{}\n}}\n", text.trim());
        }
        Ok(statements)
    }
}

impl Evaluator<'_> {
    /// For a `file` statement of the file that is being run.
    pub(super) fn attach(&mut self, holder: &File, name: &Name, body: Span) -> Result<()> {
        let path = tidy(&holder.directory().join(&*name.text));
        if self.modules.attachments.find(&path).is_some() {
            fail!(at name.span, "this file is written out twice");
        }
        let file = File {
            name: format!("{} in {}", name.text, holder.name),
            text: holder.text[body.range()].trim().to_owned().into(),
            path: Some(path.clone()),
            is_private: holder.is_private,
            is_sealed: holder.is_sealed,
            ..File::default()
        };
        let attached = &mut self.modules.attachments.attached;
        attached.push((path, file));
        // They are searched one by one.
        let steps = attached.len() + body.range().len();
        self.pay(steps)
    }
}

/// Without `.`, and with `..` only at its start.
fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components().filter(|&part| part != Component::CurDir) {
        if part == Component::ParentDir && tidy.file_name().is_some() {
            tidy.pop();
        } else {
            tidy.push(part);
        }
    }
    tidy
}

fn relative(path: &Path, directory: &Path) -> PathBuf {
    let climb = |(steps, ancestor)| {
        Some(PathBuf::from("../".repeat(steps)).join(path.strip_prefix(ancestor).ok()?))
    };
    directory.ancestors().enumerate().find_map(climb).unwrap_or_else(|| path.to_owned())
}
