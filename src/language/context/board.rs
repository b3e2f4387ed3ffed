//! The words of the board, and who has read them.
//!
//! A clue can be switched off in a loaded network only if nothing but its `clue` statement depends on
//! its word. So every other reading is noted.

use std::rc::Rc;

use super::Context;
use crate::language::diagnostic::{Diagnostic, Result, Span};
use crate::language::value::Value;

pub struct Board {
    pub text: Value,
    /// By index in the grid, each with where it is written.
    pub words: Vec<(Rc<str>, Option<Span>)>,
    /// By index in the grid.
    pub is_read: Vec<bool>,
    /// The words that cells were picked by. An empty list stands for all but the dot.
    pub selections: Vec<Vec<Rc<str>>>,
    /// How often it has been read in any way.
    pub readings: usize,
}

pub fn is_selected(word: &str, selection: &[Rc<str>]) -> bool {
    if selection.is_empty() { word != "." } else { selection.iter().any(|it| **it == *word) }
}

impl Board {
    /// Whether anything that was read would be different with `blank` in a cell.
    pub fn would_notice(&self, cell: usize, blank: &str) -> bool {
        let differs = |it: &Vec<_>| is_selected(&self.words[cell].0, it) != is_selected(blank, it);
        self.is_read[cell] || self.selections.iter().any(differs)
    }
}

impl Context<'_> {
    pub fn board(&mut self) -> Result<&mut Board> {
        let missing = || Diagnostic::new("there is no board").help("declare one with `grid like`");
        let board = self.board.as_mut().ok_or_else(missing)?;
        board.readings += 1;
        Ok(board)
    }

    /// A builtin that is handed the board's whole text may read any of it.
    pub fn note_argument(&mut self, argument: &Value) {
        if let (Value::Text(text), Some(board)) = (argument, &mut self.board)
            && board.text.text().is_ok_and(|own| std::ptr::eq(own, &**text))
        {
            board.is_read.fill(true);
            board.readings += 1;
        }
    }
}
