//! Opens a file in its format. Lines of grids and rows of CSV are read as they come, and the rest whole.

use std::collections::VecDeque;
use std::io;

use super::borders::is_mostly_cells;
use super::csv::Table;
use super::document::{Documents, json, xml, yaml};
use super::graph::Graph;
use super::grids::{Grids, is_comment};
use super::import::{Foreign, Link, nonogram};
use super::item::{Format, Item, Notation};
use super::lines::Lines;
use super::node::Node;
use super::rules::{Content, Found, Rules};
use super::text::Text;
use super::{Flaw, detect};

/// In a file that is read whole.
const MAX_IMPORTS: usize = 1 << 20;

pub(super) enum Source {
    Text(Box<Text>),
    Table(Box<Rows>),
    Spent,
}

pub(super) struct Rows {
    lines: Lines,
    table: Table,
    documents: Documents,
    /// What the last title said.
    heading: Rules,
}

impl Source {
    /// What is read whole goes to `items` if it is a model or a graph, and otherwise to `found`.
    pub fn open(
        mut lines: Lines,
        chosen: Option<Format>,
        notation: &Notation,
        items: &mut VecDeque<Item>,
        found: &mut VecDeque<Found>,
    ) -> io::Result<Self> {
        let format = match detect::format(&mut lines, chosen)? {
            None | Some(Format::Line | Format::Grid | Format::Fpuzzles) => {
                return Self::of_lines(lines, chosen, notation);
            }
            Some(format) => format,
        };
        let bytes = lines.take_rest()?;
        if format == Format::Puzzle {
            items.extend(models(bytes).into_iter().map(Item::Model));
            return Ok(Self::Spent);
        } else if format == Format::Dimacs {
            let graph = Graph::parse(&bytes, notation.skips_unknown);
            items.push_back(
                graph.map_or_else(|(line, cause)| Item::Malformed(line, cause), Item::Graph),
            );
            return Ok(Self::Spent);
        }
        let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n");
        let as_lines = || Self::of_lines(Lines::of_text(bytes.clone()), None, notation);
        let read = |nodes: Vec<Node>| Documents::new(notation.clone()).read(&nodes);
        let puzzles = match format {
            Format::Iss => limited(iss_puzzles(&text)),
            Format::Non => limited(nonograms(&text)),
            Format::Xml => {
                xml::parse(&text).map(|(root, comments)| commented(read(vec![root]), &comments))
            }
            Format::Yaml => match yaml::parse(&text).map(read) {
                // Titles and labelled rows may only look like YAML.
                Err(_) if chosen.is_none() && !text.contains(":\n") => return as_lines(),
                Ok(found) if chosen.is_none() && found.iter().all(Found::is_malformed) => {
                    return as_lines();
                }
                parsed => parsed.map(|found| commented(found, &yaml::comments(&text))),
            },
            // Lists in a program's source are often not quite JSON, and read well as rows.
            _ if chosen.is_none() && !text.contains("\":") && !json::is_well_formed(&text) => {
                return as_lines();
            }
            _ => json::parse(&text, 1).map(read),
        };
        found.extend(puzzles.unwrap_or_else(|flaw| vec![Found::malformed(flaw)]));
        Ok(Self::Spent)
    }

    fn of_lines(mut lines: Lines, format: Option<Format>, notation: &Notation) -> io::Result<Self> {
        let Some((table, mut above)) = detect::table(&mut lines)? else {
            return Ok(Self::Text(Box::new(Text::new(Grids::new(
                lines,
                notation.clone(),
                format,
            )))));
        };
        let mut heading = Rules::default();
        while above > 0
            && let (line, Some(bytes)) = (lines.number(), lines.next()?)
        {
            let text = String::from_utf8_lossy(bytes);
            above -= usize::from(text.contains(char::is_alphabetic));
            if above > 0 {
                heading.extend(&said(line, &text));
            }
        }
        let documents = Documents::new(notation.clone());
        Ok(Self::Table(Box::new(Rows { lines, table, documents, heading })))
    }

    /// Appends the next puzzles, which may be none. Returns false at the end of the input.
    pub fn read(&mut self, found: &mut VecDeque<Found>) -> io::Result<bool> {
        match self {
            Self::Text(text) => Ok(text.next()?.map(|next| found.push_back(next)).is_some()),
            Self::Table(rows) => rows.read(found),
            Self::Spent => Ok(false),
        }
    }

    /// Appends the codes of up to `most` lines like the last. Returns whether there were any.
    pub fn take_clean_lines(&mut self, most: usize, codes: &mut Vec<u8>) -> io::Result<bool> {
        if let Self::Text(text) = self { text.take_clean_lines(most, codes) } else { Ok(false) }
    }

    /// Whether the next puzzle has begun to arrive.
    pub fn is_ready(&mut self) -> io::Result<bool> {
        match self {
            Self::Text(text) => text.is_ready(),
            Self::Table(rows) => Ok(rows.lines.is_ready()),
            Self::Spent => Ok(false),
        }
    }

    /// Whether it is known, without waiting, that nothing is left.
    pub fn is_finished(&mut self) -> io::Result<bool> {
        match self {
            Self::Text(text) => text.is_finished(),
            Self::Table(rows) => rows.lines.top_up(1).map(|()| rows.lines.is_finished()),
            Self::Spent => Ok(true),
        }
    }

    pub fn take_warning(&mut self) -> Option<Flaw> {
        if let Self::Text(text) = self { text.grids.strays.take_warning() } else { None }
    }
}

impl Rows {
    fn read(&mut self, found: &mut VecDeque<Found>) -> io::Result<bool> {
        let Some(row) = self.table.next(&mut self.lines)? else { return Ok(false) };
        if let Some(text) = row.text().filter(|text| !is_mostly_cells(text))
            && let title = said(row.line, text)
            && !title.is_empty()
        {
            self.heading = title;
            return Ok(true);
        }
        let mut puzzles = self.documents.read(std::slice::from_ref(&row));
        puzzles.iter_mut().for_each(|puzzle| puzzle.rules.inherit(&self.heading));
        found.extend(puzzles);
        Ok(true)
    }
}

/// A comment of a document may be about any of its puzzles.
fn commented(mut puzzles: Vec<Found>, comments: &Rules) -> Vec<Found> {
    let rules = if puzzles.len() > 1 { comments.doubted() } else { comments.clone() };
    puzzles.iter_mut().for_each(|found| found.rules.inherit(&rules));
    puzzles
}

fn said(line: usize, text: &str) -> Rules {
    if is_comment(text) { Rules::of_comment(line, text) } else { Rules::of_line(line, text) }
}

/// `generate` writes a line of `---` between model files. In a map, no model follows one.
fn models(mut bytes: Vec<u8>) -> Vec<Vec<u8>> {
    let (mut models, mut start, mut end, mut rule) = (Vec::new(), 0, 0, None);
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        let place = end..end + line.len();
        end = place.end;
        if line.trim_ascii() == b"---" {
            rule = Some(place);
        } else if !matches!(line.trim_ascii_start(), [] | [b'#', ..])
            && let Some(rule) = rule.take()
            && detect::opens_model(&String::from_utf8_lossy(line))
            && models.len() < MAX_IMPORTS
        {
            models.push(bytes[start..rule.start].to_vec());
            start = rule.end;
        }
    }
    bytes.drain(..start);
    models.push(bytes);
    models
}

/// The lines of a file are one puzzle, unless each has a shape, which a puzzle has only once.
fn iss_puzzles(file: &str) -> impl Iterator<Item = (usize, Foreign)> {
    let lines = (1..).zip(file.lines().map(str::trim));
    let lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let are_apart =
        lines.clone().all(|(_, line)| line.contains(".Shape~") || Link::parse(line).is_some());
    lines.take(if are_apart { usize::MAX } else { 1 }).map(move |(line, own)| {
        let text = if are_apart { own } else { file };
        (line, Foreign::Link(Link::parse(text).unwrap_or_else(|| Link::Iss(text.to_owned()))))
    })
}

fn nonograms(file: &str) -> impl Iterator<Item = (usize, Foreign)> {
    let mut lines = (1..).zip(file.lines()).peekable();
    std::iter::from_fn(move || {
        while lines.next_if(|line| line.1.trim().is_empty()).is_some() {}
        let first = lines.peek()?.0;
        let own = lines.by_ref().take_while(|line| line.1.trim() != nonogram::DIVIDER);
        Some((first, Foreign::Nonogram(own.flat_map(|line| [line.1, "\n"]).collect())))
    })
}

fn limited(imports: impl Iterator<Item = (usize, Foreign)>) -> Result<Vec<Found>, Flaw> {
    let found = |(number, (line, foreign))| match number < MAX_IMPORTS {
        true => Ok(Found::new(line, Content::Foreign(foreign))),
        false => {
            Err((line, format!("the file is past the limit of {MAX_IMPORTS} imported puzzles")))
        }
    };
    imports.enumerate().map(found).collect()
}
