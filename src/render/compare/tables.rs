//! The parts of a report that the text and the page share.

use super::report::Report;
use super::units::{count, rounded, time};
use crate::tasks::compare::{Axis, RunEnd, Standing, Witness};

/// Stands where a number is not known.
const UNKNOWN: &str = "-";
const CLAUSE_LENGTH: &str = "clause length";

pub(super) struct Table {
    pub title: String,
    /// The first row is the heading.
    pub rows: Vec<Vec<String>>,
    /// So many columns hold words, and the rest numbers.
    pub word_columns: usize,
    pub note: String,
}

/// A sentence, and the lines that back it up.
pub(super) struct Claim {
    pub sentence: String,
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

    /// Leaves out a column in which every row says the same dull thing.
    fn drop_if_all(&mut self, heading: &str, dull: &str) {
        let column = self.rows[0].iter().position(|word| word == heading);
        if let Some(at) = column.filter(|&at| self.rows[1..].iter().all(|row| row[at] == dull)) {
            self.rows.iter_mut().for_each(|row| drop(row.remove(at)));
            self.word_columns -= usize::from(at < self.word_columns);
        }
    }
}

fn or_unknown(number: Option<f64>, show: fn(f64) -> String) -> String {
    number.map_or_else(|| UNKNOWN.to_owned(), show)
}

pub(super) fn outcomes(report: &Report) -> Table {
    let heading = [
        "#",
        "rules",
        "order",
        "reasons",
        "search-free",
        "candidates",
        "unsolvable",
        "stuck",
        "timeouts",
    ];
    let mut table = Table::new("Outcomes", 4, &heading);
    for ((entry, score), label) in report.scores().zip(&report.labels) {
        let mut candidates = count(score.candidates());
        if score.roots() < score.puzzles() {
            candidates.insert(0, '*');
            table.note = "* Leaves out the runs that timed out before the first guess.".to_owned();
        }
        let words =
            [&label.rules(), label.order, label.reasons.unwrap_or(UNKNOWN)].map(str::to_owned);
        let first = words.into_iter().chain([count(score.search_free()), candidates]);
        let fates =
            [RunEnd::Unsolvable, RunEnd::Stuck, RunEnd::TimedOut].map(|it| count(score.count(it)));
        table.push(entry, first.chain(fates));
    }
    table.drop_if_all("reasons", UNKNOWN);
    table.drop_if_all("unsolvable", "0");
    table.drop_if_all("stuck", "0");
    table
}

pub(super) fn costs(report: &Report) -> Table {
    let failures = if report.learns() { "conflicts" } else { "failures" };
    let heading = ["#", "nodes", failures, "propagations", "time", "median", "95%", CLAUSE_LENGTH];
    let mut table = Table::new("Cost", 1, &heading);
    for (entry, score) in report.scores() {
        let mark = if score.timeouts() > 0 { "*" } else { "" };
        if !mark.is_empty() {
            table.note = "* Leaves out the runs that timed out, so compare by the ratios. \
                A percentile that falls among those runs is not known."
                .to_owned();
        }
        let counts = [score.nodes(), score.failures(), score.propagations()].map(count);
        let totals = counts.into_iter().chain([time(score.seconds())]);
        let ranks = [50, 95].map(|percent| or_unknown(score.percentile_seconds(percent), time));
        let length = or_unknown(score.clause_length(), rounded);
        table.push(entry, totals.map(|it| format!("{mark}{it}")).chain(ranks).chain([length]));
    }
    table.drop_if_all(CLAUSE_LENGTH, UNKNOWN);
    table
}

/// The tables that follow the outcomes and the costs, as far as they apply.
pub(super) fn details(report: &Report) -> Vec<Table> {
    let mut tables = vec![ratios(report), spreads(report), usages(report)];
    tables.extend(report.axis.map(|axis| by_level(report, axis)));
    tables.retain(|table| table.rows.len() > 1);
    tables
}

fn ratios(report: &Report) -> Table {
    let mut table =
        Table::new("Ratios to 1", 1, &["#", "both finished", "nodes", "conflicts", "time"]);
    for entry in report.entries().skip(1) {
        let ratios = report.results.ratios(entry, 0);
        let both = count(ratios.map_or(0, |ratios| ratios.puzzles as u64));
        let (nodes, seconds) = ratios.map(|ratios| (ratios.nodes, ratios.seconds)).unzip();
        let conflicts = ratios.and_then(|ratios| ratios.failures).filter(|_| report.learns());
        let ratios = [nodes, conflicts, seconds].map(|ratio| or_unknown(ratio, rounded));
        table.push(entry, [both].into_iter().chain(ratios));
    }
    table.drop_if_all("conflicts", UNKNOWN);
    table
}

fn spreads(report: &Report) -> Table {
    let mut table = Table::new("Spread over isomorphs", 1, &["#", "median", "greatest"]);
    table.note = "The most propagations that one puzzle took, divided by the fewest.".to_owned();
    for (entry, score) in report.scores().filter(|_| report.has_isomorphs) {
        table.push(entry, [50, 100].map(|percent| or_unknown(score.spread(percent), rounded)));
    }
    table
}

fn usages(report: &Report) -> Table {
    let mut table = Table::new("Work by rule", 2, &["#", "rule", "calls", "removals"]);
    for (entry, score) in report.scores() {
        for (rule, calls, removals) in score.rules() {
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
    for (entry, score) in report.scores() {
        for (at, level) in score.levels(axis) {
            let [free, stuck, timeouts] =
                [RunEnd::SearchFree, RunEnd::Stuck, RunEnd::TimedOut].map(|end| level.count(end));
            let median = |cost| or_unknown(level.median(cost), |number| count(number as u64));
            let medians = [
                median(|run| run.nodes as f64),
                median(|run| run.failures as f64),
                median(|run| run.propagations as f64),
                or_unknown(level.median(|run| run.seconds), time),
            ];
            let counts = [at.into(), level.puzzles(), free, stuck, timeouts].map(count);
            let spread = report.has_isomorphs.then(|| or_unknown(level.spread(50), rounded));
            table.push(entry, counts.into_iter().chain(medians).chain(spread));
        }
    }
    table.drop_if_all("stuck", "0");
    table
}

/// How each pair of rule sets stands at the root.
pub(super) fn claims(report: &Report) -> Vec<Claim> {
    let name = |entry: usize| report.labels[entry].rules();
    let pairs = report.rule_sets().flat_map(|one| {
        report.standings(one).filter(move |pair| pair.0 > one).map(move |pair| (one, pair))
    });
    let claim = |(one, (other, standing))| {
        let (one, other, mut evidence) = (name(one), name(other), Vec::new());
        let sentence = match standing {
            Standing::Unknown => format!("{one} and {other} reached no root in common"),
            Standing::Equal => format!("{one} equals {other}"),
            Standing::Dominates(_) => format!("{one} dominates {other}"),
            Standing::IsDominated(_) => format!("{other} dominates {one}"),
            Standing::Incomparable(ours, theirs) => {
                evidence.extend(describe(&one, ours).chain(describe(&other, theirs)));
                format!("{one} and {other} are incomparable")
            }
        };
        Claim { sentence, evidence }
    };
    pairs.map(claim).collect()
}

fn describe(rules: &str, witness: &Witness) -> impl Iterator<Item = String> + use<> {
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
