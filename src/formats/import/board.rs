//! The grid of an import, with its digits, regions and givens, and the model that fits it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::statements::named;
use crate::formats::MAX_SIDE;
use crate::formats::model_text::{CellName, givens, map_with, usual_box, usual_regions};

const REGION_LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

pub(super) struct Board {
    pub height: usize,
    pub width: usize,
    pub digits: RangeInclusive<i64>,
    /// Whether digits differ in each row and column.
    pub is_latin: bool,
    /// Row by row, as are the givens.
    pub regions: Vec<Option<u64>>,
    pub givens: Vec<Option<i64>>,
}

impl Board {
    /// It has no regions or givens yet.
    pub fn new(height: usize, width: usize, digits: RangeInclusive<i64>) -> Result<Self, String> {
        let (&lowest, &highest) = (digits.start(), digits.end());
        if ![height, width].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(format!(
                "the grid is {height}x{width}, and a side must be 1 to {MAX_SIDE}"
            ));
        } else if lowest < 0 || lowest > highest || highest > MAX_SIDE as i64 {
            return Err(format!("the digits are {lowest} to {highest}, not among 0 to {MAX_SIDE}"));
        }
        let (regions, givens) = (vec![None; height * width], vec![None; height * width]);
        Ok(Self { height, width, digits, is_latin: true, regions, givens })
    }

    pub fn digit_count(&self) -> usize {
        self.digits.clone().count()
    }

    pub fn has(&self, cell: CellName) -> bool {
        cell.is_on(self.height, self.width)
    }

    /// The cell must be on the grid.
    pub fn index(&self, CellName(row, column): CellName) -> usize {
        (row - 1) as usize * self.width + (column - 1) as usize
    }

    pub fn region(&self, cell: CellName) -> Option<u64> {
        self.regions[self.index(cell)]
    }

    pub fn has_regions(&self) -> bool {
        self.regions.iter().any(Option::is_some)
    }

    /// How many cells each region has.
    pub fn areas(&self) -> BTreeMap<u64, usize> {
        let mut areas = BTreeMap::new();
        self.regions.iter().flatten().for_each(|&region| *areas.entry(region).or_insert(0) += 1);
        areas
    }

    /// That of every region, if they have one size.
    pub fn common_area(&self) -> Option<usize> {
        let areas = self.areas();
        areas.values().next().copied().filter(|first| areas.values().all(|area| area == first))
    }

    /// The boxes of a prime side are its rows, which are worth stating only if a rule needs them.
    pub fn paragraphs(&self, needs_regions: bool) -> Vec<String> {
        let Self { height, width, ref digits, is_latin, .. } = *self;
        let is_usual = is_latin && height == width && self.has_usual_regions();
        let has_boxes = is_usual && usual_box(width).0 > 1;
        let is_square = height == width && *digits == (1..=width as i64);
        let digits = format!("{}..{}", digits.start(), digits.end());
        let model = match (is_latin, is_square, has_boxes) {
            (false, ..) => format!("grid {height} by {width} of {digits}"),
            (_, true, true) if width == 9 => "use sudoku".to_owned(),
            (_, true, true) => format!("use sudoku(size = {width})"),
            (_, true, false) => format!("use qwh(size = {width})"),
            (_, false, _) => {
                let (rows, columns) = usual_box(width);
                let boxes = if has_boxes { format!("{rows}x{columns}") } else { "none".into() };
                let size = format!("height = {height}, width = {width}");
                format!("use custom_sudoku({size}, digits = {digits}, box = {boxes})")
            }
        };
        let has_jigsaw = !has_boxes && self.has_regions() && (needs_regions || !is_usual);
        let jigsaw = if has_jigsaw { self.jigsaw() } else { String::new() };
        vec![format!("{model}\nuse variants\n"), jigsaw, givens(&self.givens, width)]
    }

    /// However they are numbered.
    fn has_usual_regions(&self) -> bool {
        let mut numbers = vec![None; self.width];
        let mut cells = usual_regions(self.width).zip(&self.regions);
        self.areas().len() == self.width
            && cells
                .all(|(usual, own)| own.is_some() && *numbers[usual].get_or_insert(*own) == *own)
    }

    fn jigsaw(&self) -> String {
        let areas = self.areas();
        let letters = REGION_LETTERS.get(..areas.len());
        let name =
            |at: usize| letters.map_or_else(|| (at + 1).to_string(), |it| it[at..=at].into());
        let names: BTreeMap<_, _> = areas.keys().zip((0..).map(name)).collect();
        let words = self.regions.iter().map(|region| region.as_ref().map_or(".", |it| &names[it]));
        let area = match self.common_area() {
            Some(area) => (area != self.height.max(self.width)).then(|| area.to_string()),
            None => Some("none".to_owned()),
        };
        let widest = names.values().map(String::len).max().unwrap_or(1);
        map_with("jigsaw", words, self.width, widest, &named("area", area))
    }
}
