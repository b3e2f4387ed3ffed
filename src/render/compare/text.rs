//! A report for a terminal.

use super::report::Report;
use super::tables::{self, Claim, Table};

pub(super) fn render(report: &Report) -> String {
    let opening = report.title.iter().cloned().chain([report.summary()]).collect();
    let mut sections =
        vec![opening, lines(&tables::outcomes(report)), lines(&tables::costs(report))];
    sections.extend(tables::details(report).iter().map(lines));
    let claims = tables::claims(report);
    if !claims.is_empty() {
        let indented = claims.into_iter().flat_map(|Claim { sentence, evidence }| {
            let evidence = evidence.into_iter().map(|line| format!("    {line}"));
            [format!("  {sentence}")].into_iter().chain(evidence)
        });
        sections.push(["At the root".to_owned()].into_iter().chain(indented).collect());
    }
    sections.iter().map(|lines| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}

fn lines(table: &Table) -> Vec<String> {
    let width = |column: usize| table.rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<usize> = (0..table.rows[0].len()).filter_map(width).collect();
    let line = |row: &Vec<String>| {
        let padded = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            if column < table.word_columns {
                format!("  {cell:width$}")
            } else {
                format!("  {cell:>width$}")
            }
        });
        padded.collect::<String>()
    };
    let note = (!table.note.is_empty()).then(|| format!("  {}", table.note));
    [table.title.clone()].into_iter().chain(table.rows.iter().map(line)).chain(note).collect()
}
