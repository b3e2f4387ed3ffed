//! What clues read in a cell, if a layer has made that more than its digit.

use hashbrown::HashMap;

use crate::engine::Var;
use crate::language::diagnostic::{Diagnostic, Result};
use crate::language::term::Term;
use crate::language::value::Value;

#[derive(Default)]
pub struct Readings {
    pub values: Reading,
    pub second_digits: Reading,
}

impl Readings {
    /// Whether clues read nothing but the digit of each cell.
    pub fn are_plain(&self) -> bool {
        self.values.terms.is_empty() && self.second_digits.terms.is_empty()
    }
}

#[derive(Default)]
pub struct Reading {
    terms: HashMap<Var, Term>,
    /// How many constraints there were when it was first read, since it last changed.
    first_read: Option<usize>,
}

impl Reading {
    /// `None` if no layer has set it. `posted` counts the constraints so far.
    pub fn read(&mut self, posted: usize) -> Option<impl Fn(&Value) -> Option<Value> + Copy> {
        self.first_read.get_or_insert(posted);
        let terms = &self.terms;
        (!terms.is_empty()).then_some(move |cell: &Value| match cell {
            Value::Term(Term::Var(var, _)) => terms.get(var).cloned().map(Value::Term),
            _ => None,
        })
    }

    /// A layer may build on the last, but a clue that is already posted would not see it.
    pub fn set(&mut self, terms: impl Iterator<Item = (Var, Term)>, posted: usize) -> Result<()> {
        if self.first_read.take().is_some_and(|then| then < posted) {
            let error = Diagnostic::new("a clue has read the cells before this layer changed them");
            return Err(error.help("move the `use` of the layer above the clues"));
        }
        self.terms.extend(terms);
        Ok(())
    }
}
