//! XML as nodes. An element is a map of its attributes and its children, or else only its text.

use roxmltree::{Document, ParsingOptions};

use super::budget::Budget;
use crate::formats::Flaw;
use crate::formats::node::{Node, Value};
use crate::formats::rules::{Role, Rules, is_key};

/// The parser compares each with all those before it.
const MAX_ATTRIBUTES: usize = 1 << 10;

pub(in crate::formats) fn may_open(line: &str) -> bool {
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
pub(in crate::formats) fn parse(text: &str) -> Result<(Node, Rules), Flaw> {
    let mut line = 1;
    for tag in text.split('<') {
        if tag.matches('=').count() > MAX_ATTRIBUTES
            && tag.matches(['"', '\'']).count() > 2 * MAX_ATTRIBUTES
        {
            return Err((
                line,
                format!("an element is past the limit of {MAX_ATTRIBUTES} attributes"),
            ));
        }
        line += tag.matches('\n').count();
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.trim_start(), options);
    let skipped = text[..text.len() - text.trim_start().len()].matches('\n').count();
    let document = document.map_err(|error| {
        (skipped + error.pos().row as usize, format!("this is not valid XML: {error}"))
    })?;
    let mut reader = Reader {
        text: document.input_text(),
        seen: 0,
        line: skipped + 1,
        budget: Budget::default(),
    };
    let mut comments = Rules::default();
    for comment in document.descendants().filter(roxmltree::Node::is_comment) {
        comments.extend(&Rules::of_comment(skipped + 1, comment.text().unwrap_or_default()));
    }
    Ok((reader.node(document.root(), 0)?, comments))
}

struct Reader<'a> {
    text: &'a str,
    /// How many bytes come before the last element, which begins on `line`.
    seen: usize,
    line: usize,
    budget: Budget,
}

impl Reader<'_> {
    fn node(&mut self, element: roxmltree::Node, depth: usize) -> Result<Node, Flaw> {
        let start = self.seen.max(element.range().start);
        self.line += memchr::memchr_iter(b'\n', &self.text.as_bytes()[self.seen..start]).count();
        self.seen = start;
        let line = self.line;
        self.budget.spend(line, depth)?;

        let own = element
            .attributes()
            .filter(|attribute| !attribute.namespace().is_some_and(|it| it.contains("w3.org")));
        let mut fields: Vec<_> =
            own.map(|it| (it.name().to_owned(), Node::of_text(line, it.value()))).collect();
        let mut runs: Vec<(&str, Vec<Node>)> = Vec::new();
        for child in element.children().filter(roxmltree::Node::is_element) {
            let (name, node) = (child.tag_name().name(), self.node(child, depth + 1)?);
            match runs.last_mut() {
                Some((last, run)) if *last == name => run.push(node),
                _ => runs.push((name, vec![node])),
            }
        }
        for (name, mut run) in runs {
            if is_key(name, "row") {
                drop_labels(&mut run);
            }
            let node =
                if run.len() == 1 { run.remove(0) } else { self.budget.list(run[0].line, run) };
            fields.push((name.to_owned(), node));
        }
        let text: String = element
            .children()
            .filter(roxmltree::Node::is_text)
            .filter_map(|it| it.text())
            .collect();
        if fields.is_empty() {
            // `<diagonal/>` is a switch, but `<arrows/>` is an empty list.
            let name = element.tag_name().name();
            let is_switch = || {
                (!name.ends_with('s') || is_key(name, "diagonal")) && Role::of(name) == Role::Rule
            };
            let text = if text.is_empty() && name.len() > "cell".len() && is_switch() {
                "true".to_owned()
            } else {
                text
            };
            return Ok(Node::of_text(line, text));
        } else if !text.trim().is_empty() {
            fields.push(("value".to_owned(), Node::of_text(line, text)));
        }
        Ok(Node { line, value: Value::Map(fields) })
    }
}

/// Rows that are numbered in order, as by `<row n="1">`, need no numbers.
fn drop_labels(rows: &mut [Node]) {
    let label = |row: &Node| Some(row.fields()).filter(|it| it.len() > 1)?[0].1.number();
    let are_numbered =
        |first| (first..).zip(&*rows).all(|(number, row)| label(row) == Some(number));
    if are_numbered(0) || are_numbered(1) {
        for row in rows {
            if let Value::Map(fields) = &mut row.value {
                fields.remove(0);
            }
        }
    }
}
