//! Random model files, each with its solutions worked out by code that shares nothing with the
//! language.

mod phrases;

use rand::RngExt;

use super::{Random, brute_force, pick};
use crate::language::Model;
use crate::network::{Network, Sense};
use phrases::{Condition, Phrase, Writer};

/// No tables, so that sums, disjunctions, helpers and predicates do everything; then a mixture.
const SMALL_TABLE_LIMITS: [u64; 2] = [0, 12];

/// A model may be refused for a fault that shows before solving, such as `x / (y - y)`, or
/// for a scan over too many values.
const FAIR_REFUSALS: [&str; 5] = [
    "division by zero",
    "there is no item",
    "overflow",
    "automaton size limit",
    "evaluation steps",
];

const RULES: &str = "rule just_below(a, b) {\n  helper gap in 1..2\n  a + gap == b\n}\n";

pub struct RandomModel {
    pub text: String,
    /// The shown values of every optimal solution, sorted.
    pub solutions: Vec<Vec<i64>>,
    /// `None` if there is no objective or no solution.
    pub optimum: Option<i64>,
}

impl RandomModel {
    pub fn new(random: &mut Random) -> Self {
        Self::over(random, domain, None)
    }

    pub fn wide(random: &mut Random) -> Self {
        Self::over(random, wide_domain, None)
    }

    /// A quarter of them are wide.
    pub fn with_objective(random: &mut Random) -> Self {
        let (sense, is_wide) = (pick(random, &Sense::ALL), random.random_bool(0.25));
        Self::over(random, if is_wide { wide_domain } else { domain }, Some(sense))
    }

    fn over(
        random: &mut Random,
        domain: fn(&mut Random) -> Vec<i64>,
        sense: Option<Sense>,
    ) -> Self {
        let (shown, helpers) = (random.random_range(2..=4), usize::from(random.random_bool(0.25)));
        let domains: Vec<Vec<i64>> = (0..shown + helpers).map(|_| domain(random)).collect();
        let mut text = String::new();
        for (index, values) in domains.iter().enumerate() {
            let keyword = if index < shown { "var" } else { "helper" };
            text += &format!("{keyword} x{index} in {values:?}\n");
        }

        let mut writer = Writer::new(random, domains.len());
        text += &writer.share("shared");
        let count = writer.random.random_range(1..=2);
        let statements: Vec<Condition> = (0..count).map(|_| statement(&mut writer)).collect();
        text.extend(statements.iter().map(|statement| format!("{statement}\n")));

        let mut solutions = brute_force::satisfying(&domains, []);
        solutions.retain(|values| statements.iter().all(|statement| statement.at(values)));
        let optimum = sense.and_then(|sense| {
            let goal = writer.number(2);
            text += &format!("{} {goal}\n", sense.name());
            let values = solutions.iter().filter_map(|values| goal.at(values));
            let optimum = if sense == Sense::Minimize { values.min() } else { values.max() };
            solutions.retain(|values| optimum.is_some() && goal.at(values) == optimum);
            optimum
        });
        solutions.iter_mut().for_each(|values| values.truncate(shown));
        solutions.dedup();
        Self { text: text + RULES, solutions, optimum }
    }

    /// The model as it is lowered under each of several limits on tables. There are none if it is
    /// fairly refused.
    pub fn networks(&self) -> Vec<Network> {
        let model = Model::from_text(&self.text).unwrap();
        let limited = SMALL_TABLE_LIMITS.map(|limit| model.clone().with_table_limit(limit));
        let load = |model: &Model| match model.load().map_err(|error| error.to_string()) {
            Ok(network) => Some(network),
            Err(error) if FAIR_REFUSALS.iter().any(|cause| error.contains(cause)) => None,
            Err(error) => panic!("{}\n{error}", self.text),
        };
        [&model].into_iter().chain(&limited).filter_map(load).collect()
    }
}

fn domain(random: &mut Random) -> Vec<i64> {
    match random.random_range(0..12) {
        0 => vec![-70, 0, 2, 90],
        1 => vec![-3, 1, 4],
        2 => vec![0, 1],
        _ => (random.random_range(-3..=1)..).take(pick(random, &[1, 3, 3, 4, 4, 5])).collect(),
    }
}

/// Some have one more value, so far off that they are intervals.
fn wide_domain(random: &mut Random) -> Vec<i64> {
    [domain(random), pick(random, &[vec![], vec![1_100_000]])].concat()
}

fn statement(writer: &mut Writer) -> Condition {
    let depth = pick(writer.random, &[1, 2, 2, 3]);
    match writer.random.random_range(0..10) {
        0 => {
            let [test, a, b] = [(); 3].map(|()| writer.condition(depth - 1));
            Phrase::new(format!("if {test} {{ {a} }} else {{ {b} }}"), move |values| {
                if test.at(values) { a.at(values) } else { b.at(values) }
            })
        }
        1 => {
            let [first, second, then] = [(); 3].map(|()| writer.condition(depth - 1));
            Phrase::new(format!("if {first} {{}} else if {second} {{ {then} }}"), move |values| {
                first.at(values) || !second.at(values) || then.at(values)
            })
        }
        2 => {
            let (a, b, excuse) = (writer.number(1), writer.number(1), writer.condition(depth - 1));
            Phrase::new(format!("just_below({a}, {b}) or {excuse}"), move |values| {
                let gap = a.at(values).zip(b.at(values)).map(|(a, b)| b - a);
                matches!(gap, Some(1 | 2)) || excuse.at(values)
            })
        }
        _ => writer.condition(depth),
    }
}
