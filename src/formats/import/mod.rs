//! Turns the puzzles of other tools into the text of a model file.

mod board;
mod cosmetics;
mod fog;
pub(super) mod fpuzzles;
pub(super) mod iss;
mod json;
pub(super) mod lz_string;
pub(super) mod nonogram;
mod omissions;
pub(super) mod samurai;
mod statements;
pub(super) mod sudokumaker;
mod sudokupad;

use serde_json::Value;

use super::{LineError, pzpr};
use omissions::Omissions;

/// The text of one puzzle. Its parsed form takes up to a hundred times the room.
const MAX_BYTES: usize = 1 << 22;

/// A puzzle of another tool, as calls to the shipped rules.
#[derive(Debug, Default)]
pub(crate) struct Import {
    /// A model file that a person could go on editing.
    pub text: String,
    /// What the source holds that the model does not, or holds differently.
    pub warnings: Vec<String>,
    /// The parts that are for people to read, and may state more rules: prose, colours, drawings.
    pub unread: Vec<&'static str>,
    /// The solution that the source carries, row by row.
    pub solution: Option<Vec<Option<i64>>>,
    /// What a link shows its solvers, if the text came with it and so might be another puzzle.
    pub shown: Option<Shown>,
}

/// A grid, with what is written in each cell, row by row.
#[derive(Debug)]
pub(crate) struct Shown {
    pub height: usize,
    pub width: usize,
    pub words: Vec<String>,
}

/// A puzzle of another tool, as its file has it.
#[derive(Debug)]
pub(super) enum ImportSource {
    /// That of f-puzzles or SudokuMaker.
    Json(String),
    /// The same, as it is compressed in a link.
    PackedJson(String),
    /// What follows `scl` or `ctc` in a link to SudokuPad.
    Scl(String),
    Scf(String),
    Iss(String),
    Nonogram(String),
    /// The query of a puzz.link link.
    Pzpr(String),
    /// Why the puzzle of a link cannot be had.
    Unreadable(&'static str),
}

impl ImportSource {
    /// `line` is where it begins in its file.
    pub fn import(self, line: usize, skips_unknown: bool) -> Result<Import, LineError> {
        let omissions = Omissions::new(skips_unknown);
        let imported =
            match self {
                Self::Json(text) | Self::Iss(text) | Self::Nonogram(text) | Self::Pzpr(text)
                    if text.len() > MAX_BYTES =>
                {
                    Err(format!("the puzzle is past the size limit of {MAX_BYTES} bytes"))
                }
                Self::Json(text) => json::parse(&text).and_then(|json| read_json(&json, omissions)),
                Self::PackedJson(data) => {
                    json::unpack(&data, json::parse).and_then(|json| read_json(&json, omissions))
                }
                Self::Scl(data) => sudokupad::read_data(&data, omissions),
                Self::Scf(data) => sudokupad::scf::read(&data, omissions),
                Self::Iss(text) => iss::read(&text, skips_unknown),
                Self::Nonogram(text) => return nonogram::read(&text, line, skips_unknown),
                Self::Pzpr(query) => pzpr::read(&query, skips_unknown)
                    .map(|(text, warnings)| Import { text, warnings, ..Import::default() }),
                Self::Unreadable(cause) => Err(cause.to_owned()),
            };
        imported.map_err(|cause| (line, cause))
    }
}

fn read_json(json: &Value, omissions: Omissions) -> Result<Import, String> {
    match sudokumaker::recognises(|key| json.get(key).is_some()) {
        true => sudokumaker::read(json, omissions),
        false => fpuzzles::read(json, omissions),
    }
}

/// The digits of base64, but for the last two, which each of its forms spells in its own way.
fn base64_digit(digit: u8) -> Option<u8> {
    match digit {
        b'A'..=b'Z' => Some(digit - b'A'),
        b'a'..=b'z' => Some(digit - b'a' + 26),
        b'0'..=b'9' => Some(digit - b'0' + 52),
        _ => None,
    }
}

/// A model file, from its title, author and rules, and paragraphs that may be empty.
fn model([title, author, rules]: [&str; 3], mut paragraphs: Vec<String>) -> String {
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    heading(&[("Title", title), ("Author", author), ("Rules", rules)]) + &paragraphs.join("\n")
}

/// The first lines of a model file.
fn heading(labelled: &[(&str, &str)]) -> String {
    let comments = super::heading::write(labelled);
    format!("pencilmark 1\n\n{comments}{}", if comments.is_empty() { "" } else { "\n" })
}
