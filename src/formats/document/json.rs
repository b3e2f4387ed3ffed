//! JSON as nodes. Each value is first taken as raw text, which is how it gets its line.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::budget::Budget;
use crate::formats::Flaw;
use crate::formats::import::fpuzzles;
use crate::formats::node::{Node, Value};

/// Whether a text that begins with this line may be JSON. One that begins `[Puzzle]` is not.
pub(in crate::formats) fn may_open(line: &str) -> bool {
    let is_inside = |next: char| next.is_ascii_digit() || "[]{}\"-n".contains(next);
    line.strip_prefix(['[', '{']).is_some_and(|rest| rest.trim().chars().take(1).all(is_inside))
}

/// The values that stand one after another in a text that begins on `line`.
pub(in crate::formats) fn parse(text: &str, line: usize) -> Result<Vec<Node>, Flaw> {
    let values = serde_json::Deserializer::from_str(text).into_iter();
    let values: Vec<&RawValue> = values.collect::<Result<_, _>>().map_err(|error| {
        (line + error.line().saturating_sub(1), format!("this is not valid JSON: {error}"))
    })?;
    let mut parser = Parser { unseen: text, line, budget: Budget::default() };
    values.into_iter().map(|value| parser.node(value.get(), 0)).collect()
}

pub(in crate::formats) fn is_well_formed(text: &str) -> bool {
    serde_json::Deserializer::from_str(text).into_iter::<&RawValue>().all(|value| value.is_ok())
}

struct Parser<'a> {
    /// From the last value on, which begins on `line`.
    unseen: &'a str,
    line: usize,
    budget: Budget,
}

impl Parser<'_> {
    fn node(&mut self, raw: &str, depth: usize) -> Result<Node, Flaw> {
        let (passed, unseen) =
            self.unseen.split_at(raw.as_ptr().addr() - self.unseen.as_ptr().addr());
        self.line += memchr::memchr_iter(b'\n', passed.as_bytes()).count();
        self.unseen = unseen;
        let line = self.line;
        self.budget.spend(line, depth)?;
        let flaw = |error| (line, format!("this is not valid JSON: {error}"));
        Ok(match raw.as_bytes()[0] {
            b'[' => {
                let items: Vec<&RawValue> = serde_json::from_str(raw).map_err(flaw)?;
                let items = items.into_iter().map(|item| self.node(item.get(), depth + 1));
                let items = items.collect::<Result<_, _>>()?;
                self.budget.list(line, items)
            }
            b'{' => {
                let fields = serde_json::Deserializer::from_str(raw).deserialize_map(Fields);
                let field =
                    |(key, value): (_, &RawValue)| Ok((key, self.node(value.get(), depth + 1)?));
                let fields = fields.map_err(flaw)?.into_iter().map(field);
                let mut fields: Vec<_> = fields.collect::<Result<_, Flaw>>()?;
                fields.shrink_to_fit();
                match fpuzzles::recognises(&fields) {
                    true => Node { line, value: Value::Fpuzzles(raw.to_owned()) },
                    false => Node { line, value: Value::Map(fields) },
                }
            }
            b'"' => Node::of_text(line, serde_json::from_str::<String>(raw).map_err(flaw)?),
            b'n' => Node::of_text(line, ""),
            _ => Node::of_text(line, raw.strip_suffix(".0").unwrap_or(raw)),
        })
    }
}

/// A map would drop the first of two fields with one key.
struct Fields;

impl<'a> Visitor<'a> for Fields {
    type Value = Vec<(String, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
