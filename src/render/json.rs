//! What every JSON answer is made of. Each result's own fields are beside its text.

use serde::{Serialize, Serializer};

use super::status::{Counters, Summary};
use crate::tasks::{Outcome, Solution};

/// What a run adds to any answer.
#[derive(Default, Serialize)]
pub(crate) struct Extras<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Counters>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub unread: &'a [&'static str],
}

/// An object that is built up field by field, and written in that order with no allocation.
#[derive(Serialize)]
pub(super) struct Object<A, B> {
    #[serde(flatten)]
    earlier: A,
    #[serde(flatten)]
    last: B,
}

pub(super) struct Field<T>(&'static str, T);

pub(super) fn object() -> Object<(), ()> {
    Object { earlier: (), last: () }
}

impl<A, B> Object<A, B> {
    pub fn field<T>(self, name: &'static str, value: T) -> Object<Self, Field<T>> {
        self.merge(Field(name, value))
    }

    /// `None` leaves the field out, where [`field`](Self::field) would write `null`.
    pub fn optional<T>(self, name: &'static str, it: Option<T>) -> Object<Self, Option<Field<T>>> {
        self.merge(it.map(|value| Field(name, value)))
    }

    /// Adds all the fields of another object.
    pub fn merge<T>(self, other: T) -> Object<Self, T> {
        Object { earlier: self, last: other }
    }
}

impl<T: Serialize> Serialize for Field<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([(self.0, &self.1)])
    }
}

pub(super) fn unless_empty<T>(list: Vec<T>) -> Option<Vec<T>> {
    Some(list).filter(|list| !list.is_empty())
}

pub(super) fn write(out: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(out, value).expect("keys are strings, and memory can be written");
}

/// `index` is the puzzle's place in the input, from 1.
pub(super) fn write_line(out: &mut Vec<u8>, index: u64, answer: impl Serialize, extras: &Extras) {
    write(out, &object().field("index", index).merge(answer).merge(extras));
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

/// Its [`values`](Self::values), as a list.
impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.values())
    }
}

/// With the fields of `count --format json --stats`.
impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let object = object().merge(Summary::new(&self.stats));
        object.field("stats", Counters::new(&self.stats, None)).serialize(serializer)
    }
}
