//! Where logic stopped.

use serde::{Serialize, Serializer};

use super::json::List;
use super::printer::{Answer, Layout, Printer, push_line};
use super::status::{Status, Summary};
use crate::engine::Var;
use crate::search::Deduction;

pub(crate) struct Deduced<'a> {
    /// Without its domains there is only the status to show.
    pub deduction: &'a Deduction<'a>,
    pub shown: &'a [Var],
    /// Those of a bare grid.
    pub codes: &'a [u8],
    pub with_candidates: bool,
}

impl Answer for Deduced<'_> {
    fn write(&self, printer: &Printer, out: &mut Vec<u8>) {
        let Some(domains) = self.deduction.domains else {
            return push_line(out, Status::of(&self.deduction.tally).name());
        };
        let values = |var| domains.values(var).collect();
        match &printer.layout {
            Layout::Line(line) if self.with_candidates => line.candidates(out, values),
            Layout::Board(board) if self.with_candidates => {
                board.candidates(out, self.codes, values)
            }
            _ => printer.partial(out, self.codes, |var| domains.value(var)),
        }
    }
}

impl Serialize for Deduced<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<A, B> {
            #[serde(skip_serializing_if = "Option::is_none")]
            solutions: Option<A>,
            #[serde(skip_serializing_if = "Option::is_none")]
            candidates: Option<B>,
            #[serde(flatten)]
            summary: Summary,
        }
        let (Deduction { tally, domains }, shown) = (self.deduction, self.shown.iter());
        let solutions = domains.map(|domains| {
            let solution = List(shown.clone().map(move |&var| domains.min(var)));
            List((tally.solutions > 0).then_some(solution).into_iter())
        });
        let candidates =
            domains.map(|domains| List(shown.map(move |&var| Vec::from_iter(domains.values(var)))));
        Fields { solutions, candidates, summary: Summary::new(tally, None) }.serialize(serializer)
    }
}
