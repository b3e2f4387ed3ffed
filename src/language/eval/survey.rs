//! Says what kind of puzzle a file is, and where it has room for clues.

use serde_json::Value as Json;

use super::Evaluator;
use super::modules::Module;
use crate::language::diagnostic::Span;
use crate::language::value::Value;
use crate::network::{Parameter, Survey};

/// A longer list is no board.
const MAX_WEIGHT: u32 = 1 << 22;

impl Evaluator<'_> {
    pub(super) fn into_survey(self) -> Survey {
        let modules = &self.modules;
        let is_in_puzzle = |span: &Span| Some(span.source) == modules.puzzle;
        let is_used = |it: &&Module| it.used_by.as_ref().is_some_and(|it| is_in_puzzle(&it.1));
        let used = Vec::from_iter(modules.loaded.iter().filter(is_used));
        let with_clues = modules.with_clues.map(|at| &modules.loaded[at]);
        // Another file may stand between, and pass its own parameters on.
        let with_clues = with_clues.filter(|it| it.used_by.is_none() || is_used(it));
        let Some(module) = with_clues.or(used.first().copied()) else { return Survey::default() };
        let used_by = module.used_by.as_ref().filter(|it| is_in_puzzle(&it.1));
        let is_only_use = module.is_shipped && used.len() == 1 && !self.has_own_variables;
        let parameters = module.parameters.iter().map(|it| Parameter {
            name: it.name.to_string(),
            value: if it.value.weight() < MAX_WEIGHT { as_data(&it.value) } else { Json::Null },
            span: it.span.filter(is_in_puzzle).map(Span::range),
            is_regions: self.context.region_maps.iter().any(|map| map.is(&it.value)),
        });
        let selections = self.context.board.iter().flat_map(|board| &board.selections);
        let mut words = self.board_words.unwrap_or_default();
        words.extend(selections.clone().flatten().map(|word| word.to_string()));
        let mut openings = self.openings.unwrap_or_default();
        // If the rules ask which cells are marked, a clue needs its place before it has its word.
        if { selections }.any(Vec::is_empty) {
            for opening in openings.iter_mut().filter(|it| it.blank == "." && it.cell.is_some()) {
                (opening.blank, opening.is_blank) = ("?".into(), false);
            }
        }
        Survey {
            kind: used_by.filter(|_| is_only_use).map(|it| it.0.text.to_string()),
            parameters: parameters.collect(),
            arguments: used_by.map(|(name, whole)| name.span.end as usize..whole.end as usize),
            openings,
            words,
        }
    }
}

fn as_data(value: &Value) -> Json {
    match (value.text(), value.items()) {
        (Ok(text), _) => text.into(),
        (_, Ok(items)) => items.map(|item| as_data(&item)).collect(),
        _ => value.known().map_or(Json::Null, Json::from),
    }
}
