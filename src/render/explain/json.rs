//! Explanations and ratings for programs. A variable is its position in a solution.

use super::Narrator;
use crate::engine::Var;
use crate::explain::{Because, Explanation, Mark, Premise, Rating, Role, Step, Verdict};
use crate::render::json::{close, flag, key, list, open, text};
use crate::render::{Status, push_number};

pub(super) fn rating(out: &mut Vec<u8>, index: u64, verdict: Verdict) {
    begin(out, index, verdict);
    close(out);
}

fn begin(out: &mut Vec<u8>, index: u64, verdict: Verdict) {
    open(out, index);
    text(key(out, "status"), Status::from(verdict).name());
    push_number(key(out, "count"), verdict.solutions());
    flag(key(out, "exact"), matches!(verdict, Verdict::Unique(_) | Verdict::Unsolvable));
    if let Verdict::Unique(rating) = verdict {
        number(key(out, "rating"), rating);
        text(key(out, "difficulty"), rating.difficulty());
        text(key(out, "technique"), rating.technique());
    }
}

fn number(out: &mut Vec<u8>, rating: Rating) {
    out.extend_from_slice(rating.to_string().as_bytes());
}

impl Narrator {
    pub(super) fn explanation_as_json(
        &self,
        out: &mut Vec<u8>,
        index: u64,
        explanation: &Explanation,
    ) {
        begin(out, index, explanation.verdict);
        let start = |out: &mut Vec<u8>, var: &Var| {
            list(out, explanation.start[var.index()].iter().copied(), push_number);
        };
        let (shown, helpers) = self.order.split_at(self.network.variables().len());
        list(key(out, "candidates"), shown.iter(), start);
        if !helpers.is_empty() {
            list(key(out, "helpers"), helpers.iter(), |out, var| {
                out.extend_from_slice(b"{\"name\":");
                text(out, &self.network.declared(*var).name);
                start(key(out, "candidates"), var);
                out.push(b'}');
            });
        }
        list(key(out, "steps"), explanation.steps.iter(), |out, step| self.step(out, step));
        close(out);
    }

    fn step(&self, out: &mut Vec<u8>, step: &Step) {
        out.extend_from_slice(b"{\"technique\":");
        text(out, step.rating.technique());
        number(key(out, "rating"), step.rating);
        text(key(out, "text"), &step.text);
        for (name, marks) in [("removed", &step.removed), ("placed", &step.placed)] {
            let is_shown =
                |mark: &Mark| self.positions[mark.0.index()] < self.network.variables().len();
            let (shown, helpers): (Vec<Mark>, Vec<Mark>) =
                marks.iter().copied().partition(is_shown);
            self.marks(key(out, name), &shown);
            if !helpers.is_empty() {
                self.marks(key(out, &format!("helpers_{name}")), &helpers);
            }
        }
        list(key(out, "premises"), step.premises.iter(), |out, premise| self.premise(out, premise));
        list(key(out, "chain"), step.chain.iter(), |out, link| {
            let (because, premise) = match link.because {
                Because::Assumed => ("assumed", None),
                Because::Rival => ("rival", None),
                Because::Last(premise) => ("last", Some(premise)),
                Because::Clue(premise) => ("clue", Some(premise)),
                Because::Refuted => ("refuted", None),
            };
            out.extend_from_slice(b"{\"because\":");
            text(out, because);
            premise.into_iter().for_each(|premise| push_number(key(out, "premise"), premise));
            push_number(key(out, "depth"), link.depth);
            flag(key(out, "holds"), link.holds);
            self.marks(key(out, "marks"), &link.marks);
            out.push(b'}');
        });
        out.push(b'}');
    }

    fn premise(&self, out: &mut Vec<u8>, premise: &Premise) {
        let kind = match premise.role {
            Role::Cell => "cell",
            Role::House(_) => "house",
            Role::Cover => "cover",
            Role::Clue(_) => "clue",
            Role::Deadly => "deadly",
        };
        out.extend_from_slice(b"{\"kind\":");
        text(out, kind);
        text(key(out, "name"), &premise.name);
        match &premise.role {
            Role::House(value) => push_number(key(out, "value"), *value),
            Role::Clue(clue) => {
                clue.origin().clue.iter().for_each(|clue| push_number(key(out, "line"), clue.line));
            }
            _ => {}
        }
        let cells = premise.cells.iter().map(|var| self.positions[var.index()]);
        list(key(out, "cells"), cells, push_number);
        self.marks(key(out, "marks"), &premise.marks);
        out.push(b'}');
    }

    fn marks(&self, out: &mut Vec<u8>, marks: &[Mark]) {
        list(out, marks.iter(), |out, &(var, value)| {
            list(out, [self.positions[var.index()] as i64, value].into_iter(), push_number);
        });
    }
}
