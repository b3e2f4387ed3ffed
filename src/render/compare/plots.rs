//! What the plots of a report show. Only finished runs are drawn.

use super::chart::{self, Marks, Panel, Scale};
use super::report::Report;
use crate::tasks::compare::{Axis, Level, Run};

/// More points than this for one entry would add only weight.
const MAX_POINTS: usize = 200;

/// A cactus plot, and nodes against time.
pub(super) fn overall(report: &Report) -> String {
    let ranked = |entry: usize| {
        let mut runs: Vec<&Run> =
            report.results.runs(entry).iter().filter(|it| it.is_finished()).collect();
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let (len, points) = (runs.len(), runs.len().min(MAX_POINTS));
        let ranks = (0..points).map(|point| point * (len - 1) / (points - 1).max(1));
        ranks.map(|rank| (rank as f64 + 1.0, runs[rank])).collect::<Vec<_>>()
    };
    let samples: Vec<_> = report.entries().map(ranked).collect();
    let series = |point: fn(&(f64, &Run)) -> (f64, f64)| {
        samples.iter().map(|runs| runs.iter().map(|it| Some(point(it))).collect()).collect()
    };
    let cactus = Panel {
        title: "Cactus plot",
        x: ("puzzles finished", Scale::Linear),
        y: ("time allowed for each", Scale::Seconds),
        marks: Marks::Line,
        series: series(|&(rank, run)| (rank, run.seconds)),
    };
    let scatter = Panel {
        title: "Nodes against time",
        x: ("time", Scale::Seconds),
        y: ("nodes", Scale::Logarithmic),
        marks: Marks::Dots,
        series: series(|&(_, run)| (run.seconds, run.nodes as f64)),
    };
    draw(report, &[cactus, scatter])
}

/// Medians along the report's axis, if it has one.
pub(super) fn by_level(report: &Report) -> Option<String> {
    let x = match report.axis? {
        Axis::Clues => "clues",
        Axis::Holes => "holes, in percent of the cells",
    };
    let levels: Vec<_> = report.entries().map(|entry| report.levels(entry)).collect();
    let panel = |title, y, median: fn(&Level) -> Option<f64>| {
        let point = |level: &Level| Some((level.at.into(), median(level)?));
        let series = levels.iter().map(|levels| levels.iter().map(point).collect()).collect();
        Panel { title, x: (x, Scale::Linear), y, marks: Marks::Line, series }
    };
    let mut panels = vec![
        // Nodes would also count the guesses that a loose puzzle takes without ever going wrong.
        panel("Search", ("1 + median failures", Scale::Logarithmic), |level| {
            Some(1.0 + level.median_failures?)
        }),
        panel("Time", ("median time", Scale::Seconds), |level| level.median_seconds),
    ];
    panels.extend(report.has_isomorphs.then(|| {
        let y = ("most propagations / fewest", Scale::Linear);
        panel("Spread over isomorphs", y, |level| level.median_spread)
    }));
    Some(draw(report, &panels))
}

fn draw(report: &Report, panels: &[Panel]) -> String {
    let name = |entry: usize| {
        let unfinished = report.results.runs(entry).iter().filter(|run| !run.is_finished()).count();
        let note =
            if unfinished > 0 { format!(" ({unfinished} unfinished)") } else { String::new() };
        format!("{}. {}{note}", entry + 1, report.labels[entry])
    };
    chart::draw(panels, &report.entries().map(name).collect::<Vec<_>>())
}
