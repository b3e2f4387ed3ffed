//! Writes the answers of one network in one style.

use std::io::Write;
use std::sync::Arc;

use serde::Serialize;

use super::board::Board;
use super::json::{self, Extras, List, object};
use super::line::Line;
use super::status::{Status, Summary};
use crate::engine::Var;
use crate::error::Error;
use crate::named::Named;
use crate::network::Network;
use crate::presolve::Compiled;
use crate::puzzle::{Base, Spelling};
use crate::search::{End, Offsets, Stats};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Text,
    Line,
    Json,
}

impl Named for Style {
    const KIND: &str = "output format";
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Text, "text", "Boards for people (default)"),
        (Self::Line, "line", "One line for each solution"),
        (Self::Json, "json", "One JSON object for each puzzle, each on its own line"),
    ];
}

impl Style {
    /// Stands in for the answer to a puzzle that could not be read or run, or was not in time.
    pub fn error(self, out: &mut Vec<u8>, index: u64, error: &Error) {
        let status = if error.is_stop() { Status::Unknown } else { Status::Error };
        let extras = &Extras::default();
        match self {
            Self::Text | Self::Line => push_line(out, status.name()),
            Self::Json if error.is_stop() => {
                json::write_line(out, index, Summary::counting(status, 0, false), extras);
            }
            Self::Json => {
                let answer = object().field("status", status).field("message", error.to_string());
                json::write_line(out, index, answer, extras);
            }
        }
    }
}

/// The result of a task for one puzzle. As JSON it is the fields of an object.
pub(crate) trait Answer: Serialize {
    /// As text or as a line.
    fn write(&self, printer: &Printer, out: &mut Vec<u8>);
}

pub(super) enum Layout {
    Board(Board),
    Line(Line),
    Json,
}

/// `index` is always a puzzle's place in the input, from 1.
pub(crate) struct Printer {
    pub(super) base: Arc<Base>,
    pub(super) network: Arc<Network>,
    pub(super) layout: Layout,
}

impl Printer {
    /// For a `terminal`, boards get ruled regions, and colours if it is true.
    pub fn new(
        base: &Arc<Base>,
        compiled: &Compiled,
        style: Style,
        terminal: Option<bool>,
    ) -> Self {
        let network = Arc::clone(&compiled.network);
        let layout = match style {
            Style::Text => Layout::Board(Board::new(compiled, base.spelling.clone(), terminal)),
            Style::Line => Layout::Line(Line::new(&network, base.line_spelling.clone())),
            Style::Json => Layout::Json,
        };
        Self { base: Arc::clone(base), network, layout }
    }

    pub fn answer(&self, out: &mut Vec<u8>, index: u64, answer: &impl Answer, extras: &Extras) {
        match self.layout {
            Layout::Json => json::write_line(out, index, answer, extras),
            _ => answer.write(self, out),
        }
    }

    /// `earlier` is how many of the puzzle's solutions were written before this one. `givens`
    /// has the codes of a bare grid.
    #[inline]
    pub fn solution<'c>(
        &self,
        out: &mut Vec<u8>,
        index: u64,
        earlier: u64,
        assignment: &[i64],
        givens: impl FnOnce() -> &'c [u8],
    ) {
        match &self.layout {
            Layout::Board(board) => {
                out.extend_from_slice(if earlier > 0 { b"---\n" } else { b"" });
                board.solution(out, assignment, givens());
            }
            Layout::Line(line) => line.solution(out, assignment),
            Layout::Json => {
                // There may be no end to the solutions, so their object is left open for `solved`.
                let _ = match earlier {
                    0 => write!(out, r#"{{"index":{index},"solutions":["#),
                    _ => write!(out, ","),
                };
                let vars = self.network.variables().iter();
                json::write(out, &List(vars.map(|var| assignment[var.index()])));
            }
        }
    }

    /// The same for a puzzle's first solution, if there is a quicker way from its bytes.
    #[inline]
    pub fn write_offsets(&self, out: &mut Vec<u8>, solution: Offsets) -> Option<()> {
        match &self.layout {
            Layout::Board(board) => board.write_offsets(out, solution),
            Layout::Line(line) => line.write_offsets(out, solution),
            Layout::Json => None,
        }
    }

    /// Ends the answer to `solve`. `written` is how many solutions it has, unless they are left
    /// out.
    #[inline]
    pub fn solved(
        &self,
        out: &mut Vec<u8>,
        index: u64,
        written: Option<u64>,
        stats: &Stats,
        extras: &Extras,
    ) {
        match (&self.layout, written, stats.best) {
            (Layout::Json, ..) => solved_json(out, index, written, Summary::new(stats), extras),
            (Layout::Board(_), Some(1..), Some(best)) => push_line(out, &best.to_string()),
            (_, Some(1..), _) => {}
            _ => push_line(out, Status::of(stats).name()),
        }
    }

    #[inline]
    pub fn counted(&self, out: &mut Vec<u8>, index: u64, stats: &Stats, extras: &Extras) {
        if let Layout::Json = self.layout {
            return json::write_line(out, index, Summary::new(stats), extras);
        }
        match u8::try_from(stats.solutions) {
            Ok(digit @ ..=9) => out.push(b'0' + digit),
            _ => out.extend_from_slice(itoa::Buffer::new().format(stats.solutions).as_bytes()),
        }
        out.extend((stats.end != End::Exhausted).then_some(b'+'));
        out.push(b'\n');
    }

    /// The board or the line, with a value where there is one.
    pub(super) fn partial(
        &self,
        out: &mut Vec<u8>,
        codes: &[u8],
        value: impl Fn(Var) -> Option<i64>,
    ) {
        match &self.layout {
            Layout::Line(line) => line.partial(out, value),
            _ => self.words(out, codes, |spelling, var| spelling.word(value(var))),
        }
    }

    /// The board or the line, with a word for each variable.
    pub(super) fn words(
        &self,
        out: &mut Vec<u8>,
        codes: &[u8],
        word: impl Fn(&Spelling, Var) -> String,
    ) {
        match &self.layout {
            Layout::Board(board) => board.draw(out, codes, word),
            Layout::Line(line) => line.words(out, word),
            Layout::Json => {}
        }
    }

    /// The board or the line, with only these values.
    pub(super) fn givens(&self, out: &mut Vec<u8>, givens: &[(Var, i64)]) {
        let values = by_variable(&self.network, givens);
        self.partial(out, &[], |var| values[var.index()]);
    }
}

fn solved_json(
    out: &mut Vec<u8>,
    index: u64,
    written: Option<u64>,
    answer: Summary,
    extras: &Extras,
) {
    let _ = match written {
        None => return json::write_line(out, index, answer, extras),
        Some(0) => write!(out, r#"{{"index":{index},"solutions":[]"#),
        Some(_) => write!(out, "]"),
    };
    // The other fields join the open object.
    let brace = out.len();
    json::write(out, &object().merge(answer).merge(extras));
    out[brace] = b',';
    out.push(b'\n');
}

/// By variable: what is listed for it, if anything.
pub(super) fn by_variable<T: Copy>(network: &Network, list: &[(Var, T)]) -> Vec<Option<T>> {
    let mut values = vec![None; network.len()];
    list.iter().for_each(|&(var, value)| values[var.index()] = Some(value));
    values
}

pub(super) fn push_line(out: &mut Vec<u8>, line: &str) {
    out.extend_from_slice(line.as_bytes());
    out.push(b'\n');
}
