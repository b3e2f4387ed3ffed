//! Writes explanations and ratings.

mod json;

use std::io::Write;

use super::line::marks;
use super::printer::{Answer, Layout, Printer, push_line};
use super::status::Status;
use crate::engine::Var;
use crate::explain::{Explanation, Extent, Rating, Verdict};
use crate::network::{Grid, Network, Role};

pub(super) const FOGBOUND: &str = "the clues that the fog has revealed settle no more cells";

/// The variables that steps speak of: those of a solution, then the helpers that have names.
pub(super) struct Numbering {
    pub vars: Vec<Var>,
    /// How many of them a solution has.
    shown: usize,
    /// By variable.
    positions: Vec<Option<usize>>,
}

impl Numbering {
    pub fn new(network: &Network) -> Self {
        let helpers = network
            .vars()
            .filter(|&var| network.declared(var).role == Role::Helper && !network.is_hidden(var));
        let vars: Vec<Var> = network.variables().iter().copied().chain(helpers).collect();
        let mut positions = vec![None; network.len()];
        vars.iter().zip(0..).for_each(|(var, at)| positions[var.index()] = Some(at));
        Self { vars, shown: network.variables().len(), positions }
    }

    pub fn position(&self, var: Var) -> Option<usize> {
        self.positions[var.index()]
    }
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Unique(_) => Self::Solved,
            Verdict::Unsolvable => Self::Unsolvable,
            Verdict::Several(..) | Verdict::Fogbound => Self::Stuck,
            Verdict::Stopped => Self::Unknown,
        }
    }
}

fn in_words(rating: Rating) -> String {
    format!("{rating} {} {}", rating.difficulty(), rating.technique())
}

impl Answer for Verdict {
    fn write(&self, printer: &Printer, out: &mut Vec<u8>) {
        match (*self, &printer.layout) {
            (Self::Unique(rating), Layout::Board(_)) => push_line(out, &in_words(rating)),
            (Self::Unique(rating), _) => push_line(out, &rating.to_string()),
            (Self::Several(..), _) => push_line(out, "several"),
            (Self::Fogbound, _) => push_line(out, "needs-guess"),
            _ => push_line(out, Status::from(*self).name()),
        }
    }
}

#[derive(serde::Serialize)]
#[serde(transparent)]
pub(crate) struct Explained {
    pub explanation: Explanation,
    #[serde(skip)]
    pub extent: Extent,
}

impl Answer for Explained {
    fn write(&self, printer: &Printer, out: &mut Vec<u8>) {
        let Explanation { verdict, start, givens, steps, network } = &self.explanation;
        let width = steps.len().to_string().len();
        for (number, step) in (1..).zip(steps) {
            let text = step.text.replace('\n', &format!("\n{:width$}    ", ""));
            let _ = writeln!(out, "{number:>width$}. {}: {text}", step.rating.technique());
        }
        let is_whole = self.extent == Extent::Whole;
        let placed = givens.iter().chain(steps.iter().flat_map(|step| &step.placed));
        let is_drawn = network.grid().is_some_and(Grid::is_drawn);
        match verdict {
            Verdict::Several(..) | Verdict::Fogbound if is_whole && !is_drawn => {
                let mut left = start.clone();
                steps.iter().for_each(|step| step.narrow(&mut left));
                printer.words(out, &[], |spelling, var| marks(spelling, &left[var.index()]));
            }
            Verdict::Unique(_) | Verdict::Several(..) | Verdict::Fogbound if is_whole => {
                printer.givens(out, &placed.copied().collect::<Vec<_>>());
            }
            _ => {}
        }
        let _ = match *verdict {
            Verdict::Unique(_) if steps.is_empty() => writeln!(out, "nothing is left to fill in"),
            Verdict::Unique(_) if !is_whole => Ok(()),
            Verdict::Unique(rating) => writeln!(out, "solved: {}", in_words(rating)),
            Verdict::Several(var, values) => {
                let [one, other] = values.map(|value| printer.base.spell(var, value));
                let name = network.called(var);
                writeln!(out, "several solutions: {name} is {one} in one and {other} in another")
            }
            Verdict::Fogbound => writeln!(out, "needs a guess: {FOGBOUND}"),
            _ => writeln!(out, "{}", Status::from(*verdict).name()),
        };
    }
}
