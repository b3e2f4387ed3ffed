//! A puzzle that was minimized or generated.

use super::{open_json, push_line};
use crate::engine::Var;
use crate::render::printer::Layout;
use crate::render::{Printer, Status, json, push_number};
use crate::tasks::setting::Draft;

impl Printer {
    /// With `grid`, which is all its givens, it is written as a bare grid, and else as a model file.
    pub fn drafted(
        &self,
        out: &mut Vec<u8>,
        index: u64,
        draft: &Draft,
        grid: Option<&[(Var, i64)]>,
    ) {
        let values = grid.map(|givens| self.by_variable(givens));
        match (&self.layout, values) {
            (Layout::Json, _) => {
                open_json(out, index, Status::Solved);
                match grid {
                    Some(givens) => self.givens_json(out, givens),
                    None => json::text(json::key(out, "model"), &draft.text().unwrap_or_default()),
                }
                push_number(json::key(out, "clues"), draft.clues);
                json::flag(json::key(out, "minimal"), draft.is_minimal());
                json::close(out);
            }
            (Layout::Board(board), Some(values)) => {
                board.partial(out, &[], |var| values[var.index()])
            }
            (Layout::Line(line), Some(values)) => line.partial(out, |var| values[var.index()]),
            (_, None) => push_line(out, draft.text().unwrap_or_default().trim_end()),
        }
    }

    /// Stands in for a puzzle that time ran out on.
    pub fn undrafted(&self, out: &mut Vec<u8>, index: u64) {
        if let Layout::Json = self.layout {
            open_json(out, index, Status::Unknown);
            return json::close(out);
        }
        push_line(out, Status::Unknown.name());
    }
}
