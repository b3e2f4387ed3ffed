//! Writes each kind of answer in each of the three styles.

use std::fmt;
use std::sync::Arc;

use super::board::Board;
use super::line::Line;
use super::spelling::Spelling;
use super::{Status, json, push_number};
use crate::engine::{Domains, Var};
use crate::error::{Error, Result};
use crate::formats::Symbols;
use crate::named::Named;
use crate::network::Network;
use crate::presolve::Compiled;
use crate::search::{Deduction, End, Tally};
use crate::tasks::Fewest;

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
        if self != Self::Json {
            return push_status(out, status);
        }
        json::open(out, index);
        if error.is_stop() {
            return close_json(out, status, &Tally { end: End::Stopped, ..Tally::default() }, None);
        }
        json::text(json::key(out, "status"), status.name());
        json::text(json::key(out, "message"), &error.to_string());
        json::close(out);
    }
}

/// The counters of one puzzle, and what they were counted by.
pub(crate) struct Stats {
    pub engine: &'static str,
    pub simd: Option<&'static str>,
    pub tally: Tally,
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Tally { nodes, failures, propagations, seconds, .. } = self.tally;
        let simd = self.simd.map(|simd| format!(" ({simd})")).unwrap_or_default();
        write!(
            f,
            "{}{simd}, {seconds:.6} s, {nodes} nodes, {failures} failures, {propagations} propagations",
            self.engine
        )
    }
}

impl fmt::Display for Fewest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.colors == 1 { "" } else { "s" };
        let claim =
            if self.is_proven { "the fewest possible" } else { "which may not be the fewest" };
        write!(f, "{} colour{plural}, {claim}", self.colors)
    }
}

pub(super) enum Layout {
    Board(Board),
    Line(Line),
    Json,
}

/// Writes the answers of one network. `index` is always a puzzle's place in the input, from 1.
pub(crate) struct Printer {
    pub(super) network: Arc<Network>,
    pub(super) layout: Layout,
    /// Said after the solutions, if the number of colours was searched for.
    pub fewest: Option<Fewest>,
}

impl Printer {
    /// With `has_numbers`, a board shows values past 9 as numbers, as the input did.
    pub fn new(
        compiled: &Compiled,
        style: Style,
        symbols: &Symbols,
        has_numbers: bool,
    ) -> Result<Self> {
        let network = Arc::clone(&compiled.network);
        let spelling = Spelling::characters(&network, symbols)?;
        let layout = match style {
            Style::Text => Layout::Board(Board::new(
                compiled,
                if has_numbers { Spelling::numbers_like(symbols) } else { spelling },
            )),
            Style::Line => Layout::Line(Line::new(&network, spelling)),
            Style::Json => Layout::Json,
        };
        Ok(Self { network, layout, fewest: None })
    }

    /// Boards get ruled regions, and colours if they may.
    pub fn suit_terminal(&mut self, has_color: bool) {
        if let Layout::Board(board) = &mut self.layout {
            board.suit_terminal(has_color);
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
                if earlier == 0 {
                    json::open(out, index);
                    json::key(out, "solutions");
                }
                out.push(if earlier == 0 { b'[' } else { b',' });
                json::list(
                    out,
                    self.network.variables().iter().map(|var| assignment[var.index()]),
                    push_number,
                );
            }
        }
    }

    /// Ends the answer to `solve`. `written` is how many solutions it has, unless they are left out.
    #[inline]
    pub fn solved(
        &self,
        out: &mut Vec<u8>,
        index: u64,
        written: Option<u64>,
        tally: &Tally,
        stats: Option<&Stats>,
    ) {
        let status = Status::of(tally);
        match (&self.layout, written) {
            (Layout::Json, Some(1..)) => out.push(b']'),
            (Layout::Json, _) => {
                json::open(out, index);
                written.inspect(|_| json::key(out, "solutions").extend_from_slice(b"[]"));
            }
            (Layout::Board(_), Some(1..)) => {
                return out
                    .extend(self.fewest.iter().flat_map(|it| format!("{it}\n").into_bytes()));
            }
            (_, Some(1..)) => return,
            _ => return push_status(out, status),
        }
        if let Some(Fewest { colors, is_proven }) = self.fewest {
            push_number(json::key(out, "colors"), colors);
            json::flag(json::key(out, "fewest"), is_proven);
        }
        close_json(out, status, tally, stats);
    }

    #[inline]
    pub fn counted(&self, out: &mut Vec<u8>, index: u64, tally: &Tally, stats: Option<&Stats>) {
        if let Layout::Json = self.layout {
            json::open(out, index);
            return close_json(out, Status::of(tally), tally, stats);
        }
        match u8::try_from(tally.solutions) {
            Ok(digit @ ..=9) => out.push(b'0' + digit),
            _ => push_number(out, tally.solutions),
        }
        out.extend((tally.end != End::Exhausted).then_some(b'+'));
        out.push(b'\n');
    }

    /// Where logic stopped. Without `domains` there is only the status to show.
    pub fn deduced(
        &self,
        out: &mut Vec<u8>,
        index: u64,
        deduction: &Deduction,
        with_candidates: bool,
        givens: &[u8],
        stats: Option<&Stats>,
    ) {
        let status = Status::of(&deduction.tally);
        let values = |domains: &Domains, var: Var| domains.values(var).collect();
        match (&self.layout, deduction.domains, with_candidates) {
            (Layout::Json, domains, _) => {
                json::open(out, index);
                domains.inspect(|domains| self.deduced_json(out, status, domains));
                close_json(out, status, &deduction.tally, stats);
            }
            (_, None, _) => push_status(out, status),
            (Layout::Line(line), Some(domains), true) => {
                line.candidates(out, |var| values(domains, var))
            }
            (Layout::Line(line), Some(domains), false) => {
                line.partial(out, |var| domains.value(var))
            }
            (Layout::Board(board), Some(domains), true) => {
                board.candidates(out, givens, |var| values(domains, var))
            }
            (Layout::Board(board), Some(domains), false) => {
                board.partial(out, givens, |var| domains.value(var))
            }
        }
    }

    fn deduced_json(&self, out: &mut Vec<u8>, status: Status, domains: &Domains) {
        let shown = || self.network.variables().iter().copied();
        let solutions = (status == Status::Solved).then(|| shown().map(|var| domains.min(var)));
        json::list(json::key(out, "solutions"), solutions.into_iter(), |out, values| {
            json::list(out, values, push_number)
        });
        json::list(json::key(out, "candidates"), shown(), |out, var| {
            json::list(out, domains.values(var), push_number)
        });
    }
}

fn push_status(out: &mut Vec<u8>, status: Status) {
    out.extend_from_slice(status.name().as_bytes());
    out.push(b'\n');
}

fn close_json(out: &mut Vec<u8>, status: Status, tally: &Tally, stats: Option<&Stats>) {
    json::text(json::key(out, "status"), status.name());
    push_number(json::key(out, "count"), tally.solutions);
    json::flag(json::key(out, "exact"), tally.end == End::Exhausted);
    if let Some(stats) = stats {
        json::stats(json::key(out, "stats"), stats);
    }
    json::close(out);
}
