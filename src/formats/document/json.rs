//! JSON as nodes. Each value is first taken as raw text, which is how it gets its line.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::builder::Builder;
use crate::formats::LineError;
use crate::formats::import::{fpuzzles, sudokumaker};
use crate::formats::lex::offset_in;
use crate::formats::node::{Node, NodeValue};

/// Whether a text that begins with this line may be JSON. One that begins `[Puzzle]` is not.
pub fn may_open(line: &str) -> bool {
    let is_inside = |next: char| next.is_ascii_digit() || "[]{}\"-n".contains(next);
    line.strip_prefix(['[', '{']).is_some_and(|rest| rest.trim().chars().take(1).all(is_inside))
}

/// The values that stand one after another in a text that begins on `line`.
pub fn parse(text: &str, line: usize) -> Result<Vec<Node>, LineError> {
    let values = serde_json::Deserializer::from_str(text).into_iter();
    let values: Vec<&RawValue> = values.collect::<Result<_, _>>().map_err(|error| {
        (line + error.line().saturating_sub(1), format!("this is not valid JSON: {error}"))
    })?;
    let mut builder = Builder::new(text, line);
    values.into_iter().map(|value| node(&mut builder, value.get(), 0)).collect()
}

pub fn is_well_formed(text: &str) -> bool {
    serde_json::Deserializer::from_str(text).into_iter::<&RawValue>().all(|value| value.is_ok())
}

fn node(builder: &mut Builder, raw: &str, depth: usize) -> Result<Node, LineError> {
    let line = builder.begin(offset_in(builder.text, raw), depth)?;
    let error = |error| (line, format!("this is not valid JSON: {error}"));
    Ok(match raw.as_bytes()[0] {
        b'[' => {
            let items: Vec<&RawValue> = serde_json::from_str(raw).map_err(error)?;
            let items = items.into_iter().map(|item| node(builder, item.get(), depth + 1));
            let items = items.collect::<Result<_, _>>()?;
            builder.list(line, items)
        }
        b'{' => {
            let fields = serde_json::Deserializer::from_str(raw).deserialize_map(Fields);
            let field =
                |(key, value): (_, &RawValue)| Ok((key, node(builder, value.get(), depth + 1)?));
            let fields = fields.map_err(error)?.into_iter().map(field);
            let mut fields: Vec<_> = fields.collect::<Result<_, LineError>>()?;
            fields.shrink_to_fit();
            let has = |key: &str| fields.iter().any(|field| field.0 == key);
            match fpuzzles::recognises(&fields) || sudokumaker::recognises(has) {
                true => Node { line, value: NodeValue::Import(raw.to_owned()) },
                false => Node { line, value: NodeValue::Map(fields) },
            }
        }
        b'"' => Node::of_text(line, serde_json::from_str::<String>(raw).map_err(error)?),
        b'n' => Node::of_text(line, ""),
        _ => Node::of_text(line, raw.strip_suffix(".0").unwrap_or(raw)),
    })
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
