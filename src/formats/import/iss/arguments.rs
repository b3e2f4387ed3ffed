//! Reads the arguments of one item as cells and numbers.

use super::Result;
use super::board::{CellId, IssBoard};
use super::encodings::label;
use super::items::IssItem;

/// How far `Replicate` has moved an item.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    pub group: usize,
    pub by: (isize, isize),
}

#[derive(Clone, Copy)]
pub(super) struct Arguments<'a> {
    pub board: &'a IssBoard,
    pub item: &'a IssItem<'a>,
    pub shift: Option<Shift>,
}

impl Arguments<'_> {
    pub fn cell(&self, id: &str) -> Result<CellId> {
        let cell = self.board.cell(id)?;
        let Some(Shift { group, by }) = self.shift else { return Ok(cell) };
        if group != cell.group {
            return Err(format!("`{id}` is not in the group that is replicated"));
        }
        self.board.moved(cell, by).ok_or_else(|| format!("a copy moves `{id}` out of its group"))
    }

    /// At least one.
    pub fn list(&self, ids: &[&str]) -> Result<Vec<CellId>> {
        if ids.is_empty() {
            return Err("it lists no cells".to_owned());
        }
        ids.iter().map(|id| self.cell(id)).collect()
    }

    /// The arguments from `first` on.
    pub fn cells(&self, first: usize) -> Result<Vec<CellId>> {
        self.list(self.item.rest(first))
    }

    /// The lists between the arguments `-`. They may be empty.
    pub fn segments(&self, ids: &[&str]) -> Result<Vec<Vec<CellId>>> {
        let each = ids.split(|&id| id == "-");
        each.map(|ids| ids.iter().map(|id| self.cell(id)).collect()).collect()
    }

    /// The lists of ids after the first argument.
    pub fn groups(&self) -> impl Iterator<Item = &[&str]> {
        let separates = |id: &&str| id.is_empty() || id.starts_with('_');
        self.item.rest(1).split(separates).filter(|ids| !ids.is_empty())
    }

    /// The first name that is given to a list.
    pub fn label(&self) -> String {
        self.item.rest(1).iter().find_map(|id| id.strip_prefix('_')).map(label).unwrap_or_default()
    }

    pub fn number(&self, index: usize) -> Result<i32> {
        number(self.item.arg(index))
    }

    pub fn number_or(&self, index: usize, default: i32) -> Result<i32> {
        if self.item.arg(index).is_empty() { Ok(default) } else { self.number(index) }
    }

    /// Values of the grid.
    pub fn values<'t>(&self, texts: impl Iterator<Item = &'t str>) -> Result<Vec<usize>> {
        let value = |text: &str| {
            let value = text.parse().ok().filter(|value| self.board.values.contains(value));
            value.ok_or_else(|| format!("`{}` is not a value of the grid", text.escape_debug()))
        };
        texts.map(value).collect()
    }
}

pub(super) fn number(text: &str) -> Result<i32> {
    text.parse().map_err(|_| format!("expected a number, found `{}`", text.escape_debug()))
}
