//! Opens a file in its format. Lines of grids and rows of CSV are read as they come, and the rest
//! whole.

use std::collections::VecDeque;
use std::io;

use super::document::{DocumentParser, json, xml, yaml};
use super::import::{ImportSource, nonogram};
use super::lex::with_line_feeds;
use super::lines::{Lines, MAX_FILE_BYTES, MAX_FLAT_BYTES};
use super::node::Node;
use super::parsed::{Content, Parsed};
use super::rules::Rules;
use super::table::CsvTable;
use super::text::TextParser;
use super::{Format, Graph, Item, LineError, Notation, detect, links, map};

/// In a file that is read whole.
const MAX_IMPORTS: usize = 1 << 20;

/// What is left to read.
#[derive(Default)]
pub(super) enum Source {
    Text(Box<TextParser>),
    Table(Box<CsvTable>),
    #[default]
    Finished,
}

impl Source {
    /// What is read whole is appended to `found`.
    pub fn open(
        mut lines: Lines,
        chosen: Option<Format>,
        notation: &Notation,
        found: &mut VecDeque<Parsed>,
    ) -> io::Result<Self> {
        let ready = |item| Parsed::new(1, Content::Ready(item));
        let format = match detect::format(&mut lines, chosen)? {
            Some(Format::FlatZinc) => {
                found.push_back(ready(Item::FlatZinc(lines.take_rest(MAX_FLAT_BYTES)?)));
                return Ok(Self::Finished);
            }
            format if !notation.maps.is_empty() && format != Some(Format::Puzzle) => {
                let text =
                    with_line_feeds(&String::from_utf8_lossy(&lines.take_rest(MAX_FILE_BYTES)?));
                found.extend(boards(&text, &notation.maps));
                return Ok(Self::Finished);
            }
            None | Some(Format::Line | Format::Grid | Format::Fpuzzles) => {
                return Self::of_lines(lines, chosen, notation);
            }
            Some(format) => format,
        };
        let bytes = lines.take_rest(MAX_FILE_BYTES)?;
        if format == Format::Puzzle {
            found.extend(models(bytes).into_iter().map(Item::Model).map(ready));
            return Ok(Self::Finished);
        } else if format == Format::Dimacs {
            let graph = Graph::parse(&bytes, notation.skips_unknown);
            found.push_back(graph.map(Item::Graph).map_or_else(Parsed::malformed, ready));
            return Ok(Self::Finished);
        }
        let text = with_line_feeds(&String::from_utf8_lossy(&bytes));
        let as_lines = || Self::of_lines(Lines::of_text(bytes.clone()), None, notation);
        let read = |nodes: Vec<Node>| DocumentParser::new(notation.clone()).read(&nodes);
        let puzzles = match format {
            Format::Iss => limited(iss_puzzles(&text)),
            Format::Non => limited(nonogram::split(&text)),
            Format::Xml => {
                xml::parse(&text).map(|(root, comments)| commented(read(vec![root]), &comments))
            }
            Format::Yaml => match yaml::parse(&text).map(read) {
                // Titles and labelled rows may only look like YAML.
                Err(_) if chosen.is_none() && !text.contains(":\n") => return as_lines(),
                Ok(found) if chosen.is_none() && found.iter().all(Parsed::is_malformed) => {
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
        found.extend(puzzles.unwrap_or_else(|error| vec![Parsed::malformed(error)]));
        Ok(Self::Finished)
    }

    fn of_lines(mut lines: Lines, format: Option<Format>, notation: &Notation) -> io::Result<Self> {
        Ok(match CsvTable::open(&mut lines, notation)? {
            Some(table) => Self::Table(Box::new(table)),
            None => Self::Text(Box::new(TextParser::new(lines, notation.clone(), format))),
        })
    }

    /// Appends the next puzzles, which may be none. Returns false at the end of the input.
    pub fn read(&mut self, found: &mut VecDeque<Parsed>) -> io::Result<bool> {
        match self {
            Self::Text(text) => Ok(text.next()?.map(|next| found.push_back(next)).is_some()),
            Self::Table(table) => table.read(found),
            Self::Finished => Ok(false),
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
            Self::Table(table) => Ok(table.lines.is_ready()),
            Self::Finished => Ok(false),
        }
    }

    /// Whether it is known, without waiting, that nothing is left.
    pub fn is_finished(&mut self) -> io::Result<bool> {
        match self {
            Self::Text(text) => text.is_finished(),
            Self::Table(table) => table.lines.top_up(1).map(|()| table.lines.is_finished()),
            Self::Finished => Ok(true),
        }
    }

    pub fn take_warning(&mut self) -> Option<LineError> {
        if let Self::Text(text) = self { text.grids.lone_words.warning.take() } else { None }
    }
}

/// A comment of a document may be about any of its puzzles.
fn commented(mut puzzles: Vec<Parsed>, comments: &Rules) -> Vec<Parsed> {
    let rules = if puzzles.len() > 1 { comments.doubted() } else { comments.clone() };
    puzzles.iter_mut().for_each(|found| found.rules.inherit(&rules));
    puzzles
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

/// Blank lines or `---` part the maps, and each puzzle has one of each name. The last may lack some.
fn boards(text: &str, names: &[String]) -> Vec<Parsed> {
    let lines = Vec::from_iter((1..).zip(text.lines()));
    let blocks = Vec::from_iter(
        lines.split(|line| matches!(line.1.trim(), "" | "---")).filter(|it| !it.is_empty()),
    );
    let quoted = |block: &[(usize, &str)]| {
        let text = Vec::from_iter(block.iter().map(|line| line.1)).join("\n");
        let rows = map::rows(&text);
        let cause = match rows.iter().position(|row| row.len() != rows[0].len()) {
            _ if links::parse(block[0].1).is_some() => {
                "a link has its own rules, so --model does not apply to it".into()
            }
            _ if text.contains('"') => "a board cannot have quotation marks".into(),
            Some(at) => format!(
                "row {} of this board has {} cells, but its first has {}",
                at + 1,
                rows[at].len(),
                rows[0].len()
            ),
            None => return Ok(map::quoted(&rows)),
        };
        Err((block[0].0, cause))
    };
    let puzzle = |blocks: &[&[(usize, &str)]]| {
        let maps = names.iter().zip(blocks).map(|(name, block)| Ok((name.clone(), quoted(block)?)));
        let ready = |maps| Parsed::new(blocks[0][0].0, Content::Ready(Item::Maps(maps)));
        maps.collect::<Result<_, _>>().map_or_else(Parsed::malformed, ready)
    };
    blocks.chunks(names.len()).map(puzzle).collect()
}

/// The lines of a file are one puzzle, unless each has a shape, which a puzzle has only once.
fn iss_puzzles(file: &str) -> impl Iterator<Item = (usize, ImportSource)> {
    let lines = (1..).zip(file.lines().map(str::trim));
    let lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let are_several = lines.clone().nth(1).is_some();
    let is_whole =
        |line: &str| are_several && line.contains(".Shape~") || links::parse(line).is_some();
    let are_apart = lines.clone().all(|(_, line)| is_whole(line));
    lines.take(if are_apart { usize::MAX } else { 1 }).map(move |(line, own)| {
        let text = if are_apart { own } else { file };
        (line, links::parse(text).unwrap_or_else(|| ImportSource::Iss(text.to_owned())))
    })
}

fn limited(imports: impl Iterator<Item = (usize, ImportSource)>) -> Result<Vec<Parsed>, LineError> {
    let found = |(number, (line, source))| match number < MAX_IMPORTS {
        true => Ok(Parsed::new(line, Content::ImportSource(source))),
        false => {
            Err((line, format!("the file is past the limit of {MAX_IMPORTS} imported puzzles")))
        }
    };
    imports.enumerate().map(found).collect()
}
