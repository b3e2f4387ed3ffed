//! Hands out the puzzles of a file in batches, whatever its format.

use std::collections::VecDeque;
use std::io::{self, Read};

use hashbrown::HashSet;

use super::import::samurai;
use super::lines::Lines;
use super::parsed::{Content, Parsed};
use super::source::Source;
use super::vocabulary::Meaning;
use super::{Batch, Format, Grid, Item, LineError, Notation};
use crate::platform::Readiness;

/// Five grids that agree on so many givens where they overlap do not do so by chance.
const MIN_SHARED_GIVENS: usize = 4;
/// Each row of a table may give cause for the same warning, or for one of its own.
const MAX_WARNINGS: usize = 100;

#[derive(Default)]
pub(crate) struct Reader {
    /// The input, until the first puzzle is asked for.
    unopened: Option<(Lines, Option<Format>)>,
    source: Source,
    notation: Notation,
    /// What ended the last batch, and comes next.
    peeked: Option<Item>,
    found: VecDeque<Parsed>,
    /// No grid has yet been found to stand by itself.
    may_be_samurai: bool,
    warnings: Vec<LineError>,
    reported: HashSet<String>,
}

impl Reader {
    /// With its `readiness`, puzzles in hand are handed out before more are awaited.
    pub fn new(
        input: Box<dyn Read + Send>,
        readiness: Option<Readiness>,
        format: Option<Format>,
        notation: Notation,
    ) -> Self {
        let unopened = Some((Lines::new(input, readiness), format));
        Self { unopened, notation, may_be_samurai: true, ..Self::default() }
    }

    /// The next item, with at most `most` puzzles in it. An error ends the input. If the text is
    /// at fault rather than the stream, it wraps an [`Error`](crate::Error) of the true kind.
    pub fn next(&mut self, most: usize) -> io::Result<Option<Item>> {
        if let Some((lines, format)) = self.unopened.take() {
            self.source = Source::open(lines, format, &self.notation, &mut self.found)?;
        }
        match self.next_item()? {
            Some(Item::Grids(first)) => Ok(Some(Item::Grids(self.gather(first, most)?))),
            other => Ok(other),
        }
    }

    /// Whether it is known, without waiting, that nothing is left.
    pub fn is_finished(&mut self) -> bool {
        self.peeked.is_none() && self.found.is_empty() && self.source.is_finished().unwrap_or(false)
    }

    /// What was odd about the lines read so far, unless it has been reported.
    pub fn take_warnings(&mut self) -> Vec<LineError> {
        self.warnings.drain(..).chain(self.source.take_warning()).collect()
    }

    fn next_item(&mut self) -> io::Result<Option<Item>> {
        if let Some(item) = self.peeked.take() {
            return Ok(Some(item));
        }
        self.read_ahead(1, true)?;
        let Some(found) = self.take_samurai()?.or_else(|| self.found.pop_front()) else {
            return Ok(None);
        };
        let warn = |(line, cause): LineError| {
            if self.reported.len() < MAX_WARNINGS && self.reported.insert(cause.clone()) {
                self.warnings.push((line, cause));
            }
        };
        let item = found.into_item(&self.notation, warn);
        Ok(Some(item.unwrap_or_else(|(line, cause)| Item::Malformed(line, cause))))
    }

    /// Until `len` puzzles are in hand, or no more have arrived.
    fn read_ahead(&mut self, len: usize, waits: bool) -> io::Result<()> {
        while self.found.len() < len
            && (waits || self.source.is_ready()?)
            && self.source.read(&mut self.found)?
        {}
        Ok(())
    }

    /// Five grids are one samurai if they are called so, or plainly overlap.
    fn take_samurai(&mut self) -> io::Result<Option<Parsed>> {
        fn codes(found: &Parsed) -> Option<&[u8]> {
            let Content::Grid(Grid::Givens(batch)) = &found.content else { return None };
            (batch.shape.side == 9).then_some(&batch.codes)
        }
        let Some(first) = self.found.front().filter(|first| codes(first).is_some()) else {
            return Ok(None);
        };
        let (line, is_named) = (first.line, first.rules.names(Meaning::Samurai));
        if !is_named && !std::mem::take(&mut self.may_be_samurai) {
            return Ok(None);
        }
        self.read_ahead(5, is_named)?;
        let grids: Vec<&[u8]> = self.found.iter().take(5).map_while(codes).collect();
        let joined = grids.try_into().ok().and_then(samurai::join);
        let Some((codes, _)) =
            joined.filter(|&(_, shared)| is_named || shared >= MIN_SHARED_GIVENS)
        else {
            return Ok(None);
        };
        let rules = self.found.iter().take(5).map(|part| &part.rules).collect();
        self.found.drain(..5);
        self.may_be_samurai = true;
        Ok(Some(Parsed { line, content: Content::Samurai(codes), rules }))
    }

    /// Adds the grids of the same shape that follow, as far as they have arrived.
    fn gather(&mut self, mut batch: Batch, most: usize) -> io::Result<Batch> {
        while batch.len() < most && self.peeked.is_none() {
            let is_idle = self.found.is_empty();
            if is_idle && self.source.take_clean_lines(most - batch.len(), &mut batch.codes)? {
                continue;
            } else if is_idle && !self.source.is_ready()? {
                break;
            }
            match self.next_item()? {
                Some(Item::Grids(next)) if next.shape == batch.shape => {
                    batch.codes.extend(next.codes)
                }
                Some(other) => self.peeked = Some(other),
                None => break,
            }
        }
        Ok(batch)
    }
}
