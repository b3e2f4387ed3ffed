//! Whether a puzzle is unique, and the clues that clash or are not needed.

use super::{open_json, push_line};
use crate::engine::Var;
use crate::render::board::Board;
use crate::render::printer::Layout;
use crate::render::{Printer, Status, json, push_number};
use crate::tasks::Solution;
use crate::tasks::setting::{Clue, Diagnosis, Redundancy};

/// All that `check` has to say of one puzzle.
pub(crate) struct Findings {
    pub givens: Vec<(Var, i64)>,
    pub diagnosis: Diagnosis,
    pub redundancy: Option<Redundancy>,
    /// Boards and solutions are left out.
    pub is_quiet: bool,
}

impl Findings {
    fn status(&self) -> Status {
        let diagnosis = &self.diagnosis;
        match diagnosis.solutions() {
            [] if diagnosis.is_complete() || diagnosis.conflict().is_some() => Status::Unsolvable,
            [] => Status::Unknown,
            [_] if !diagnosis.is_complete() => Status::Unknown,
            _ => Status::Solved,
        }
    }

    fn verdict(&self) -> &'static str {
        match (self.status(), self.diagnosis.solutions()) {
            (Status::Solved, [_]) => "unique",
            (Status::Solved, _) => "several",
            (status, _) => status.name(),
        }
    }
}

impl Printer {
    pub fn checked(&self, out: &mut Vec<u8>, index: u64, findings: &Findings) {
        match &self.layout {
            Layout::Json => self.check_json(out, index, findings),
            Layout::Board(board) => self.check_text(out, board, findings),
            Layout::Line(_) => {
                let spare = findings.redundancy.iter().flat_map(|found| &found.redundant);
                let fields = spare.map(|clue| format!("\t{}", on_one_line(clue)));
                push_line(out, &fields.fold(findings.verdict().to_owned(), |line, it| line + &it));
            }
        }
    }

    fn check_text(&self, out: &mut Vec<u8>, board: &Board, findings: &Findings) {
        let Findings { givens, diagnosis, redundancy, is_quiet } = findings;
        if !is_quiet {
            let values = self.by_variable(givens);
            board.partial(out, &[], |var| values[var.index()]);
            out.push(b'\n');
        }
        let remark = match (findings.status(), diagnosis.solutions(), diagnosis.conflict()) {
            (Status::Unknown, [], _) => "stopped before any solution was found",
            (Status::Unknown, ..) => "stopped after one solution, and there may be more",
            (_, [_], _) => "there is exactly one solution",
            (_, [_, _], _) => "there are at least two solutions",
            (_, _, Some([])) => "the rules alone have no solution, with no clue at all",
            (_, _, Some([_])) => "this clue clashes with the rules",
            _ if diagnosis.is_complete() => {
                "these clues clash, and without any one the rest do not"
            }
            _ => "these clues clash; the search was stopped, so fewer of them may",
        };
        push_line(out, &format!("{}: {remark}", findings.verdict()));
        list(out, diagnosis.conflict().unwrap_or_default());
        for (place, solution) in diagnosis.solutions().iter().enumerate().filter(|_| !is_quiet) {
            push_line(out, if place == 0 { "" } else { "---" });
            board.solution(out, &solution.assignment, &[]);
        }
        if let [first, second] = diagnosis.solutions() {
            let name = |(_, var): (usize, Var)| &*self.network.declared(var).name;
            let names: Vec<&str> = self.differences(first, second).map(name).collect();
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

    fn check_json(&self, out: &mut Vec<u8>, index: u64, findings: &Findings) {
        let (diagnosis, status) = (&findings.diagnosis, findings.status());
        let solutions = diagnosis.solutions();
        open_json(out, index, status);
        push_number(json::key(out, "count"), solutions.len());
        json::flag(json::key(out, "exact"), status != Status::Unknown && solutions.len() < 2);
        if !findings.is_quiet {
            self.givens_json(out, &findings.givens);
            json::list(json::key(out, "solutions"), solutions.iter(), |out, solution| {
                json::list(out, solution.values(), push_number);
            });
        }
        if let [first, second] = solutions {
            let positions = self.differences(first, second).map(|(position, _)| position);
            json::list(json::key(out, "differences"), positions, push_number);
        }
        if let Some(conflict) = diagnosis.conflict() {
            clues_json(json::key(out, "conflict"), conflict);
            json::flag(json::key(out, "minimal"), diagnosis.is_complete());
        }
        if let Some(Redundancy { redundant, undecided }) = &findings.redundancy {
            clues_json(json::key(out, "redundant"), redundant);
            if !undecided.is_empty() {
                clues_json(json::key(out, "undecided_clues"), undecided);
            }
        }
        json::close(out);
    }

    /// Each variable comes with its position in a solution.
    fn differences(&self, a: &Solution, b: &Solution) -> impl Iterator<Item = (usize, Var)> {
        self.network.variables().iter().copied().enumerate().filter(|&(_, var)| a[var] != b[var])
    }
}

fn list(out: &mut Vec<u8>, clues: &[Clue]) {
    for clue in clues {
        push_line(out, &format!("  {}", clue.to_string().replace('\n', "\n  ")));
    }
}

pub(crate) fn on_one_line(clue: &Clue) -> String {
    clue.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn clues_json(out: &mut Vec<u8>, clues: &[Clue]) {
    json::list(out, clues.iter(), |out, clue| {
        out.extend_from_slice(b"{\"text\":");
        json::text(out, clue.text());
        clue.line().into_iter().for_each(|line| push_number(json::key(out, "line"), line));
        out.push(b'}');
    });
}
