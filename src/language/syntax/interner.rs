//! Names, each kept once, so that two are compared by address.

use std::cell::RefCell;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::rc::Rc;

use hashbrown::HashSet;

/// Only those from one [`Interner`] can be compared.
#[derive(Clone, Debug)]
pub struct Ident(Rc<str>);

pub struct Interner(RefCell<HashSet<Rc<str>>>);

impl Interner {
    /// The cells of a Sudoku and the names of a few rules.
    const USUAL_COUNT: usize = 200;

    pub fn new() -> Self {
        Self(RefCell::new(HashSet::with_capacity(Self::USUAL_COUNT)))
    }

    pub fn get(&self, text: &str) -> Ident {
        Ident(Rc::clone(self.0.borrow_mut().get_or_insert_with(text, |text| text.into())))
    }
}

impl PartialEq for Ident {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Ident {}

impl Hash for Ident {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_ptr().hash(state);
    }
}

impl Deref for Ident {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Ident {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}
