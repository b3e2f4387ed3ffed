//! What the options mean for a graph.

use super::models::{Models, Prepared, with_settings};
use super::options::Source;
use super::output::Text;
use crate::error::{Error, Result};
use crate::formats::{Graph, Shape};
use crate::language::Model;
use crate::tasks::pour;

pub(super) const DEFAULT_MODEL: &str = "coloring";

pub(super) fn has_colors(source: &Source, graph: &Graph) -> bool {
    is_set(source, "colors") || !graph.lists.is_empty()
}

fn is_set(source: &Source, parameter: &str) -> bool {
    source.set.iter().any(|(key, _)| key == parameter)
}

pub(super) fn warn(text: &mut Text, name: &str, graph: &Graph) {
    for (line, oddity) in &graph.warnings {
        text.remark(format_args!("warning: {name}: line {line}: {oddity}"));
    }
}

impl Models<'_> {
    pub fn mould_for_graphs(&self, name: &str) -> Result<Model> {
        match ["vertices", "edges"].iter().find(|parameter| is_set(self.source, parameter)) {
            Some(parameter) => Err(Error::input(format!(
                "{name} has its own {parameter}, so --set cannot give them"
            ))),
            None if self.source.model.is_some() => Ok(self.mould.clone()),
            None => Ok(with_settings(Model::named(DEFAULT_MODEL)?, self.source)),
        }
    }

    pub fn for_graph(&self, name: &str, graph: &Graph) -> Result<Prepared> {
        if !has_colors(self.source, graph) {
            return Err(Error::input(format!(
                "{name} is a graph, so this needs --set colors=K; \
                 only `solve` without --logic or --trace finds the fewest colours itself"
            )));
        }
        let mut model = pour(graph, self.mould_for_graphs(name)?);
        if !graph.lists.is_empty() && is_set(self.source, "lists") {
            return Err(Error::input(format!(
                "{name} has its own lists, so --set cannot give them"
            )));
        } else if let Some(colors) =
            graph.listed_colors().filter(|_| !is_set(self.source, "colors"))
        {
            model = model.set("colors", &colors.to_string());
        }
        self.load(&model, Shape::default())
    }
}
