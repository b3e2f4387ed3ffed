//! The changes that a setter can make.

use serde::{Deserialize, Serialize};

use super::clues::Written;
use super::document::{Cell, Document};
use super::maps::BLANK;
use super::signature::{Signature, Slot};
use crate::error::{Error, Result};
use crate::formats::heading;
use crate::language::outline;
use crate::named::unknown;
use crate::splice::spliced;

/// What a [`Tool`](super::Tool) puts on the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Brush {
    /// A call of the rule of this name.
    Rule(String),
    /// A `use` of this layer.
    Layer(String),
    /// This word on the board. A second stroke takes it off.
    Word(String),
    /// This value as a given. A second stroke takes it off.
    Given(i64),
    /// A region of its own, in the map of this rule or else in the rooms.
    NewRegion(Option<String>),
    /// The same, but the cells join the region of the first of them.
    GrowRegion(Option<String>),
}

/// A change to a [`Document`]. A `clue` is the [`id`](super::Entry::id) of one in its outline, and a
/// `value` is an expression of the model language, or empty for the default.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum Edit {
    /// Uses a tool. Drawn again, a mark is picked if it has a number, and otherwise taken away.
    Draw { brush: Brush, strokes: Vec<Vec<Cell>> },
    /// Puts a word on the board, or where there is none a given. An empty word clears the cells.
    Write { cells: Vec<Cell>, word: String },
    /// Adds a statement, such as a [`Suggestion`](crate::setting::Suggestion).
    Add { statement: String },
    /// Deletes a clue.
    Remove { clue: usize },
    /// Switches a clue on, or makes it a comment.
    Switch { clue: usize, is_on: bool },
    /// Sets an argument of a clue.
    Argument { clue: usize, name: String, value: String },
    /// Takes the cells that a clue has out of it, and adds the others.
    Cells { clue: usize, cells: Vec<Cell> },
    /// Sets a parameter of the model.
    Parameter { name: String, value: String },
    /// Changes the size of the grid.
    Resize { height: usize, width: usize },
    /// Sets the `Title`, the `Author` or the `Rules`.
    Heading { label: String, words: String },
}

impl Edit {
    /// Whether it may take several such to make a board that loads.
    fn is_gradual(&self) -> bool {
        match self {
            Self::Draw { brush, .. } => !matches!(brush, Brush::Rule(_) | Brush::Layer(_)),
            _ => matches!(self, Self::Write { .. } | Self::Resize { .. }),
        }
    }
}

impl Document {
    /// The changed document, and the clue that was written.
    ///
    /// An edit after which the text would not load is an error. But a board may be left half made,
    /// so that it only has a [sketch](Self::sketch).
    pub fn apply(&self, edit: &Edit) -> Result<(Self, Option<usize>)> {
        let (is_gradual, mut refusal) = (edit.is_gradual() || self.fault().is_some(), None);
        for (text, clue) in self.rewritten(edit)? {
            let edited = Self::new(&text);
            let is_no_worse = is_gradual && (edited.is_drawn() || !self.is_drawn());
            match edited.fault() {
                Some(error) if !is_no_worse => refusal = refusal.or_else(|| Some(error.clone())),
                _ => return Ok((edited, clue)),
            }
        }
        Err(refusal.expect("every edit has a text"))
    }

    /// The texts that an edit may mean, the likeliest first.
    fn rewritten(&self, edit: &Edit) -> Result<Vec<Written>> {
        let text = match edit {
            Edit::Draw { brush, strokes } => return self.with_strokes(brush, strokes),
            Edit::Write { cells, word } if word.trim().is_empty() => {
                self.with_word(cells, BLANK)?
            }
            Edit::Write { cells, word } => self.with_word(cells, word.trim())?,
            Edit::Add { statement } => match Self::lone_given(statement) {
                Some((cell, value)) => self.with_given(&[cell], &value.to_string())?,
                None => {
                    let rule = statement.split('(').next().unwrap_or_default();
                    return Ok(vec![self.with_statement(rule, statement)]);
                }
            },
            Edit::Remove { clue } => self.without(*clue)?,
            Edit::Switch { clue, is_on } => return Ok(vec![self.switched(*clue, *is_on)?]),
            Edit::Argument { clue, name, value } => {
                let texts = self.with_argument(*clue, name, one_line(value)?)?;
                return Ok(texts.into_iter().map(|text| (text, Some(*clue))).collect());
            }
            Edit::Cells { clue, cells } => {
                return Ok(vec![(self.with_cells(*clue, cells)?, Some(*clue))]);
            }
            Edit::Parameter { name, value } => self.with_parameter(name, one_line(value)?)?,
            Edit::Resize { height, width } => self.resized(*height, *width)?,
            Edit::Heading { label, words } if heading::LABELS.contains(&&**label) => {
                spliced(&self.text, [heading::rewrite(&self.text, label, words)])
            }
            Edit::Heading { label, .. } => {
                return Err(unknown("label", label, heading::LABELS.into_iter()));
            }
        };
        Ok(vec![(text, None)])
    }

    fn with_strokes(&self, brush: &Brush, strokes: &[Vec<Cell>]) -> Result<Vec<Written>> {
        let cells = &strokes.concat();
        let toggled = |word: String, words: Vec<String>| {
            let has_it = |&cell: &Cell| self.index(cell).is_ok_and(|at| words[at] == word);
            if cells.iter().all(has_it) { BLANK.to_owned() } else { word }
        };
        let text = match brush {
            Brush::Rule(rule) => return self.with_clue(rule, strokes),
            Brush::Layer(layer) => return Ok(vec![self.with_layer(layer)]),
            Brush::NewRegion(rule) => self.with_region(rule.as_deref(), cells, true)?,
            Brush::GrowRegion(rule) => self.with_region(rule.as_deref(), cells, false)?,
            Brush::Word(word) => self.with_word(cells, &toggled(word.clone(), self.words()?))?,
            Brush::Given(value) => {
                self.with_given(cells, &toggled(value.to_string(), self.given_words()?))?
            }
        };
        Ok(vec![(text, None)])
    }

    fn with_clue(&self, rule: &str, strokes: &[Vec<Cell>]) -> Result<Vec<Written>> {
        let all = self.definitions();
        let missing = || unknown("rule", rule, all.iter().map(|it| &*it.name));
        let signature = Signature::new(all.iter().find(|it| it.name == rule).ok_or_else(missing)?);
        let call = |value| signature.call(strokes, value, self.grid().ok());
        if let Some(twin) = self.twin(&signature, &call("0")?) {
            return Ok(vec![match signature.has(Slot::Field) {
                true => (self.text.clone(), Some(twin)),
                false => (self.without(twin)?, None),
            }]);
        }
        // A shaft is drawn from within its pill, which a rule may not want it to be.
        let mut apart = strokes.to_vec();
        if let [.., earlier, last] = &mut apart[..] {
            last.retain(|cell| !earlier.contains(cell));
        }
        let apart = Some(&apart[..])
            .filter(|it| *it != strokes)
            .map(|it| signature.call(it, "5", self.grid().ok()));
        let calls = signature.first_values().map(call).chain(apart);
        calls.map(|call| Ok(self.with_statement(rule, &call?))).collect()
    }

    fn with_parameter(&self, name: &str, value: &str) -> Result<String> {
        let survey = &self.sketched()?.survey;
        let known = survey.parameters.iter().map(|it| &*it.name);
        let parameter = survey.parameter(name).ok_or_else(|| unknown("parameter", name, known))?;
        if value.is_empty() {
            return Err(Error::usage(format!("`{name}` needs a value")));
        }
        Ok(spliced(&self.text, survey.passing(&self.text, vec![(parameter, value.to_owned())])))
    }
}

/// A value must not end its statement, or make a comment of the rest.
fn one_line(value: &str) -> Result<&str> {
    let is_digits = value.chars().all(|it| it.is_ascii_digit() || matches!(it, ' ' | ','));
    let is_closed = outline::statements(&format!("[{value}]")).is_some_and(|it| it.len() == 1);
    match is_digits || is_closed && !value.contains(['\n', '\r']) {
        true => Ok(value.trim()),
        false => Err(Error::usage(format!("`{}` is no value", value.escape_debug()))),
    }
}
