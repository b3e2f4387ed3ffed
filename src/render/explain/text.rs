//! Explanations and ratings for people.

use std::io::Write as _;

use super::Narrator;
use crate::explain::{Explanation, Extent, Verdict};
use crate::render::{Status, Style};

pub(super) fn rating(out: &mut Vec<u8>, style: Style, verdict: Verdict) {
    let _ = match (verdict, style) {
        (Verdict::Unique(rating), Style::Text) => {
            writeln!(out, "{rating} {} {}", rating.difficulty(), rating.technique())
        }
        (Verdict::Unique(rating), _) => writeln!(out, "{rating}"),
        (Verdict::Several(..), _) => writeln!(out, "several"),
        _ => writeln!(out, "{}", Status::from(verdict).name()),
    };
}

impl Narrator {
    pub(super) fn explanation_as_text(
        &self,
        out: &mut Vec<u8>,
        explanation: &Explanation,
        extent: Extent,
    ) {
        let Explanation { verdict, givens, steps, .. } = explanation;
        let width = steps.len().to_string().len();
        for (number, step) in (1..).zip(steps) {
            let text = step.text.replace('\n', &format!("\n{:width$}    ", ""));
            let _ = writeln!(out, "{number:>width$}. {}: {text}", step.rating.technique());
        }
        if extent == Extent::Whole && matches!(verdict, Verdict::Unique(_) | Verdict::Several(..)) {
            let mut values = vec![None; self.network.len()];
            let placed = givens.iter().chain(steps.iter().flat_map(|step| &step.placed));
            placed.for_each(|&(var, value)| values[var.index()] = Some(value));
            self.board.partial(out, &[], |var| values[var.index()]);
        }
        let _ = match *verdict {
            Verdict::Unique(_) if steps.is_empty() => writeln!(out, "nothing is left to fill in"),
            Verdict::Unique(_) if extent == Extent::Hint => Ok(()),
            Verdict::Unique(rating) => {
                writeln!(out, "solved: {rating} {} {}", rating.difficulty(), rating.technique())
            }
            Verdict::Several(var, values) => {
                let [one, other] = values.map(|value| self.spell()(var, value));
                let name = &self.network.declared(var).name;
                writeln!(out, "several solutions: {name} is {one} in one and {other} in another")
            }
            _ => writeln!(out, "{}", Status::from(*verdict).name()),
        };
    }
}
