//! The groups of variables that the rules work on. Presolve finds them.

use std::sync::Arc;

use crate::constraints::shared::Declared;
use crate::engine::{Values, Var};

/// Variables that all differ.
#[derive(Clone, Debug)]
pub(crate) struct Clique {
    /// In order of declaration.
    pub members: Vec<Var>,
    /// Every value that some member may take.
    pub values: Values,
    /// That of the constraint that it is, unless it has grown.
    pub name: Option<Arc<str>>,
}

impl Clique {
    pub fn new(mut members: Vec<Var>, name: Option<Arc<str>>, declared: &dyn Declared) -> Self {
        members.sort_unstable();
        let values = declared.union(&members);
        Self { members, values, name }
    }

    pub fn holds(&self, vars: &[Var]) -> bool {
        vars.iter().all(|var| self.members.binary_search(var).is_ok())
    }

    /// The members that another has too.
    pub fn common(&self, other: &Self) -> impl Iterator<Item = Var> {
        self.compared(other, true)
    }

    fn compared(&self, other: &Self, is_shared: bool) -> impl Iterator<Item = Var> {
        let mut others = other.members.iter().peekable();
        self.members.iter().copied().filter(move |var| {
            while others.next_if(|&other| other < var).is_some() {}
            (others.peek() == Some(&var)) == is_shared
        })
    }

    /// A house has no value to spare, so each must be used.
    pub fn is_house(&self) -> bool {
        self.values.len() <= self.members.len() as u64
    }
}

/// Two cliques that share at least two variables. A value that the house can place only among
/// those variables cannot go anywhere else in the other clique.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Intersection {
    pub house: usize,
    /// If this is a house too, it is the later one, and the rule works both ways.
    pub other: usize,
    pub shared: usize,
}

impl Intersection {
    /// The members of only the house, and those of only the other clique.
    pub fn remainders(&self, cliques: &[Clique]) -> [Vec<Var>; 2] {
        let (house, other) = (&cliques[self.house], &cliques[self.other]);
        [house.compared(other, false).collect(), other.compared(house, false).collect()]
    }
}

/// Two families of equally many houses that cover the same variables, where every house of one
/// meets every house of the other in a segment of the same length. Each value then picks one
/// segment in each house, like rooks on a square board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Band {
    pub sides: [Vec<usize>; 2],
}

impl Band {
    /// The variables, segment by segment, with the first side's houses outermost.
    pub fn members(&self, cliques: &[Clique]) -> Vec<Var> {
        let [first, second] = &self.sides;
        let pairs = first.iter().flat_map(|a| second.iter().map(move |b| (*a, *b)));
        let mut members = Vec::with_capacity(first.len() * cliques[first[0]].members.len());
        pairs.for_each(|(a, b)| members.extend(cliques[a].common(&cliques[b])));
        members
    }
}
