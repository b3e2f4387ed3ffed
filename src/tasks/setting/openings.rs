//! A model file with its maps and lists written out, and the places in them where a clue may go.

use std::ops::Range;

use serde_json::Value as Json;

use crate::error::Result;
use crate::formats::map;
use crate::network::{Network, Opening, Script};
use crate::splice::spliced;

pub(super) struct Openings<'a> {
    script: &'a Script,
    text: String,
    /// In the order of the text.
    pub all: Vec<Opening>,
}

/// A puzzle with a word in each opening.
pub(super) struct Filled {
    pub network: Network,
    /// By opening: where its word begins in the text.
    starts: Vec<usize>,
}

impl<'a> Openings<'a> {
    /// `None` unless its model has `clue` statements with choices, and room for more such clues.
    pub fn of(network: &'a Network) -> Result<Option<Self>> {
        let script =
            network.script.as_deref().filter(|it| it.declares_clues && network.source().is_some());
        let Some(script) = script else { return Ok(None) };
        let text = written_out(script)?;
        let mut all = script_of(&script.source.load(&text)?).source.survey(None)?.openings;
        all.sort_by_key(|opening| opening.span.start);
        all.dedup_by_key(|opening| opening.span.start);
        Ok((!all.is_empty()).then_some(Self { script, text, all }))
    }

    pub fn words(&self) -> Vec<String> {
        self.all.iter().map(|opening| self.text[opening.span.clone()].to_owned()).collect()
    }

    pub fn fill(&self, words: &[String]) -> Result<Filled> {
        let spans = self.all.iter().map(|opening| opening.span.clone());
        let text = spliced(&self.text, spans.clone().zip(words.iter().cloned()));
        let (mut added, mut removed) = (0, 0);
        let start = |(span, word): (Range<usize>, &String)| {
            let start = span.start + added - removed;
            (added, removed) = (added + word.len(), removed + span.len());
            start
        };
        let starts = spans.zip(words).map(start).collect();
        Ok(Filled { network: self.script.source.load(&text)?, starts })
    }

    /// The network of a finished text, with its maps in even columns.
    pub fn tidied(&self, text: &str) -> Result<Network> {
        self.script.source.load(&written_out(script_of(&self.script.source.load(text)?))?)
    }
}

impl Filled {
    /// The opening whose word has this span, if any has.
    pub fn opening(&self, span: &Range<usize>) -> Option<usize> {
        self.starts.binary_search(&span.start).ok()
    }

    /// For each blank that can have one, a clue that is true of an assignment. `turn` chooses
    /// among several.
    pub fn true_words(&self, assignment: &[i64], turn: usize) -> Result<Vec<(usize, String)>> {
        let found = script_of(&self.network).source.survey(Some((assignment, turn)))?.openings;
        Ok(found.into_iter().filter_map(|it| Some((self.opening(&it.span)?, it.word?))).collect())
    }
}

pub(crate) fn has_openings(network: &Network) -> Result<bool> {
    Ok(Openings::of(network)?.is_some())
}

fn script_of(network: &Network) -> &Script {
    network.script.as_ref().expect("it was loaded from text")
}

fn written_out(Script { text, source, .. }: &Script) -> Result<String> {
    let survey = source.survey(None)?;
    let written = survey.parameters.iter().filter_map(|parameter| match &parameter.value {
        Json::String(map) if map.contains('\n') => Some((parameter, map::quoted(&map::rows(map)))),
        list @ Json::Array(items) if !items.is_empty() && items.iter().all(Json::is_number) => {
            Some((parameter, list.to_string().replace(',', ", ")))
        }
        _ => None,
    });
    Ok(spliced(text, survey.passing(text, written.collect())))
}
