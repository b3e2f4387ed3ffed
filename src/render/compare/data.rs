//! A report as JSON Lines and as CSV, which have the same names for the same numbers.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::report::Report;
use crate::named::Named;
use crate::tasks::compare::{Axis, Comparison, RunEnd, Score, Standing, Witness};

type Fields = Vec<(String, Value)>;

fn fields<const N: usize>(pairs: [(&str, Value); N]) -> Fields {
    pairs.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

/// An object with the fields in their order. A `Map` would sort them.
struct InOrder(Fields);

impl Serialize for InOrder {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

/// With the counters of `compare --format json`.
impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        InOrder([counters(self), learning(self, self.learns()), by_rule(self)].concat())
            .serialize(serializer)
    }
}

/// The [`score`](Self::score) of each solver, as a list.
impl Serialize for Comparison {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.results.entries()).map(|solver| self.score(solver)))
    }
}

fn identity(report: &Report, entry: usize) -> Fields {
    let label = &report.labels[entry];
    let mut all = fields([("rules", json!(label.rules)), ("order", json!(label.order))]);
    all.extend(report.learns().then(|| ("reasons".to_owned(), json!(label.reasons))));
    all
}

fn origin(report: &Report) -> Fields {
    fields([("input", json!(report.input)), ("title", json!(report.title))])
}

fn counters(score: &Score) -> Fields {
    fields([
        ("puzzles", json!(score.puzzles())),
        ("search_free", json!(score.search_free())),
        ("unsolvable", json!(score.count(RunEnd::Unsolvable))),
        ("stuck", json!(score.count(RunEnd::Stuck))),
        ("timeouts", json!(score.timeouts())),
        ("roots", json!(score.roots())),
        ("candidates", json!(score.candidates())),
        ("nodes", json!(score.nodes())),
        ("failures", json!(score.failures())),
        ("propagations", json!(score.propagations())),
        ("seconds", json!(score.seconds())),
        ("median_seconds", json!(score.percentile_seconds(50))),
        ("p95_seconds", json!(score.percentile_seconds(95))),
    ])
}

fn learning(score: &Score, is_shown: bool) -> Fields {
    let conflicts = json!(score.learns().then(|| score.failures()));
    let all = fields([("conflicts", conflicts), ("clause_length", json!(score.clause_length()))]);
    if is_shown { all } else { Fields::new() }
}

fn by_rule(score: &Score) -> Fields {
    let usage =
        |(rule, calls, removals)| json!({ "rule": rule, "calls": calls, "removals": removals });
    fields([("by_rule", score.rules().map(usage).collect())])
}

fn totals(report: &Report, entry: usize, score: &Score) -> Fields {
    let ratios = report.results.ratios(entry, 0);
    let mut relative = fields([
        ("both_finished", json!(ratios.map_or(0, |ratios| ratios.puzzles))),
        ("node_ratio", json!(ratios.map(|ratios| ratios.nodes))),
        ("time_ratio", json!(ratios.map(|ratios| ratios.seconds))),
        ("median_spread", json!(score.spread(50))),
        ("greatest_spread", json!(score.spread(100))),
    ]);
    let conflict_ratio =
        json!(ratios.and_then(|ratios| ratios.failures).filter(|_| score.learns()));
    relative.extend(report.learns().then(|| ("conflict_ratio".to_owned(), conflict_ratio)));
    [counters(score), learning(score, report.learns()), relative].concat()
}

fn levels(report: &Report, score: &Score, axis: Axis) -> impl Iterator<Item = Fields> {
    score.levels(axis).into_iter().map(move |(at, level)| {
        let medians = fields([
            (axis.name(), json!(at)),
            ("puzzles", json!(level.puzzles())),
            ("search_free", json!(level.search_free())),
            ("stuck", json!(level.count(RunEnd::Stuck))),
            ("timeouts", json!(level.timeouts())),
            ("median_nodes", json!(level.median(|run| run.nodes as f64))),
            ("median_failures", json!(level.median(|run| run.failures as f64))),
            ("median_propagations", json!(level.median(|run| run.propagations as f64))),
            ("median_seconds", json!(level.median(|run| run.seconds))),
            ("median_spread", json!(level.spread(50))),
        ]);
        [medians, learning(&level, report.learns())].concat()
    })
}

fn standing(rules: &[String], standing: Standing) -> Value {
    let (relation, removes, keeps) = match standing {
        Standing::Unknown => ("unknown", None, None),
        Standing::Equal => ("equal", None, None),
        Standing::Dominates(ours) => ("dominates", Some(ours), None),
        Standing::IsDominated(theirs) => ("dominated", None, Some(theirs)),
        Standing::Incomparable(ours, theirs) => ("incomparable", Some(ours), Some(theirs)),
    };
    let witness = |Witness { place: (index, _), file, givens, name, value, .. }: &Witness| json!({ "index": index, "file": file, "variable": name, "value": value, "givens": givens });
    json!({
        "rules": rules,
        "relation": relation,
        "removes": removes.map(witness),
        "keeps": keeps.map(witness),
    })
}

pub(super) fn json(report: &Report) -> String {
    let line = |(entry, score): (usize, Score)| {
        let root = report.standings(entry).map(|(at, it)| standing(&report.labels[at].rules, it));
        let lists = [by_rule(&score), fields([("root", root.collect())])].concat();
        let mut all = [identity(report, entry), totals(report, entry, &score), lists].concat();
        if let Some(axis) = report.axis {
            all.extend(fields([(
                "levels",
                levels(report, &score, axis).map(Map::from_iter).collect(),
            )]));
        }
        all.extend(origin(report));
        serde_json::to_string(&InOrder(all)).expect("keys are strings") + "\n"
    };
    report.scores().map(line).collect()
}

/// A row for each entry, or for each level of each entry.
pub(super) fn csv(report: &Report) -> Vec<u8> {
    let scores: Vec<_> = report.scores().map(|(_, score)| score).collect();
    let mut rules: Vec<&str> = scores.iter().flat_map(|it| it.rules().map(|rule| rule.0)).collect();
    rules.sort_unstable();
    rules.dedup();
    let summary = |entry: usize| {
        let by_rule = rules.iter().flat_map(|&rule| {
            let usage = scores[entry].rules().find(|usage| usage.0 == rule);
            let (calls, removals) = usage.map(|usage| (usage.1, usage.2)).unzip();
            [(format!("{rule}_calls"), json!(calls)), (format!("{rule}_removals"), json!(removals))]
        });
        let weaker = report.standings(entry).filter(|it| matches!(it.1, Standing::Dominates(_)));
        let weaker: Vec<String> = weaker.map(|(at, _)| report.labels[at].rules()).collect();
        let dominates = fields([("dominates", json!(weaker.join(" ")))]);
        [totals(report, entry, &scores[entry]), by_rule.collect(), dominates].concat()
    };
    let rows = report.entries().flat_map(|entry| {
        let numbers = report.axis.map(|axis| levels(report, &scores[entry], axis).collect());
        let numbers = numbers.unwrap_or_else(|| vec![summary(entry)]);
        numbers.into_iter().map(move |it| [identity(report, entry), it, origin(report)].concat())
    });

    let mut writer = csv::Writer::from_writer(Vec::new());
    for (index, row) in rows.enumerate() {
        let (names, values): (Vec<_>, Vec<_>) = row.into_iter().unzip();
        let records =
            (index == 0).then_some(names).into_iter().chain([values.iter().map(cell).collect()]);
        records.for_each(|record| writer.write_record(record).expect("rows have one length"));
    }
    writer.into_inner().expect("writing to memory cannot fail")
}

/// Text that a spreadsheet would take for a formula gets an apostrophe in front.
fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text)
            if text.trim_start().starts_with(['=', '+', '-', '@'])
                || text.starts_with(['\t', '\r']) =>
        {
            format!("'{text}")
        }
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(","),
        number => number.to_string(),
    }
}
