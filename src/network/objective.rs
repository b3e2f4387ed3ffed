//! What makes one solution better than another.

use super::Network;
use crate::engine::{Literal, Var};
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sense {
    Minimize,
    Maximize,
}

impl Sense {
    pub const ALL: [Self; 2] = [Self::Minimize, Self::Maximize];

    /// The word of its statement.
    pub fn name(self) -> &'static str {
        match self {
            Self::Minimize => "minimize",
            Self::Maximize => "maximize",
        }
    }

    /// Turns a value into a cost, of which less is always better, and a cost back into a value.
    pub fn signed(self, number: i64) -> i64 {
        if self == Self::Minimize { number } else { -number }
    }
}

/// The worst of some variables: the greatest if it is minimised, and otherwise the least. A bound
/// on it only narrows domains, so it adds no constraint to the network.
#[derive(Clone, Debug)]
pub(crate) struct Objective {
    pub sense: Sense,
    /// Sorted, and never empty.
    vars: Vec<Var>,
    /// It is *implied* if it stands in for a bound that the user left open. The domains are then
    /// only a guess at what is enough, and this says how to give the bound.
    pub implied: Option<&'static str>,
}

impl Objective {
    pub fn new(sense: Sense, mut vars: Vec<Var>) -> Self {
        vars.sort_unstable();
        vars.dedup();
        Self { sense, vars, implied: None }
    }

    pub fn vars(&self) -> &[Var] {
        &self.vars
    }

    pub fn cost(&self, value_of: impl Fn(Var) -> i64) -> i64 {
        self.vars.iter().map(|&var| self.sense.signed(value_of(var))).fold(i64::MIN, i64::max)
    }

    pub fn value(&self, assignment: &[i64]) -> i64 {
        self.sense.signed(self.cost(|var| assignment[var.index()]))
    }

    /// The literals which say that the cost is at most `limit`.
    pub fn bound(&self, limit: i64) -> Vec<Literal> {
        let literal = |&var: &Var| match self.sense {
            Sense::Minimize => Literal::AtMost(var, limit),
            Sense::Maximize => Literal::AtLeast(var, -limit),
        };
        self.vars.iter().map(literal).collect()
    }
}

impl Network {
    pub(crate) fn objective(&self) -> Option<&Objective> {
        self.objective.as_ref()
    }

    pub(crate) fn set_objective(&mut self, objective: Objective) -> Result<()> {
        self.check_owns(objective.vars.iter().copied())?;
        if self.objective.is_some() {
            return Err(Error::usage("a model has only one objective"));
        } else if !self.guards.is_empty() {
            return Err(Error::usage("an objective cannot be stated under `when`"));
        }
        self.objective = Some(objective);
        Ok(())
    }

    /// For a `task` that has no way to honour one.
    pub(crate) fn refuse_objective(&self, task: &str) -> Result<()> {
        match self.objective() {
            None => Ok(()),
            Some(Objective { implied: Some(remedy), .. }) => {
                Err(Error::usage(format!("{task} does not optimise; {remedy}")))
            }
            Some(Objective { sense, .. }) => Err(Error::unsuitable(format!(
                "{task} does not optimise, and the model has an objective to {}",
                sense.name()
            ))),
        }
    }

    /// Whether it has an objective, and declared values with which that is as good as `value`.
    pub(crate) fn may_reach(&self, value: i64) -> bool {
        self.objective().is_some_and(|Objective { sense, vars, .. }| {
            vars.iter().map(|&var| self.bounds(var)).all(|(low, high)| match sense {
                Sense::Minimize => low <= value,
                Sense::Maximize => high >= value,
            }) && value != i64::MIN
        })
    }

    /// The same, with only the solutions whose objective is at least as good as `value`.
    pub(crate) fn reaching(&self, value: i64) -> Self {
        let limit = self.objective().map_or(value, |it| it.sense.signed(value));
        Self { objective: self.objective.clone(), ..self.bounded(limit) }
    }

    /// The solutions that cost at most `limit`, as a network with no objective. The limit must
    /// leave each variable a value.
    pub(crate) fn bounded(&self, limit: i64) -> Self {
        let Some(Objective { sense, vars, .. }) = &self.objective else { return self.within([]) };
        let (low, high) = match sense {
            Sense::Minimize => (i64::MIN, limit),
            Sense::Maximize => (-limit, i64::MAX),
        };
        Self { objective: None, ..self.within(vars.iter().map(|&var| (var, low, high))) }
    }

    /// The same with some variables declared within bounds, which must leave each a value.
    pub(crate) fn within(&self, bounds: impl IntoIterator<Item = (Var, i64, i64)>) -> Self {
        let mut network = Self { script: None, ..self.clone() };
        for (var, low, high) in bounds {
            network.variables[var.index()].values = self.values(var).within(low, high);
        }
        network
    }
}
