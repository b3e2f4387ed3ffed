//! A report as one HTML page, with no script.

use super::chart::color;
use super::plots;
use super::report::Report;
use super::tables::{self, Claim, Table};
use crate::render::html::{self, Escaped};

const STYLE: &str = include_str!("page.css");

pub(super) fn render(report: &Report) -> String {
    let usual = if report.learns() { "Reasons compared" } else { "Rules and orders compared" };
    let title = report.title.as_deref().unwrap_or(usual);
    let mut body = format!("<h1>{}</h1>\n<p>{}</p>\n", Escaped(title), Escaped(&report.summary()));
    body.extend([tables::outcomes(report), tables::costs(report)].iter().map(table));
    let figures = plots::by_level(report).into_iter().chain([plots::overall(report)]);
    body.extend(figures.map(|svg| format!("<figure>\n{svg}</figure>\n")));
    let claims: String = tables::claims(report).iter().map(claim).collect();
    if !claims.is_empty() {
        body += &format!("<section>\n<h2>At the root</h2>\n<ul>\n{claims}</ul>\n</section>\n");
    }
    let details: String = tables::details(report).iter().map(table).collect();
    body += &format!("<div class=\"details\">\n{details}</div>\n");

    let dot =
        |entry: usize| format!(".entry{}::before {{ background: {}; }}\n", entry + 1, color(entry));
    let style = STYLE.to_owned() + &report.entries().map(dot).collect::<String>();
    html::page(title, &style, &body, None)
}

fn table(table: &Table) -> String {
    let row = |(index, cells): (usize, &Vec<String>)| {
        let tag = if index == 0 { "th" } else { "td" };
        let cell = |(column, text): (usize, &String)| {
            let text = Escaped(text);
            match column {
                0 if index > 0 => format!("<td class=\"words entry entry{text}\">{text}</td>"),
                _ if column < table.word_columns => {
                    format!("<{tag} class=\"words\">{text}</{tag}>")
                }
                _ => format!("<{tag}>{text}</{tag}>"),
            }
        };
        format!("<tr>{}</tr>\n", cells.iter().enumerate().map(cell).collect::<String>())
    };
    let rows: String = table.rows.iter().enumerate().map(row).collect();
    let note = match &*table.note {
        "" => String::new(),
        note => format!("<p class=\"note\">{}</p>\n", Escaped(note)),
    };
    format!(
        "<section>\n<h2>{}</h2>\n<table>\n{rows}</table>\n{note}</section>\n",
        Escaped(&table.title)
    )
}

fn claim(Claim { sentence, evidence }: &Claim) -> String {
    let lines = evidence.iter().map(|line| format!("<br><code>{}</code>", Escaped(line)));
    format!("<li>{}{}</li>\n", Escaped(sentence), lines.collect::<String>())
}
