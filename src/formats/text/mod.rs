//! Gives each puzzle of a text the lines that are about it: its title above, and its clues below.

mod between;
mod heading;

use std::io;
use std::mem::take;

use super::grids::{Event, GridParser};
use super::lines::Lines;
use super::parsed::Parsed;
use super::rules::{Claim, Rules};
use super::vocabulary::Meaning;
use super::{Format, Notation};
use between::Between;
use heading::Heading;

/// A puzzle is not held up by more lines that say nothing.
const MAX_IDLE_LINES: usize = 256;
const LACKS_CLUES: Claim = Claim::Unread("has no clues of its own, unlike the one before it");

/// Where a text has the clues of its puzzles.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Above,
    Below,
}

#[derive(Default)]
pub(super) struct TextParser {
    pub grids: GridParser,
    /// What stands above the next puzzle, and that puzzle if it has been read.
    above: Between,
    next: Option<Parsed>,
    heading: Heading,
    clue_side: Option<Side>,
    /// The last puzzle was handed out without a look at all the lines under it.
    was_early: bool,
}

impl TextParser {
    pub fn new(lines: Lines, notation: Notation, format: Option<Format>) -> Self {
        Self { grids: GridParser::new(lines, notation, format), ..Self::default() }
    }

    /// The puzzles in the texts of a field, each of which comes with its line in the file.
    pub fn read_field(&mut self, texts: &[(usize, &str)]) -> Vec<Parsed> {
        if let [(line, text)] = *texts
            && let Some(found) = self.grids.clean_line(line, text)
        {
            return vec![found];
        }
        self.grids.input.restart(texts);
        (self.heading, self.clue_side) = Default::default();
        // Nothing can go wrong in reading from memory.
        std::iter::from_fn(|| self.next().ok()?).collect()
    }

    pub fn next(&mut self) -> io::Result<Option<Parsed>> {
        self.read_to_puzzle(true)?;
        if take(&mut self.was_early)
            && let Some(late) = Parsed::without_grid(&self.take_clues_below().clues())
        {
            return Ok(Some(late));
        }
        let above = take(&mut self.above);
        let (has_title, mut clues) = (self.heading.update(&above), above.clues());
        let Some(mut found) = self.next.take() else {
            let has_clues = !clues.is_empty();
            clues.inherit(&self.heading.rules);
            let orphan = Parsed::of_cages(&clues).or_else(|| Parsed::without_grid(&clues));
            return Ok(orphan.filter(|_| has_clues));
        };
        if !clues.is_empty() {
            self.clue_side = Some(Side::Above);
        } else if has_title {
            self.clue_side = None;
        } else if self.clue_side == Some(Side::Above) {
            clues.add(found.line, "the grid", LACKS_CLUES);
        }
        found.rules.extend(&clues);
        found.rules.extend(&self.read_below(has_title)?);
        found.rules.inherit(&self.heading.rules);
        Ok(Some(found))
    }

    /// What the lines under a puzzle say of it. Titles come first and clues last, unless the empty
    /// lines say otherwise. Then neither that puzzle nor the next is sure of them.
    fn read_below(&mut self, has_title: bool) -> io::Result<Rules> {
        let is_called = |meaning| self.heading.rules.names(meaning);
        let expects_clues = match self.clue_side {
            Some(side) => side == Side::Below,
            None => is_called(Meaning::Cages) || is_called(Meaning::Regions),
        };
        if !self.grids.has_clean_line() {
            self.read_to_puzzle(expects_clues)?;
        }
        self.was_early = self.next.is_none() && !self.grids.input.is_at_end();
        let is_last = self.next.is_none() && !self.was_early;
        let below = if is_last { take(&mut self.above) } else { self.take_clues_below() };
        let mut rules = below.clues();
        if !rules.is_empty() {
            let touches_next = self.clue_side.is_none() && self.above.len() == 0 && below.has_gap();
            if let Some(next) = self.next.as_mut().filter(|_| touches_next) {
                rules = rules.doubted();
                next.rules.extend(&rules);
            }
            self.clue_side = Some(Side::Below);
        } else if let Some(caption) = self.above.caption().filter(|_| !has_title) {
            *caption = caption.doubted();
            rules.extend(caption);
        }
        below.titles().for_each(|title| rules.extend(title));
        Ok(rules)
    }

    fn take_clues_below(&mut self) -> Between {
        match self.clue_side {
            Some(Side::Above) => Between::default(),
            _ => self.above.take_leading_clues(),
        }
    }

    /// Fills `above` and `next`. A program may be waiting for an answer, so unless this `waits`, or
    /// meets a line about the rules, it reads only what has arrived.
    fn read_to_puzzle(&mut self, mut waits: bool) -> io::Result<()> {
        while self.next.is_none()
            && (waits || (self.above.len() < MAX_IDLE_LINES && self.grids.input.is_ready()?))
        {
            match self.grids.next()? {
                Some(Event::Puzzle(found)) => self.next = Some(found),
                Some(Event::Gap) => self.above.push_gap(),
                Some(Event::Note(text, rules)) => {
                    waits |= !rules.is_empty();
                    self.above.push(&text, rules);
                }
                None => break,
            }
        }
        Ok(())
    }

    /// Appends the codes of up to `most` lines like the last. Returns whether there were any.
    pub fn take_clean_lines(&mut self, most: usize, codes: &mut Vec<u8>) -> io::Result<bool> {
        let is_idle =
            self.next.is_none() && self.above.len() == 0 && self.clue_side != Some(Side::Above);
        Ok(is_idle && self.grids.take_clean_lines(most, codes)?)
    }

    /// Whether the next puzzle has begun to arrive.
    pub fn is_ready(&mut self) -> io::Result<bool> {
        if !self.grids.has_clean_line() {
            self.read_to_puzzle(false)?;
        }
        Ok(self.next.is_some() || self.grids.has_clean_line())
    }

    pub fn is_finished(&mut self) -> io::Result<bool> {
        Ok(!self.is_ready()? && self.grids.input.is_at_end() && self.above.clues().is_empty())
    }
}
