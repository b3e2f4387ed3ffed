//! YAML as nodes. A scalar stays as it is written, so `003020600` keeps its zeros.

use saphyr_parser::{Event, Parser, ScalarStyle, StrInput};

use super::builder::Builder;
use crate::formats::LineError;
use crate::formats::node::{Node, NodeValue};
use crate::formats::rules::Rules;

/// Whether the first lines of a file have a list or a block that only YAML would. A row whose
/// blanks are dashes has more than one.
pub fn recognises(sample: &str) -> bool {
    let is_key = |key: &str| {
        key.starts_with(char::is_alphabetic)
            && key.chars().all(|it| it.is_alphanumeric() || "_- ".contains(it))
    };
    let value_of = |line: &str| {
        let (key, value) = line.trim_start_matches("- ").split_once(':')?;
        (is_key(key) && !value.starts_with(|next| next != ' ')).then(|| value.trim().to_owned())
    };
    let is_item = |line: &str| {
        line.strip_prefix("- ").is_some_and(|item| match item.split(' ').collect::<Vec<_>>()[..] {
            ["-", _] => true,
            [word] if word.len() >= 4 => true,
            [_, _, _, _, ..] if !item.contains('-') => true,
            _ => item.starts_with(['[', '{', '"', '\'']) || value_of(item).is_some(),
        })
    };
    let has_block =
        |line: &str| value_of(line).is_some_and(|it| it.starts_with(['|', '[', '>', '"']));
    let opens = |line: &str| {
        line == "---" || line.starts_with("%YAML") || is_item(line) || value_of(line).is_some()
    };
    let mut lines =
        sample.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.clone().next().is_some_and(opens) && (lines.clone().any(has_block) || lines.any(is_item))
}

pub fn comments(text: &str) -> Rules {
    let mut rules = Rules::default();
    for (line, text) in (1..).zip(text.lines()) {
        let comment = text.trim_start().strip_prefix('#').or(text.split_once(" # ").map(|it| it.1));
        comment.into_iter().for_each(|comment| rules.extend(&Rules::of_comment(line, comment)));
    }
    rules
}

/// The documents of a text.
pub fn parse(text: &str) -> Result<Vec<Node>, LineError> {
    until_end(&mut Parser::new_from_str(text), &mut Builder::new(text, 1), 0)
}

/// The nodes up to the end of the list, the map or the stream that they are in.
fn until_end<'a>(
    events: &mut Parser<'a, StrInput<'a>>,
    builder: &mut Builder,
    depth: usize,
) -> Result<Vec<Node>, LineError> {
    let mut nodes = Vec::new();
    while let Some(event) = events.next() {
        let (event, span) = event.map_err(|error| {
            (error.marker().line(), format!("this is not valid YAML: {}", error.info()))
        })?;
        let line = span.start.line();
        if matches!(event, Event::Scalar(..) | Event::SequenceStart(..) | Event::MappingStart(..)) {
            builder.count(line, depth)?;
        }
        nodes.push(match event {
            Event::Scalar(text, ScalarStyle::Plain, ..) if matches!(&*text, "~" | "null") => {
                Node::of_text(line, "")
            }
            Event::Scalar(text, ..) => Node::of_text(line, text),
            Event::SequenceStart(..) => {
                let items = until_end(events, builder, depth + 1)?;
                builder.list(line, items)
            }
            Event::MappingStart(..) => {
                let mut parts = until_end(events, builder, depth + 1)?.into_iter();
                let field =
                    || Some((parts.next()?.text().unwrap_or("?").to_owned(), parts.next()?));
                Node { line, value: NodeValue::Map(std::iter::from_fn(field).collect()) }
            }
            Event::Alias(_) => {
                return Err((line, "a YAML alias is not read; write its value out".to_owned()));
            }
            Event::SequenceEnd | Event::MappingEnd | Event::StreamEnd => break,
            _ => continue,
        });
    }
    Ok(nodes)
}
