//! Where logic stopped.

use serde::{Serialize, Serializer};

use super::json::{List, object};
use super::line::marks;
use super::printer::{Answer, Printer, push_line};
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
            return push_line(out, Status::of(&self.deduction.stats).name());
        };
        if self.with_candidates {
            let values = |var| Vec::from_iter(domains.values(var));
            printer.words(out, self.codes, |spelling, var| marks(spelling, &values(var)));
        } else {
            printer.partial(out, self.codes, |var| domains.value(var));
        }
    }
}

impl Serialize for Deduced<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Deduction { stats, domains }, shown) = (self.deduction, self.shown.iter());
        let solutions = domains.map(|domains| {
            let solution = List(shown.clone().map(move |&var| domains.min(var)));
            List((stats.solutions > 0).then_some(solution).into_iter())
        });
        let candidates =
            domains.map(|domains| List(shown.map(move |&var| Vec::from_iter(domains.values(var)))));
        let object = object().optional("solutions", solutions).optional("candidates", candidates);
        object.merge(Summary::new(stats)).serialize(serializer)
    }
}
