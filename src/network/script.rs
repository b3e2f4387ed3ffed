//! The text that a network was loaded from, for tasks that take clues out of it or add some.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::transcript::Transcript;
use super::{Clue, Network, Survey};
use crate::drawing::Drawing;
use crate::error::Result;

/// One clue, and where it is written.
#[derive(Clone, Debug)]
pub(crate) struct Passage {
    pub clue: Arc<Clue>,
    /// In bytes: a whole statement, the symbol of a given, or the words of a declared clue.
    pub spans: Vec<Range<usize>>,
    /// The positions of the constraints that it posted.
    pub constraints: Range<usize>,
    pub erasure: Erasure,
    /// Other statements may depend on it, so that only loading the text again shows what the
    /// puzzle is without it.
    pub is_linked: bool,
    /// It asks where other clues are, as "all dots are given" does.
    pub reads_notes: bool,
}

/// What a clue is, by how it is taken out of the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Erasure {
    Statement,
    /// It becomes a dot.
    Given,
    /// A `clue` statement declared it, and it becomes the `blank`. It may stand in a `cell` of the
    /// board, which is an index of the grid.
    Declared {
        blank: String,
        cell: Option<usize>,
    },
}

impl Erasure {
    /// What is left in the place of the clue, unless it goes altogether.
    pub fn blank(&self) -> Option<&str> {
        match self {
            Self::Statement => None,
            Self::Given => Some("."),
            Self::Declared { blank, .. } => Some(blank),
        }
    }
}

/// The model that a network was loaded from. Each method evaluates it again.
pub(crate) trait Source: Send + Sync {
    /// Loads another text in the place of this one.
    fn load(&self, text: &str) -> Result<Network>;

    /// Another text in the place of this one, followed by the files that it uses.
    fn self_contained(&self, text: &str) -> Result<String>;

    fn draw(&self) -> Result<Drawing>;

    fn transcribe(&self) -> Result<Transcript>;

    /// With a value for every variable, the openings have words that are true of that solution.
    /// The number chooses among them.
    fn survey(&self, solution: Option<(&[i64], usize)>) -> Result<Survey>;

    /// The parameters of a rule that have no default, each with whether it takes the rest.
    fn parameters(&self, rule: &str) -> Result<Vec<(String, bool)>>;
}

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
    /// It has a board or a `clue` statement, so a new puzzle is made by filling those in.
    pub declares_clues: bool,
    pub has_fog: bool,
    pub source: Box<dyn Source>,
}

impl Network {
    /// The text of its model, unless something has been added to it since.
    pub(crate) fn source(&self) -> Option<&str> {
        let script = self.script.as_ref()?;
        let size = (self.len(), self.constraints().len(), self.objective().is_some());
        (size == (script.variables, script.constraints, script.has_objective))
            .then_some(&script.text)
    }

    pub(crate) fn has_fog(&self) -> bool {
        self.script.as_ref().is_some_and(|script| script.has_fog)
    }

    /// Loading passes over `draw` statements, so this evaluates the model again.
    pub(crate) fn drawing(&self) -> Result<Drawing> {
        self.script.as_ref().map_or_else(|| Ok(Drawing::default()), |script| script.source.draw())
    }
}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.passages).finish()
    }
}
