//! A puzzle that was minimized or generated.

use serde::{Serialize, Serializer};

use super::by_position;
use crate::engine::Var;
use crate::render::json::object;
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

fn fields(draft: &Draft, givens: Option<&[(Var, i64)]>, model: Option<String>) -> impl Serialize {
    object()
        .field("status", Status::Solved)
        .optional("givens", givens.map(|givens| by_position(&draft.network, givens)))
        .optional("model", model)
        .field("clues", draft.clues)
        .field("minimal", draft.is_minimal())
        .merge(draft.rating())
}

impl Serialize for Drafted<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let model = self.grid.is_none().then(|| self.draft.text().unwrap_or_default());
        fields(self.draft, self.grid, model).serialize(serializer)
    }
}

/// With the fields of `generate --format json`: both its `givens`, and its `model` if it has one.
impl Serialize for Draft {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        fields(self, Some(self.givens()), self.text()).serialize(serializer)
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
        object().field("status", Status::Unknown).serialize(serializer)
    }
}
