//! The model language: text in, a [`Network`] out.
//!
//! `syntax` parses a file. `eval` runs it, working out everything that is known and leaving a
//! `term` for each condition on variables. `lower` turns those terms into the network's primitives.
//! `eval` and the `builtins` that it calls both work on a `context`, which holds all that is built.

mod budget;
mod builtins;
mod context;
mod diagnostic;
mod docs;
mod eval;
mod file;
pub(crate) mod library;
mod lower;
mod machine;
pub(crate) mod outline;
mod syntax;
mod term;
#[cfg(test)]
mod tests;
mod value;

use std::path::Path;
use std::sync::Arc;

use crate::drawing::Drawing;
use crate::error::{Error, Result};
use crate::named::unknown;
use crate::network::transcript::Transcript;
use crate::network::{Network, Script, Source, Survey};
use crate::stop::Stop;
pub(crate) use builtins::usages as builtins;
pub(crate) use context::GRID_NAMES;
use file::File;
pub use file::UsedFiles;
pub(crate) use syntax::KEYWORDS;

/// A model file, and values for its parameters.
///
/// ```
/// use pencilmark::{Model, Solver};
///
/// let network = Model::named("qwh")?.set("size", "4").load()?;
/// assert_eq!(Solver::new(network).count()?.count(), 576);
/// # Ok::<(), pencilmark::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Model {
    file: File,
    /// Each parameter with its expression.
    settings: Vec<(String, String)>,
    /// For a parameter `size`, if there is one and it is not set.
    inferred_size: Option<usize>,
    /// Conditions with at most this many assignments become tables.
    table_limit: u64,
    /// It passes over `require`.
    is_lenient: bool,
    files: Option<UsedFiles>,
}

impl Model {
    fn new(file: File) -> Self {
        let (settings, inferred_size, is_lenient, files) = Default::default();
        Self { file, settings, inferred_size, table_limit: lower::TABLE_LIMIT, is_lenient, files }
    }

    /// A shipped model, such as `sudoku` or `qwh`.
    pub fn named(name: &str) -> Result<Self> {
        let text =
            library::model(name).ok_or_else(|| unknown("model", name, library::model_names()))?;
        Ok(Self::new(File::shipped(name, text)))
    }

    /// A model file. Files that it uses are looked for beside it.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self> {
        File::read(path.as_ref()).map(Self::new)
    }

    /// The text of a model file. Files that it uses are looked for in the current directory.
    pub fn from_text(text: &str) -> Result<Self> {
        Self::from_bytes("<text>", None, text.into())
    }

    pub(crate) fn from_bytes(name: &str, path: Option<&Path>, bytes: Vec<u8>) -> Result<Self> {
        File::decode(name, path, &bytes).map(Self::new)
    }

    /// The file at a path as `files` have it, or else as it is `read`.
    pub(crate) fn recalled(
        files: Option<&UsedFiles>,
        path: &Path,
        read: impl FnOnce() -> Result<Self>,
    ) -> Result<Self> {
        file::recall(files, path, || Ok(read()?.file)).map(Self::new)
    }

    pub(crate) fn using(self, files: Option<UsedFiles>) -> Self {
        Self { files, ..self }
    }

    /// It can then use only shipped models.
    pub(crate) fn sealed(self) -> Self {
        Self { file: File { is_sealed: true, ..self.file }, ..self }
    }

    /// For drawing a puzzle that is only half made. Its solutions mean nothing.
    pub(crate) fn lenient(self) -> Self {
        Self { is_lenient: true, ..self }
    }

    /// Gives a parameter a value, written as in a model file: `6`, `3x5`, `[1, 2]`.
    #[must_use]
    pub fn set(mut self, parameter: &str, value: &str) -> Self {
        self.settings.retain(|(earlier, _)| earlier != parameter);
        self.settings.push((parameter.to_owned(), value.to_owned()));
        self
    }

    pub(crate) fn text(&self) -> &str {
        &self.file.text
    }

    /// Whether its own file has this parameter.
    pub(crate) fn declares(&self, parameter: &str) -> bool {
        let mut names =
            self.file.text.lines().filter_map(|line| line.trim_start().strip_prefix("param "));
        names.any(|rest| rest.split('=').next().is_some_and(|name| name.trim() == parameter))
    }

    pub(crate) fn with_inferred_size(self, size: usize) -> Self {
        Self { inferred_size: Some(size), ..self }
    }

    fn with_text(&self, text: &str) -> Self {
        Self { file: File { text: text.to_owned().into(), ..self.file.clone() }, ..self.clone() }
    }

    #[cfg(test)]
    pub(crate) fn with_table_limit(self, table_limit: u64) -> Self {
        Self { table_limit, ..self }
    }

    /// Evaluates the model. An error shows the file, the line and the span at fault.
    pub fn load(&self) -> Result<Network> {
        self.load_within(&Stop::default())
    }

    pub(crate) fn load_within(&self, stop: &Stop) -> Result<Network> {
        let (mut loaded, editable) = (eval::evaluate(self, stop)?, self.editable());
        // Clues are found in the text, and a shipped model has those that were set only in this one.
        if loaded.declares_clues && self.file.is_shipped && !self.settings.is_empty() {
            loaded = eval::evaluate(&editable, stop)?;
        }
        let eval::Loaded { mut network, passages, declares_clues, has_fog } = loaded;
        network.script = Some(Arc::new(Script {
            text: editable.file.text.to_string(),
            lacks_settings: !editable.settings.is_empty(),
            passages,
            variables: network.len(),
            constraints: network.constraints().len(),
            has_objective: network.objective().is_some(),
            declares_clues,
            has_fog,
            source: Box::new(editable),
        }));
        Ok(network)
    }

    /// The same model as a file that clues can be added to. A shipped one becomes a `use` line.
    fn editable(&self) -> Self {
        let file_name = self.file.name.strip_prefix("models/").filter(|_| self.file.is_shipped);
        let Some(name) = file_name.and_then(|name| name.strip_suffix(".puzzle")) else {
            return self.clone();
        };
        let is_size_set = self.settings.iter().any(|(parameter, _)| parameter == "size");
        let size = self.inferred_size.filter(|_| self.declares("size") && !is_size_set);
        let arguments: Vec<String> = (size.iter().map(|size| format!("size = {size}")))
            .chain(self.settings.iter().map(|(parameter, value)| format!("{parameter} = {value}")))
            .collect();
        let text = match arguments.is_empty() {
            true => format!("use {name}\n"),
            false => format!("use {name}({})\n", arguments.join(", ")),
        };
        let file = File { name: "<text>".into(), text: text.into(), ..File::default() };
        Self { table_limit: self.table_limit, ..Self::new(file) }
    }
}

impl Source for Model {
    fn load(&self, text: &str) -> Result<Network> {
        self.with_text(text).load()
    }

    fn self_contained(&self, text: &str) -> Result<String> {
        let model = self.with_text(text);
        let attachments = eval::attachments(&model)?;
        if attachments.is_empty() {
            return Ok(text.to_owned());
        }
        // A file that is reached by two paths would be written out twice, and so be used twice.
        let whole = text.to_owned() + &attachments;
        let size = |it: Network| (it.len(), it.constraints().len());
        let alone = Self::from_text(&whole).and_then(|alone| alone.sealed().load());
        match alone.map(size).ok() == Some(size(model.load()?)) {
            true => Ok(whole),
            false => Err(Error::unsuitable(format!(
                "the files that {} uses cannot be written into it; name each by one relative path",
                self.file.name
            ))),
        }
    }

    fn transcribe(&self) -> Result<Transcript> {
        eval::transcribe(self)
    }

    fn draw(&self) -> Result<Drawing> {
        eval::draw(self)
    }

    fn survey(&self, solution: Option<(&[i64], usize)>) -> Result<Survey> {
        eval::survey(self, solution)
    }

    fn parameters(&self, rule: &str) -> Result<Vec<(String, bool)>> {
        eval::parameters(self, rule)
    }
}
