//! All that an input says about a grid besides its cells: titles, fields and clues.
//!
//! Each part is used, known to be harmless, or refused by name. `lines` and `fields` sort the parts
//! into statements, and `apply` holds them to a grid.

mod apply;
pub(super) mod cages;
mod fields;
mod lines;
pub(super) mod maps;

use std::sync::Arc;

pub(super) use apply::GridRules;
use cages::Cage;
pub(super) use lines::looks_like_clue;
use maps::RegionMap;

use super::lex::excerpt;
use super::vocabulary::Meaning;

/// Every grid under a heading has its statements, so they must be few.
const MAX_STATEMENTS: usize = 64;
/// So many overlap on any grid, and are refused for that.
const MAX_CAGES: usize = super::MAX_SIDE.pow(2) + 1;

/// What one title, field or clue says.
#[derive(Clone, Debug)]
pub(super) enum Claim {
    Name(Meaning),
    /// The side of the grid, that of its boxes, or the number of its cells.
    Size(usize),
    BoxHeight(usize),
    BoxWidth(usize),
    /// Two numbers that may be the sides of the boxes, either way round.
    MaybeBoxes(usize, usize),
    Cages(Vec<Cage>),
    Map(RegionMap),
    /// A flag for each cell, and whether it is known to mark the givens.
    Mask(Vec<bool>, bool),
    /// Why it cannot be used, as the rest of a sentence.
    Unread(&'static str),
}

impl Claim {
    /// Whether it adds no rule, so that nothing is lost without it.
    pub fn is_neutral(&self) -> bool {
        matches!(self, Self::Size(_) | Self::MaybeBoxes(..) | Self::Name(Meaning::Classic))
    }
}

const LIKE_A_RULE: Claim = Claim::Unread("looks like a rule");

#[derive(Clone, Debug)]
pub(super) struct Statement {
    pub line: usize,
    /// As a message quotes it.
    pub quote: String,
    pub claim: Claim,
    /// It is from a title, which may only describe the rules that a link states.
    pub is_title: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rules(Vec<Arc<Statement>>);

impl Rules {
    pub fn of(line: usize, text: &str, claim: Claim) -> Self {
        let mut rules = Self::default();
        rules.add(line, text, claim);
        rules
    }

    pub fn add(&mut self, line: usize, text: &str, claim: Claim) {
        self.push(Arc::new(Statement { line, quote: excerpt(text), claim, is_title: false }));
    }

    pub fn extend(&mut self, other: &Self) {
        other.0.iter().for_each(|statement| self.push(Arc::clone(statement)));
    }

    /// Adds what is said of all the puzzles around. One that is called classic takes no other name.
    pub fn inherit(&mut self, outer: &Self) {
        let is_classic = self.names(Meaning::Classic);
        let inherited = outer.0.iter().filter(|it| !(is_classic && it.is_name()));
        inherited.for_each(|statement| self.push(Arc::clone(statement)));
    }

    fn push(&mut self, statement: Arc<Statement>) {
        let has_cages = |it: &&mut Arc<Statement>| matches!(it.claim, Claim::Cages(_));
        if let Claim::Cages(more) = &statement.claim
            && let Some(earlier) = self.0.iter_mut().find(has_cages)
            && let Claim::Cages(cages) = &mut Arc::make_mut(earlier).claim
        {
            let room = MAX_CAGES.saturating_sub(cages.len());
            cages.extend(more.iter().take(room).cloned());
        } else if self.0.len() < MAX_STATEMENTS {
            self.0.push(statement);
        } else if self.0.len() == MAX_STATEMENTS {
            let claim = Claim::Unread("and what follows are too many statements about one grid");
            self.0.push(Arc::new(Statement { claim, ..Statement::clone(&statement) }));
        }
    }

    fn of_names(line: usize, text: &str, meanings: Vec<Meaning>) -> Self {
        let named = |claim| Statement { line, quote: excerpt(text), claim, is_title: true };
        let claims = meanings.into_iter().take(MAX_STATEMENTS).map(Claim::Name);
        Self(claims.map(named).map(Arc::new).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Statement> {
        self.0.iter().map(Arc::as_ref)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn names(&self, meaning: Meaning) -> bool {
        self.0.iter().any(|it| matches!(it.claim, Claim::Name(name) if name == meaning))
    }

    pub fn has_names(&self) -> bool {
        self.iter().any(Statement::is_name)
    }

    pub fn has_cages(&self) -> bool {
        self.0.iter().any(|statement| matches!(statement.claim, Claim::Cages(_)))
    }

    /// Clues belong to one grid. Anything else may head many.
    pub fn has_clues(&self) -> bool {
        let is_clue =
            |claim: &Claim| matches!(claim, Claim::Cages(_) | Claim::Map(_) | Claim::Unread(_));
        self.0.iter().any(|statement| is_clue(&statement.claim))
    }

    pub fn only_names(&self) -> Self {
        Self(self.0.iter().filter(|statement| statement.is_name()).cloned().collect())
    }

    /// For a grid that they may or may not be about.
    pub fn doubted(&self) -> Self {
        let doubted = |statement: &Arc<Statement>| {
            let claim = match statement.claim {
                Claim::Name(meaning) => Claim::Name(meaning.doubted()),
                Claim::Cages(_) | Claim::Map(_) => Claim::Unread("may belong to another grid"),
                _ => return Arc::clone(statement),
            };
            Arc::new(Statement { quote: statement.quote.clone(), claim, ..**statement })
        };
        Self(self.0.iter().map(doubted).collect())
    }
}

impl<'a> FromIterator<&'a Rules> for Rules {
    fn from_iter<I: IntoIterator<Item = &'a Rules>>(parts: I) -> Self {
        let mut all = Self::default();
        parts.into_iter().for_each(|part| all.extend(part));
        all
    }
}

impl Statement {
    fn is_name(&self) -> bool {
        matches!(self.claim, Claim::Name(_))
    }
}
