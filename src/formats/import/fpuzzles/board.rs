//! The `grid` key: givens, the values that cells are confined to, and regions.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::clue::{digit, is_filled};
use super::{Object, Omissions};
use crate::formats::model_text::{CellName, givens, listed, map, usual_box, usual_regions};

const MAX_SIDE: usize = 31;
const REGION_NAMES: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcde";
const NOTES: [&str; 3] = ["centerPencilMarks", "cornerPencilMarks", "candidates"];
const COLOURS: [&str; 3] = ["c", "cArray", "highlight"];
const READ: [&str; 4] = ["value", "given", "givenPencilMarks", "region"];

pub(super) struct FpuzzlesBoard {
    pub side: usize,
    givens: Vec<Option<i64>>,
    /// A statement for each cell that is confined to some values.
    confinements: String,
    regions: Vec<Option<u64>>,
}

impl FpuzzlesBoard {
    pub fn read(puzzle: &Object, omissions: &mut Omissions) -> Result<Self, String> {
        let rows = puzzle.get("grid").and_then(Value::as_array).ok_or("it has no list `grid`")?;
        let side = rows.len();
        let cells: Vec<&Object> = (rows.iter().filter_map(Value::as_array))
            .filter(|row| row.len() == side)
            .flat_map(|row| row.iter().filter_map(Value::as_object))
            .collect();
        if !(1..=MAX_SIDE).contains(&side) || cells.len() != side * side {
            return Err(format!("`grid` must be a square of objects, 1 to {MAX_SIDE} wide"));
        }
        if let Some(size) = puzzle.get("size").filter(|&size| digit(size, side) != Ok(side)) {
            omissions.refuse(format!("`size` is {size}, but the grid is {side} wide"))?;
        }
        let regions = usual_regions(side).map(|region| Some(region as u64)).collect();
        let mut board =
            Self { side, givens: vec![None; cells.len()], confinements: String::new(), regions };
        for (index, fields) in cells.iter().enumerate().filter(|cell| !cell.1.is_empty()) {
            let cell = CellName::at(index, side);
            board.read_cell(index, cell, fields).map_err(|cause| format!("{cell}: {cause}"))?;
        }
        board.check_regions()?;
        check_other_keys(&cells, omissions)?;
        Ok(board)
    }

    fn read_cell(&mut self, index: usize, cell: CellName, fields: &Object) -> Result<(), String> {
        let filled = |key| fields.get(key).filter(|json| is_filled(json));
        if let Some(value) = filled("value").filter(|_| filled("given").is_some()) {
            self.givens[index] = Some(digit(value, self.side)? as i64);
        } else if let Some(marks) = filled("givenPencilMarks") {
            let marks = marks.as_array().ok_or("`givenPencilMarks` is not a list")?.iter();
            let digits: Vec<_> = marks.map(|m| digit(m, self.side)).collect::<Result<_, _>>()?;
            self.confinements += &format!("{cell} in [{}]\n", listed(&digits));
        }
        match fields.get("region") {
            None => {}
            Some(Value::Null) => self.regions[index] = None,
            Some(region) => {
                let number = region.as_u64().ok_or_else(|| format!("{region} is not a region"))?;
                self.regions[index] = Some(number);
            }
        }
        Ok(())
    }

    fn check_regions(&self) -> Result<(), String> {
        let (mut areas, side) = (BTreeMap::new(), self.side);
        self.regions.iter().flatten().for_each(|&region| *areas.entry(region).or_insert(0) += 1);
        match areas.into_iter().find(|&(_, area)| area != side) {
            Some((region, area)) => {
                Err(format!("the cells of `region` {region} number {area}, not {side}"))
            }
            None => Ok(()),
        }
    }

    pub fn has_regions(&self) -> bool {
        self.regions.iter().any(Option::is_some)
    }

    /// The boxes of a prime side are its rows, which are worth stating only if a rule needs them.
    pub fn paragraphs(&self, needs_regions: bool) -> Vec<String> {
        let side = self.side;
        let is_usual =
            usual_regions(side).map(|it| Some(it as u64)).eq(self.regions.iter().copied());
        let is_sudoku = is_usual && usual_box(side).0 > 1;
        let model = match (is_sudoku, side) {
            (true, 9) => "sudoku".to_owned(),
            (true, _) => format!("sudoku(size = {side})"),
            (false, _) => format!("qwh(size = {side})"),
        };
        let mut paragraphs = vec![format!("use {model}\nuse variants\n")];
        if !is_sudoku && self.has_regions() && (needs_regions || !is_usual) {
            let numbers: BTreeSet<_> = self.regions.iter().flatten().collect();
            let names: BTreeMap<_, _> = numbers.into_iter().zip(REGION_NAMES.chars()).collect();
            let name = |region: &Option<u64>| region.as_ref().map_or('.', |number| names[number]);
            paragraphs.push(map("jigsaw", self.regions.iter().map(name), side, 1));
        }
        paragraphs.extend([givens(&self.givens, side), self.confinements.clone()]);
        paragraphs
    }
}

pub(super) fn is_cell_key(key: &str) -> bool {
    [&READ[..], &NOTES, &COLOURS].iter().any(|keys| keys.contains(&key))
}

fn check_other_keys(cells: &[&Object], omissions: &mut Omissions) -> Result<(), String> {
    let has = |cell: &Object, key: &str| cell.get(key).is_some_and(|it| is_filled(it) && it != 0);
    if cells.iter().any(|cell| has(cell, "value") && !has(cell, "given")) {
        omissions.pass_over("digits that are not givens");
    }
    if cells.iter().any(|cell| COLOURS.iter().any(|key| has(cell, key))) {
        omissions.pass_over("colours");
    }
    let fields = cells.iter().flat_map(|cell| cell.iter());
    let unknown = fields.filter(|(key, json)| !is_cell_key(key) && is_filled(json));
    for key in unknown.map(|field| field.0).collect::<BTreeSet<_>>() {
        omissions.refuse(format!("the cell key `{}` is unknown", key.escape_debug()))?;
    }
    Ok(())
}
