//! Whether a puzzle is unique, and the clues that clash or are not needed.

use serde::{Serialize, Serializer};

use super::by_position;
use crate::engine::Var;
use crate::network::Network;
use crate::render::json::{object, unless_empty};
use crate::render::printer::{Answer, Layout, Printer, push_line};
use crate::render::status::{Status, Summary};
use crate::tasks::Solution;
use crate::tasks::setting::{Clue, Diagnosis, Redundancy};

/// All that `check` has to say of one puzzle.
pub(crate) struct CheckReport<'a> {
    pub network: &'a Network,
    pub givens: Vec<(Var, i64)>,
    pub diagnosis: Diagnosis,
    pub redundancy: Option<Redundancy>,
    /// Boards and solutions are left out.
    pub is_quiet: bool,
}

fn status(diagnosis: &Diagnosis) -> Status {
    match diagnosis.solutions() {
        [] if diagnosis.is_complete() || diagnosis.conflict().is_some() => Status::Unsolvable,
        [] => Status::Unknown,
        [_] if !diagnosis.is_complete() => Status::Unknown,
        _ => Status::Solved,
    }
}

fn verdict(diagnosis: &Diagnosis) -> &'static str {
    match (status(diagnosis), diagnosis.solutions()) {
        (Status::Solved, [_]) => "unique",
        (Status::Solved, _) => "several",
        (status, _) => status.name(),
    }
}

impl Answer for CheckReport<'_> {
    fn write(&self, printer: &Printer, out: &mut Vec<u8>) {
        let Layout::Board(board) = &printer.layout else {
            let spare = self.redundancy.iter().flat_map(|found| &found.redundant);
            let fields: String = spare.map(|clue| format!("\t{}", on_one_line(clue))).collect();
            return push_line(out, &format!("{}{fields}", verdict(&self.diagnosis)));
        };
        let CheckReport { givens, diagnosis, redundancy, is_quiet, .. } = self;
        if !is_quiet {
            printer.givens(out, givens);
            out.push(b'\n');
        }
        let remark = match (status(diagnosis), diagnosis.solutions(), diagnosis.conflict()) {
            (Status::Unknown, [], _) if diagnosis.best.is_some() => {
                "stopped before the optimum was proven"
            }
            (Status::Unknown, [], _) => "stopped before any solution was found",
            (Status::Unknown, ..) => "stopped after one solution, and there may be more",
            (_, [_], _) => "there is exactly one solution",
            (_, [_, _], _) => "there are at least two solutions",
            (_, _, Some([]))
                if self.network.grid().is_some_and(|grid| grid.is_marked.contains(&true)) =>
            {
                "the layout breaks the rules, whatever its clues say; move or remove some"
            }
            (_, _, Some([])) => "the rules alone have no solution, with no clue at all",
            (_, _, Some([_])) => "this clue clashes with the rules",
            _ if diagnosis.is_complete() => {
                "these clues clash, and without any one the rest do not"
            }
            _ => "these clues clash; the search was stopped, so fewer of them may",
        };
        push_line(out, &format!("{}: {remark}", verdict(diagnosis)));
        match &diagnosis.fog {
            None => {}
            Some(None) => push_line(out, "Under the fog, it can be solved without guessing"),
            Some(Some(solved)) => {
                let (some, all) = (solved.len(), self.network.variables().len());
                let reach = format!("what gets revealed settles only {some} of {all} cells");
                push_line(out, &format!("Under the fog, it needs a guess: {reach}"));
                if !is_quiet {
                    out.push(b'\n');
                    printer.givens(out, solved);
                }
            }
        }
        diagnosis.best.inspect(|best| push_line(out, &best.to_string()));
        list(out, diagnosis.conflict().unwrap_or_default());
        for (place, solution) in diagnosis.solutions().iter().enumerate().filter(|_| !is_quiet) {
            push_line(out, if place == 0 { "" } else { "---" });
            board.solution(out, &solution.assignment, &[]);
        }
        if let [first, second] = diagnosis.solutions() {
            let name = |(_, var): (usize, Var)| &*printer.network.declared(var).name;
            let names: Vec<&str> = differences(first, second).map(name).collect();
            push_line(out, &format!("\nTwo of them differ at {}", names.join(" ")));
        }
        if let Some(Redundancy { redundant, undecided }) = redundancy {
            if !redundant.is_empty() {
                push_line(out, "\nRedundant, each on its own:");
            } else if undecided.is_empty() {
                push_line(out, "\nNo clue is redundant");
            }
            list(out, redundant);
            if !undecided.is_empty() {
                push_line(out, "\nUndecided when the search was stopped:");
            }
            list(out, undecided);
        }
    }
}

fn fields(
    diagnosis: &Diagnosis,
    givens: Option<Vec<Option<i64>>>,
    has_solutions: bool,
) -> impl Serialize {
    let (solutions, status) = (diagnosis.solutions(), status(diagnosis));
    let is_exact = status != Status::Unknown && solutions.len() < 2;
    let pairs = solutions.windows(2).flat_map(|pair| differences(&pair[0], &pair[1]));
    object()
        .merge(diagnosis.best)
        .merge(Summary::counting(status, solutions.len() as u64, is_exact))
        .optional("givens", givens)
        .optional("solutions", has_solutions.then_some(solutions))
        .optional("differences", unless_empty(pairs.map(|(position, _)| position).collect()))
        .optional("needs_guess", diagnosis.needs_guess())
        .optional("conflict", diagnosis.conflict())
        .optional("minimal", diagnosis.conflict().map(|_| diagnosis.is_complete()))
}

/// With the fields of `check --format json`, but for the givens.
impl Serialize for Diagnosis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        fields(self, None, true).serialize(serializer)
    }
}

impl Serialize for CheckReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let givens = (!self.is_quiet).then(|| by_position(self.network, &self.givens));
        let undecided = self.redundancy.iter().flat_map(|found| &found.undecided);
        object()
            .merge(fields(&self.diagnosis, givens, !self.is_quiet))
            .optional("redundant", self.redundancy.as_ref().map(|found| &found.redundant))
            .optional("undecided_clues", unless_empty(undecided.collect()))
            .serialize(serializer)
    }
}

/// Each variable comes with its position in a solution.
fn differences(a: &Solution, b: &Solution) -> impl Iterator<Item = (usize, Var)> {
    a.network.variables().iter().copied().enumerate().filter(|&(_, var)| a[var] != b[var])
}

fn list(out: &mut Vec<u8>, clues: &[Clue]) {
    for clue in clues {
        push_line(out, &format!("  {}", clue.to_string().replace('\n', "\n  ")));
    }
}

pub(crate) fn on_one_line(clue: &Clue) -> String {
    clue.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}
