//! True candidates, and the number of solutions that each has.

use serde::{Serialize, Serializer};

use crate::engine::Var;
use crate::puzzle::Spelling;
use crate::render::json::object;
use crate::render::line::marks;
use crate::render::printer::{Answer, Layout, Printer, push_line};
use crate::render::status::Status;
use crate::tasks::setting::Candidates;

fn status(found: &Candidates) -> Status {
    match (found.is_complete(), found.values.iter().any(|values| !values.is_empty())) {
        (true, true) => Status::Solved,
        (true, false) => Status::Unsolvable,
        (false, _) => Status::Unknown,
    }
}

impl Answer for Candidates {
    fn write(&self, printer: &Printer, out: &mut Vec<u8>) {
        let word = |spelling: &Spelling, var: Var| {
            marks(spelling, self.values(var)) + &undecided(spelling, self, var)
        };
        match (&printer.layout, self.cap) {
            _ if status(self) == Status::Unsolvable => push_line(out, Status::Unsolvable.name()),
            (_, None) => printer.words(out, &[], word),
            (Layout::Line(line), Some(cap)) => {
                line.words(out, |spelling, var| counted(spelling, self, var, cap, ","));
            }
            (_, Some(cap)) => {
                printer.words(out, &[], word);
                list_counts(out, printer, self, cap);
            }
        }
    }
}

/// With the fields of `candidates --format json`.
impl Serialize for Candidates {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object()
            .field("status", status(self))
            .field("candidates", &self.values)
            .optional("undecided", (!self.is_complete()).then_some(&self.undecided))
            .optional("counts", self.counts.as_ref())
            .serialize(serializer)
    }
}

/// A line for each variable that has a choice.
fn list_counts(out: &mut Vec<u8>, printer: &Printer, found: &Candidates, cap: u64) {
    let (Printer { base, network, .. }, numbers) = (printer, Spelling::numbers());
    let open = network.variables().iter().filter(|&&var| found.values(var).len() > 1);
    for (place, &var) in open.enumerate() {
        if place == 0 {
            push_line(out, "\nSolutions with each value; * makes the puzzle unique:");
        }
        let spelling = if base.is_cell(var) { &base.spelling } else { &numbers };
        let counts = counted(spelling, found, var, cap, "  ");
        push_line(out, &format!("{}  {counts}", network.declared(var).name));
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
