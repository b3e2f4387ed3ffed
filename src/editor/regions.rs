//! Paints the regions of a jigsaw, or the rooms of a board.

use hashbrown::HashSet;

use super::calls::bind;
use super::document::{Cell, Document};
use super::maps::{BLANK, Map};
use super::signature::{Signature, Slot};
use crate::drawing::Figure;
use crate::error::{Error, Result};
use crate::network::Grid;
use crate::splice::spliced;

/// Words for regions, the shortest first.
pub(super) fn labels() -> impl Iterator<Item = String> {
    let letters = ('A'..='Z').chain('a'..='z');
    let numbered = (1..).flat_map(|number| ('A'..='Z').map(move |it| format!("{it}{number}")));
    letters.map(String::from).chain(numbered)
}

/// The cells become a new region, or join that of the first. A region that they cut in two becomes two.
fn painted(map: &Map, grid: &Grid, cells: &[usize], is_new: bool) -> Vec<(usize, String)> {
    let mut words = Vec::from_iter(map.words.iter().map(|&word| word.to_owned()));
    let used = HashSet::<&str>::from_iter(map.words.iter().copied());
    let mut unused = labels().filter(|label| !used.contains(&**label));
    let mut fresh = || unused.next().expect("labels never run out");
    let own = cells.first().map(|&first| words[first].clone()).filter(|it| !is_new && it != BLANK);
    let own = own.unwrap_or_else(&mut fresh);
    let mut cut = HashSet::<&str>::from_iter(cells.iter().map(|&at| map.words[at]));
    cut.retain(|word| ![BLANK, &own].contains(word));
    cells.iter().for_each(|&at| words[at].clone_from(&own));

    let (mut is_seen, mut kept) = (vec![false; words.len()], HashSet::new());
    for first in grid.indexes() {
        let old = map.words[first];
        if is_seen[first] || words[first] != old || !cut.contains(old) {
            continue;
        }
        let (label, mut open) =
            (if kept.insert(old) { old.to_owned() } else { fresh() }, vec![first]);
        while let Some(at) = open.pop() {
            if words[at] == old && !std::mem::replace(&mut is_seen[at], true) {
                words[at].clone_from(&label);
                open.extend(grid.neighbours(at));
            }
        }
    }
    words.into_iter().enumerate().filter(|(at, word)| word != map.words[*at]).collect()
}

fn borrowed(changes: &[(usize, String)]) -> Vec<(usize, &str)> {
    changes.iter().map(|(at, word)| (*at, &**word)).collect()
}

impl Document {
    /// The map is that of a call of the `rule`, or with no rule a parameter.
    pub(super) fn with_region(
        &self,
        rule: Option<&str>,
        cells: &[Cell],
        is_new: bool,
    ) -> Result<String> {
        let (grid, text) = (self.grid()?, &self.text);
        let mut cells: Vec<_> =
            cells.iter().map(|&cell| self.index(cell)).collect::<Result<_>>()?;
        cells.retain(|&at| grid.has(at));
        let paint = |map: &Map| painted(map, grid, &cells, is_new);
        let missing = || Error::usage("these regions can only be changed in the text");
        let Some(rule) = rule else {
            let (parameter, map) = self.parameter_map(true).ok_or_else(missing)?;
            return self.with_parameter_map(parameter, &map, &borrowed(&paint(&map)));
        };
        let rule = self.definitions().into_iter().find(|it| it.name == rule).ok_or_else(missing)?;
        if let Some((_, call)) = self.calls().find(|(_, call)| call.name == rule.name) {
            let bound = bind(call, &rule).into_iter().find(|it| it.slot == Slot::Map);
            let span = bound.and_then(|it| it.span).ok_or_else(missing)?;
            let map = self.map_at(&span).ok_or_else(missing)?;
            let changes = paint(&map);
            let (changes, whole) =
                (borrowed(&changes), |changes| vec![(span, map.quoted(changes))]);
            return Ok(spliced(
                text,
                map.in_place(text, &changes).unwrap_or_else(|| whole(&changes)),
            ));
        }
        let words = self.drawn_regions(grid)?;
        let map = Map::new(words.iter().map(String::as_str).collect(), grid.width);
        let call =
            Signature::new(&rule).call(&[], &map.quoted(&borrowed(&paint(&map))), Some(grid))?;
        Ok(self.with_statement(&rule.name, &call).0)
    }

    /// A map of the regions in the picture, such as the boxes.
    fn drawn_regions(&self, grid: &Grid) -> Result<Vec<String>> {
        let mut words = vec![BLANK.to_owned(); grid.cells.len()];
        let shapes = self.sketched()?.drawing.shapes.iter();
        for (region, label) in shapes.filter(|it| it.figure == Figure::Region).zip(labels()) {
            let cells =
                region.points.iter().filter_map(|it| grid.index(it.row as i64, it.column as i64));
            cells.for_each(|at| words[at].clone_from(&label));
        }
        Ok(words)
    }
}
