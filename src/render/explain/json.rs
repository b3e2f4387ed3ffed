//! Explanations and ratings for programs. A variable is its position in a solution.

use serde::{Serialize, Serializer};

use super::named_variables;
use crate::engine::Var;
use crate::explain::{Because, Explanation, Mark, Premise, Rating, Step, Verdict};
use crate::render::json::List;
use crate::render::status::Summary;

/// With the fields `rating`, `difficulty` and `technique`.
impl Serialize for Rating {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields {
            rating: f64,
            difficulty: &'static str,
            technique: &'static str,
        }
        let (rating, difficulty, technique) = (self.value(), self.difficulty(), self.technique());
        Fields { rating, difficulty, technique }.serialize(serializer)
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields {
            #[serde(flatten)]
            summary: Summary,
            #[serde(flatten)]
            rating: Option<Rating>,
        }
        let is_exact = matches!(self, Self::Unique(_) | Self::Unsolvable);
        let summary = Summary::counting((*self).into(), self.solutions(), is_exact);
        let rating = if let Self::Unique(rating) = *self { Some(rating) } else { None };
        Fields { summary, rating }.serialize(serializer)
    }
}

/// With the fields of `explain --format json`.
impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a, L> {
            #[serde(flatten)]
            verdict: Verdict,
            candidates: Vec<&'a [i64]>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            helpers: Vec<Helper<'a>>,
            steps: L,
        }
        #[derive(Serialize)]
        struct Helper<'a> {
            name: &'a str,
            candidates: &'a [i64],
        }
        let (network, shown) = (&*self.network, self.network.variables().len());
        let mut numbering = Numbering { positions: vec![usize::MAX; network.len()], shown };
        for (position, var) in named_variables(network).enumerate() {
            numbering.positions[var.index()] = position;
        }
        let start = |var: Var| &self.start[var.index()][..];
        let helper = |var| Helper { name: &network.declared(var).name, candidates: start(var) };
        Fields {
            verdict: self.verdict,
            candidates: network.variables().iter().map(|&var| start(var)).collect(),
            helpers: named_variables(network).skip(shown).map(helper).collect(),
            steps: List(self.steps.iter().map(|step| numbering.step(step))),
        }
        .serialize(serializer)
    }
}

struct Numbering {
    /// By variable. Helpers come after the `shown` ones.
    positions: Vec<usize>,
    shown: usize,
}

impl Numbering {
    fn step(&self, step: &Step) -> impl Serialize {
        #[derive(Serialize)]
        struct Fields<'a, P, C> {
            technique: &'static str,
            rating: f64,
            text: &'a str,
            removed: Vec<(usize, i64)>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            helpers_removed: Vec<(usize, i64)>,
            placed: Vec<(usize, i64)>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            helpers_placed: Vec<(usize, i64)>,
            premises: P,
            chain: C,
        }
        #[derive(Serialize)]
        struct Link<M> {
            because: &'static str,
            #[serde(skip_serializing_if = "Option::is_none")]
            premise: Option<usize>,
            depth: usize,
            holds: bool,
            marks: M,
        }
        let split = |marks| self.marks(marks).partition(|mark| mark.0 < self.shown);
        let ((removed, helpers_removed), (placed, helpers_placed)) =
            (split(&step.removed), split(&step.placed));
        let chain = step.chain.iter().map(|link| {
            let (because, premise) = match link.because {
                Because::Assumed => ("assumed", None),
                Because::Peer => ("rival", None),
                Because::Last(premise) => ("last", Some(premise)),
                Because::Clue(premise) => ("clue", Some(premise)),
                Because::Refuted => ("refuted", None),
            };
            let marks = List(self.marks(&link.marks));
            Link { because, premise, depth: link.depth, holds: link.holds, marks }
        });
        Fields {
            technique: step.rating.technique(),
            rating: step.rating.value(),
            text: &step.text,
            removed,
            helpers_removed,
            placed,
            helpers_placed,
            premises: List(step.premises.iter().map(|premise| self.premise(premise))),
            chain: List(chain),
        }
    }

    fn premise(&self, premise: &Premise) -> impl Serialize {
        #[derive(Serialize)]
        struct Fields<'a, C, M> {
            kind: &'static str,
            name: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            value: Option<i64>,
            #[serde(skip_serializing_if = "Option::is_none")]
            line: Option<usize>,
            cells: C,
            marks: M,
        }
        Fields {
            kind: premise.kind(),
            name: premise.name(),
            value: premise.value(),
            line: premise.line(),
            cells: List(premise.cells.iter().map(|var| self.positions[var.index()])),
            marks: List(self.marks(&premise.marks)),
        }
    }

    fn marks(&self, marks: &[Mark]) -> impl Iterator<Item = (usize, i64)> + Clone {
        marks.iter().map(|&(var, value)| (self.positions[var.index()], value))
    }
}
