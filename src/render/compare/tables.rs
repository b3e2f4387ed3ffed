//! The parts of a report that the text and the page share.

use super::report::Report;
use super::units::{count, rounded, time};
use crate::tasks::compare::{Axis, RunEnd, Standing, Witness, spread};

/// Stands where a number is not known.
const UNKNOWN: &str = "-";

pub(super) struct Table {
    pub title: String,
    /// The first row is the heading.
    pub rows: Vec<Vec<String>>,
    /// So many columns hold words, and the rest numbers.
    pub word_columns: usize,
    pub note: String,
}

/// A sentence, and the lines that back it up.
pub(super) struct Finding {
    pub claim: String,
    pub evidence: Vec<String>,
}

impl Table {
    fn new(title: &str, word_columns: usize, heading: &[&str]) -> Self {
        let rows = vec![heading.iter().map(|&word| word.to_owned()).collect()];
        Self { title: title.to_owned(), rows, word_columns, note: String::new() }
    }

    /// Adds a row that begins with an entry's number.
    fn push(&mut self, entry: usize, cells: impl IntoIterator<Item = String>) {
        self.rows.push([(entry + 1).to_string()].into_iter().chain(cells).collect());
    }

    fn drop_if_all_zero(&mut self, heading: &str) {
        let column = self.rows[0].iter().position(|word| word == heading);
        if let Some(at) = column.filter(|&at| self.rows[1..].iter().all(|row| row[at] == "0")) {
            self.rows.iter_mut().for_each(|row| drop(row.remove(at)));
        }
    }
}

fn or_unknown(number: Option<f64>, show: fn(f64) -> String) -> String {
    number.map_or_else(|| UNKNOWN.to_owned(), show)
}

pub(super) fn outcomes(report: &Report) -> Table {
    let heading =
        ["#", "rules", "order", "search-free", "candidates", "unsolvable", "stuck", "timeouts"];
    let mut table = Table::new("Outcomes", 3, &heading);
    for (entry, label) in report.labels.iter().enumerate() {
        let score = report.results.score(entry);
        let mut candidates = count(score.candidates());
        if score.roots() < score.puzzles() {
            candidates.insert(0, '*');
            table.note = "* Leaves out the runs that timed out before the first guess.".to_owned();
        }
        let first = [label.rules(), label.order.to_owned(), count(score.search_free()), candidates];
        let fates =
            [RunEnd::Unsolvable, RunEnd::Stuck, RunEnd::TimedOut].map(|it| count(score.count(it)));
        table.push(entry, first.into_iter().chain(fates));
    }
    table.drop_if_all_zero("unsolvable");
    table.drop_if_all_zero("stuck");
    table
}

pub(super) fn costs(report: &Report) -> Table {
    let heading = ["#", "nodes", "failures", "propagations", "time", "median", "95%"];
    let mut table = Table::new("Cost", 1, &heading);
    for entry in report.entries() {
        let score = report.results.score(entry);
        let mark = if score.timeouts() > 0 { "*" } else { "" };
        if !mark.is_empty() {
            table.note = "* Leaves out the runs that timed out, so compare by the ratios. \
                A percentile that falls among those runs is not known."
                .to_owned();
        }
        let counts = [score.nodes(), score.failures(), score.propagations()].map(count);
        let totals = counts.into_iter().chain([time(score.seconds())]);
        let ranks = [50, 95].map(|percent| or_unknown(score.percentile_seconds(percent), time));
        table.push(entry, totals.map(|total| format!("{mark}{total}")).chain(ranks));
    }
    table
}

/// The tables that follow the outcomes and the costs, as far as they apply.
pub(super) fn details(report: &Report) -> Vec<Table> {
    let tables = [ratios(report), spreads(report), usages(report)];
    tables
        .into_iter()
        .chain(report.axis.map(|axis| by_level(report, axis)))
        .filter(|table| table.rows.len() > 1)
        .collect()
}

fn ratios(report: &Report) -> Table {
    let mut table = Table::new("Ratios to 1", 1, &["#", "both finished", "nodes", "time"]);
    for entry in report.entries().skip(1) {
        let ratios = report.results.ratios(entry, 0);
        let both = count(ratios.map_or(0, |ratios| ratios.puzzles as u64));
        let (nodes, seconds) = ratios.map(|ratios| (ratios.nodes, ratios.seconds)).unzip();
        table.push(entry, [both, or_unknown(nodes, rounded), or_unknown(seconds, rounded)]);
    }
    table
}

fn spreads(report: &Report) -> Table {
    let mut table = Table::new("Spread over isomorphs", 1, &["#", "median", "greatest"]);
    table.note = "The most propagations that one puzzle took, divided by the fewest.".to_owned();
    for entry in report.entries().filter(|_| report.has_isomorphs) {
        let runs = report.results.runs(entry);
        table.push(entry, [50, 100].map(|percent| or_unknown(spread(runs, percent), rounded)));
    }
    table
}

fn usages(report: &Report) -> Table {
    let mut table = Table::new("Work by rule", 2, &["#", "rule", "calls", "removals"]);
    for entry in report.entries() {
        for (rule, calls, removals) in report.results.score(entry).rules() {
            table.push(entry, [rule.to_owned(), count(calls), count(removals)]);
        }
    }
    table
}

fn by_level(report: &Report, axis: Axis) -> Table {
    let (title, level) = match axis {
        Axis::Clues => ("Medians by number of clues", "clues"),
        Axis::Holes => ("Medians by share of holes", "% holes"),
    };
    let counts = ["#", level, "puzzles", "search-free", "stuck", "timeouts"];
    let spread = &["spread"][..report.has_isomorphs.into()];
    let heading = [&counts[..], &["nodes", "failures", "propagations", "time"], spread].concat();
    let mut table = Table::new(title, 1, &heading);
    for entry in report.entries() {
        for at in report.levels(entry) {
            let counts = [at.at as usize, at.puzzles, at.search_free, at.stuck, at.timeouts];
            let medians = [at.median_nodes, at.median_failures, at.median_propagations]
                .map(|median| or_unknown(median, |number| count(number as u64)));
            let cells = counts.map(|number| count(number as u64)).into_iter().chain(medians);
            let spread = report.has_isomorphs.then(|| or_unknown(at.median_spread, rounded));
            table.push(entry, cells.chain([or_unknown(at.median_seconds, time)]).chain(spread));
        }
    }
    table.drop_if_all_zero("stuck");
    table
}

/// How each pair of rule sets stands at the root.
pub(super) fn findings(report: &Report) -> Vec<Finding> {
    let name = |entry: usize| report.labels[entry].rules();
    let pairs = report.rule_sets().flat_map(|one| {
        report.standings(one).filter(move |pair| pair.0 > one).map(move |pair| (one, pair))
    });
    let finding = |(one, (other, standing))| {
        let (one, other, mut evidence) = (name(one), name(other), Vec::new());
        let claim = match standing {
            Standing::Unknown => format!("{one} and {other} reached no root in common"),
            Standing::Equal => format!("{one} equals {other}"),
            Standing::Dominates(_) => format!("{one} dominates {other}"),
            Standing::IsDominated(_) => format!("{other} dominates {one}"),
            Standing::Incomparable(ours, theirs) => {
                evidence.extend(testimony(&one, ours).chain(testimony(&other, theirs)));
                format!("{one} and {other} are incomparable")
            }
        };
        Finding { claim, evidence }
    };
    pairs.map(finding).collect()
}

fn testimony(rules: &str, witness: &Witness) -> impl Iterator<Item = String> + use<> {
    let Witness { place: (index, _), file, givens, name, value, .. } = witness;
    let digit = |given: &Option<i64>| match *given {
        None => Some('.'),
        Some(value) => char::from_digit(value.try_into().ok()?, 10).filter(|_| value > 0),
    };
    let line = givens.iter().map(digit).collect::<Option<String>>().filter(|it| !it.is_empty());
    [format!("only {rules} removes {value} from {name} in puzzle {index} ({file})")]
        .into_iter()
        .chain(line)
}
