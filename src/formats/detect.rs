//! Tells the format of a file from its first lines.

use std::io;

use super::document::{json, xml, yaml};
use super::import::{iss, nonogram};
use super::lex::{is_comment, is_digit_or_dot};
use super::lines::Lines;
use super::{Format, MIN_PUZZLE_BYTES, graph, links, solo};
use crate::error::Error;

/// The words that a model file can begin with.
const MODEL_OPENERS: [&str; 9] =
    ["pencilmark ", "use ", "param ", "var ", "helper ", "let ", "rule ", "define ", "require "];
/// A link with so long a run of cells holds a grid.
const MIN_LINKED_CELLS: usize = 36;

/// Whether what was given as the name of a file is a puzzle itself.
pub(crate) fn is_puzzle(text: &str) -> bool {
    let mut runs = text.split(|it| !is_digit_or_dot(it) && !"_-*x".contains(it));
    let is_link = text.contains("://") || text.contains('?');
    (text.len() >= MIN_PUZZLE_BYTES && text.chars().all(is_digit_or_dot))
        || (is_link && runs.any(|run| run.len() >= MIN_LINKED_CELLS))
        || links::parse(text).is_some()
        || solo::recognises(text)
        || is_for_iss(text)
}

/// `None` is for lines of grids and links, which are told apart one by one.
pub(super) fn format(lines: &mut Lines, chosen: Option<Format>) -> io::Result<Option<Format>> {
    let first =
        lines.peek_past(|line| line.trim().is_empty() || is_comment(line))?.unwrap_or_default();
    let first = first.trim();
    if first.contains('\0') {
        let cause = "this is not a text file, or is UTF-16 with no byte-order mark; save it as \
            plain text or CSV";
        return Err(io::Error::other(Error::input(cause)));
    }
    if first.starts_with("pzprv3") {
        let cause = "this is a pzprv3 file, which is written but not read; open it on puzz.link, and \
            export its link";
        return Err(io::Error::other(Error::input(cause)));
    }
    Ok(Some(match chosen {
        Some(Format::Fpuzzles) if first.starts_with(['{', '[']) => Format::Json,
        None | Some(Format::Line) if xml::may_open(first) => Format::Xml,
        Some(chosen) => chosen,
        None if is_flatzinc(first, lines)? => Format::FlatZinc,
        None if opens_model(first) => Format::Puzzle,
        None if json::may_open(first) => Format::Json,
        None if links::parse(first).is_some() || solo::recognises(first) => return Ok(None),
        // Its comments may be longer than a sample.
        None if first.starts_with(".Shape~") => Format::Iss,
        None => match lines.sample()? {
            sample if is_for_iss(&sample) => Format::Iss,
            _ if is_graph(first, lines)? => Format::Dimacs,
            sample if nonogram::recognises(&sample) => Format::Non,
            sample if yaml::recognises(&sample) => Format::Yaml,
            _ => return Ok(None),
        },
    }))
}

/// A model file may begin with `var` too, but has no colon after it.
fn is_flatzinc(first: &str, lines: &mut Lines) -> io::Result<bool> {
    let opens = |line: &str| match line.trim_start().split_once([' ', ':']) {
        Some(("var" | "int" | "bool" | "float" | "set" | "array" | "predicate", _)) => line
            .split(['#', '"'])
            .next()
            .is_some_and(|code| code.contains(':') && code.contains(';')),
        Some(("solve" | "constraint", _)) => line.trim_end().ends_with(';'),
        _ => false,
    };
    if !first.starts_with('%') {
        return Ok(opens(first));
    }
    let opener =
        lines.peek_past(|line| line.trim_start().bytes().next().is_none_or(|it| it == b'%'))?;
    Ok(opener.is_some_and(|line| opens(&line)))
}

/// A graph's comment looks like a row that begins with the symbol `c`, so what follows decides.
fn is_graph(first: &str, lines: &mut Lines) -> io::Result<bool> {
    if !graph::is_comment(first) {
        return Ok(graph::opens_graph(first));
    }
    let opener = lines.peek_past(|line| graph::is_comment(line.trim()))?;
    Ok(opener.is_some_and(|line| graph::opens_graph(&line)))
}

/// ISS drops all spaces, so a short CSV file or a title's underline could pass for its short forms.
/// It would also join a series of grids and maps into one puzzle.
fn is_for_iss(text: &str) -> bool {
    let is_lookalike =
        !text.contains(['~', '^', '<']) && (text.contains(',') || text.contains("=="));
    let own = || text.lines().map(str::trim).filter(|line| !line.starts_with('#'));
    let sections =
        own().collect::<Vec<_>>().split(|line| line.is_empty()).filter(|it| !it.is_empty()).count();
    let is_series = sections > 1
        && !own().any(|line| line.contains(['~', '^', '<', '>', ':', '=']) || is_iss_name(line));
    !is_lookalike && !is_series && iss::recognises(text)
}

fn is_iss_name(line: &str) -> bool {
    matches!(line.as_bytes(), [b'.', b'A'..=b'Z', b'a'..=b'z', ..])
}

pub(super) fn opens_model(line: &str) -> bool {
    MODEL_OPENERS.iter().any(|opener| line.starts_with(opener))
        || (line.starts_with("grid ") && line.contains(" by ") && line.contains(" of "))
        || line.starts_with("grid like ")
}
