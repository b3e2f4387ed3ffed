//! What a comparison of a whole input runs.

use std::fmt;

use super::contenders::Entry;
use super::run::Axis;
use crate::error::{Error, Result};
use crate::named::Named;
use crate::search::propagation::{Reasons, Rule};
use crate::search::{Engine, Order, Settings};

/// What is compared if nothing is named.
const BY_STRENGTH: &[&[Rule]] = &[
    &[Rule::NakedSingles],
    &[Rule::HiddenSingles],
    &[Rule::HiddenSingles, Rule::Intersections],
    &[Rule::Domain],
    &[Rule::Domain, Rule::Intersections],
];
const FOR_HOLES: &[&[Rule]] = &[
    &[Rule::NakedSingles],
    &[Rule::HiddenSingles],
    &[Rule::Domain],
    &[Rule::HiddenSingles, Rule::Shaving],
];
const LOGIC_FOR_CLUES: &[Rule] = &[Rule::HiddenSingles, Rule::Intersections, Rule::Shaving];

/// What [`Batch::compare`](crate::Batch::compare) sets side by side: each set of rules under each
/// order with each choice of reasons, and then logic alone. With no choices, that is five sets of
/// rules, weakest first.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Study {
    rules: Vec<Vec<Rule>>,
    orders: Vec<Order>,
    reasons: Vec<Reasons>,
    logic: Vec<Vec<Rule>>,
    pub(crate) isomorphs: Option<u32>,
    pub(crate) axis: Option<Axis>,
    /// For each point of the axis, if the puzzles are generated.
    pub(crate) samples: Option<u32>,
    pub(crate) is_balanced: bool,
    pub(crate) title: Option<String>,
}

impl Study {
    /// The usual sets of rules, on the puzzles of the input.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a set of rules.
    pub fn rules(mut self, names: &[&str]) -> Result<Self> {
        self.rules.push(names.iter().map(|name| Rule::named(name)).collect::<Result<_>>()?);
        Ok(self)
    }

    /// Adds an order to run each set under.
    pub fn order(mut self, name: &str) -> Result<Self> {
        self.orders.push(Order::named(name)?);
        Ok(self)
    }

    /// Adds [reasons](crate::Solver::reasons) to run each set with. Every search then learns.
    pub fn reasons(mut self, name: &str) -> Result<Self> {
        self.reasons.push(Reasons::named(name)?);
        Ok(self)
    }

    /// Adds a set of rules that never guesses.
    pub fn logic(mut self, names: &[&str]) -> Result<Self> {
        self.logic.push(names.iter().map(|name| Rule::named(name)).collect::<Result<_>>()?);
        Ok(self)
    }

    /// Runs each grid in so many forms: its rotations and reflections, and then those relabelled.
    pub fn isomorphs(self, forms: u32) -> Result<Self> {
        Ok(Self { isomorphs: Some(at_least_one(forms, "isomorph")?), ..self })
    }

    /// Also gives medians by the number of `clues`, or by the share of `holes`.
    pub fn by(self, axis: &str) -> Result<Self> {
        Ok(Self { axis: Some(Axis::named(axis)?), ..self })
    }

    /// Reads no input, and makes so many puzzles for each number of `clues` in a Sudoku, or for
    /// each share of `holes` in a Latin square.
    pub fn generate(self, axis: &str, samples: u32) -> Result<Self> {
        Ok(Self { samples: Some(at_least_one(samples, "sample")?), ..self.by(axis)? })
    }

    /// Spreads the generated holes evenly over rows and columns.
    pub fn balanced(self) -> Self {
        Self { is_balanced: true, ..self }
    }

    /// Gives the report a title.
    pub fn title(self, title: &str) -> Self {
        Self { title: Some(title.to_owned()), ..self }
    }

    /// The axis of the puzzles that it makes, if it makes them.
    pub(crate) fn generated(&self) -> Option<Axis> {
        self.samples.and(self.axis)
    }

    pub(crate) fn entries(&self, settings: &Settings, limit: u64) -> (Vec<Label>, Vec<Entry>) {
        let is_steered = !(self.rules.is_empty() && self.orders.is_empty());
        let (usual_sets, usual_orders): (&[&[Rule]], &[Order]) = match self.generated() {
            _ if !self.reasons.is_empty() => (&[Rule::FOR_SEARCH], &[]),
            Some(Axis::Clues) => (&BY_STRENGTH[..1], &[Order::Input, Order::SmallestDomain]),
            Some(Axis::Holes) => (FOR_HOLES, &[Order::SmallestDomain]),
            None if is_steered => (&[Rule::FOR_SEARCH], &[Order::DomWdeg]),
            None => (BY_STRENGTH, &[Order::DomWdeg]),
        };
        let usual_logic = &[LOGIC_FOR_CLUES][..usize::from(self.generated() == Some(Axis::Clues))];
        let [sets, logic] =
            [(&self.rules, usual_sets), (&self.logic, usual_logic)].map(|(given, usual)| {
                let given: Vec<&[Rule]> = given.iter().map(Vec::as_slice).collect();
                if given.is_empty() { usual.to_vec() } else { given }
            });
        let orders = if self.orders.is_empty() { usual_orders } else { &self.orders };

        let entry = |rules: &[Rule], order: Option<Order>, reasons: Option<Reasons>, limit| {
            let is_usual = rules == Rule::FOR_SEARCH;
            let names = rules.iter().map(Rule::to_string);
            let label = Label {
                rules: if is_usual { vec!["default".to_owned()] } else { names.collect() },
                order: order
                    .map_or(if reasons.is_some() { "activity" } else { "none" }, Order::name),
                reasons: reasons.map(Reasons::name),
            };
            let engine = if reasons.is_some() { Engine::Learn } else { Engine::Dfs };
            // Left to itself, the learner runs intersections only at the root.
            let rules = (!is_usual || reasons.is_none()).then(|| rules.to_vec());
            (
                label,
                Entry {
                    settings: Settings { engine, rules, order, reasons, ..settings.clone() },
                    limit,
                },
            )
        };
        let mut entries = Vec::new();
        for set in sets {
            for order in each_or_none(orders) {
                let all = each_or_none(&self.reasons);
                entries.extend(all.map(|reasons| entry(set, order, reasons, Some(limit))));
            }
        }
        entries.into_iter().chain(logic.into_iter().map(|set| entry(set, None, None, None))).unzip()
    }
}

fn each_or_none<T: Copy>(choices: &[T]) -> impl Iterator<Item = Option<T>> {
    (0..choices.len().max(1)).map(|at| choices.get(at).copied())
}

fn at_least_one(count: u32, noun: &str) -> Result<u32> {
    Some(count)
        .filter(|&it| it > 0)
        .ok_or_else(|| Error::usage(format!("there must be at least one {noun}")))
}

/// What an entry runs.
pub(crate) struct Label {
    pub rules: Vec<String>,
    /// `none` for logic alone.
    pub order: &'static str,
    /// If it learns.
    pub reasons: Option<&'static str>,
}

impl Label {
    pub fn rules(&self) -> String {
        self.rules.join(",")
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} / {}", self.rules(), self.order)?;
        self.reasons.map_or(Ok(()), |reasons| write!(f, " / {reasons} reasons"))
    }
}
