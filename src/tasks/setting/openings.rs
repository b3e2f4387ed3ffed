//! A model file with its maps and lists written out, and the places in them where a clue may go.

use std::ops::Range;

use serde_json::Value as Json;

use crate::error::Result;
use crate::formats::map;
use crate::network::{Network, Opening, Script};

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
        let edits =
            self.all.iter().zip(words).map(|(opening, word)| (opening.span.clone(), word.clone()));
        let (text, starts) = edited(&self.text, edits.collect());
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

/// The edits are in order. The text comes with where each of them begins in it.
fn edited(text: &str, edits: Vec<(Range<usize>, String)>) -> (String, Vec<usize>) {
    let (mut edited, mut starts, mut copied) = (String::new(), Vec::new(), 0);
    for (span, words) in edits {
        edited += &text[copied..span.start];
        starts.push(edited.len());
        edited += &words;
        copied = span.end;
    }
    (edited + &text[copied..], starts)
}

fn written_out(Script { text, source, .. }: &Script) -> Result<String> {
    let (survey, mut edits, mut added) = (source.survey(None)?, Vec::new(), Vec::new());
    for parameter in survey.parameters {
        let written = match parameter.value {
            Json::String(map) if map.contains('\n') => map::quoted(&map::rows(&map)),
            Json::Array(items) if !items.is_empty() && items.iter().all(Json::is_number) => {
                Json::Array(items).to_string().replace(',', ", ")
            }
            _ => continue,
        };
        match parameter.span {
            Some(span) => edits.push((span, written)),
            None => added.push(format!("{} = {written}", parameter.name)),
        }
    }
    if let Some(span) = survey.arguments.filter(|_| !added.is_empty()) {
        let (before, added) =
            (text[span.clone()].trim_end_matches(')').trim_end(), added.join(", "));
        let joint = if before.ends_with(['(', ',']) { "" } else { ", " };
        edits.push(match span.is_empty() {
            true => (span, format!("({added})")),
            false => {
                (span.start + before.len()..span.start + before.len(), format!("{joint}{added}"))
            }
        });
    }
    edits.sort_by_key(|edit| edit.0.start);
    Ok(edited(text, edits).0)
}
