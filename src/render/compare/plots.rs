//! What the plots of a report show. Only finished runs are drawn.

use super::chart::{self, Panel, Scale};
use super::report::Report;
use crate::tasks::compare::{Axis, Run, Score};

/// More points than this for one entry would add only weight.
const MAX_POINTS: usize = 200;

/// A cactus plot, and nodes or conflicts against time.
pub(super) fn overall(report: &Report) -> String {
    let ranked = |(_, score): (usize, Score)| {
        let mut runs = score.runs;
        runs.retain(Run::is_finished);
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let (len, points) = (runs.len(), runs.len().min(MAX_POINTS));
        let ranks = (0..points).map(|point| point * (len - 1) / (points - 1).max(1));
        ranks.map(|rank| (rank as f64 + 1.0, runs[rank])).collect::<Vec<_>>()
    };
    let samples: Vec<_> = report.scores().map(ranked).collect();
    let series = |point: fn(&(f64, Run)) -> (f64, f64)| {
        samples.iter().map(|runs| runs.iter().map(|it| Some(point(it))).collect()).collect()
    };
    let cactus = Panel {
        title: "Cactus plot",
        x: ("puzzles finished", Scale::Linear),
        y: ("time allowed for each", Scale::Seconds),
        has_lines: true,
        series: series(|&(rank, run)| (rank, run.seconds)),
    };
    let scatter = Panel {
        title: "Nodes against time",
        x: ("time", Scale::Seconds),
        y: ("nodes", Scale::Logarithmic),
        has_lines: false,
        series: series(|&(_, run)| (run.seconds, run.nodes as f64)),
    };
    let conflicts = || Panel {
        title: "Conflicts against time",
        x: ("time", Scale::Seconds),
        y: ("1 + conflicts", Scale::Logarithmic),
        has_lines: false,
        series: series(|&(_, run)| (run.seconds, 1.0 + run.failures as f64)),
    };
    draw(report, &[cactus, if report.learns() { conflicts() } else { scatter }])
}

/// Medians along the report's axis, if it has one.
pub(super) fn by_level(report: &Report) -> Option<String> {
    let axis = report.axis?;
    let x = match axis {
        Axis::Clues => "clues",
        Axis::Holes => "holes, in percent of the cells",
    };
    let levels: Vec<_> = report.scores().map(|(_, score)| score.levels(axis)).collect();
    let panel = |title, y, median: fn(&Score) -> Option<f64>| {
        let point = |(at, level): &(u32, Score)| Some(((*at).into(), median(level)?));
        let series = levels.iter().map(|levels| levels.iter().map(point).collect()).collect();
        Panel { title, x: (x, Scale::Linear), y, has_lines: true, series }
    };
    // Nodes would also count the guesses that a loose puzzle takes without ever going wrong.
    let y = ("1 + median failures", Scale::Logarithmic);
    let mut panels = vec![
        panel("Search", y, |level| Some(1.0 + level.median(|run| run.failures as f64)?)),
        panel("Time", ("median time", Scale::Seconds), |level| level.median(|run| run.seconds)),
    ];
    panels.extend(report.has_isomorphs.then(|| {
        let y = ("most propagations / fewest", Scale::Linear);
        panel("Spread over isomorphs", y, |level| level.spread(50))
    }));
    Some(draw(report, &panels))
}

fn draw(report: &Report, panels: &[Panel]) -> String {
    let name = |(entry, score): (usize, Score)| {
        let unfinished = score.runs.iter().filter(|run| !run.is_finished()).count();
        let note =
            if unfinished > 0 { format!(" ({unfinished} unfinished)") } else { String::new() };
        format!("{}. {}{note}", entry + 1, report.labels[entry])
    };
    chart::draw(panels, &report.scores().map(name).collect::<Vec<_>>())
}
