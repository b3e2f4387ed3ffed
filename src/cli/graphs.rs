//! What the options mean for a graph.

use std::sync::Arc;

use super::args::Common;
use super::models::{Models, Prepared, with_settings};
use super::output::Text;
use crate::error::{Error, Result};
use crate::formats::Graph;
use crate::language::Model;
use crate::tasks::pour;

const DEFAULT_MODEL: &str = "coloring";

pub(super) fn is_set(common: &Common, parameter: &str) -> bool {
    common.set.iter().any(|(key, _)| key == parameter)
}

pub(super) fn warn(text: &mut Text, name: &str, graph: &Graph) {
    for (line, oddity) in &graph.warnings {
        text.remark(format_args!("warning: {name}: line {line}: {oddity}"));
    }
}

impl Models<'_> {
    pub fn mould_for_graphs(&self, name: &str) -> Result<Model> {
        match ["vertices", "edges"].iter().find(|parameter| is_set(self.common, parameter)) {
            Some(parameter) => Err(Error::new(format!(
                "{name} has its own {parameter}, so --set cannot give them"
            ))),
            None if self.common.model.is_some() => Ok(self.mould.clone()),
            None => Ok(with_settings(Model::named(DEFAULT_MODEL)?, self.common)),
        }
    }

    pub fn for_graph(&self, name: &str, graph: &Graph) -> Result<Arc<Prepared>> {
        if !is_set(self.common, "colors") {
            return Err(Error::new(format!(
                "{name} is a graph, so this needs --set colors=K; \
                 only `solve` without --logic finds the fewest colours itself"
            )));
        }
        self.prepare(pour(graph, self.mould_for_graphs(name)?).load()?, false)
    }
}
