//! Holds what is said about a puzzle to its grid: each statement is used or refused.

use super::maps::RegionMap;
use super::{Claim, Rules, cages};
use crate::formats::model_text::{self, usual_box, usual_regions};
use crate::formats::vocabulary::Meaning;
use crate::formats::{Batch, Grid, Item, Notation, Variant};

/// What the statements about one grid have come to so far.
pub struct GridRules<'a> {
    rules: &'a Rules,
    notation: &'a Notation,
    boxes: Option<(usize, usize)>,
    calls: String,
}

/// The error is the rest of a sentence about a statement.
type Used = Result<(), String>;

impl<'a> GridRules<'a> {
    pub fn new(rules: &'a Rules, notation: &'a Notation) -> Self {
        Self { rules, notation, boxes: None, calls: String::new() }
    }

    pub fn into_item(self, grid: Grid) -> Item {
        let boxes = self.boxes.filter(|&boxes| boxes != usual_box(grid.shape().side));
        match grid {
            Grid::Givens(batch) if boxes.is_none() && self.calls.is_empty() => Item::Grids(batch),
            grid => Item::Variant(Variant { grid, boxes, calls: self.calls }),
        }
    }

    pub fn apply(&mut self, claim: &Claim, grid: &mut Grid) -> Used {
        let side = grid.shape().side;
        let usual = usual_box(side);
        let fits =
            |is_fit: bool| require(is_fit, format_args!("does not fit a {side}x{side} grid"));
        match *claim {
            Claim::Name(meaning) => self.name(meaning, grid),
            Claim::Size(size) => fits([side, side * side, usual.0, usual.1].contains(&size)),
            Claim::BoxHeight(lines) | Claim::BoxWidth(lines) => {
                fits(side.is_multiple_of(lines))?;
                let is_height = matches!(claim, Claim::BoxHeight(_));
                let boxes = if is_height { (lines, side / lines) } else { (side / lines, lines) };
                fits(*self.boxes.get_or_insert(boxes) == boxes)
            }
            Claim::MaybeBoxes(a, b) => require(
                a * b != side || (a, b) == usual || self.notation.has_boxes,
                format_args!(
                    "may give the shape of the boxes, as --set box={a}x{b} or box={b}x{a} would"
                ),
            ),
            Claim::Cages(ref cages) => cages::calls(cages, side).map(|calls| self.calls += &calls),
            Claim::Map(ref map) => {
                fits(map.0.len() == side * side).and_then(|()| self.map(map, side))
            }
            Claim::Mask(ref flags, marks_givens) => require(
                use_mask(grid, flags, marks_givens),
                "marks some of the cells, and may state a rule",
            ),
            Claim::Unread(cause) => Err(cause.to_owned()),
        }
    }

    fn name(&mut self, meaning: Meaning, grid: &mut Grid) -> Used {
        let has_map = || self.rules.iter().any(|it| matches!(it.claim, Claim::Map(_)));
        match meaning {
            Meaning::Calls(calls) if !self.calls.contains(calls) => self.calls += calls,
            Meaning::Calls(_) | Meaning::Classic => {}
            Meaning::Latin => grid.shape_mut().is_latin = true,
            Meaning::Cages if self.rules.has_cages() => {}
            Meaning::Cages => Err("calls for cages, but none were read with the grid")?,
            Meaning::Regions if has_map() => {}
            Meaning::Regions => Err("calls for a jigsaw's map, but none was read with the grid")?,
            Meaning::Samurai => {
                Err("calls for five grids whose overlaps agree and show their order")?
            }
            Meaning::Unread => Err("speaks of a rule that is not read")?,
            Meaning::Unclear => {
                Err("may or may not give the rules of this grid, as a title of its \
                own such as `Classic` or `Sudoku X` would")?
            }
        }
        Ok(())
    }

    fn map(&mut self, map: &RegionMap, side: usize) -> Used {
        let is_even = map.areas().iter().all(|&area| area == side);
        require(is_even, "is a map of cages, or of a jigsaw whose regions differ in size")?;
        require(!self.calls.contains("jigsaw"), "is a second map for one grid")?;
        if usual_box(side).0 == 1 || *map != RegionMap::new(usual_regions(side)) {
            let labels = map.0.iter().map(|region| region + 1);
            self.calls += &model_text::map("jigsaw", labels, side, side.ilog10() as usize + 1);
        }
        Ok(())
    }
}

fn require(holds: bool, cause: impl std::fmt::Display) -> Used {
    if holds { Ok(()) } else { Err(cause.to_string()) }
}

/// Returns whether the flags only tell the givens from the other cells. A player's entries go.
fn use_mask(grid: &mut Grid, flags: &[bool], marks_givens: bool) -> bool {
    let Grid::Givens(Batch { codes, .. }) = grid else { return false };
    let all = |test: fn(bool, bool) -> bool| {
        codes.len() == flags.len()
            && codes.iter().zip(flags).all(|(&code, &flag)| test(code != 0, flag))
    };
    if marks_givens && all(|is_filled, flag| is_filled || !flag) {
        codes.iter_mut().zip(flags).for_each(|(code, &flag)| *code *= u8::from(flag));
        return true;
    }
    all(|is_filled, flag| is_filled == flag) || all(|is_filled, flag| is_filled != flag)
}
