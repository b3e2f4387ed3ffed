//! A puzzle that was minimized or generated.

use serde::{Serialize, Serializer};

use super::by_position;
use crate::engine::Var;
use crate::render::json::Bare;
use crate::render::printer::{Answer, Printer, push_line};
use crate::render::status::Status;
use crate::tasks::setting::Draft;

pub(crate) struct Drafted<'a> {
    pub draft: &'a Draft,
    /// All its givens, if it is written as a bare grid and not as a model file.
    pub grid: Option<&'a [(Var, i64)]>,
    /// Model files have a line of dashes between them.
    pub follows_another: bool,
}

impl Answer for Drafted<'_> {
    fn write(&self, printer: &Printer, out: &mut Vec<u8>) {
        if let Some(givens) = self.grid {
            return printer.givens(out, givens);
        }
        out.extend_from_slice(if self.follows_another { b"---\n" } else { b"" });
        push_line(out, self.draft.text().unwrap_or_default().trim_end());
    }
}

#[derive(Serialize)]
struct Fields {
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    givens: Option<Vec<Option<i64>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    model: Option<String>,
    clues: usize,
    minimal: bool,
}

impl Fields {
    fn new(draft: &Draft, givens: Option<&[(Var, i64)]>, model: Option<String>) -> Self {
        let givens = givens.map(|givens| by_position(&draft.network, givens));
        Self {
            status: Status::Solved,
            givens,
            model,
            clues: draft.clues,
            minimal: draft.is_minimal(),
        }
    }
}

impl Serialize for Drafted<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let model = self.grid.is_none().then(|| self.draft.text().unwrap_or_default());
        Fields::new(self.draft, self.grid, model).serialize(serializer)
    }
}

/// With the fields of `generate --format json`: both its `givens`, and its `model` if it has one.
impl Serialize for Draft {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Fields::new(self, Some(self.givens()), self.text()).serialize(serializer)
    }
}

/// Stands in for a puzzle that time ran out on.
pub(crate) struct Unfinished;

impl Answer for Unfinished {
    fn write(&self, _: &Printer, out: &mut Vec<u8>) {
        push_line(out, Status::Unknown.name());
    }
}

impl Serialize for Unfinished {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Bare { status: Status::Unknown, message: None }.serialize(serializer)
    }
}
