//! What a puzzle must stay, beside unique, while its clues are dropped.

use std::sync::Arc;

use crate::error::{Error, Result};
use crate::explain::{Difficulty, Fogged, Rating, Verdict, rate};
use crate::network::Network;
use crate::search::{Givens, Settings};
use crate::stop::Stopped;

pub(super) enum Fairness<'a> {
    /// No harder than this, which under fog also means that it needs no guess.
    Within(&'a Difficulty),
    /// Solvable under its fog without a guess. It has this solution.
    NoGuess(Vec<i64>),
}

impl<'a> Fairness<'a> {
    /// What the whole `puzzle` is held to. It is an error if it is too hard already.
    pub fn of(
        puzzle: Network,
        solution: &[i64],
        difficulty: Option<&'a Difficulty>,
        settings: &Settings,
    ) -> Result<Option<Self>> {
        let Some(difficulty) = difficulty else {
            let fairness = Self::NoGuess(solution.to_vec());
            return Ok(fairness.holds(puzzle, settings)?.then_some(fairness));
        };
        match rating(puzzle, Rating::HIGHEST, settings)? {
            Some(rating) if difficulty.is_within(rating) => Ok(Some(Self::Within(difficulty))),
            Some(rating) => Err(Error::unsuitable(format!(
                "the puzzle is rated {rating} {} ({}) with all its clues, which is harder than was asked for",
                rating.difficulty(),
                rating.technique()
            ))),
            None => Err(Error::unsuitable(
                "the puzzle needs a guess under its fog, so it has no rating",
            )),
        }
    }

    /// The puzzle must be unique.
    pub fn holds(&self, puzzle: Network, settings: &Settings) -> Result<bool> {
        Ok(match self {
            Self::Within(difficulty) => {
                let rating = rating(puzzle, difficulty.ceiling(), settings)?;
                rating.is_some_and(|rating| difficulty.is_within(rating))
            }
            Self::NoGuess(solution) => {
                let mut assignment = vec![0; puzzle.len()];
                puzzle
                    .variables()
                    .iter()
                    .zip(solution)
                    .for_each(|(var, &it)| assignment[var.index()] = it);
                let Some(fogged) = Fogged::new(&puzzle, Givens::BARE)? else { return Ok(true) };
                fogged.short_of_a_guess(&assignment, settings)?.is_none()
            }
        })
    }
}

/// That of a unique puzzle, unless it needs a guess. Past the `ceiling` it is the highest.
pub(super) fn rating(
    puzzle: Network,
    ceiling: Rating,
    settings: &Settings,
) -> Result<Option<Rating>> {
    match rate(Arc::new(puzzle), settings, ceiling)? {
        Verdict::Unique(rating) => Ok(Some(rating)),
        Verdict::Stopped => Err(Stopped.into()),
        _ => Ok(None),
    }
}
