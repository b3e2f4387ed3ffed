//! Turns answers into text: boards for people, lines and JSON for programs.
//! Networks are written as clauses or as a drawing.

mod board;
mod cnf;
pub(crate) mod compare;
mod dot;
mod explain;
mod html;
mod json;
mod line;
mod player;
mod printer;
mod setting;
mod spelling;
pub(crate) mod svg;
mod unread;

pub(crate) use cnf::Cnf;
pub(crate) use dot::write_dot;
pub(crate) use explain::Narrator;
pub(crate) use player::Player;
pub(crate) use printer::{Printer, Stats, Style};
pub(crate) use setting::{Findings, on_one_line};
pub(crate) use unread::Unread;

use crate::search::{End, Tally};

/// How a puzzle came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Solved,
    Unsolvable,
    /// Logic ran out.
    Stuck,
    /// Stopped before anything was found.
    Unknown,
    Error,
}

impl Status {
    pub fn of(tally: &Tally) -> Self {
        match (tally.solutions, tally.end) {
            (1.., _) => Self::Solved,
            (0, End::Exhausted) => Self::Unsolvable,
            (0, End::Stuck) => Self::Stuck,
            (0, _) => Self::Unknown,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Stuck => "stuck",
            Self::Unknown => "unknown",
            Self::Error => "error",
        }
    }
}

#[inline]
fn push_number(out: &mut Vec<u8>, number: impl itoa::Integer) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}
