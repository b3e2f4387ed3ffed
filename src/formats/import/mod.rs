//! Turns the puzzles of other tools into the text of a model file.

mod fog;
pub(super) mod fpuzzles;
pub(super) mod iss;
mod lz_string;
pub(super) mod nonogram;
mod omissions;
pub(super) mod samurai;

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
}

/// A puzzle of another tool, as its file has it.
#[derive(Debug)]
pub(super) enum ImportSource {
    /// The compressed JSON in a link.
    FpuzzlesData(String),
    FpuzzlesJson(String),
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
        let imported =
            match self {
                Self::FpuzzlesJson(text)
                | Self::Iss(text)
                | Self::Nonogram(text)
                | Self::Pzpr(text)
                    if text.len() > MAX_BYTES =>
                {
                    Err(format!("the puzzle is past the size limit of {MAX_BYTES} bytes"))
                }
                Self::FpuzzlesData(data) => fpuzzles::read_data(&data, skips_unknown),
                Self::FpuzzlesJson(text) => fpuzzles::read_json(&text, skips_unknown),
                Self::Iss(text) => iss::read(&text, skips_unknown),
                Self::Nonogram(text) => return nonogram::read(&text, line, skips_unknown),
                Self::Pzpr(query) => pzpr::read(&query, skips_unknown)
                    .map(|(text, warnings)| Import { text, warnings, ..Import::default() }),
                Self::Unreadable(cause) => Err(cause.to_owned()),
            };
        imported.map_err(|cause| (line, cause))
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

/// The first lines of a model file, with a comment for each label whose text is not empty.
fn heading(comments: &[(&str, &str)]) -> String {
    let mut heading = "pencilmark 1\n\n".to_owned();
    for (label, text) in comments {
        let lines = text.split(['\n', '\r', '\u{2028}', '\u{2029}']).map(str::trim);
        for (index, line) in lines.filter(|line| !line.is_empty()).enumerate() {
            let line = line.replace(char::is_control, " ");
            heading += &match index {
                0 => format!("# {label}: {line}\n"),
                _ => format!("#   {line}\n"),
            };
        }
    }
    if !heading.ends_with("\n\n") {
        heading.push('\n');
    }
    heading
}
