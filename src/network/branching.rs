//! The search that a model's author asks for, as data.

use crate::engine::{Literal, Var};

#[derive(Clone, Debug, Default)]
pub(crate) struct Branching {
    /// They are tried first, for as long as they are open.
    pub hints: Vec<Literal>,
    /// Each begins once the variables of the one before are fixed.
    pub phases: Vec<Phase>,
    pub restarts: Restarts,
}

#[derive(Clone, Debug)]
pub(crate) struct Phase {
    pub vars: Vec<Var>,
    pub selection: Selection,
    pub choice: Choice,
}

/// Which open variable is next. Ties go to the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Selection {
    First,
    FewestValues,
    MostValues,
    LeastValue,
    GreatestValue,
    MostConstraints,
    /// The fewest values, and then the most constraints.
    MostConstrained,
    /// The widest gap between its two least values.
    MostRegret,
    DomWdeg,
}

/// What is tried first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Take(Pick),
    Drop(Pick),
    LowerHalf,
    UpperHalf,
    RandomHalf,
    /// The values up to the first hole, or else the lower half.
    FirstRun,
}

/// One value of a domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pick {
    Least,
    Greatest,
    /// The nearest to the mean of the bounds.
    Middle,
    Median,
    Random,
}

/// The number of conflicts before each restart: a scale times a sequence.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Restarts {
    #[default]
    Never,
    Linear(u64),
    Luby(u64),
    Geometric(u64, f64),
}

impl Choice {
    /// Whether it may single out a value between the ends of a domain.
    pub fn may_be_inner(self) -> bool {
        matches!(self, Self::Take(pick) | Self::Drop(pick) if !matches!(pick, Pick::Least | Pick::Greatest))
    }
}

impl Branching {
    pub fn is_empty(&self) -> bool {
        self.hints.is_empty() && self.phases.is_empty()
    }

    pub fn vars(&self) -> impl Iterator<Item = Var> {
        let hinted = self.hints.iter().map(|hint| hint.var());
        hinted.chain(self.phases.iter().flat_map(|phase| phase.vars.iter().copied()))
    }
}
