//! A puzzle for another tool: a link that plays in SudokuPad, or one for f-puzzles or ISS to edit.

#[cfg(test)]
mod tests;

use super::convert::Form;
use super::sudokupad::Pad;
use crate::drawing::Drawing;
use crate::error::{Error, Result};
use crate::formats::export::{self, Manuscript, Words};
use crate::named::Named;
use crate::puzzle::{Puzzle, shown};
use crate::tasks::Solver;

/// Of what a tool cannot hold, a message names so many.
const MAX_NAMED: usize = 8;

/// A puzzle in another form.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Export {
    /// The link or the file, with a line end after it.
    pub text: String,
    /// What it lacks that changes no solution, such as an answer check.
    pub warnings: Vec<String>,
}

/// # Publishing
impl Solver {
    /// As [`Puzzle::convert`], but with warnings. A link to `sudokupad` or `fpuzzles` has the
    /// solution if this solver shows in time that there is just one.
    ///
    /// ```
    /// let link = pencilmark::Puzzle::open("12..3....14....1")?.solver().export("sudokupad")?;
    /// assert!(link.text.starts_with("https://sudokupad.app/scl") && link.warnings.is_empty());
    /// # Ok::<(), pencilmark::Error>(())
    /// ```
    pub fn export(&self, form: &str) -> Result<Export> {
        self.puzzle.base.check_posed()?;
        let mut warnings = Vec::new();
        let text = match Form::named(form)? {
            Form::Sudokupad => self.for_sudokupad(&mut warnings)?,
            Form::Fpuzzles => self.for_fpuzzles(&mut warnings)?,
            Form::Iss => self.puzzle.for_iss(&mut warnings)?,
            _ => return Ok(Export { text: self.puzzle.convert(form)?, warnings }),
        };
        Ok(Export { text: text + "\n", warnings })
    }

    fn for_sudokupad(&self, warnings: &mut Vec<String>) -> Result<String> {
        let (puzzle, network) = (&self.puzzle, &*self.puzzle.base.network);
        let grid = network.grid().ok_or_else(|| puzzle.lacks("SudokuPad", &["no grid".into()]))?;
        let (model, drawing) = (puzzle.self_contained_file()?, puzzle.drawing()?);
        let pad = Pad { network, grid, spelling: &shown::spelling(network), drawing: &drawing };
        match puzzle.written_rules() {
            Some(_) => warn(
                warnings,
                "these are not drawn, so the rules must state them",
                &drawing.undrawn,
            ),
            None => {
                warn(warnings, "the rules quote these as they are written", &drawing.untold);
                warn(warnings, "these have no `##` comment to explain them", &drawing.unexplained);
            }
        }
        let solution = if pad.takes_digits() {
            self.only_solution(warnings)?
        } else {
            warnings
                .push("the link has no answer check, which takes a character for each cell".into());
            None
        };
        let (mut words, mut settings) = (puzzle.words(&drawing), "");
        if pad.has_letters() {
            words.rules += "\nA stands for 10, B for 11, and so on.";
            settings = "?setting-toolletter=1";
        }
        let json = pad.json(&words, &model, solution.as_deref());
        Ok(export::link(export::SUDOKUPAD, &json).map_err(Error::limit)? + settings)
    }

    fn for_fpuzzles(&self, warnings: &mut Vec<String>) -> Result<String> {
        let (puzzle, tool) = (&self.puzzle, "f-puzzles");
        let manuscript = puzzle.manuscript(tool)?;
        let mut json =
            export::fpuzzles(&manuscript, warnings).map_err(|what| puzzle.lacks(tool, &what))?;
        if let Some(assignment) = self.only_solution(warnings)? {
            json["solution"] =
                puzzle.variables().iter().map(|var| assignment[var.index()]).collect();
        }
        export::link(export::FPUZZLES, &json).map_err(Error::limit)
    }

    /// Otherwise it warns of why there is none.
    fn only_solution(&self, warnings: &mut Vec<String>) -> Result<Option<Vec<i64>>> {
        let mut has_several = false;
        let why = match self.first_of_two(&mut || has_several = true) {
            Ok(Some(solution)) if !has_several => return Ok(Some(solution)),
            Ok(Some(_)) => "the puzzle has several solutions".to_owned(),
            Ok(None) => "the puzzle has no solution".to_owned(),
            Err(error) if error.is_stop() && !self.settings.stop.is_cancelled() => {
                error.to_string()
            }
            Err(error) => return Err(error),
        };
        warnings.push(format!("the link has no answer check, since {why}"));
        Ok(None)
    }
}

impl Puzzle {
    fn for_iss(&self, warnings: &mut Vec<String>) -> Result<String> {
        export::iss(&self.manuscript("ISS")?, warnings).map_err(|what| self.lacks("ISS", &what))
    }

    fn manuscript(&self, tool: &str) -> Result<Manuscript> {
        let network = &self.base.network;
        let script = network.script.as_ref().filter(|_| network.source().is_some());
        let script = script.ok_or_else(|| self.lacks(tool, &["rules from Rust".into()]))?;
        if script.has_objective {
            return Err(self.lacks(tool, &["an objective".into()]));
        }
        let (transcript, drawing) = (script.source.transcribe()?, self.drawing()?);
        // Lowering declares helpers, so only their places among the shown variables are alike.
        let shown = transcript.network.variables();
        let givens = self.givens().values().map(|(at, value)| (shown[at], value)).collect();
        Ok(Manuscript { words: self.words(&drawing), fog: drawing.fog, givens, transcript })
    }

    fn words(&self, drawing: &Drawing) -> Words {
        let rules = self.written_rules().unwrap_or_else(|| self.paragraphs(drawing).join("\n"));
        Words { title: self.title(), author: self.author(), rules }
    }

    fn lacks(&self, tool: &str, what: &[String]) -> Error {
        Error::unsuitable(format!("{tool} cannot hold {}, which has {}", self.name, named(what)))
    }
}

fn warn(warnings: &mut Vec<String>, complaint: &str, clues: &[String]) {
    let openings = Vec::from_iter(clues.iter().map(|clue| clue.lines().take(1).collect()));
    warnings.extend((!clues.is_empty()).then(|| format!("{complaint}: {}", named(&openings))));
}

fn named(all: &[String]) -> String {
    match all.split_at_checked(MAX_NAMED) {
        Some((first, rest @ [_, ..])) => format!("{}; and {} more", first.join("; "), rest.len()),
        _ => all.join("; "),
    }
}
