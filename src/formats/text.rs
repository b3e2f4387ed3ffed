//! Gives each puzzle of a text the lines that are about it: its title above, and its clues below.

use std::io;

use super::grids::{Grids, Piece};
use super::item::Notation;
use super::lines::Lines;
use super::rules::{Claim, Found, Meaning, Rules};

/// More than any puzzle has around it, even with a line for each of its cages.
const MAX_PARTS: usize = 1 << 15;

/// A puzzle is not held up by more lines that say nothing.
const MAX_IDLE_PARTS: usize = 256;

/// A line between two puzzles.
enum Part {
    Gap,
    /// It says nothing of the rules. These are its letters.
    Note(String),
    /// It holds for the puzzles under it.
    Title(Rules),
    /// It belongs to one puzzle.
    Clue(Rules),
}

pub(super) struct Text {
    pub grids: Grids,
    /// What stands above the next puzzle, and that puzzle if it has been read.
    above: Vec<Part>,
    next: Option<Found>,
    heading: Heading,
    /// Whether the last puzzle had clues, and then whether they stood above it.
    had_clues_above: Option<bool>,
    /// The last puzzle was handed out before the lines under it had arrived.
    was_early: bool,
}

impl Text {
    pub fn new(grids: Grids) -> Self {
        let heading = Heading::default();
        Self {
            grids,
            above: Vec::new(),
            next: None,
            heading,
            had_clues_above: None,
            was_early: false,
        }
    }

    pub fn of_fields(notation: Notation) -> Self {
        Self::new(Grids::new(Lines::of_text(Vec::new()), notation, None))
    }

    /// The puzzles in the texts of a field, each of which comes with its line in the file.
    pub fn read_field(&mut self, texts: &[(usize, &str)]) -> Vec<Found> {
        if let [(line, text)] = *texts
            && let Some(found) = self.grids.clean_line(line, text)
        {
            return vec![found];
        }
        self.grids.restart(texts);
        (self.heading, self.had_clues_above) = Default::default();
        // Nothing can go wrong in reading from memory.
        std::iter::from_fn(|| self.next().ok()?).collect()
    }

    pub fn next(&mut self) -> io::Result<Option<Found>> {
        let mut above = std::mem::take(&mut self.above);
        if self.next.is_none() {
            self.next = self.read_to_puzzle(&mut above, true)?;
        }
        if std::mem::take(&mut self.was_early) {
            let late = clues(&above.drain(..self.end_of_clues(&above)).collect::<Vec<_>>());
            if let Some(found) = Found::without_grid(&late) {
                self.above = above;
                return Ok(Some(found));
            }
        }
        let Some(mut found) = self.next.take() else {
            self.heading.see(&above);
            let mut rules = clues(&above);
            let is_unused = !rules.is_empty();
            rules.inherit(&self.heading.rules);
            return Ok(Found::of_cages(&rules)
                .or_else(|| Found::without_grid(&rules))
                .filter(|_| is_unused));
        };
        let has_title = self.heading.see(&above);
        let mut own = clues(&above);
        let shares_clues = own.is_empty() && self.had_clues_above == Some(true) && !has_title;
        self.had_clues_above = (!own.is_empty()).then_some(true).or(self.had_clues_above);

        let mut below = self.read_below()?;
        let is_last = self.next.is_none() && !self.was_early;
        let end = match () {
            () if is_last => below.len(),
            () if !own.is_empty() => 0,
            () => self.end_of_clues(&below),
        };
        self.above = below.split_off(end);
        for part in &below {
            if let Part::Title(rules) | Part::Clue(rules) = part {
                own.extend(rules);
            }
        }
        if !is_last && let Some(doubt) = self.doubt(&below, has_title) {
            own = Rules::default();
            own.extend(&doubt);
        }
        if below.iter().any(|part| matches!(part, Part::Clue(_))) {
            self.had_clues_above = Some(false);
        } else if shares_clues {
            own.add(
                found.line,
                "the grid",
                Claim::Unread("has no clues of its own, unlike the one before it"),
            );
        } else if has_title && own.is_empty() {
            self.had_clues_above = None;
        }
        found.rules.extend(&own);
        found.rules.inherit(&self.heading.rules);
        Ok(Some(found))
    }

    /// The lines under a puzzle, and the next puzzle. A program may be waiting for the answer, so
    /// only what has arrived is read, unless clues are to be expected.
    fn read_below(&mut self) -> io::Result<Vec<Part>> {
        let mut below = Vec::new();
        if !self.grids.has_clean_line() {
            let expects =
                [Meaning::Cages, Meaning::Regions].iter().any(|&it| self.heading.rules.names(it));
            let waits = self.had_clues_above.map_or(expects, |were_above| !were_above);
            self.next = self.read_to_puzzle(&mut below, waits)?;
        }
        self.was_early = self.next.is_none() && !self.grids.is_drained();
        Ok(below)
    }

    fn read_to_puzzle(
        &mut self,
        parts: &mut Vec<Part>,
        mut waits: bool,
    ) -> io::Result<Option<Found>> {
        while (waits || (parts.len() < MAX_IDLE_PARTS && self.grids.is_ready()?))
            && let Some(piece) = self.grids.next()?
        {
            let part = match piece {
                Piece::Puzzle(found) => return Ok(Some(found)),
                Piece::Gap => Part::Gap,
                Piece::Note(text, rules) if rules.is_empty() => {
                    Part::Note(text.chars().filter(|symbol| symbol.is_alphabetic()).collect())
                }
                Piece::Note(_, rules) if rules.has_clues() => Part::Clue(rules),
                Piece::Note(_, rules) => Part::Title(rules),
            };
            waits |= matches!(part, Part::Title(_) | Part::Clue(_));
            let is_crowded = parts.len() >= MAX_PARTS;
            match (parts.last_mut(), part) {
                (Some(Part::Clue(last)), Part::Clue(rules)) => last.extend(&rules),
                (
                    Some(Part::Title(last) | Part::Clue(last)),
                    Part::Title(rules) | Part::Clue(rules),
                ) if is_crowded => last.extend(&rules),
                (_, Part::Gap | Part::Note(_)) if is_crowded => {}
                (_, part) => parts.push(part),
            }
        }
        Ok(None)
    }

    /// How many of the lines under a puzzle are its own: its clues, up to the next title.
    fn end_of_clues(&self, below: &[Part]) -> usize {
        let is_name = |part: &Part| matches!(part, Part::Title(rules) if rules.has_names());
        let untitled = &below[..below.iter().position(is_name).unwrap_or(below.len())];
        let is_own =
            |part: &Part| matches!(part, Part::Clue(_)) && self.had_clues_above != Some(true);
        untitled.iter().rposition(is_own).map_or(0, |last| last + 1)
    }

    /// Titles come first and clues last, unless the empty lines say otherwise. Then neither puzzle
    /// is sure of them.
    fn doubt(&mut self, below: &[Part], has_title: bool) -> Option<Rules> {
        let is_gap = |part: &Part| matches!(part, Part::Gap);
        let first_gap = self.above.iter().position(is_gap);
        let caption = self.above[..first_gap.unwrap_or(0)].iter_mut().find_map(|part| match part {
            Part::Title(rules) if !has_title && rules.has_names() && below.is_empty() => {
                Some(rules)
            }
            _ => None,
        });
        if let Some(rules) = caption {
            *rules = rules.doubted();
            return Some(rules.clone());
        }
        let touches_next = self.above.is_empty() && self.next.is_some() && below.iter().any(is_gap);
        let doubted =
            (touches_next && self.had_clues_above.is_none()).then(|| clues(below).doubted())?;
        self.next.as_mut()?.rules.extend(&doubted);
        Some(doubted)
    }

    /// Appends the codes of up to `most` lines like the last. Returns whether there were any.
    pub fn take_clean_lines(&mut self, most: usize, codes: &mut Vec<u8>) -> io::Result<bool> {
        let is_idle =
            self.next.is_none() && self.above.is_empty() && self.had_clues_above.is_none();
        Ok(is_idle && self.grids.take_clean_lines(most, codes)?)
    }

    /// Whether the next puzzle has begun to arrive.
    pub fn is_ready(&mut self) -> io::Result<bool> {
        if self.next.is_none() && !self.grids.has_clean_line() {
            let mut above = std::mem::take(&mut self.above);
            self.next = self.read_to_puzzle(&mut above, false)?;
            self.above = above;
        }
        Ok(self.next.is_some() || self.grids.has_clean_line())
    }

    pub fn is_finished(&mut self) -> io::Result<bool> {
        Ok(!self.is_ready()? && self.grids.is_drained() && clues(&self.above).is_empty())
    }
}

fn clues(parts: &[Part]) -> Rules {
    let mut all = Rules::default();
    for part in parts {
        if let Part::Clue(rules) = part {
            all.extend(rules);
        }
    }
    all
}

/// The titles in force.
#[derive(Default)]
struct Heading {
    rules: Rules,
    /// Those of them that stood above another title, and so may be about the whole file.
    outer: Rules,
    /// The notes between them and their first puzzle. `Grid 02` goes on from `Grid 01`.
    notes: Vec<String>,
}

impl Heading {
    /// Looks at the lines above a puzzle. Returns whether they name its kind.
    fn see(&mut self, above: &[Part]) -> bool {
        let titles: Vec<&Rules> = above
            .iter()
            .filter_map(|it| if let Part::Title(rules) = it { Some(rules) } else { None })
            .collect();
        let named = titles.iter().filter(|title| title.has_names()).count();
        let is_name = |part: &Part| matches!(part, Part::Title(rules) if rules.has_names());
        let notes = above.iter().skip(above.iter().position(is_name).unwrap_or(0));
        let mut notes =
            notes.filter_map(|it| if let Part::Note(text) = it { Some(text) } else { None });
        let mut rules = Rules::default();
        titles.iter().for_each(|title| rules.extend(title));
        if named > 0 {
            if named == 1 {
                rules.inherit(&self.outer.doubted());
            } else {
                self.outer = titles[0].only_names();
            }
            (self.rules, self.notes) = (rules, notes.take(64).cloned().collect());
            return true;
        } else if !titles.is_empty() {
            rules.extend(&self.rules.only_names());
            self.rules = rules;
        }
        if !self.rules.is_empty()
            && notes.any(|note| !note.is_empty() && !self.notes.contains(note))
        {
            self.rules = self.rules.doubted();
        }
        false
    }
}
