//! From what was read to a compiled network and its givens.

use std::io::{self, Write};
use std::sync::Arc;

use super::graphs;
use super::input::Content;
use super::models::{Models, Prepared, with_settings};
use super::output::Text;
use crate::error::{Error, Result};
use crate::formats::{Batch, Grid, Import};
use crate::language::Model;
use crate::render::Unread;
use crate::search::Givens;

/// How many networks a thread keeps its search for.
const KEPT_NETWORKS: usize = 4;

pub(super) struct Opened {
    pub prepared: Result<Arc<Prepared>>,
    /// The givens, if the puzzles are bare grids.
    pub batch: Option<Batch>,
    /// The source, if the puzzle is a model file. It has the parameters of `--set`.
    pub model: Option<Model>,
    /// A model that fails for a size of grid fails for each of them; saying why once is enough.
    pub must_explain: bool,
}

impl Models<'_> {
    /// Warnings go to `text`.
    pub fn open(&self, name: &str, content: Content, text: &mut Text) -> Opened {
        let alone = |prepared: Result<Prepared>, model| Opened {
            prepared: prepared.map(Arc::new),
            batch: None,
            model,
            must_explain: true,
        };
        let with_model = |opened: Result<(Prepared, Model)>| match opened {
            Ok((prepared, model)) => alone(Ok(prepared), Some(model)),
            Err(error) => alone(Err(error), None),
        };
        match content {
            Content::Refused(error) => alone(Err(error), None),
            Content::Model(model) => {
                let set = with_settings(model.clone(), self.source);
                alone(self.for_file(name, model), Some(set))
            }
            Content::Import(import) => with_model(self.for_import(name, import, text)),
            Content::Variant(variant) => {
                let place = format!("{name}: line {}", variant.grid.line());
                if let Grid::Marks(marks) = &variant.grid
                    && let Some(cell) = marks.cells.iter().position(Vec::is_empty)
                {
                    let (row, column) = (cell / marks.shape.side + 1, cell % marks.shape.side + 1);
                    text.remark(format_args!("warning: {place}: r{row}c{column} has no candidate"));
                }
                with_model(self.for_variant(name, &variant).map_err(|error| error.within(place)))
            }
            Content::Graph(graph) => {
                graphs::warn(text, name, &graph);
                alone(self.for_graph(name, &graph), None)
            }
            Content::Grids(batch) => {
                let (prepared, is_first) = self.for_grids(batch.shape);
                let placed =
                    |error: Error| error.within(format_args!("{name}: line {}", batch.line));
                let must_explain = is_first || prepared.is_ok();
                let prepared = prepared.map_err(placed);
                Opened { prepared, batch: Some(batch), model: None, must_explain }
            }
        }
    }

    fn for_import(&self, name: &str, import: Import, text: &mut Text) -> Result<(Prepared, Model)> {
        for warning in &import.warnings {
            text.remark(format_args!("warning: {name}: {warning}"));
        }
        let model = Model::from_bytes(&format!("{name} as a model"), None, import.text.into())?;
        let prepared =
            Prepared { unread: Unread(import.unread), ..self.for_file(name, model.clone())? };
        let objection =
            import.solution.map(|cells| prepared.strategy.objection_to(&cells)).transpose()?;
        if let Some(objection) = objection.flatten() {
            let unread = if prepared.unread.is_empty() {
                String::new()
            } else {
                format!(" ({})", prepared.unread)
            };
            let cause = format!(
                "{name}: the puzzle carries a solution that breaks {objection}, so its rules may not be as they are read{unread}"
            );
            if !self.source.skip_unknown {
                return Err(Error::input(format!(
                    "{cause}; --skip-unknown solves it as it is read"
                )));
            }
            text.remark(format_args!("warning: {cause}"));
        }
        Ok((prepared, with_settings(model, self.source)))
    }

    /// For a command that does not search, and so cannot tell whether the unread parts matter.
    /// Warnings go straight to standard error.
    pub fn open_aloud(&self, name: &str, content: Content) -> Opened {
        let mut text = Text::default();
        let opened = self.open(name, content, &mut text);
        if let Ok(Prepared { unread, .. }) = opened.prepared.as_deref()
            && !unread.is_empty()
        {
            text.remark(format_args!("warning: {name}: {unread}"));
        }
        let _ = io::stderr().write_all(&text.remarks);
        opened
    }
}

impl Prepared {
    pub fn puzzles<'a>(&self, batch: Option<&'a Batch>) -> Givens<'a> {
        batch.map_or(Givens::BARE, |batch| Givens::new(&batch.codes, batch.cells(), self.lowest))
    }
}

/// What a thread has set up for the networks that it met last.
pub(super) struct Kept<T>(Vec<(Arc<Prepared>, T)>);

impl<T> Default for Kept<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Kept<T> {
    pub fn find(
        &mut self,
        prepared: &Arc<Prepared>,
        set_up: impl FnOnce() -> Result<T>,
    ) -> Result<&mut T> {
        let place = self.0.iter().position(|(known, _)| Arc::ptr_eq(known, prepared));
        if place.is_none() {
            self.0.truncate(KEPT_NETWORKS - 1);
            self.0.insert(0, (Arc::clone(prepared), set_up()?));
        }
        Ok(&mut self.0[place.unwrap_or(0)].1)
    }
}
