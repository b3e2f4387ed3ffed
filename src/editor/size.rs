//! Starts an empty puzzle, and changes the size of one.

use super::document::Document;
use super::maps::{BLANK, Map};
use super::regions::labels;
use crate::error::{Error, Result};
use crate::formats::MAX_SIDE;
use crate::language::Model;
use crate::splice::spliced;

/// For a kind whose default board is only a small sample.
const USUAL_SIDE: usize = 8;

impl Document {
    /// A puzzle of a shipped kind, such as `sudoku` or `masyu`, with no clues.
    pub fn blank(kind: &str) -> Result<Self> {
        Model::named(kind)?;
        let usual = Self::new(&format!("pencilmark 1\n\nuse {kind}\n"));
        let (survey, Ok(grid)) = (&usual.sketched()?.survey, usual.grid()) else {
            return Ok(usual);
        };
        let (height, width) = match survey.parameter("size") {
            Some(_) => (grid.height, grid.width),
            None => (USUAL_SIDE, USUAL_SIDE),
        };
        let emptied = [(true, "A"), (false, BLANK)].into_iter().filter_map(|(is_regions, word)| {
            let empty = Map::new(vec![word; height * width], width).quoted(&[]);
            Some((usual.parameter_map(is_regions)?.0, empty))
        });
        let emptied =
            Self::new(&spliced(&usual.text, survey.passing(&usual.text, emptied.collect())));
        Ok(if emptied.sketch.is_some() { emptied } else { usual })
    }

    pub(super) fn is_resizable(&self) -> bool {
        let has = |name| self.sketch.as_ref().is_some_and(|it| it.survey.parameter(name).is_some());
        self.has_board() || has("size") || has("height") && has("width")
    }

    pub(super) fn has_board(&self) -> bool {
        self.parameter_map(true).or_else(|| self.parameter_map(false)).is_some()
    }

    /// Its maps are cut, or filled out. New cells are one more room.
    pub(super) fn resized(&self, height: usize, width: usize) -> Result<String> {
        if ![height, width].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(Error::limit(format!("a side has from 1 to {MAX_SIDE} cells")));
        } else if !self.is_resizable() {
            return Err(Error::usage("the size of this model can only be changed in the text"));
        }
        let (survey, mut values) = (&self.sketched()?.survey, Vec::new());
        for (name, side) in [("height", height), ("width", width)] {
            values.extend(survey.parameter(name).map(|it| (it, side.to_string())));
        }
        // A board has its own size.
        match survey.parameter("size").filter(|size| size.span.is_some() || !self.has_board()) {
            Some(size) if height == width => values.push((size, height.to_string())),
            Some(size) if self.has_board() => values.push((size, format!("{height}x{width}"))),
            Some(_) => {
                return Err(Error::usage(
                    "this kind of puzzle is square; `custom_sudoku` is any rectangle",
                ));
            }
            None => {}
        }
        if let Some((parameter, map)) = self.parameter_map(true) {
            let room =
                labels().find(|it| !map.words.contains(&&**it)).expect("labels never run out");
            values.push((parameter, map.resized(height, width, &room).quoted(&[])));
        }
        let board = self.parameter_map(false);
        values.extend(board.map(|(it, map)| (it, map.resized(height, width, BLANK).quoted(&[]))));
        let arguments = self.calls().flat_map(|(_, call)| &call.arguments);
        let maps = arguments.filter_map(|(_, span)| {
            let map = self.map_at(span)?;
            Some((span.clone(), map.resized(height, width, BLANK).quoted(&[])))
        });
        Ok(spliced(&self.text, survey.passing(&self.text, values).into_iter().chain(maps)))
    }
}
