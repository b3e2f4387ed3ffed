//! Turns the puzzles of other tools into the text of a model file.

pub(super) mod fpuzzles;
pub(super) mod iss;
mod links;
mod lz_string;

pub(crate) use links::Link;

/// The text of one puzzle. Its parsed form takes up to a hundred times the room.
const MAX_BYTES: usize = 1 << 22;

/// A puzzle of another tool, as calls to the shipped rules.
#[derive(Debug)]
pub(crate) struct Import {
    /// A model file that a person could go on editing.
    pub text: String,
    /// What the source holds that the model does not, or holds differently.
    pub warnings: Vec<String>,
}

/// A puzzle of another tool, as its file has it.
pub(super) enum Foreign {
    Link(Link),
    /// That of f-puzzles.
    Json(String),
}

impl Foreign {
    pub fn read(self, skips_unknown: bool) -> Result<Import, String> {
        match self {
            Self::Link(link) => link.read(skips_unknown),
            Self::Json(text) => fpuzzles::read_json(within_limit(&text)?, skips_unknown),
        }
    }
}

impl Link {
    pub(super) fn read(self, skips_unknown: bool) -> Result<Import, String> {
        match self {
            Self::Fpuzzles(data) => fpuzzles::read_data(&data, skips_unknown),
            Self::Iss(text) => iss::read(within_limit(&text)?, skips_unknown),
            Self::Unreadable(cause) => Err(cause.to_owned()),
        }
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
