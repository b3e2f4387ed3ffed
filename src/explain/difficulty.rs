//! Tells whether a new puzzle is as hard as was asked for.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::explainer::Explainer;
use super::rating::{Rating, Technique, WORDS};
use super::steps::Verdict;
use super::trials::LONG_CHAIN;
use crate::engine::Var;
use crate::error::{Error, Result};
use crate::named::{Named, unknown};
use crate::network::Network;
use crate::search::{Givens, Settings, Strategy};

/// The ratings that are wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Difficulty {
    Tenths(RangeInclusive<u8>),
    /// It is the hardest that the puzzle needs.
    Needs(Technique),
}

impl Difficulty {
    /// A word, a technique, or ratings as `N-M`, `N-` or `N`.
    pub fn parse(text: &str) -> Result<Self> {
        if text.starts_with(|first: char| first.is_ascii_digit()) {
            return Self::range(text).ok_or_else(|| {
                Error::usage("expected ratings as N-M, N- or N, in tenths from 1.0 to 12.0, with N at most M")
            });
        }
        let words = WORDS.iter().map(|(word, tenths)| (*word, Self::Tenths(tenths.clone())));
        let techniques = Technique::ALL.iter().filter(|entry| entry.0 > Technique::Contradiction);
        let choices = words.chain(techniques.map(|entry| (entry.1, Self::Needs(entry.0))));
        let found = choices.clone().find(|choice| choice.0 == text).map(|choice| choice.1);
        found.ok_or_else(|| unknown("difficulty", text, choices.map(|choice| choice.0)))
    }

    fn range(text: &str) -> Option<Self> {
        let tenths = |number: &str| {
            let number: f64 = number.parse().ok()?;
            let mut scale = Rating::LOWEST.tenths..=Rating::HIGHEST.tenths;
            scale.find(|&tenths| f64::from(tenths) / 10.0 == number)
        };
        let (low, high) = text.split_once('-').unwrap_or((text, text));
        let high = if high.is_empty() { Rating::HIGHEST.tenths } else { tenths(high)? };
        Some(tenths(low)?..=high).filter(|range| !range.is_empty()).map(Self::Tenths)
    }

    pub fn admits(&self, rating: Rating) -> bool {
        match self {
            Self::Tenths(tenths) => tenths.contains(&rating.tenths),
            Self::Needs(technique) => rating.technique == *technique,
        }
    }

    /// Whether a rating is no harder than the hardest that it admits.
    pub fn is_within(&self, rating: Rating) -> bool {
        match self {
            Self::Tenths(tenths) => rating.tenths <= *tenths.end(),
            Self::Needs(technique) => rating.technique <= *technique,
        }
    }

    /// Whether a puzzle that is on its way to fewer clues has already become too hard. That is
    /// asked only of the difficulties that patterns decide, as the others are slow to rate.
    pub fn is_exceeded_by(&self, network: Arc<Network>, settings: &Settings) -> Result<bool> {
        let ceiling = self.ceiling();
        let is_too_hard = |it| matches!(it, Verdict::Unique(rating) if rating > ceiling);
        Ok(ceiling < LONG_CHAIN && is_too_hard(rate(network, settings, ceiling)?))
    }

    /// Nothing above it is admitted, so the slow techniques there need not be tried.
    pub fn ceiling(&self) -> Rating {
        Technique::Cases.at(match *self {
            Self::Tenths(ref tenths) => *tenths.end(),
            Self::Needs(pattern) if pattern <= Technique::XyzWing => 44,
            Self::Needs(chain) if chain < Technique::Nishio => 79,
            Self::Needs(_) => Rating::HIGHEST.tenths,
        })
    }
}

/// Rates the puzzles that one thread makes from a network.
pub(crate) struct Grader<'a> {
    wanted: &'a Difficulty,
    base: &'a Strategy,
    explainer: Option<Explainer>,
}

impl<'a> Grader<'a> {
    pub fn new(wanted: &'a Difficulty, base: &'a Strategy) -> Self {
        Self { wanted, base, explainer: None }
    }

    /// `None` if the work was stopped.
    pub fn admits(
        &mut self,
        network: &Arc<Network>,
        givens: &[(Var, i64)],
    ) -> Result<Option<bool>> {
        let (settings, ceiling) = (self.base.settings(), self.wanted.ceiling());
        let is_base = Arc::ptr_eq(network, &self.base.compiled.network);
        let verdict = if let Some((codes, lowest)) = coded(network, givens).filter(|_| is_base) {
            let explainer = match &mut self.explainer {
                Some(explainer) => explainer,
                none => none.insert(Explainer::new(self.base)?),
            };
            explainer.rate(Givens::new(&codes, codes.len(), lowest), ceiling)?
        } else {
            let mut network = Network::clone(network);
            givens.iter().try_for_each(|&(var, value)| network.fix(var, value))?;
            rate(Arc::new(network), settings, ceiling)?
        };
        Ok((verdict != Verdict::Stopped)
            .then(|| matches!(verdict, Verdict::Unique(rating) if self.wanted.admits(rating))))
    }
}

pub(crate) fn rate(network: Arc<Network>, settings: &Settings, ceiling: Rating) -> Result<Verdict> {
    Explainer::new(&Strategy::new(network, settings.clone())?)?.rate(Givens::BARE, ceiling)
}

/// Givens as the codes of a grid and its lowest value, which spares a compile for each puzzle.
fn coded(network: &Network, givens: &[(Var, i64)]) -> Option<(Vec<u8>, i64)> {
    let (grid, positions) = (network.grid()?, network.positions());
    let (mut codes, lowest) = (vec![0; grid.vars().count()], grid.bounds().0);
    for &(var, value) in givens {
        *codes.get_mut(positions[var.index()]?)? = u8::try_from(value - lowest + 1).ok()?;
    }
    Some((codes, lowest)).filter(|(codes, _)| !codes.is_empty())
}
