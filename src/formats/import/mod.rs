//! Turns the puzzles of other tools into the text of a model file.

pub(super) mod fpuzzles;
pub(super) mod iss;
mod links;
mod lz_string;
pub(super) mod nonogram;
pub(super) mod samurai;

use super::Flaw;
pub(crate) use links::Link;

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

impl Import {
    fn new(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

/// A puzzle of another tool, as its file has it.
#[derive(Debug)]
pub(super) enum Foreign {
    Link(Link),
    /// That of f-puzzles.
    Json(String),
    Nonogram(String),
}

impl Foreign {
    /// `line` is where it begins in its file.
    pub fn read(self, line: usize, skips_unknown: bool) -> Result<Import, Flaw> {
        let placed = |cause| (line, cause);
        let within_limit = |text| within_limit(text).map_err(placed);
        match &self {
            Self::Link(Link::Fpuzzles(data)) => fpuzzles::read_data(data, skips_unknown),
            Self::Link(Link::Iss(text)) => iss::read(within_limit(text)?, skips_unknown),
            Self::Link(Link::Unreadable(cause)) => Err((*cause).to_owned()),
            Self::Json(text) => fpuzzles::read_json(within_limit(text)?, skips_unknown),
            Self::Nonogram(text) => {
                return nonogram::read(within_limit(text)?, line, skips_unknown);
            }
        }
        .map_err(placed)
    }
}

fn within_limit(text: &str) -> Result<&str, String> {
    let refusal = || format!("the puzzle is past the size limit of {MAX_BYTES} bytes");
    (text.len() <= MAX_BYTES).then_some(text).ok_or_else(refusal)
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
