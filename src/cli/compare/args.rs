//! The options of `compare`, and the entries that they make.

use std::num::NonZeroU64;

use clap::Args;

use crate::cli::options::{Budget, Source};
use crate::error::Result;
use crate::named::Named;
use crate::render::compare::{Label, Medium};
use crate::search::propagation::Rule;
use crate::search::{Order, Settings};
use crate::tasks::compare::{Axis, Entry};

/// What is compared if nothing is named.
const LADDER: &[&[Rule]] = &[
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

#[derive(Args)]
pub(in crate::cli) struct Compare {
    /// A set of rules to compare; repeat it for each set. See `list rules`
    #[arg(long, value_name = "A,B", value_parser = rule_set)]
    rules: Vec<RuleSet>,
    /// An order to run each set under; repeat it for each. See `list orders`
    #[arg(long, value_name = "NAME", value_parser = Order::named)]
    order: Vec<Order>,
    /// Also run logic alone, with its usual rules or with these
    #[arg(long, value_name = "A,B", value_parser = rule_set, num_args = 0..=1, require_equals = true,
        default_missing_value = "hidden-singles,intersections,domain")]
    logic: Vec<RuleSet>,
    /// Search for up to N solutions; 2 proves a solution unique
    #[arg(long, value_name = "N", default_value = "1")]
    pub(super) limit: NonZeroU64,
    /// Run each grid in N forms: its rotations and reflections, and then those relabelled
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) isomorphs: Option<u32>,

    /// Generate the puzzles of a study: clues (logic against brute force) or holes (QWH)
    #[arg(long, value_name = "NAME", value_parser = Axis::named, help_heading = "Studies",
        conflicts_with_all = ["files", "model", "digits", "from", "range", "skip_unknown", "by"])]
    pub(super) study: Option<Axis>,
    /// The puzzles for each point of a study [default: 15]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), requires = "study", help_heading = "Studies")]
    pub(super) samples: Option<u32>,
    /// With `--study holes`, spread them evenly over rows and columns
    #[arg(long, requires = "study", help_heading = "Studies")]
    pub(super) balanced: bool,
    /// Also give medians by number of clues, or by share of holes
    #[arg(long, value_name = "clues|holes", value_parser = Axis::named, help_heading = "Studies")]
    pub(super) by: Option<Axis>,

    #[command(flatten)]
    pub(super) source: Source,
    #[command(flatten)]
    pub(super) budget: Budget,
    /// Do not add the constraints that the compiler derives, such as sums from houses
    #[arg(long, help_heading = "Search")]
    pub(super) no_derived: bool,

    /// text, json, csv, html or svg
    #[arg(long, value_name = "FORMAT", value_parser = Medium::named, default_value = "text", help_heading = "Output")]
    pub(super) format: Medium,
    /// A title for the report
    #[arg(long, value_name = "TEXT", help_heading = "Output")]
    pub(super) title: Option<String>,
}

#[derive(Clone)]
struct RuleSet(Vec<Rule>);

fn rule_set(names: &str) -> Result<RuleSet> {
    names.split(',').map(Rule::named).collect::<Result<_>>().map(RuleSet)
}

impl Compare {
    /// Each set of rules under each order, and then logic alone.
    pub(super) fn entries(&self, settings: &Settings) -> (Vec<Label>, Vec<Entry>) {
        let is_steered = !(self.rules.is_empty() && self.order.is_empty());
        let (usual_sets, usual_orders): (&[&[Rule]], &[Order]) = match self.study {
            Some(Axis::Clues) => (&LADDER[..1], &[Order::Input, Order::SmallestDomain]),
            Some(Axis::Holes) => (FOR_HOLES, &[Order::SmallestDomain]),
            None if is_steered => (&[Rule::FOR_SEARCH], &[Order::DomWdeg]),
            None => (LADDER, &[Order::DomWdeg]),
        };
        let usual_logic = &[LOGIC_FOR_CLUES][..usize::from(self.study == Some(Axis::Clues))];
        let [sets, logic] =
            [(&self.rules, usual_sets), (&self.logic, usual_logic)].map(|(given, usual)| {
                let given: Vec<&[Rule]> = given.iter().map(|set| &set.0[..]).collect();
                if given.is_empty() { usual.to_vec() } else { given }
            });
        let orders = if self.order.is_empty() { usual_orders } else { &self.order };

        let searches = sets.iter().flat_map(|&set| orders.iter().map(move |&it| (set, Some(it))));
        let entry = |(rules, order): (&[Rule], Option<Order>)| {
            let names = match rules {
                Rule::FOR_SEARCH => vec!["default".to_owned()],
                _ => rules.iter().map(Rule::to_string).collect(),
            };
            let label = Label { rules: names, order: order.map_or("none", Order::name) };
            let settings = Settings { rules: Some(rules.to_vec()), order, ..settings.clone() };
            (label, Entry { settings, limit: order.map(|_| self.limit.get()) })
        };
        searches.chain(logic.into_iter().map(|set| (set, None))).map(entry).unzip()
    }
}
