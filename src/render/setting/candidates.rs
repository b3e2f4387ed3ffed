//! True candidates, and the number of solutions that each has.

use super::{number_or_null, open_json, push_line};
use crate::engine::Var;
use crate::render::line::marks;
use crate::render::printer::Layout;
use crate::render::spelling::Spelling;
use crate::render::{Printer, Status, json, push_number};
use crate::tasks::setting::Candidates;

impl Printer {
    /// `cap` is what the solutions were counted up to, if they were.
    pub fn candidates(&self, out: &mut Vec<u8>, index: u64, found: &Candidates, cap: Option<u64>) {
        let has_values = self.network.variables().iter().any(|&var| !found.values(var).is_empty());
        let status = match (found.is_complete(), has_values) {
            (true, true) => Status::Solved,
            (true, false) => Status::Unsolvable,
            (false, _) => Status::Unknown,
        };
        let word = |spelling: &Spelling, var: Var| {
            marks(spelling, found.values(var)) + &undecided(spelling, found, var)
        };
        match (&self.layout, cap) {
            (Layout::Json, _) => {
                open_json(out, index, status);
                self.candidates_json(out, found, cap.is_some());
            }
            _ if status == Status::Unsolvable => push_line(out, status.name()),
            (Layout::Line(line), None) => line.words(out, word),
            (Layout::Line(line), Some(cap)) => {
                line.words(out, |spelling, var| counted(spelling, found, var, cap, ","));
            }
            (Layout::Board(board), _) => {
                board.draw(out, word);
                if let Some(cap) = cap {
                    self.list_counts(out, board.spelling(), found, cap);
                }
            }
        }
    }

    /// A line for each variable that has a choice.
    fn list_counts(&self, out: &mut Vec<u8>, spelling: &Spelling, found: &Candidates, cap: u64) {
        let open = self.network.variables().iter().filter(|&&var| found.values(var).len() > 1);
        for (place, &var) in open.enumerate() {
            if place == 0 {
                push_line(out, "\nSolutions with each value; * makes the puzzle unique:");
            }
            let counts = counted(&self.spelling_of(var, spelling), found, var, cap, "  ");
            push_line(out, &format!("{}  {counts}", self.network.declared(var).name));
        }
    }

    /// Only the cells of the grid have its symbols.
    pub(super) fn spelling_of(&self, var: Var, of_cells: &Spelling) -> Spelling {
        let is_cell = self.network.grid().is_some_and(|grid| grid.cells.contains(&Some(var)));
        if is_cell { of_cells.clone() } else { Spelling::numbers() }
    }

    fn candidates_json(&self, out: &mut Vec<u8>, found: &Candidates, has_counts: bool) {
        let numbers = |out: &mut Vec<u8>, values: &[i64]| {
            json::list(out, values.iter().copied(), push_number);
        };
        self.field_by_variable(out, "candidates", |out, var| numbers(out, found.values(var)));
        if !found.is_complete() {
            self.field_by_variable(out, "undecided", |out, var| numbers(out, found.undecided(var)));
        }
        if has_counts {
            self.field_by_variable(out, "counts", |out, var| {
                let counts = found.values(var).iter().map(|&value| found.count(var, value));
                json::list(out, counts, number_or_null);
            });
        }
        json::close(out);
    }
}

fn undecided(spelling: &Spelling, found: &Candidates, var: Var) -> String {
    match found.undecided(var) {
        [] => String::new(),
        values => format!("?{}", marks(spelling, values)),
    }
}

/// Such as `2:1*`, `5:7` and `8:10+`, with `gap` between them.
fn counted(spelling: &Spelling, found: &Candidates, var: Var, cap: u64, gap: &str) -> String {
    let entry = |&value: &i64| {
        let count = match found.count(var, value) {
            None => "?".to_owned(),
            Some(1) => "1*".to_owned(),
            Some(count) => format!("{count}{}", if count == cap { "+" } else { "" }),
        };
        format!("{}:{count}", spelling.word(Some(value)))
    };
    let undecided = Some(undecided(spelling, found, var)).filter(|marks| !marks.is_empty());
    found.values(var).iter().map(entry).chain(undecided).collect::<Vec<_>>().join(gap)
}
