//! Explanations and ratings for programs. A variable is its position in a solution.

use serde::{Serialize, Serializer};

use super::Numbering;
use crate::engine::Var;
use crate::explain::{Because, Explanation, Link, Mark, Premise, Rating, Step, Verdict};
use crate::render::json::{List, object, unless_empty};
use crate::render::status::Summary;

/// With the fields `rating`, `difficulty` and `technique`.
impl Serialize for Rating {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object()
            .field("rating", self.value())
            .field("difficulty", self.difficulty())
            .field("technique", self.technique())
            .serialize(serializer)
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_exact = matches!(self, Self::Unique(_) | Self::Unsolvable | Self::Fogbound);
        let summary = Summary::counting((*self).into(), self.solutions(), is_exact);
        let rating = if let Self::Unique(rating) = *self { Some(rating) } else { None };
        let needs_guess = (*self == Self::Fogbound).then_some(true);
        object()
            .merge(summary)
            .merge(rating)
            .optional("needs_guess", needs_guess)
            .serialize(serializer)
    }
}

/// With the fields of `explain --format json`.
impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let numbering = Numbering::new(&self.network);
        let (shown, helpers) = numbering.vars.split_at(numbering.shown);
        let start = |var: &Var| &self.start[var.index()];
        let helper = |var: &Var| {
            let name = &self.network.declared(*var).name;
            object().field("name", name).field("candidates", start(var))
        };
        object()
            .merge(self.verdict)
            .field("candidates", List(shown.iter().map(start)))
            .optional("helpers", unless_empty(helpers.iter().map(helper).collect()))
            .field("steps", List(self.steps.iter().map(|step| numbering.step(step))))
            .serialize(serializer)
    }
}

impl Numbering {
    fn step(&self, step: &Step) -> impl Serialize {
        let split = |marks| -> (Vec<_>, _) { self.marks(marks).partition(|it| it.0 < self.shown) };
        let (removed, helpers_removed) = split(&step.removed);
        let (placed, helpers_placed) = split(&step.placed);
        let split_cells = step.split.iter().filter_map(|&var| self.position(var));
        object()
            .field("technique", step.rating.technique())
            .field("rating", step.rating.value())
            .field("text", &step.text)
            .field("removed", removed)
            .optional("helpers_removed", unless_empty(helpers_removed))
            .field("placed", placed)
            .optional("helpers_placed", unless_empty(helpers_placed))
            .field("premises", List(step.premises.iter().map(|premise| self.premise(premise))))
            .optional("split", unless_empty(split_cells.collect()))
            .field("chain", List(step.chain.iter().map(|link| self.link(link))))
    }

    fn premise(&self, premise: &Premise) -> impl Serialize {
        object()
            .field("kind", premise.kind())
            .field("name", premise.name())
            .optional("value", premise.value())
            .optional("line", premise.line())
            .field("cells", List(premise.cells.iter().filter_map(|&var| self.position(var))))
            .field("marks", List(self.marks(&premise.marks)))
    }

    fn link(&self, link: &Link<Mark>) -> impl Serialize {
        let (because, premise) = match link.because {
            Because::Assumed => ("assumed", None),
            Because::Peer => ("rival", None),
            Because::Last(premise) => ("last", Some(premise)),
            Because::Clue(premise) => ("clue", Some(premise)),
            Because::Alike => ("alike", None),
            Because::Refuted => ("refuted", None),
        };
        object()
            .field("because", because)
            .optional("premise", premise)
            .field("depth", link.depth)
            .field("holds", link.holds)
            .field("marks", List(self.marks(&link.marks)))
    }

    fn marks(&self, marks: &[Mark]) -> impl Iterator<Item = (usize, i64)> + Clone {
        marks.iter().filter_map(|&(var, value)| Some((self.position(var)?, value)))
    }
}
