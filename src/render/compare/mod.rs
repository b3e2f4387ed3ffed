//! A comparison as a table, as data, as plots, or as a page with all of them.

mod chart;
mod data;
mod page;
mod plots;
mod report;
mod tables;
mod text;
mod units;

use crate::named::Named;
pub(crate) use report::Report;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ReportFormat {
    Text,
    Json,
    Csv,
    Html,
    Svg,
}

impl Named for ReportFormat {
    const KIND: &str = "format";
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Text, "text", "Tables for people (default)"),
        (Self::Json, "json", "An object for each combination, each on one line"),
        (Self::Csv, "csv", "A row for each combination"),
        (Self::Html, "html", "A page with the tables and the plots, which loads nothing"),
        (Self::Svg, "svg", "The plots alone"),
    ];
}

impl ReportFormat {
    pub fn render(self, report: &Report) -> Vec<u8> {
        match self {
            Self::Text => text::render(report).into(),
            Self::Json => data::json(report).into(),
            Self::Csv => data::csv(report),
            Self::Html => page::render(report).into(),
            Self::Svg => plots::by_level(report).unwrap_or_else(|| plots::overall(report)).into(),
        }
    }
}
