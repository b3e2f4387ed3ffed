//! The fields of a constraint, or of one of its clues. A list that is not there is empty.

use serde_json::Value;

use crate::formats::import::board::Board;
use crate::formats::import::json::{is_filled, label, list};
use crate::formats::model_text::CellName;

#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub json: &'a Value,
    pub board: &'a Board,
}

impl<'a> Part<'a> {
    pub fn field(self, key: &str) -> Self {
        Self { json: &self.json[key], ..self }
    }

    /// Reads each item of a list.
    pub fn each<T>(
        self,
        key: &str,
        read: impl Fn(Self) -> Result<T, String>,
    ) -> Result<Vec<T>, String> {
        self.field(key).items(key, read)
    }

    pub fn clues(self, key: &str) -> Result<Vec<Self>, String> {
        self.each(key, Ok)
    }

    pub fn cells(self, key: &str) -> Result<Vec<CellName>, String> {
        self.each(key, Self::cell)
    }

    pub fn lines(self, key: &str) -> Result<Vec<Vec<CellName>>, String> {
        self.each(key, |line| line.items(key, Self::cell))
    }

    pub fn items<T>(
        self,
        key: &str,
        read: impl Fn(Self) -> Result<T, String>,
    ) -> Result<Vec<T>, String> {
        list(key, self.json)?.iter().map(|json| read(Self { json, ..self })).collect()
    }

    pub fn flag(self, key: &str, default: bool) -> bool {
        self.json.get(key).map_or(default, is_filled)
    }

    /// The number in a field, unless that is blank.
    pub fn number(self, key: &str) -> Result<Option<i64>, String> {
        Some(self.field(key)).filter(|it| is_filled(it.json)).map(Self::integer).transpose()
    }

    pub fn integer(self) -> Result<i64, String> {
        let number = label(self.json).parse::<i32>();
        number.map(i64::from).map_err(|_| format!("{} is not a whole number", self.json))
    }

    /// Places are numbered row by row, from 0. This gives the row and column, from 0.
    pub fn place(self, what: &str, rows: usize, columns: usize) -> Result<(i32, i32), String> {
        let id = self.json.as_u64().filter(|&id| id < (rows * columns) as u64);
        let id = id.ok_or_else(|| format!("{} is no {what} of the grid", self.json))? as usize;
        Ok(((id / columns) as i32, (id % columns) as i32))
    }

    pub fn cell(self) -> Result<CellName, String> {
        let (row, column) = self.place("cell", self.board.height, self.board.width)?;
        Ok(CellName(row + 1, column + 1))
    }

    /// The two cells of an edge. Each row numbers the left sides of its cells, and then their bottoms.
    pub fn edge(self) -> Result<[CellName; 2], String> {
        let (row, column) = self.place("edge", 2 * self.board.height, self.board.width)?;
        let cell = CellName(row / 2 + 1, column + 1);
        let pair = match row % 2 {
            0 => [CellName(cell.0, cell.1 - 1), cell],
            _ => [cell, CellName(cell.0 + 1, cell.1)],
        };
        let is_inner = pair.iter().all(|&cell| self.board.has(cell));
        is_inner.then_some(pair).ok_or_else(|| format!("the edge {} is on the rim", self.json))
    }
}
