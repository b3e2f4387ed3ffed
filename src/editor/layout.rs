//! What the cells hold, and what they can.

use std::collections::BTreeSet;

use serde::Serialize;

use super::document::Document;
use super::maps::BLANK;
use crate::engine::Var;
use crate::error::Result;
use crate::formats::model_text::unique;
use crate::language::library;
use crate::network::Grid;
use crate::puzzle::shown;

/// The most values that a keypad has a key for each of.
const MAX_KEYS: u64 = 36;
const MAX_SAMPLE_BYTES: usize = 5;

/// The grid, and what can be typed in it.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Layout {
    /// In cells.
    pub height: usize,
    /// In cells.
    pub width: usize,
    /// Whether [`Edit::Resize`](super::Edit::Resize) applies to it.
    pub is_resizable: bool,
    /// Row by row: what [`Edit::Write`](super::Edit::Write) would replace, or a dot.
    pub words: Vec<String>,
    /// For a keypad.
    pub keys: Vec<String>,
    /// Whether a word may take more than one key.
    pub has_long_words: bool,
    /// Whether its clues are lists in its parameters, and so are not on the board to be typed.
    pub has_listed_clues: bool,
}

impl Document {
    /// Row by row: the given of each cell, or a dot.
    pub(super) fn given_words(&self) -> Result<Vec<String>> {
        let (sketch, grid) = (self.sketched()?, self.grid()?);
        let stated = shown::stated(sketch.network(), grid, &sketch.drawing);
        let given = |cell: &Option<Var>| {
            stated[(*cell)?.index()].as_ref().filter(|it| it.len() == 1)?.iter().next()
        };
        Ok(grid
            .cells
            .iter()
            .map(|it| given(it).map_or(BLANK.to_owned(), |it| it.to_string()))
            .collect())
    }

    /// The same for its board, if it has one.
    pub(super) fn words(&self) -> Result<Vec<String>> {
        match self.parameter_map(false) {
            Some((_, board)) => Ok(board.words.into_iter().map(String::from).collect()),
            None => self.given_words(),
        }
    }

    pub(super) fn layout(&self) -> Result<Layout> {
        let Grid { height, width, values, value_names, .. } = self.grid()?;
        let digits = |last: i64| Vec::from_iter((0..=last).map(|it| it.to_string()));
        let choices = &self.sketched()?.survey.words;
        let greatest = choices.iter().filter_map(|it| it.parse::<i64>().ok()).max();
        let has_long_choice =
            choices.iter().any(|it| it.len() > 1 && it.starts_with(|it: char| it.is_ascii_digit()));
        let (keys, has_long_words) = match (self.parameter_map(false), greatest) {
            (Some(_), Some(greatest @ ..=9)) if !has_long_choice => (digits(greatest), false),
            (Some(_), None) if !has_long_choice && self.stamps().iter().any(|it| *it != "?") => {
                (Vec::new(), false)
            }
            (Some(_), _) => {
                let words = choices.iter().map(String::as_str).chain(self.quoted_words());
                let signs =
                    words.flat_map(str::chars).filter(|it| !it.is_ascii_digit() && *it != '.');
                let signs = BTreeSet::from_iter(signs).into_iter().map(String::from);
                (digits(9).into_iter().chain(signs).collect(), true)
            }
            (None, _) if !value_names.is_empty() => (Vec::new(), false),
            (None, _) if values.len() > MAX_KEYS => (digits(9), true),
            (None, _) => {
                let keys = Vec::from_iter(values.iter().map(|it| it.to_string()));
                let has_long_words = keys.iter().any(|it| it.len() > 1);
                (keys, has_long_words)
            }
        };
        let script = &self.sketched()?.network().script;
        Ok(Layout {
            height: *height,
            width: *width,
            is_resizable: self.is_resizable(),
            words: self.words()?,
            keys,
            has_long_words,
            has_listed_clues: script.as_ref().is_some_and(|it| it.declares_clues)
                && !self.has_board(),
        })
    }

    /// What the comments of its kind give as samples, such as `2>`.
    fn quoted_words(&self) -> impl Iterator<Item = &str> {
        let files = self.uses().filter_map(|(_, name)| Some(library::usable(name)?.1));
        let lines =
            files.chain([&*self.text]).flat_map(str::lines).filter(|it| it.starts_with("##"));
        let quoted = lines.flat_map(|line| line.split('`').skip(1).step_by(2));
        quoted.filter(|word| {
            word.len() <= MAX_SAMPLE_BYTES && word.matches(char::is_alphabetic).count() < 2
        })
    }

    /// The words of its board that have no number in them.
    pub(super) fn stamps(&self) -> Vec<&str> {
        let words = self.sketch.iter().flat_map(|it| &it.survey.words).map(String::as_str);
        let is_plain =
            |word: &&str| *word != BLANK && !word.contains(|it: char| it.is_ascii_digit());
        unique(&Vec::from_iter(words.filter(is_plain)))
    }
}
