//! What every JSON answer is made of. Each result's own fields are beside its text.

use serde::{Serialize, Serializer};

use super::status::{Stats, Status, Summary};
use crate::tasks::{Outcome, Solution};

/// What a run adds to any answer.
#[derive(Default, Serialize)]
pub(crate) struct Extras<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Stats>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub unread: &'a [&'static str],
}

/// One line of output.
#[derive(Serialize)]
pub(super) struct Record<'a, T> {
    /// The puzzle's place in the input, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<u64>,
    #[serde(flatten)]
    pub answer: T,
    #[serde(flatten)]
    pub extras: &'a Extras<'a>,
}

pub(super) fn write(out: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(out, value).expect("keys are strings, and memory can be written");
}

pub(super) fn write_line(out: &mut Vec<u8>, index: u64, answer: impl Serialize, extras: &Extras) {
    write(out, &Record { index: Some(index), answer, extras });
    out.push(b'\n');
}

/// A list that is not collected first.
#[derive(Clone)]
pub(super) struct List<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// An answer that has only a status, and perhaps a message.
#[derive(Serialize)]
pub(super) struct Bare {
    pub status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
}

/// Its [`values`](Self::values), as a list.
impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.values())
    }
}

/// With the fields of `count --format json --stats`.
impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let extras = &Extras { stats: Some(Stats::new(&self.tally, None)), unread: &[] };
        let answer = Summary::new(&self.tally, self.fewest);
        Record { index: None, answer, extras }.serialize(serializer)
    }
}
