//! Tells what a file is, and hands out its puzzles in batches.

use std::collections::VecDeque;
use std::io::{self, Cursor, Read};

use super::graph::{self, Graph};
use super::grids::{Grids, is_comment};
use super::import::{Foreign, Link, fpuzzles, iss};
use super::item::{Batch, Format, Item, Notation};
use super::json::{self, Json, Listing, Places};
use super::lines::Lines;
use super::{Flaw, MAX_MODEL_BYTES, utf16};

/// The words that a model file can begin with.
const MODEL_OPENERS: [&str; 9] =
    ["pencilmark ", "use ", "param ", "var ", "helper ", "let ", "rule ", "define ", "require "];
/// The fewest cells of a puzzle that is given in place of a file's name.
const MIN_ARGUMENT_CELLS: usize = 16;
/// In a file that is read whole.
const MAX_IMPORTS: usize = 1 << 20;

pub(crate) struct Reader {
    grids: Grids,
    format: Option<Format>,
    /// A read may wait for whoever writes the stream, so puzzles in hand are answered first.
    may_block: bool,
    has_begun: bool,
    /// What has been read, and comes before the rest.
    held: VecDeque<Item>,
    /// Each with its line. They may expand a great deal, so each is imported only in its turn.
    imports: VecDeque<(usize, Foreign)>,
}

/// Whether what was given as the name of a file is a puzzle itself.
pub(crate) fn is_puzzle(text: &str) -> bool {
    let is_cell = |byte: u8| byte.is_ascii_digit() || byte == b'.';
    (text.len() >= MIN_ARGUMENT_CELLS && text.bytes().all(is_cell))
        || Link::parse(text).is_some()
        || is_for_iss(text)
}

impl Reader {
    pub fn new(
        input: Box<dyn Read + Send>,
        may_block: bool,
        format: Option<Format>,
        notation: Notation,
    ) -> Self {
        let grids = Grids::new(Lines::new(input), notation, format);
        let (held, imports) = Default::default();
        Self { grids, format, may_block, has_begun: false, held, imports }
    }

    /// The next item, with at most `most` puzzles in it.
    pub fn next(&mut self, most: usize) -> io::Result<Option<Item>> {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.begin()?;
        }
        if let Some((line, foreign)) = self.imports.pop_front() {
            return Ok(Some(Item::imported(line, foreign.read(self.grids.notation.skips_unknown))));
        }
        match self.held.pop_front().map_or_else(|| self.grids.next(), |held| Ok(Some(held)))? {
            Some(Item::Grids(first)) => Ok(Some(Item::Grids(self.gather(first, most)?))),
            other => Ok(other),
        }
    }

    /// Whether it is known, without waiting, that nothing is left.
    pub fn is_finished(&mut self) -> bool {
        self.held.is_empty()
            && self.imports.is_empty()
            && self.grids.is_finished(self.may_block).unwrap_or(false)
    }

    /// What was odd about the lines read so far, unless it has been told.
    pub fn take_warning(&mut self) -> Option<Flaw> {
        self.grids.strays.take_warning()
    }

    /// Most forms are read line by line, as they come. The others are read here, whole.
    fn begin(&mut self) -> io::Result<()> {
        if utf16::byte_order(self.grids.lines().opening()?).is_some() {
            let text = utf16::decode(&self.take_all()?).unwrap_or_default();
            self.read_on_from(text.into());
        }
        let first = self.grids.lines().peek_past(|line| line.is_empty() || is_comment(line))?;
        let first = first.unwrap_or_default();
        if first.contains('\0') {
            let cause = "this is not a text file; save it as plain text or CSV";
            return Err(io::Error::other(cause));
        }
        let format = match self.format {
            Some(Format::Fpuzzles) if first.starts_with(['{', '[']) => Some(Format::Json),
            None => self.opened_by(&first)?,
            chosen => chosen,
        };
        let item = match format {
            None | Some(Format::Line | Format::Grid | Format::Fpuzzles) => return Ok(()),
            Some(Format::Json) => return self.read_json(),
            Some(Format::Puzzle) => return self.read_models(),
            Some(Format::Dimacs) => Graph::parse(&self.take_all()?)
                .map_or_else(|(line, cause)| Item::Malformed(line, cause), Item::Graph),
            Some(Format::Iss) => return self.read_iss(),
        };
        self.held.push_back(item);
        Ok(())
    }

    fn opened_by(&mut self, line: &str) -> io::Result<Option<Format>> {
        let lines = self.grids.lines();
        if opens_model(line) {
            return Ok(Some(Format::Puzzle));
        } else if json::may_open(line) {
            return Ok(Some(Format::Json));
        } else if Link::parse(line).is_some() {
            return Ok(None);
        } else if is_for_iss(&lines.sample()) {
            return Ok(Some(Format::Iss));
        }
        // A graph's comment looks like a row that begins with the symbol `c`, so what follows decides.
        let is_graph = match graph::is_comment(line) {
            true => lines.peek_past(graph::is_comment)?.is_some_and(|at| graph::opens_graph(&at)),
            false => graph::opens_graph(line),
        };
        Ok(is_graph.then_some(Format::Dimacs))
    }

    fn take_all(&mut self) -> io::Result<Vec<u8>> {
        self.grids.lines().take_rest(MAX_MODEL_BYTES)
    }

    fn read_on_from(&mut self, text: Vec<u8>) {
        *self.grids.lines() = Lines::new(Box::new(Cursor::new(text)));
        self.may_block = false;
    }

    /// `generate` writes a line of `---` between model files. In a map, no model follows one.
    fn read_models(&mut self) -> io::Result<()> {
        let mut bytes = self.take_all()?;
        let (mut start, mut end, mut rule) = (0, 0, None);
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            let place = end..end + line.len();
            end = place.end;
            if line.trim_ascii() == b"---" {
                rule = Some(place);
            } else if !matches!(line.trim_ascii_start(), [] | [b'#', ..])
                && let Some(rule) = rule.take()
                && opens_model(&String::from_utf8_lossy(line))
                && self.held.len() < MAX_IMPORTS
            {
                self.held.push_back(Item::Model(bytes[start..rule.start].to_vec()));
                start = rule.end;
            }
        }
        bytes.drain(..start);
        self.held.push_back(Item::Model(bytes));
        Ok(())
    }

    fn read_json(&mut self) -> io::Result<()> {
        let bytes = self.take_all()?;
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_start_matches('\u{feff}');
        let documents = match Json::documents(text) {
            Ok(documents) => documents,
            // Lists in a program's source are often not quite JSON, and read well as rows.
            Err(_) if self.format.is_none() && !text.contains("\":") => {
                self.read_on_from(bytes);
                return Ok(());
            }
            Err(error) => {
                let cause = format!("this is not valid JSON: {error}");
                self.held.push_back(Item::Malformed(error.line(), cause));
                return Ok(());
            }
        };
        let puzzles = || documents.iter().flat_map(|&it| it.items().unwrap_or_else(|| vec![it]));
        if self.format == Some(Format::Fpuzzles) || puzzles().any(fpuzzles::recognises) {
            let mut places = Places::new(text);
            let placed = |json| (places.line_of(json), Foreign::Json(json.0.to_owned()));
            self.imports.extend(puzzles().map(placed).take(MAX_IMPORTS + 1));
            self.limit_imports();
            return Ok(());
        }
        match Listing::new(text, &documents) {
            Ok(Listing { text, origins, .. }) => {
                self.read_on_from(text.into());
                self.grids.renumber(origins);
            }
            Err((line, cause)) => self.held.push_back(Item::Malformed(line, cause)),
        }
        Ok(())
    }

    fn limit_imports(&mut self) {
        if let Some(&(line, _)) = self.imports.get(MAX_IMPORTS) {
            let cause = format!("the file is past the limit of {MAX_IMPORTS} imported puzzles");
            self.held.push_back(Item::Malformed(line, cause));
            self.imports.clear();
        }
    }

    /// The lines of a file are one puzzle, unless each has a shape, which a puzzle has only once.
    fn read_iss(&mut self) -> io::Result<()> {
        let bytes = self.take_all()?;
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_start_matches('\u{feff}');
        let lines = (1..).zip(text.lines().map(str::trim));
        let lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let is_whole = |line: &str| line.contains(".Shape~") || Link::parse(line).is_some();
        let link = |text: &str| {
            Foreign::Link(Link::parse(text).unwrap_or_else(|| Link::Iss(text.to_owned())))
        };
        if lines.clone().all(|(_, line)| is_whole(line)) {
            self.imports.extend(lines.map(|(line, text)| (line, link(text))).take(MAX_IMPORTS + 1));
            self.limit_imports();
        } else {
            self.imports.extend(lines.take(1).map(|(line, _)| (line, link(text))));
        }
        Ok(())
    }

    fn gather(&mut self, mut batch: Batch, most: usize) -> io::Result<Batch> {
        while batch.len() < most {
            if self.grids.take_clean_lines(most - batch.len(), &mut batch.codes, self.may_block)? {
                continue;
            } else if self.may_block && !self.grids.is_ready()? {
                break;
            }
            match self.grids.next()? {
                Some(Item::Grids(next)) if next.shape == batch.shape => {
                    batch.codes.extend(next.codes);
                }
                other => {
                    self.held.extend(other);
                    break;
                }
            }
        }
        Ok(batch)
    }
}

/// ISS drops all spaces, so a short CSV file or a title's underline could pass for its short forms.
fn is_for_iss(text: &str) -> bool {
    let is_lookalike =
        !text.contains(['~', '^', '<']) && (text.contains(',') || text.contains("=="));
    !is_lookalike && iss::recognises(text)
}

fn opens_model(line: &str) -> bool {
    MODEL_OPENERS.iter().any(|opener| line.starts_with(opener))
        || (line.starts_with("grid ") && line.contains(" by ") && line.contains(" of "))
}
