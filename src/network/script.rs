//! The text that a network was loaded from, for tasks that take clues out of it or add some.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::{Clue, Network};
use crate::drawing::Drawing;
use crate::error::Result;

/// One clue, and where it is written.
#[derive(Clone, Debug)]
pub(crate) struct Passage {
    pub clue: Arc<Clue>,
    /// In bytes: a whole statement, or the symbol of a given.
    pub span: Range<usize>,
    /// The positions of the constraints that it posted.
    pub constraints: Range<usize>,
    pub is_given: bool,
    /// Other statements may depend on it, so that only loading the text again shows what the
    /// puzzle is without it.
    pub is_linked: bool,
}

type Load = dyn Fn(&str) -> Result<Network> + Send + Sync;
type Draw = dyn Fn() -> Result<Drawing> + Send + Sync;

pub(crate) struct Script {
    /// The model file. For a shipped model it is the line that uses it.
    pub text: String,
    /// Parameters were set from outside, so the text alone is another puzzle.
    pub lacks_settings: bool,
    /// In the order of their constraints.
    pub passages: Vec<Passage>,
    /// How many variables and constraints the text made. Any others were added later.
    pub variables: usize,
    pub constraints: usize,
    pub has_objective: bool,
    /// Loads another text in the place of this one.
    pub load: Box<Load>,
    pub draw: Box<Draw>,
}

impl Network {
    /// The text of its model, unless something has been added to it since.
    pub(crate) fn source(&self) -> Option<&str> {
        let script = self.script.as_ref()?;
        let size = (self.len(), self.constraints().len(), self.objective().is_some());
        (size == (script.variables, script.constraints, script.has_objective))
            .then_some(&script.text)
    }

    /// Loading passes over `draw` statements, so this evaluates the model again.
    pub(crate) fn drawing(&self) -> Result<Drawing> {
        self.script.as_ref().map_or_else(|| Ok(Drawing::default()), |script| (script.draw)())
    }
}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.passages).finish()
    }
}
