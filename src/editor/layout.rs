//! What the cells hold, and what they can.

use std::collections::BTreeSet;

use serde::Serialize;

use super::document::Document;
use super::maps::BLANK;
use crate::engine::Var;
use crate::error::Result;
use crate::formats::model_text::unique;
use crate::network::Grid;
use crate::puzzle::shown;

/// The most values that a keypad has a key for each of.
const MAX_KEYS: u64 = 36;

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
                let signs = choices.iter().filter(|it| it.len() > 1).flat_map(|it| it.chars());
                let signs = BTreeSet::from_iter(signs.filter(|it| !it.is_ascii_digit()));
                (digits(9).into_iter().chain(signs.into_iter().map(String::from)).collect(), true)
            }
            (None, _) if !value_names.is_empty() => (Vec::new(), false),
            (None, _) if values.len() > MAX_KEYS => (digits(9), true),
            (None, _) => {
                let keys = Vec::from_iter(values.iter().map(|it| it.to_string()));
                let has_long_words = keys.iter().any(|it| it.len() > 1);
                (keys, has_long_words)
            }
        };
        let (is_resizable, words) = (self.is_resizable(), self.words()?);
        Ok(Layout { height: *height, width: *width, is_resizable, words, keys, has_long_words })
    }

    /// The words of its board that have no number in them.
    pub(super) fn stamps(&self) -> Vec<&str> {
        let words = self.sketch.iter().flat_map(|it| &it.survey.words).map(String::as_str);
        let is_plain =
            |word: &&str| *word != BLANK && !word.contains(|it: char| it.is_ascii_digit());
        unique(&Vec::from_iter(words.filter(is_plain)))
    }
}
