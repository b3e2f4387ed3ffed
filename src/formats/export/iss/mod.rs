//! Writes the constraint strings of the Interactive Sudoku Solver (ISS).
//!
//! `board` declares the grid and `variables` the extra cells. `calls`, `layout` and `outside` have the
//! rules that ISS has too, and `conditions` says anything else with its sums, pairs and automata.

mod board;
mod calls;
mod conditions;
mod layout;
mod outside;
mod packing;
mod variables;

use hashbrown::HashSet;

use super::{Manuscript, Refusal};
use crate::formats::heading;
use crate::formats::model_text::unique;
use crate::network::transcript::Claim;
use board::Board;

/// A choice with no branches.
const NEVER: &str = ".Or.End";

struct Writer<'t> {
    board: Board<'t>,
    /// Some clues replace an earlier one of their type in the same place.
    places: HashSet<String>,
    /// Whether the ranks so far allow ties.
    ties: Option<bool>,
}

/// The words are comments, and each constraint has a line.
pub(crate) fn write(
    manuscript: &Manuscript,
    warnings: &mut Vec<String>,
) -> Result<String, Refusal> {
    let Manuscript { words, transcript, fog, givens } = manuscript;
    let (board, mut lines) = Board::new(transcript)?;
    for &(var, value) in givens {
        lines.push(
            board.given(var, |own| own == value).ok_or_else(|| vec!["a given region".into()])?,
        );
    }
    let mut writer = Writer { board, places: HashSet::new(), ties: None };
    manuscript.write_claims(|claim| writer.claim(claim, false).map(|items| lines.extend(items)))?;
    if writer.ties == Some(true) && !lines.iter().any(|line| line.starts_with(".FullRankTies")) {
        lines.push(".FullRankTies~any".to_owned());
    }
    warnings.extend(fog.is_some().then(|| "its fog is left out".into()));
    warnings.extend(
        (!transcript.own_shapes.is_empty()).then(|| "its own drawings are left out".into()),
    );

    let [title, author] = [&words.title, &words.author].map(|it| it.as_deref().unwrap_or_default());
    let comments = heading::write(&[("Title", title), ("Author", author), ("Rules", &words.rules)]);
    Ok(comments + &unique(&Vec::from_iter(lines.iter().map(String::as_str))).join("\n"))
}

impl Writer<'_> {
    /// Items that must all hold. Some types cannot stand in a branch of `Or`.
    fn claim(&mut self, claim: &Claim, is_in_branch: bool) -> Option<Vec<String>> {
        match claim {
            Claim::Call(call, body) => {
                let alone = (!is_in_branch).then(|| self.lone_call(call)).flatten();
                let item = alone.or_else(|| self.call(call));
                item.map(|item| vec![item]).or_else(|| self.claim(body, is_in_branch))
            }
            Claim::All(parts) => {
                let parts = parts.iter().map(|part| self.claim(part, is_in_branch));
                Some(parts.collect::<Option<Vec<_>>>()?.concat())
            }
            Claim::Any(branches) => {
                let branch = |branch| {
                    Some(match &self.claim(branch, true)?[..] {
                        [only] => only.clone(),
                        all => format!(".And{}.End", all.concat()),
                    })
                };
                Some(vec![format!(
                    ".Or{}.End",
                    branches.iter().map(branch).collect::<Option<String>>()?
                )])
            }
            Claim::Plain(condition) if self.board.houses.is_implied(condition) => Some(Vec::new()),
            Claim::Plain(condition) => self.board.condition(condition).map(|item| vec![item]),
        }
    }
}
