//! A puzzle as its kind sees it: the parameters that hold its clues, and the places for more.

use std::ops::Range;

use crate::splice::{Splice, named_argument};

#[derive(Debug, Default)]
pub(crate) struct Survey {
    /// The shipped model that it uses, unless it uses others too, or declares variables.
    pub kind: Option<String>,
    /// Those of the file that has the board or the `clue` statements, or else of that model.
    pub parameters: Vec<Parameter>,
    /// What follows the name in the `use` that passes them, if the text has one: a bracket, or nothing.
    pub arguments: Option<Range<usize>>,
    pub openings: Vec<Opening>,
    /// Those that the rules look for on the board, or the first few and the last. Some may repeat.
    pub words: Vec<String>,
}

impl Survey {
    pub fn parameter(&self, name: &str) -> Option<&Parameter> {
        self.parameters.iter().find(|it| it.name == name)
    }

    /// The changes to the text that give some parameters these expressions.
    pub fn passing(&self, text: &str, values: Vec<(&Parameter, String)>) -> Vec<Splice> {
        let (mut splices, mut added) = (Vec::new(), Vec::new());
        for (parameter, value) in values {
            match &parameter.span {
                Some(span) => splices.push((span.clone(), value)),
                None => added.push(format!("{} = {value}", parameter.name)),
            }
        }
        let brackets = self.arguments.clone().filter(|_| !added.is_empty());
        splices.extend(brackets.map(|it| named_argument(text, it, &added.join(", "))));
        splices
    }
}

#[derive(Debug)]
pub(crate) struct Parameter {
    pub name: String,
    /// Anything but numbers, text and lists is null.
    pub value: serde_json::Value,
    /// The expression that gives it, if that is in the text.
    pub span: Option<Range<usize>>,
    /// It is a map that the rules read as regions.
    pub is_regions: bool,
}

/// A word of the text that a `clue` statement reads, and that is no clue yet.
#[derive(Clone, Debug)]
pub(crate) struct Opening {
    pub span: Range<usize>,
    /// What stands there when a clue has been dropped. Unless the word is that, it is a dot.
    pub blank: String,
    pub is_blank: bool,
    /// An index of the grid.
    pub cell: Option<usize>,
    /// For a blank: a clue that could stand there.
    pub word: Option<String>,
}
