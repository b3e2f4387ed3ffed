//! The `compare` command.

use std::num::NonZeroU64;

use clap::Args;
use pencilmark::Ending;
use pencilmark::catalog::Topic;
use pencilmark::compare::Study;

use crate::options::{Budget, Source, one_of};
use crate::{Result, console};

const USUAL_SAMPLES: u32 = 15;

#[derive(Args)]
pub struct Compare {
    /// A set of rules to compare; repeat it for each set. See `list rules`
    #[arg(long, value_name = "A,B", value_parser = rule_set)]
    rules: Vec<String>,
    /// An order to run each set under; repeat it for each. See `list orders`
    #[arg(long, value_name = "NAME", value_parser = one_of(Topic::Orders))]
    order: Vec<String>,
    /// Run the learner with these reasons, such as default or own; repeat it for each. See `list reasons`
    #[arg(long, value_name = "NAME", value_parser = one_of(Topic::Reasons))]
    reasons: Vec<String>,
    /// Also run logic alone, with its usual rules or with these
    #[arg(long, value_name = "A,B", value_parser = rule_set, num_args = 0..=1, require_equals = true,
        default_missing_value = "hidden-singles,intersections,domain")]
    logic: Vec<String>,
    /// Search for up to N solutions; 2 proves a solution unique
    #[arg(long, value_name = "N", default_value = "1")]
    limit: NonZeroU64,
    /// Run each grid in N forms: its rotations and reflections, and then those relabelled
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    isomorphs: Option<u32>,

    /// Generate the puzzles of a study: clues (logic against brute force) or holes (QWH)
    #[arg(long, value_name = "NAME", value_parser = one_of(Topic::Measures), help_heading = "Studies",
        conflicts_with_all = ["files", "model", "digits", "from", "range", "skip_unknown", "by"])]
    study: Option<String>,
    /// The puzzles for each point of a study [default: 15]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), requires = "study", help_heading = "Studies")]
    samples: Option<u32>,
    /// With `--study holes`, spread them evenly over rows and columns
    #[arg(long, requires = "study", help_heading = "Studies")]
    balanced: bool,
    /// Also give medians by number of clues, or by share of holes
    #[arg(long, value_name = "clues|holes", value_parser = one_of(Topic::Measures), help_heading = "Studies")]
    by: Option<String>,

    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    budget: Budget,
    /// Do not add the constraints that presolve derives, such as sums from houses
    #[arg(long, help_heading = "Search")]
    no_derived: bool,

    /// text, json, csv, html or svg
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Topic::ReportFormats), default_value = "text", help_heading = "Output")]
    format: String,
    /// A title for the report
    #[arg(long, value_name = "TEXT", help_heading = "Output")]
    title: Option<String>,
}

impl Compare {
    pub fn run(&self) -> Result<Ending> {
        let mut study =
            self.rules.iter().try_fold(Study::new(), |it, set| it.rules(&names(set)))?;
        study = self.logic.iter().try_fold(study, |it, set| it.logic(&names(set)))?;
        study = self.order.iter().try_fold(study, |it, order| it.order(order))?;
        study = self.reasons.iter().try_fold(study, |it, reasons| it.reasons(reasons))?;
        study = self.isomorphs.into_iter().try_fold(study, Study::isomorphs)?;
        study = self.by.as_deref().into_iter().try_fold(study, Study::by)?;
        study = self.title.as_deref().into_iter().fold(study, Study::title);
        study = if self.balanced { study.balanced() } else { study };
        let input = match &self.study {
            Some(axis) => {
                study = study.generate(axis, self.samples.unwrap_or(USUAL_SAMPLES))?;
                self.source.files()?
            }
            None => self.source.input()?,
        };
        let solver = self.budget.solver()?.limit(self.limit.get()).derived(!self.no_derived);
        console::batch(input, &console::with_progress(solver, None))
            .format(&self.format)
            .compare(&study)
    }
}

fn names(set: &str) -> Vec<&str> {
    set.split(',').collect()
}

fn rule_set(set: &str) -> Result<String> {
    Study::new().rules(&names(set)).map(|_| set.to_owned())
}
