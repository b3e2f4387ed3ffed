//! Reads and changes what is written as a map: the givens, and the words of a board.

use std::ops::Range;

use super::document::{Cell, Document, Sketch, name, named_cells};
use crate::drawing::Figure;
use crate::error::{Error, Result};
use crate::formats::map;
use crate::language::outline::Statement;
use crate::network::{Erasure, Grid, Parameter};
use crate::splice::{Splice, span_of, spliced};
use crate::tasks::setting::erased;

pub(super) const BLANK: &str = ".";
const GIVENS: &str = "givens";

pub(super) struct Map<'a> {
    /// Row by row. They are slices of the document if the map is written out there.
    pub words: Vec<&'a str>,
    width: usize,
    is_written_out: bool,
}

impl<'a> Map<'a> {
    /// One that is nowhere in the text yet.
    pub fn new(words: Vec<&'a str>, width: usize) -> Self {
        Self { words, width, is_written_out: false }
    }

    /// As `givens` and `regions` read it.
    fn on_grid(text: &'a str, is_written_out: bool, grid: &Grid) -> Option<Self> {
        let mut words = vec![BLANK; grid.cells.len()];
        map::on_grid(text, grid).ok()?.into_iter().for_each(|(at, word)| words[at] = word);
        Some(Self { words, width: grid.width, is_written_out })
    }

    /// The whole map with some other words, as raw text.
    pub fn quoted(&self, changes: &[(usize, &str)]) -> String {
        let mut words = self.words.clone();
        changes.iter().for_each(|&(at, word)| words[at] = word);
        map::quoted(&Vec::from_iter(words.chunks(self.width)))
    }

    /// The same change with the layout kept, if each new word is as long as the old.
    pub fn in_place(&self, text: &str, changes: &[(usize, &str)]) -> Option<Vec<Splice>> {
        let splice = |&(at, word): &(usize, &str)| {
            let old = self.words[at];
            let is_inside =
                self.is_written_out && text.as_bytes().as_ptr_range().contains(&old.as_ptr());
            let fits =
                old.chars().count() == word.chars().count() && !word.contains(['\\', '{', '}']);
            (is_inside && fits).then(|| (span_of(text, old), word.to_owned()))
        };
        changes.iter().map(splice).collect()
    }

    /// It is cut at the right and the bottom, or filled out there with one word.
    pub fn resized(&self, height: usize, width: usize, filler: &'a str) -> Self {
        let row = |at| self.words.chunks(self.width).nth(at).unwrap_or_default();
        let word = |at: usize| row(at / width).get(at % width).copied().unwrap_or(filler);
        Self::new((0..height * width).map(word).collect(), width)
    }
}

impl Document {
    /// What is between the quotes of an expression, if that is all its value.
    fn literal(&self, span: &Range<usize>) -> Option<&str> {
        let code = &self.text[span.clone()];
        let inside = |quotes| {
            code.strip_prefix(quotes)?.strip_suffix(quotes).filter(|it: &&str| !it.contains(quotes))
        };
        inside(r#"""""#).or_else(|| inside("\"").filter(|it| !it.contains(['\\', '{'])))
    }

    /// The map that is written out in an argument.
    pub(super) fn map_at(&self, span: &Range<usize>) -> Option<Map<'_>> {
        Map::on_grid(self.literal(span)?, true, self.grid().ok()?)
    }

    /// The first parameter that is a map of regions, or else of other words.
    pub(super) fn parameter_map(&self, is_regions: bool) -> Option<(&Parameter, Map<'_>)> {
        let (Sketch { survey, drawing, .. }, grid) = (self.sketch.as_ref()?, self.grid().ok()?);
        // `regions` also finds the cells that share a word, as the ends of a path do.
        let has_rooms = drawing.shapes.iter().any(|shape| shape.figure == Figure::Region);
        let mut wanted =
            survey.parameters.iter().filter(|it| (it.is_regions && has_rooms) == is_regions);
        wanted.find_map(|parameter| {
            let literal = parameter.span.as_ref().and_then(|span| self.literal(span));
            let (text, is_written_out) = (literal.or(parameter.value.as_str())?, literal.is_some());
            if is_regions {
                return Some((parameter, Map::on_grid(text, is_written_out, grid)?));
            }
            let (rows, width) = (map::rows(text), grid.width);
            let fits = rows.len() == grid.height && rows.iter().all(|row| row.len() == width);
            fits.then(|| (parameter, Map { words: rows.concat(), width, is_written_out }))
        })
    }

    /// Each call of `givens` whose map is written out, with the span of that.
    pub(super) fn givens(&self) -> impl Iterator<Item = (&Statement, Range<usize>, Map<'_>)> {
        self.calls().filter_map(|(statement, call)| match &call.arguments[..] {
            [(None, span)] if call.name == GIVENS => {
                Some((statement, span.clone(), self.map_at(span)?))
            }
            _ => None,
        })
    }

    /// The cell and the value of a statement such as `r1c2 == 5`.
    pub(super) fn lone_given(code: &str) -> Option<(Cell, i64)> {
        let (left, right) = code.split_once("==")?;
        let cell = named_cells(left).pop()?;
        Some((cell, right.trim().parse().ok()?))
            .filter(|_| name(cell).eq_ignore_ascii_case(left.trim()))
    }

    /// Each change is an index of the grid, with its word.
    fn changes<'w>(&self, cells: &[Cell], word: &'w str) -> Result<Vec<(usize, &'w str)>> {
        if word.contains('"') || map::words(word) != [word] {
            return Err(Error::usage("a cell holds one word, with no quotes or bars"));
        }
        let mut changes: Vec<_> =
            cells.iter().map(|&cell| Ok((self.index(cell)?, word))).collect::<Result<_>>()?;
        changes.sort_unstable();
        changes.dedup();
        Ok(changes)
    }

    pub(super) fn with_parameter_map(
        &self,
        parameter: &Parameter,
        map: &Map,
        changes: &[(usize, &str)],
    ) -> Result<String> {
        let (text, survey) = (&self.text, &self.sketched()?.survey);
        let whole = || survey.passing(text, vec![(parameter, map.quoted(changes))]);
        Ok(spliced(text, map.in_place(text, changes).unwrap_or_else(whole)))
    }

    /// It goes on the board if there is one, and is otherwise a given.
    pub(super) fn with_word(&self, cells: &[Cell], word: &str) -> Result<String> {
        match self.parameter_map(false) {
            Some((parameter, map)) => {
                self.with_parameter_map(parameter, &map, &self.changes(cells, word)?)
            }
            None => self.with_given(cells, word),
        }
    }

    /// It takes the place of every other given in those cells.
    pub(super) fn with_given(&self, cells: &[Cell], word: &str) -> Result<String> {
        let (grid, changes, text) = (self.grid()?, self.changes(cells, word)?, &self.text);
        if let Some(&(hole, _)) = changes.iter().find(|(at, _)| grid.cells[*at].is_none()) {
            let (row, column) = grid.position(hole);
            return Err(Error::usage(format!("r{row}c{column} takes no given")));
        }
        let is_replaced = |it: &&Statement| {
            let lone = Self::lone_given(&text[it.span.clone()]).filter(|_| self.is_on(it));
            lone.is_some_and(|(cell, _)| cells.contains(&cell))
        };
        let is_emptied = |map: &Map| {
            let is_cleared = |at| changes.binary_search(&(at, BLANK)).is_ok();
            word == BLANK
                && map.words.iter().enumerate().all(|(at, it)| *it == BLANK || is_cleared(at))
        };
        let emptied = self.givens().filter(|it| is_emptied(&it.2)).map(|it| it.0);
        let needless = self.statements.iter().filter(is_replaced).chain(emptied);
        let cuts = Vec::from_iter(needless.map(|it| (&it.span, &Erasure::Statement)));
        if !cuts.is_empty() {
            return Self::new(&erased(text, cuts)).with_given(cells, word);
        }
        let (blanks, mut splices) = (self.changes(cells, BLANK)?, Vec::new());
        for (order, (_, span, map)) in self.givens().enumerate() {
            let changes = if order == 0 { &changes } else { &blanks };
            splices.extend(
                map.in_place(text, changes).unwrap_or_else(|| vec![(span, map.quoted(changes))]),
            );
        }
        if splices.is_empty() && word != BLANK {
            let map = Map::new(vec![BLANK; grid.cells.len()], grid.width).quoted(&changes);
            return Ok(self.with_statement(GIVENS, &format!("{GIVENS}({map})")).0);
        }
        Ok(spliced(text, splices))
    }
}
