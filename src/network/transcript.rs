//! A puzzle as its author stated it, before anything is lowered, for writing it in another tool's terms.

use std::sync::Arc;

use hashbrown::HashMap;

use super::Network;
use crate::constraints::Automaton;
use crate::drawing::Shape;
use crate::engine::{Values, Var};

pub(crate) struct Transcript {
    /// It has the variables that the claims speak of, and no constraints.
    pub network: Network,
    /// Each with what its statement is called.
    pub claims: Vec<(String, Claim)>,
    /// By topic.
    pub notes: HashMap<String, Vec<Datum>>,
    /// Those that the user's own files draw.
    pub own_shapes: Vec<Shape>,
}

impl Transcript {
    pub fn notes(&self, topic: &str) -> &[Datum] {
        self.notes.get(topic).map_or(&[], Vec::as_slice)
    }

    /// Every claim that must hold, at any depth.
    pub fn facts(&self) -> Vec<&Claim> {
        let (mut facts, mut open) =
            (Vec::new(), Vec::from_iter(self.claims.iter().map(|it| &it.1)));
        while let Some(claim) = open.pop() {
            match claim {
                Claim::All(parts) => open.extend(parts),
                Claim::Call(_, body) => open.push(body),
                Claim::Any(_) | Claim::Plain(_) => {}
            }
            facts.push(claim);
        }
        facts
    }
}

pub(crate) enum Claim {
    /// A call of a rule of the library, and what it comes to.
    Call(Arc<Call>, Box<Claim>),
    All(Vec<Claim>),
    Any(Vec<Claim>),
    Plain(Condition),
}

#[derive(Debug, PartialEq)]
pub(crate) struct Call {
    pub rule: String,
    /// One for each parameter, defaults included.
    pub arguments: Vec<Datum>,
    pub shapes: Vec<Shape>,
}

// No point of a shape is NaN.
impl Eq for Call {}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Datum {
    None,
    /// A condition is 1 or 0.
    Number(i64),
    Text(String),
    Var(Var),
    List(Vec<Datum>),
    /// Such as an expression over variables.
    Other,
}

impl Datum {
    pub fn number(&self) -> Option<i64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }

    /// Those of a list that has nothing else, or the one that it is.
    pub fn vars(&self) -> Option<Vec<Var>> {
        let var = |item: &Self| if let Self::Var(var) = item { Some(*var) } else { None };
        self.items().iter().map(var).collect()
    }

    pub fn lists(&self) -> Option<Vec<Vec<Var>>> {
        self.items().iter().map(Self::vars).collect()
    }

    pub fn numbers(&self) -> Option<Vec<i64>> {
        self.items().iter().map(Self::number).collect()
    }
}

/// A function of some variables, from their values in that order.
pub(crate) type Formula = Arc<dyn Fn(&[i64]) -> i64>;

pub(crate) struct Condition {
    /// In order, each once.
    pub vars: Vec<Var>,
    pub formula: Formula,
    pub form: Form,
}

impl Condition {
    pub fn holds(&self, values: &[i64]) -> bool {
        (self.formula)(values) != 0
    }
}

/// What is known of a condition, beside its truth under each assignment.
pub(crate) enum Form {
    Distinct,
    /// A weight for each variable, and the total.
    Sum(Vec<i64>, i64),
    /// Terms of one variable each, and the totals that they may have.
    Total(Vec<(Var, Formula)>, Values),
    Word(Vec<Var>, Arc<Automaton>),
    Other,
}
