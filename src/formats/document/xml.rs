//! XML as nodes. An element is a map of its attributes and its children, or else only its text.

use roxmltree::{Attribute, Document, ParsingOptions};

use super::builder::Builder;
use crate::formats::LineError;
use crate::formats::node::{Node, NodeValue};
use crate::formats::rules::Rules;
use crate::formats::vocabulary::{Role, is_key};

/// The parser compares each with all those before it.
const MAX_ATTRIBUTES: usize = 1 << 10;

pub fn may_open(line: &str) -> bool {
    let name = line.strip_prefix('<').and_then(|rest| rest.split([' ', '>', '/']).next());
    name.is_some_and(|name| {
        name.starts_with(['?', '!'])
            || (name.starts_with(char::is_alphabetic)
                && !name.ends_with(':')
                && !name.contains(['<', '^', '.']))
    })
}

/// The root, as a map with one field, since its name may say what kind of puzzle it holds.
/// With it comes what the comments say.
pub fn parse(text: &str) -> Result<(Node, Rules), LineError> {
    let mut line = 1;
    for tag in text.split('<') {
        if tag.matches('=').count() > MAX_ATTRIBUTES
            && tag.matches(['"', '\'']).count() > 2 * MAX_ATTRIBUTES
        {
            let cause = format!("an element is past the limit of {MAX_ATTRIBUTES} attributes");
            return Err((line, cause));
        }
        line += tag.matches('\n').count();
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.trim_start(), options);
    let skipped = text[..text.len() - text.trim_start().len()].matches('\n').count();
    let document = document.map_err(|error| {
        (skipped + error.pos().row as usize, format!("this is not valid XML: {error}"))
    })?;
    let mut builder = Builder::new(document.input_text(), skipped + 1);
    let mut comments = Rules::default();
    for comment in document.descendants().filter(roxmltree::Node::is_comment) {
        comments.extend(&Rules::of_comment(skipped + 1, comment.text().unwrap_or_default()));
    }
    Ok((node(&mut builder, document.root(), 0)?, comments))
}

fn node(builder: &mut Builder, element: roxmltree::Node, depth: usize) -> Result<Node, LineError> {
    let line = builder.begin(element.range().start, depth)?;
    let is_own = |it: &Attribute| !it.namespace().is_some_and(|it| it.contains("w3.org"));
    let own = element.attributes().filter(is_own);
    let mut fields: Vec<_> =
        own.map(|it| (it.name().to_owned(), Node::of_text(line, it.value()))).collect();
    let mut runs: Vec<(&str, Vec<Node>)> = Vec::new();
    for child in element.children().filter(roxmltree::Node::is_element) {
        let (name, node) = (child.tag_name().name(), node(builder, child, depth + 1)?);
        match runs.last_mut() {
            Some((last, run)) if *last == name => run.push(node),
            _ => runs.push((name, vec![node])),
        }
    }
    for (name, mut run) in runs {
        if is_key(name, "row") {
            drop_labels(&mut run);
        }
        let node = if run.len() == 1 { run.remove(0) } else { builder.list(run[0].line, run) };
        fields.push((name.to_owned(), node));
    }
    let texts = element.children().filter(roxmltree::Node::is_text);
    let text: String = texts.filter_map(|it| it.text()).collect();
    if fields.is_empty() {
        // `<diagonal/>` is a switch, but `<arrows/>` is an empty list.
        let name = element.tag_name().name();
        let is_switch = text.is_empty()
            && name.len() > "cell".len()
            && (!name.ends_with('s') || is_key(name, "diagonal"))
            && Role::of(name) == Role::Rule;
        return Ok(Node::of_text(line, if is_switch { "true".to_owned() } else { text }));
    } else if !text.trim().is_empty() {
        fields.push(("value".to_owned(), Node::of_text(line, text)));
    }
    Ok(Node { line, value: NodeValue::Map(fields) })
}

/// Rows that are numbered in order, as by `<row n="1">`, need no numbers.
fn drop_labels(rows: &mut [Node]) {
    let label = |row: &Node| Some(row.fields()).filter(|it| it.len() > 1)?[0].1.number();
    let are_numbered =
        |first| (first..).zip(&*rows).all(|(number, row)| label(row) == Some(number));
    if are_numbered(0) || are_numbered(1) {
        for row in rows {
            if let NodeValue::Map(fields) = &mut row.value {
                fields.remove(0);
            }
        }
    }
}
