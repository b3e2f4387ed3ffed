//! What a puzzle says to its solvers: its title, its author and its rules.

use super::Puzzle;
use crate::drawing::Drawing;
use crate::error::Result;
use crate::formats::heading;

/// # Words for solvers
///
/// A model file gives them in comments above its first clue, such as `# Title: Fog`.
impl Puzzle {
    /// Its title, if it has one.
    pub fn title(&self) -> Option<String> {
        self.heading("title").map(|text| text.replace('\n', " "))
    }

    /// Who set it, if it says.
    pub fn author(&self) -> Option<String> {
        self.heading("author").map(|text| text.replace('\n', " "))
    }

    /// The rules to play it by, a paragraph on each line: those that the setter wrote, or else the
    /// doc comments of its model and of the rules in use. Those end with any clues that neither
    /// they nor its picture show. It is an error if a `draw` statement is faulty.
    ///
    /// ```
    /// let model = "use sudoku\nuse variants\nwhisper(r1c1, r1c2)";
    /// let text = pencilmark::Puzzle::open(model)?.rules_text()?;
    /// assert!(text.ends_with("Neighbours on a green line differ by 5 or more."));
    /// # Ok::<(), pencilmark::Error>(())
    /// ```
    pub fn rules_text(&self) -> Result<String> {
        match self.written_rules() {
            Some(written) => Ok(written),
            None => Ok(self.paragraphs(&self.base.network.drawing()?).join("\n")),
        }
    }

    pub(crate) fn written_rules(&self) -> Option<String> {
        self.heading("rules")
    }

    /// The rules, with every clue that may be neither in them nor in the drawing. Nothing can tell
    /// which those are if the setter wrote the rules.
    pub(crate) fn paragraphs(&self, drawing: &Drawing) -> Vec<String> {
        let (mut paragraphs, unshown) = match self.written_rules() {
            Some(written) => (written.lines().map(String::from).collect(), &drawing.undrawn),
            None => (drawing.rules.clone(), &drawing.untold),
        };
        let mut clues = Vec::from_iter(unshown.iter().map(|clue| quoted(clue)));
        if self.base.network.script.is_some() && self.base.network.source().is_none() {
            clues.push("what was added in Rust".to_owned());
        }
        paragraphs.extend((!clues.is_empty()).then(|| format!("Also: {}", clues.join("; "))));
        paragraphs
    }

    fn heading(&self, label: &str) -> Option<String> {
        heading::read(&self.base.network.script.as_ref()?.text, label)
    }
}

/// On one line, and a call with no arguments as plain words.
fn quoted(clue: &str) -> String {
    match clue.strip_suffix("()").filter(|rule| !rule.contains(['(', ' '])) {
        Some(rule) => rule.replace('_', " "),
        None => clue.split_whitespace().collect::<Vec<_>>().join(" "),
    }
}
