//! Takes clues out of the text of a model file, and writes new ones.

use std::fmt::Write;
use std::ops::Range;

use crate::engine::Var;
use crate::error::{Error, Result};
use crate::formats::model_text;
use crate::network::{Erasure, Network, Passage};
use crate::splice::comments;

/// Refuses a network whose text would be written back without its parameters.
pub(crate) fn check_whole(network: &Network) -> Result<()> {
    match network.script.as_ref().is_some_and(|script| script.lacks_settings) {
        true => Err(Error::usage(
            "the result is a model file, in which --set would be lost; set the parameter in the file",
        )),
        false => Ok(()),
    }
}

/// The text without some passages. All comments stay.
pub(super) fn without<'a>(text: &str, dropped: impl Iterator<Item = &'a Passage>) -> String {
    erased(text, dropped.flat_map(|it| it.spans.iter().map(|span| (span, &it.erasure))).collect())
}

pub(crate) fn erased(text: &str, mut cuts: Vec<(&Range<usize>, &Erasure)>) -> String {
    cuts.sort_by_key(|cut| cut.0.start);
    let (mut kept, mut copied) = (String::new(), 0);
    for (span, erasure) in cuts {
        // Two statements may read one word.
        if span.start < copied && *erasure != Erasure::Statement {
            continue;
        }
        kept += &text[copied.min(span.start)..span.start];
        copied = span.end;
        if let Some(blank) = erasure.blank() {
            // A map keeps its columns.
            let (is_word, rest) = (kept.ends_with(char::is_whitespace), &text[copied..]);
            let _ = match (is_word && !rest.starts_with([',', ']']), rest.starts_with(' ')) {
                (true, _) => write!(kept, "{blank:>0$}", span.len()),
                (_, true) => write!(kept, "{blank:<0$}", span.len()),
                _ => write!(kept, "{blank}"),
            };
            continue;
        }
        comments(&text[span.clone()]).for_each(|comment| kept += comment);
        let rest = text[copied..].trim_start_matches([' ', '\t', ';']);
        copied = text.len() - rest.len();
        if rest.is_empty() || rest.starts_with('\n') {
            kept.truncate(kept.trim_end_matches([' ', '\t', ';']).len());
            let is_line_empty = kept.is_empty() || kept.ends_with('\n');
            copied += usize::from(is_line_empty && !rest.is_empty());
        }
    }
    kept + &text[copied..]
}

/// The text with a paragraph after it.
pub(super) fn extended(text: &str, paragraph: &str) -> String {
    match paragraph {
        "" => text.to_owned(),
        _ => format!("{}\n\n{paragraph}", text.trim_end()),
    }
}

/// Like [`extended`], for a paragraph that calls rules of the variant library.
pub(super) fn with_variants(text: &str, paragraph: &str) -> String {
    match text.lines().any(|line| line.trim() == "use variants") {
        true => extended(text, paragraph),
        false => extended(&format!("{}\nuse variants", text.trim_end()), paragraph),
    }
}

/// Statements that give these values: a map for the grid, and a line for each other variable.
pub(super) fn givens(network: &Network, givens: &[(Var, i64)]) -> String {
    let mut values = vec![None; network.len()];
    givens.iter().for_each(|&(var, value)| values[var.index()] = Some(value));
    let others = &network.variables()[network.grid().map_or(0, |grid| grid.vars().count())..];
    let value = |var: Var| values[var.index()];
    let map = network.grid().map(|grid| {
        let cells: Vec<_> = grid.cells.iter().map(|cell| cell.and_then(value)).collect();
        model_text::givens(&cells, grid.width)
    });
    let line = |&var: &Var| Some(format!("{} == {}\n", network.declared(var).name, value(var)?));
    map.into_iter().chain(others.iter().filter_map(line)).collect()
}
