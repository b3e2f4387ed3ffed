//! Writes what the setter's tools find.

mod candidates;
mod check;
mod draft;
mod estimate;

pub(crate) use check::{Findings, on_one_line};

use super::{Printer, Stats, Status, json, push_number};
use crate::engine::Var;

impl Printer {
    /// By variable: its value, if it is among the `givens`.
    fn by_variable(&self, givens: &[(Var, i64)]) -> Vec<Option<i64>> {
        let mut values = vec![None; self.network.len()];
        givens.iter().for_each(|&(var, value)| values[var.index()] = Some(value));
        values
    }

    /// A JSON field with an entry for each variable of a solution.
    fn field_by_variable(
        &self,
        out: &mut Vec<u8>,
        name: &str,
        write: impl FnMut(&mut Vec<u8>, Var),
    ) {
        json::list(json::key(out, name), self.network.variables().iter().copied(), write);
    }

    fn givens_json(&self, out: &mut Vec<u8>, givens: &[(Var, i64)]) {
        let values = self.by_variable(givens);
        self.field_by_variable(out, "givens", |out, var| number_or_null(out, values[var.index()]));
    }
}

impl Stats {
    /// Adds them to the JSON object that `out` ends with.
    pub fn join_last_object(&self, out: &mut Vec<u8>) {
        json::reopen(out);
        json::stats(json::key(out, "stats"), self);
        json::close(out);
    }
}

fn open_json(out: &mut Vec<u8>, index: u64, status: Status) {
    json::open(out, index);
    json::text(json::key(out, "status"), status.name());
}

fn number_or_null(out: &mut Vec<u8>, number: Option<impl itoa::Integer>) {
    match number {
        Some(number) => push_number(out, number),
        None => out.extend_from_slice(b"null"),
    }
}

fn push_line(out: &mut Vec<u8>, line: &str) {
    out.extend_from_slice(line.as_bytes());
    out.push(b'\n');
}
